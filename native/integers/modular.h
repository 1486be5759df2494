/* Integers modulo any odd number, on a `field` that may not be one. Scalars and residues share this. */
#ifndef OPCOUNT_MODULAR_H
#define OPCOUNT_MODULAR_H

#include "field/field.h"
#include "integers/integer.h"

/* The prime-field routines that the kernel's back end stands on. */
field_backend modular_backend(const setup *s);

/* Sets up the part's "modulus". `counts` may be NULL. */
void modular_setup(setup *s, const spec *part, field *f, field_counts *counts);

static inline size_t modular_bytes(const field *f) {
    return (f->bits + 7) / 8;
}

/* r = a mod the modulus, for any a. */
void modular_reduce(call *c, const field *f, limb *r, integer a);

/* The representative in [0, modulus), in scratch memory. */
integer modular_lift(call *c, const field *f, const limb *a);

/* r = 1/a, or false when a shares a factor with the modulus. r must not be a. */
bool modular_invert(const field *f, limb *r, const limb *a);

/* Instructions whose part starts with its field, which for all but the last may be an extension. */
void run_modular_add(call *c);
void run_modular_sub(call *c);
void run_modular_neg(call *c);
void run_modular_square(call *c);
void run_modular_mul(call *c);
void run_modular_eq(call *c);
void run_modular_to_bytes(call *c);

/* Nearly uniform: the bias is below 2^-64. */
void modular_random(call *c, const field *f, limb *r);

#endif
