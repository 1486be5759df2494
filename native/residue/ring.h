/* The form in which long exponentiations run: a field's own elements, or 52-bit digits for IFMA. */
#ifndef OPCOUNT_RING_H
#define OPCOUNT_RING_H

#include "field/field.h"

enum { RING_MAX_DIGITS = 160 };

typedef enum { RING_SCALAR, RING_IFMA, RING_EMULATED } ring_lanes;

typedef struct ring ring;
typedef void ring_product(limb *r, const limb *a, const limb *b, const ring *z);

struct ring {
    field field;
    ring_product *lane_mul; /* NULL when elements are the field's */
    size_t size;            /* limbs of an element; in digit form, a multiple of 8 */
    size_t digits;          /* the Montgomery radix is 2^(52 * digits), above 4 times the modulus */
    _Alignas(64) limb modulus[RING_MAX_DIGITS], entry_factor[RING_MAX_DIGITS], exit_factor[RING_MAX_DIGITS];
};

ring_lanes ring_lanes_of(const char *backend);

/* Completes a ring whose field is set up. */
void ring_init(ring *z, ring_lanes lanes);

/* Conversions from and to the field's elements. */
void ring_enter(const ring *z, limb *r, const limb *element);
void ring_leave(const ring *z, limb *element, const limb *a);

/* In digit form, operands and results are below twice the modulus. r may be an operand. */
static inline void ring_mul(const ring *z, limb *r, const limb *a, const limb *b) {
    if (z->lane_mul)
        z->lane_mul(r, a, b, z);
    else
        field_mul(&z->field, r, a, b);
}

static inline void ring_square(const ring *z, limb *r, const limb *a) {
    if (z->lane_mul)
        z->lane_mul(r, a, a, z);
    else
        field_sqr(&z->field, r, a);
}

static inline void ring_copy(const ring *z, limb *r, const limb *a) {
    memcpy(r, a, z->size * sizeof(limb));
}

/* Each sets `size`, and a `lane_mul` for at least `digits` digits. */
void choose_lane_product_ifma(ring *z);
void choose_lane_product_emulated(ring *z);

#endif
