/* Exponentiation in any group. Results must not overlap the bases. */
#ifndef OPCOUNT_POWER_POWER_H
#define OPCOUNT_POWER_POWER_H

#include "power/exponents.h"

/* r = the product of bases[i]^exponents[i], for bases in the subgroup. */
void power_in_subgroup(call *c, const group *g, limb *r, const void *const *bases, const exponent *exponents,
                       size_t count);

/* The same for any bases on the curve: the exponents are neither reduced nor split. */
void power_anywhere(call *c, const group *g, limb *r, const void *const *bases, const exponent *exponents,
                    size_t count);

/* A fixed polynomial in the endomorphism E and a seed s: the sum of s^(rows - 1 - i) * c[i][j] * E^j.
 * Subgroup tests and cofactor clearing are such polynomials, and a family's sparse seed makes them cheap. */
struct recipe {
    size_t rows, dimension;
    exponent seed;
    const exponent *coefficients;
};

/* Applies it to any element of the curve. */
void power_by_recipe(call *c, const group *g, limb *r, const limb *base, const recipe *polynomial);

#endif
