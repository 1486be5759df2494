/* Fields as parts of a kernel: see opcount/curves/field_parts.py for their descriptors. */
#ifndef OPCOUNT_TOWER_PART_H
#define OPCOUNT_TOWER_PART_H

#include "machine/setup.h"
#include "tower/extension.h"

/* Returns a `const field *`. */
const void *build_field(setup *s, const spec *part);

/* Reads a matrix on the coefficients of f, given by rows as lists of [column, signed integer]. */
void read_linear_map(setup *s, const spec *rows, const field *f, linear_map *map);

#endif
