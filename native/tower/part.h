/* Fields as parts of a kernel: see opcount/curves/field_parts.py for their descriptors. */
#ifndef OPCOUNT_TOWER_PART_H
#define OPCOUNT_TOWER_PART_H

#include "machine/setup.h"
#include "tower/extension.h"

/* Returns a `const field *`. */
const void *build_field(setup *s, const spec *part);

/* A matrix on the coefficients of f, given by rows as lists of [column, signed integer], or NULL if absent.
 */
const linear_map *read_optional_map(setup *s, const spec *node, const char *key, const field *f);

#endif
