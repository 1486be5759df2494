/* Exponents: their digits, their reduction, and their splitting along an endomorphism. */
#ifndef OPCOUNT_POWER_EXPONENTS_H
#define OPCOUNT_POWER_EXPONENTS_H

#include "group/group.h"
#include "integers/integer.h"

/* If the endomorphism raises to the power e, a reduced basis of the vectors v with sum v_i * e^i = 0 modulo
 * the order. Babai's rounding against it writes an exponent as sum k_i * e^i with short parts k_i, which is
 * the method of Gallant, Lambert and Vanstone, and of Galbraith, Lin and Scott. */
struct lattice {
    size_t dimension;
    size_t part_bits;  /* a bound on the length of every part */
    size_t part_limbs; /* enough for a part and its sign */
    /* Minus the basis, row after row, in two's complement on `part_limbs` limbs. */
    const limb *basis;
    /* The first row of the basis's inverse: two's complement, with `part_limbs` limbs before the point and
     * `lattice_fraction_limbs` after it. */
    const limb *rounding;
};

static inline size_t lattice_fraction_limbs(const group *g) {
    return g->order_limbs + 1;
}

/* How many signed digits cover a magnitude of this length. */
static inline size_t signed_digit_count(size_t bits, unsigned width) {
    return bits / width + 1;
}

/* Booth's digit number `index` of the magnitude, in [-2^(width - 1), 2^(width - 1)]. */
static inline int32_t exponent_digit(const exponent *e, size_t index, unsigned width) {
    const limb bits =
        index ? integer_window(*e, index * width - 1, width + 1) : integer_window(*e, 0, width) << 1;
    return (int32_t)((bits + 1) >> 1) - (int32_t)(bits >> width << width);
}

/* The residues of least magnitude modulo the order, in scratch memory. So the scalar r - 5 is a short one. */
const exponent *exponents_reduce(call *c, const group *g, const exponent *exponents, size_t count);

/* Splits a reduced exponent into `dimension` parts, which live in `room`, of `part_limbs` limbs for each. */
void exponent_split(const group *g, exponent *parts, const exponent *e, limb *room);

#endif
