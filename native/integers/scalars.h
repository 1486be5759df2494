/* The kind INTEGER: a number modulo the group order, kept as an element of a `field`. */
#ifndef OPCOUNT_SCALARS_H
#define OPCOUNT_SCALARS_H

#include "machine/setup.h"

part_builder build_scalars;

/* The transforms over that field. */
struct field;
void define_fft(setup *s, const struct field *scalars);

#endif
