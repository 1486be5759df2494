/* Inverses and Jacobi symbols in a prime field, by Pornin's optimised binary GCD. */
#ifndef OPCOUNT_FIELD_GCD_H
#define OPCOUNT_FIELD_GCD_H

#include "field/field.h"

/* r = 1/a, or 0 when there is no inverse. r may be a. */
void prime_inv(const field *f, limb *r, const limb *a);

bool prime_is_square(const field *f, const limb *a);

#endif
