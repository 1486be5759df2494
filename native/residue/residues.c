#include "residue/residues.h"

#include "integers/bigint.h"
#include "integers/modular.h"
#include "residue/powers.h"

typedef struct {
    ring ring; /* first, so that the part is also its ring and its field */
    size_t squarings;
    field_counts counts;
} residues;

static void make_order_odd(call *c) {
    const residues *part = c->part;
    for (size_t i = 0; i < part->squarings; i++)
        field_sqr(c->part, c->out, c->out);
}

static void hash_to_residue(call *c, const argument *message, const argument *tag) {
    size_t size = modular_bytes(c->part) + 16;
    uint8_t bytes[size];
    call_expand(c, bytes, size, message, tag);
    modular_reduce(c, c->part, c->out, integer_from_bytes(c, bytes, size));
    make_order_odd(c);
}

static void run_identity(call *c) {
    field_set_one(c->part, c->out);
}

static void run_generator(call *c) {
    argument name = {.data = "generator", .size = 9};
    hash_to_residue(c, &name, &name);
}

static void run_hash(call *c) {
    hash_to_residue(c, &c->in[0], &c->in[1]);
}

static void run_random(call *c) {
    modular_random(c, c->part, c->out);
    make_order_odd(c);
}

static void run_inv(call *c) {
    residue_invert(c, c->part, c->out, c->in[0].data);
}

static void run_div(call *c) {
    residue_invert(c, c->part, c->out, c->in[1].data);
    field_mul(c->part, c->out, c->out, c->in[0].data);
}

/* Without the factors, all that one can check is that it is a unit. */
static void run_in_subgroup(call *c) {
    limb inverse[FIELD_MAX_LIMBS];
    c->number = modular_invert(c->part, inverse, c->in[0].data);
}

static size_t term_count(call *c) {
    if (c->in[0].count != c->in[1].count)
        call_fail(c, "there must be as many exponents as bases");
    return c->in[0].count;
}

static void run_batch(call *c) {
    residue_powers(c, c->part, c->out, c->in[0].items, call_scalar_exponents(c, &c->in[1]), term_count(c));
}

static void run_bitexp(call *c) {
    residue_powers(c, c->part, c->out, c->in[0].items, call_bigint_exponents(c, &c->in[1]), term_count(c));
}

static void run_table_setup(call *c) {
    const field *f = c->part;
    size_t bits = c->in[1].count ? c->in[1].count : f->bits;
    residue_table(c, c->part, c->in[0].data, bits, c->in[2].count, c->in[3].count);
}

static void run_fixed_batch(call *c) {
    const exponent *exponents = call_scalar_exponents(c, &c->in[1]);
    residue_fixed_powers(c, c->part, c->out, c->in[0].items, exponents, term_count(c));
}

static void run_fixed_bitexp(call *c) {
    const exponent *exponents = call_bigint_exponents(c, &c->in[1]);
    residue_fixed_powers(c, c->part, c->out, c->in[0].items, exponents, term_count(c));
}

static void take_reduced(call *c, integer number) {
    const field *f = c->part;
    if (integer_compare(number, (integer){f->modulus, f->limbs, false}) >= 0)
        call_fail(c, "a residue must be below the modulus");
    modular_reduce(c, f, c->out, number);
}

static void run_decompress(call *c) {
    if (c->in[0].size != modular_bytes(c->part))
        call_fail(c, "the encoding has the wrong length");
    take_reduced(c, integer_from_bytes(c, c->in[0].data, c->in[0].size));
}

static void run_import(call *c) {
    limb number[FIELD_MAX_LIMBS];
    call_import(c, &c->in[0], number, 1, FIELD_MAX_LIMBS);
    take_reduced(c, integer_of(number, FIELD_MAX_LIMBS, false));
}

static void run_export(call *c) {
    return_bigint(c, modular_lift(c, c->part, c->in[0].data));
}

static void run_multiplications(call *c) {
    const residues *part = c->part;
    c->number = part->counts.multiplications + part->counts.squarings;
}

static const instruction GROUP_ROWS[] = {
    {"@_identity", "> @", run_identity},
    {"@_generator", "> @", run_generator},
    {"@_random", "> @", run_random},
    {"@_hash", "BYTES BYTES > @", run_hash},
    {"@_mul", "@ @ > @", run_modular_mul},
    {"@_square", "@ > @", run_modular_square},
    {"@_inv", "@ > @", run_inv},
    {"@_div", "@ @ > @", run_div},
    {"@_eq", "@ @ > bool", run_modular_eq},
    {"@_in_subgroup", "@ > bool", run_in_subgroup},
    {"@_batch", "@* INTEGER* > @", run_batch},
    {"@_bitexp", "@* BIGINT* > @", run_bitexp},
    {"@_plain_batch", "@* BIGINT* > @", run_bitexp},
    {"@_table_setup", "@ int int int int > @_TABLE", run_table_setup},
    {"@_fixed_batch", "@_TABLE* INTEGER* > @", run_fixed_batch},
    {"@_fixed_bitexp", "@_TABLE* BIGINT* > @", run_fixed_bitexp},
    {"@_compress", "@ > BYTES", run_modular_to_bytes},
    {"@_decompress", "BYTES > @", run_decompress},
    {"@_import", "BIGINT* > @", run_import},
    {"@_export", "@ > BIGINT*", run_export},
    {"@_multiplications", "> int", run_multiplications},
    {0},
};

const void *build_residues(setup *s, const spec *description) {
    residues *part = setup_allocate(s, 1, sizeof *part);
    field *f = &part->ring.field;
    modular_setup(s, description, f, strcmp(setup_backend(s), "counting") ? NULL : &part->counts);
    ring_init(&part->ring, ring_lanes_of(setup_backend(s)));
    part->squarings = (size_t)spec_integer(s, description, "squarings", 0, (int64_t)f->bits);
    declare_kind(s, "@", f->limbs * sizeof(limb));
    declare_kind(s, "@_TABLE", 0);
    define_instructions(s, GROUP_ROWS, part);
    return part;
}

typedef struct {
    field_backend backend;
    ring_lanes lanes;
} ring_settings;

const ring *scratch_ring(call *c, integer modulus) {
    const ring_settings *settings = c->part;
    ring *z = call_scratch(c, 1, sizeof *z);
    if (modulus.negative || !modulus.count || modulus.count > FIELD_MAX_LIMBS ||
        !field_init_prime(&z->field, modulus.limbs, modulus.count, settings->backend, NULL))
        call_fail(c, "the modulus must be odd, above 1 and at most 8,192 bits long");
    ring_init(z, settings->lanes);
    return z;
}

static void run_modexp(call *c) {
    const ring *z = scratch_ring(c, bigint_value(c->in[2].data));
    integer power = bigint_value(c->in[1].data);
    limb base[z->field.limbs], result[z->field.limbs];
    modular_reduce(c, &z->field, base, bigint_value(c->in[0].data));
    residue_powers(c, z, result, (const void *[]){base}, &power, 1);
    return_bigint(c, modular_lift(c, &z->field, result));
}

static const instruction NUMBER_THEORY_ROWS[] = {
    {"modexp", "BIGINT BIGINT BIGINT > BIGINT", run_modexp},
    {"three_squares", "BIGINT > BIGINT*", run_three_squares},
    {"four_squares", "BIGINT > BIGINT*", run_four_squares},
    {0},
};

void define_number_theory(setup *s) {
    ring_settings *settings = setup_allocate(s, 1, sizeof *settings);
    *settings = (ring_settings){modular_backend(s), ring_lanes_of(setup_backend(s))};
    define_instructions(s, NUMBER_THEORY_ROWS, settings);
}
