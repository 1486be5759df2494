#include "integers/modular.h"

field_backend modular_backend(const setup *s) {
    bool portable = !strcmp(setup_backend(s), "portable") || !field_backend_available(FIELD_ADX);
    return portable ? FIELD_PORTABLE : FIELD_ADX;
}

void modular_setup(setup *s, const spec *part, field *f, field_counts *counts) {
    limb modulus[FIELD_MAX_LIMBS];
    bool negative = spec_limbs(s, part, "modulus", modulus, FIELD_MAX_LIMBS);
    size_t limbs = limbs_for(spec_bits(s, part, "modulus"));
    if (negative || !limbs || !field_init_prime(f, modulus, limbs, modular_backend(s), counts))
        setup_fail(s, "the modulus must be odd and above 1");
}

void modular_reduce(call *c, const field *f, limb *r, integer a) {
    bool negative = a.negative;
    a.negative = false;
    if (a.count > f->limbs)
        a = integer_divide(c, a, (integer){f->modulus, f->limbs, false}).remainder;
    limb padded[f->limbs];
    integer_to_limbs(padded, f->limbs, a);
    field_from_integers(f, r, padded);
    if (negative)
        field_neg(f, r, r);
}

integer modular_lift(call *c, const field *f, const limb *a) {
    limb *plain = call_scratch(c, f->limbs, sizeof(limb));
    field_to_integers(f, plain, a);
    return integer_of(plain, f->limbs, false);
}

bool modular_invert(const field *f, limb *r, const limb *a) {
    limb product[f->limbs];
    field_inv(f, r, a);
    field_mul(f, product, r, a);
    return field_is_one(f, product);
}

void modular_random(call *c, const field *f, limb *r) {
    size_t size = modular_bytes(f) + 8;
    uint8_t bytes[size];
    call_random(c, bytes, size);
    modular_reduce(c, f, r, integer_from_bytes(c, bytes, size));
}

void run_modular_add(call *c) {
    field_add(c->part, c->out, c->in[0].data, c->in[1].data);
}

void run_modular_sub(call *c) {
    field_sub(c->part, c->out, c->in[0].data, c->in[1].data);
}

void run_modular_neg(call *c) {
    field_neg(c->part, c->out, c->in[0].data);
}

void run_modular_square(call *c) {
    field_sqr(c->part, c->out, c->in[0].data);
}

void run_modular_mul(call *c) {
    field_mul(c->part, c->out, c->in[0].data, c->in[1].data);
}

void run_modular_eq(call *c) {
    c->number = field_equal(c->part, c->in[0].data, c->in[1].data);
}

void run_modular_to_bytes(call *c) {
    integer plain = modular_lift(c, c->part, c->in[0].data);
    size_t size = modular_bytes(c->part);
    natural_to_bytes(call_result(c, size), size, plain.limbs, plain.count);
}
