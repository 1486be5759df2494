/* Lazy reduction: sums of products are formed at double width and reduced once.
 *
 * A wide element has f->wide_size limbs: for each coefficient, a signed integer of 2 * f->limbs + 1 limbs
 * in two's complement. The extra limb spares additions any correction, whatever the modulus. A coefficient
 * must stay within 2^WIDE_HEADROOM_BITS * p^2 of zero. */
#ifndef OPCOUNT_FIELD_WIDE_H
#define OPCOUNT_FIELD_WIDE_H

#include "field/field.h"

#define WIDE_HEADROOM_BITS 36

/* r = a * b; r must not overlap the operands. */
static inline void wide_mul(const field *f, limb *r, const limb *a, const limb *b) {
    f->routines.mul_wide(r, a, b, f);
}

/* r = a + b, fit only to be an operand of wide_mul, or of this routine in a subfield. It skips the
 * reduction where the modulus has enough spare bits for every level of Karatsuba's method below. */
static inline void field_add_unreduced(const field *f, limb *r, const limb *a, const limb *b) {
    f->routines.add_unreduced(r, a, b, f);
}

/* r = a^2; r must not overlap a. */
static inline void wide_sqr(const field *f, limb *r, const limb *a) {
    f->routines.sqr_wide(r, a, f);
}

static inline void wide_add(const field *f, limb *r, const limb *a, const limb *b) {
    f->routines.add_wide(r, a, b, f);
}

static inline void wide_sub(const field *f, limb *r, const limb *a, const limb *b) {
    f->routines.sub_wide(r, a, b, f);
}

/* r = a - b - c. r may be a, and must not overlap the others. */
static inline void wide_sub_two(const field *f, limb *r, const limb *a, const limb *b, const limb *c) {
    f->routines.sub_two_wide(r, a, b, f, c);
}

/* r = a + factor * b. */
static inline void wide_add_scaled(const field *f, limb *r, const limb *a, const limb *b, int64_t factor) {
    f->routines.add_scaled_wide(r, a, b, f, factor);
}

/* r = the ordinary element that the wide a stands for; r must not overlap a. */
static inline void wide_reduce(const field *f, limb *r, const limb *a) {
    CONTRACT(!f->fold);
    f->routines.reduce(r, a, f);
}

/* r = 3 * a + 2 * sign * b, for a wide a and an ordinary b, as cyclotomic squares end. r may be b. */
static inline void wide_reduce_tripled(const field *f, limb *r, const limb *a, const limb *b, int sign) {
    (sign > 0 ? f->routines.reduce_tripled_add : f->routines.reduce_tripled_sub)(r, a, b, f);
}

#endif
