/* Elements as integers and as bytes. Each table holds @_import, @_export, @_compress and @_decompress. */
#ifndef OPCOUNT_GROUP_ENCODING_H
#define OPCOUNT_GROUP_ENCODING_H

#include "group/group.h"
#include "machine/instruction.h"

extern const instruction WEIERSTRASS_ENCODINGS[], EDWARDS_ENCODINGS[], TARGET_ENCODINGS[];

/* The sgn0 of RFC 9380: the parity of the first coefficient that is not zero. */
bool field_is_odd(const field *f, const limb *a);

/* The element of either form of curve at the affine x | y. */
void point_from_affine(const group *g, limb *r, const limb *xy);

#endif
