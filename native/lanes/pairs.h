/* The `lane_adder`, compiled once for each kind of lanes. Include lanes/vector.h first.
 *
 * Memory holds x*R, with R = 2^(64 * limbs), but a product here divides by R' = R * 2^surplus. Converting
 * the points would cost products, so the surplus is paid in two other places: the one inverse is scaled so
 * that every slope comes out as slope*R, and shifting that gives the slope*R' by which the rest multiplies.
 */
#ifndef OPCOUNT_LANES_PAIRS_H
#define OPCOUNT_LANES_PAIRS_H

#include "lanes/field.h"

/* What the first pass keeps of eight pairs, in this order. `SCALED_RISE` is yb - ya times the runs before. */
enum { XA, YA, XB, RUN, SCALED_RISE, KEPT };

LANES_INLINE size_t surplus_bits(size_t limbs) {
    return lane_digits(limbs) * DIGIT_BITS - limbs * LIMB_BITS;
}

/* The lanes past the end repeat the last pair. */
LANES_INLINE const entry_pair *pair_in_lane(const entry_pair *pairs, size_t count, size_t lane) {
    return &pairs[lane < count ? lane : count - 1];
}

LANES_INLINE void load_points(vector *x, vector *y, const limb *const points[LANES], size_t limbs) {
    vector words[2 * LANE_MOST_LIMBS];
    gather_words(words, points, 2 * limbs);
    digits_from_words(x, words, limbs);
    digits_from_words(y, words + limbs, limbs);
}

/* Fills `kept`, and multiplies `product` by the runs. */
LANES_INLINE void start_pairs(const field *f, const vector *p, vector *kept, vector *product,
                              const entry_pair *pairs, size_t count, size_t limbs) {
    const size_t n = lane_digits(limbs);
    const limb *first[LANES], *second[LANES];
    vector divide = vector_broadcast(0), rise[LANE_MOST_DIGITS], negated[LANE_MOST_DIGITS];
    LANES_UNROLL
    for (size_t lane = 0; lane < LANES; lane++) {
        const entry_pair *pair = pair_in_lane(pairs, count, lane);
        first[lane] = pair->a;
        second[lane] = pair->b;
        divide[lane] = -(limb)pair->divide;
    }
    load_points(kept + XA * n, kept + YA * n, first, limbs);
    load_points(kept + XB * n, rise, second, limbs);
    lanes_sub(negated, p, rise, p, n); /* p itself for yb = 0, which leaves the rise at most p */
    LANES_UNROLL
    for (size_t i = 0; i < n; i++)
        rise[i] = (negated[i] & divide) | (rise[i] & ~divide);
    lanes_sub(rise, rise, kept + YA * n, p, n);
    lanes_sub(kept + RUN * n, kept + XB * n, kept + XA * n, p, n);
    lanes_mul(kept + SCALED_RISE * n, product, rise, p, f->montgomery, n);
    lanes_mul(product, product, kept + RUN * n, p, f->montgomery, n);
}

/* Replaces each lane of `product` by R*R' over it, below p. */
LANES_INLINE void invert_lanes(const field *f, const vector *p, vector *product, size_t limbs) {
    vector words[LANE_MOST_LIMBS];
    limb values[LANES * LANE_MOST_LIMBS], inverses[LANES * LANE_MOST_LIMBS], scale[LANE_MOST_LIMBS];
    lanes_sub(product, product, p, p, lane_digits(limbs));
    words_from_digits(words, product, limbs);
    for (size_t i = 0; i < LANES * limbs; i++)
        values[i] = words[i % limbs][i / limbs];
    field_inv_many(f, inverses, values, LANES);
    field_set_zero(f, values);
    values[0] = (limb)1 << surplus_bits(limbs);
    field_from_integers(f, scale, values);
    for (size_t lane = 0; lane < LANES; lane++)
        field_mul(f, inverses + lane * limbs, inverses + lane * limbs, scale);
    for (size_t i = 0; i < LANES * limbs; i++)
        words[i % limbs][i / limbs] = inverses[i];
    digits_from_words(product, words, limbs);
}

/* r = a * b, below p, for b at most p. */
LANES_INLINE void mul_reduced(const field *f, const vector *p, vector *r, const vector *a, const vector *b,
                              size_t digits) {
    lanes_mul(r, a, b, p, f->montgomery, digits);
    lanes_sub(r, r, p, p, digits);
}

/* `inverse` inverts the product of the runs up to these pairs, and afterwards of those before them. */
LANES_INLINE void finish_pairs(const field *f, const vector *p, const vector *kept, vector *inverse,
                               const entry_pair *pairs, size_t count, size_t limbs) {
    const size_t n = lane_digits(limbs);
    vector slope[LANE_MOST_DIGITS], x[LANE_MOST_DIGITS], y[LANE_MOST_DIGITS], words[2 * LANE_MOST_LIMBS];
    mul_reduced(f, p, x, kept + SCALED_RISE * n, inverse, n);
    mul_reduced(f, p, inverse, inverse, kept + RUN * n, n);
    lanes_shift(slope, x, surplus_bits(limbs), n);
    mul_reduced(f, p, x, slope, x, n);
    lanes_sub(x, x, kept + XA * n, p, n);
    lanes_sub(x, x, kept + XB * n, p, n); /* x' = slope^2 - xa - xb */
    lanes_sub(y, kept + XA * n, x, p, n);
    mul_reduced(f, p, y, slope, y, n);
    lanes_sub(y, y, kept + YA * n, p, n); /* y' = slope*(xa - x') - ya */
    words_from_digits(words, x, limbs);
    words_from_digits(words + limbs, y, limbs);
    limb *results[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        results[lane] = pair_in_lane(pairs, count, lane)->result;
    scatter_words(results, words, 2 * limbs);
}

LANES_INLINE void add_pairs(const field *f, const entry_pair *pairs, size_t count, vector *kept,
                            size_t limbs) {
    const size_t n = lane_digits(limbs), rounds = (count + LANES - 1) / LANES;
    vector words[LANE_MOST_LIMBS] = {{0}}, p[LANE_MOST_DIGITS], product[LANE_MOST_DIGITS] = {{0}};
    for (size_t i = 0; i < limbs; i++)
        words[i] = vector_broadcast(f->modulus[i]);
    digits_from_words(p, words, limbs);
    product[0] = vector_broadcast(1); /* any start cancels between a scaled rise and the inverse */
    for (size_t i = 0; i < rounds; i++)
        start_pairs(f, p, kept + i * KEPT * n, product, pairs + i * LANES, count - i * LANES, limbs);
    invert_lanes(f, p, product, limbs);
    for (size_t i = rounds; i--;)
        finish_pairs(f, p, kept + i * KEPT * n, product, pairs + i * LANES, count - i * LANES, limbs);
}

/* The commonest lengths get their own copy, in which a product stays in registers. */
LANES_FUNCTION void LANES_NAME(lanes_add_pairs)(const field *f, const entry_pair *pairs, size_t count,
                                                limb *scratch) {
    if (f->limbs < LANE_LEAST_LIMBS || f->limbs > LANE_MOST_LIMBS)
        __builtin_unreachable();
    if (f->limbs == 4)
        add_pairs(f, pairs, count, (vector *)scratch, 4);
    else if (f->limbs == 5)
        add_pairs(f, pairs, count, (vector *)scratch, 5);
    else if (f->limbs == 6)
        add_pairs(f, pairs, count, (vector *)scratch, 6);
    else if (f->limbs == 12)
        add_pairs(f, pairs, count, (vector *)scratch, 12);
    else
        add_pairs(f, pairs, count, (vector *)scratch, f->limbs);
}

#endif
