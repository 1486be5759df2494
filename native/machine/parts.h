/* The types of part that a descriptor may hold. */
#ifndef OPCOUNT_PARTS_H
#define OPCOUNT_PARTS_H

#include "machine/setup.h"

/* NULL for an unknown type. */
part_builder *find_builder(const char *type);

/* Declares the kinds and instructions that every kernel has. */
void build_common_parts(setup *s);

#endif
