/* The constants of field_sqrt. */
#ifndef OPCOUNT_TOWER_ROOTS_H
#define OPCOUNT_TOWER_ROOTS_H

#include "field/field.h"

/* In a prime field, with p - 1 = 2^two_adicity * odd, the exponent is (odd - 1) / 2. In a step of odd degree
 * over a field of q elements, it is (q + 1) / 2. A quadratic step needs nothing. */
struct square_roots {
    const limb *exponent;
    size_t exponent_limbs;
    size_t two_adicity;
    const limb *unity; /* roots of unity, one after another, of order 2^two_adicity, ..., 4, 2 */
};

#endif
