/* Exponentiation modulo a long number, with exponents of any length and sign.
 * Bases and results are elements of the ring's field. A negative power of a non-unit fails. */
#ifndef OPCOUNT_POWERS_H
#define OPCOUNT_POWERS_H

#include "integers/integer.h"
#include "residue/ring.h"

/* r = 1/a. r must not be a. */
void residue_invert(call *c, const ring *z, limb *r, const limb *a);

/* r = the product of bases[i]^exponents[i]. */
void residue_powers(call *c, const ring *z, limb *r, const void *const *bases, const integer *exponents,
                    size_t count);

/* Makes the call's result a table for exponents of `bits` bits. Longer ones still work, more slowly. */
void residue_table(call *c, const ring *z, const limb *base, size_t bits, size_t window, size_t spacing);

void residue_fixed_powers(call *c, const ring *z, limb *r, const void *const *tables,
                          const integer *exponents, size_t count);

/* A running product, which skips the multiplications by its initial 1. */
typedef struct {
    limb *value;
    bool started;
} accumulator;

static inline accumulator accumulator_new(call *c, const ring *z) {
    return (accumulator){call_scratch(c, z->size, sizeof(limb)), false};
}

static inline void accumulator_mul(const ring *z, accumulator *a, const limb *factor) {
    if (a->started)
        ring_mul(z, a->value, a->value, factor);
    else
        ring_copy(z, a->value, factor);
    a->started = true;
}

static inline void accumulator_square(const ring *z, accumulator *a) {
    if (a->started)
        ring_square(z, a->value, a->value);
}

static inline void accumulator_leave(const ring *z, limb *element, const accumulator *a) {
    if (a->started)
        ring_leave(z, element, a->value);
    else
        field_set_one(&z->field, element);
}

#endif
