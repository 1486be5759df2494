#include "integers/scalars.h"

#include "integers/bigint.h"
#include "integers/modular.h"
#include "machine/runtime.h"

const exponent *call_scalar_exponents(call *c, const argument *list) {
    const field *f = c->runtime->scalars;
    exponent *exponents = call_scratch(c, list->count, sizeof *exponents);
    limb *plain = call_scratch(c, list->count, f->limbs * sizeof(limb));
    for (size_t i = 0; i < list->count; i++, plain += f->limbs) {
        field_to_integers(f, plain, list->items[i]);
        exponents[i] = integer_of(plain, f->limbs, false);
    }
    return exponents;
}

static void invert(call *c, limb *r, const limb *a) {
    if (field_is_zero(c->part, a))
        call_fail(c, "division by zero");
    if (!modular_invert(c->part, r, a))
        call_fail(c, "the divisor shares a factor with the group order");
}

static void run_div(call *c) {
    invert(c, c->out, c->in[1].data);
    field_mul(c->part, c->out, c->out, c->in[0].data);
}

static void run_pow(call *c) {
    const field *f = c->part;
    integer power = bigint_value(c->in[1].data);
    limb base[f->limbs];
    if (power.negative)
        invert(c, base, c->in[0].data);
    else
        field_copy(f, base, c->in[0].data);
    field_pow(f, c->out, base, power.limbs, power.count);
}

static void run_reduce(call *c) {
    modular_reduce(c, c->part, c->out, bigint_value(c->in[0].data));
}

static void run_lift(call *c) {
    return_bigint(c, modular_lift(c, c->part, c->in[0].data));
}

static void run_from_bytes(call *c) {
    modular_reduce(c, c->part, c->out, integer_from_bytes(c, c->in[0].data, c->in[0].size));
}

static void run_random(call *c) {
    modular_random(c, c->part, c->out);
}

static const instruction ROWS[] = {
    {"INTEGER_add", "INTEGER INTEGER > INTEGER", run_modular_add},
    {"INTEGER_sub", "INTEGER INTEGER > INTEGER", run_modular_sub},
    {"INTEGER_mul", "INTEGER INTEGER > INTEGER", run_modular_mul},
    {"INTEGER_div", "INTEGER INTEGER > INTEGER", run_div},
    {"INTEGER_uminus", "INTEGER > INTEGER", run_modular_neg},
    {"INTEGER_pow", "INTEGER BIGINT > INTEGER", run_pow},
    {"INTEGER_eq", "INTEGER INTEGER > bool", run_modular_eq},
    {"INTEGER_reduce", "BIGINT > INTEGER", run_reduce},
    {"INTEGER_lift", "INTEGER > BIGINT", run_lift},
    {"INTEGER_from_bytes", "BYTES > INTEGER", run_from_bytes},
    {"INTEGER_to_bytes", "INTEGER > BYTES", run_modular_to_bytes},
    {"INTEGER_random", "> INTEGER", run_random},
    {0},
};

const void *build_scalars(setup *s, const spec *part) {
    field *f = setup_allocate(s, 1, sizeof *f);
    modular_setup(s, part, f, NULL);
    declare_kind(s, "INTEGER", f->limbs * sizeof(limb));
    define_instructions(s, ROWS, f);
    define_fft(s, f);
    setup_scalars(s, f);
    return f;
}
