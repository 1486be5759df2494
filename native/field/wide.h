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

/* r = a + factor * b. */
static inline void wide_add_scaled(const field *f, limb *r, const limb *a, const limb *b, int64_t factor) {
    f->routines.add_scaled_wide(r, a, b, f, factor);
}

/* r = the ordinary element that the wide a stands for; r must not overlap a. */
static inline void wide_reduce(const field *f, limb *r, const limb *a) {
    f->routines.reduce(r, a, f);
}

#endif
