#include "tower/part.h"

#include "integers/modular.h"
#include "machine/instruction.h"
#include "residue/blocked.h"
#include "tower/roots.h"

#define SMALL_ENTRY_BITS 20
#define MAX_ELEMENT_LIMBS 4096
/* The rate at which the literature on pairings counts an inversion. */
#define MULTIPLICATIONS_PER_INVERSION 25

static void read_coefficient(setup *s, const spec *node, const field *prime, limb *r) {
    bool negative = spec_limbs(s, node, NULL, r, prime->limbs);
    field_from_integers(prime, r, r);
    if (negative)
        field_neg(prime, r, r);
}

static void read_entry(setup *s, const spec *node, const field *f, linear_entry *entry) {
    const spec *value = spec_item(s, node, NULL, 1);
    entry->from =
        (size_t)spec_integer(s, spec_item(s, node, NULL, 0), NULL, 0, (int64_t)f->degree - 1) * f->limbs;
    if (spec_bits(s, value, NULL) <= SMALL_ENTRY_BITS) {
        entry->factor = spec_integer(s, value, NULL, INT32_MIN, INT32_MAX);
        return;
    }
    limb *constant = setup_allocate(s, f->limbs, sizeof(limb));
    read_coefficient(s, value, f->prime, constant);
    entry->constant = constant;
}

static void read_linear_map(setup *s, const spec *rows, const field *f, linear_map *map) {
    map->count = 0;
    for (size_t row = 0; row < f->degree; row++) {
        size_t length = spec_count(s, spec_item(s, rows, NULL, row), NULL);
        if (!length)
            setup_fail(s, "a linear map has an empty row");
        map->count += length;
    }
    linear_entry *entry = setup_allocate(s, map->count, sizeof *entry);
    map->entries = entry;
    for (size_t row = 0; row < f->degree; row++) {
        const spec *entries = spec_item(s, rows, NULL, row);
        for (size_t i = 0; i < spec_count(s, entries, NULL); i++, entry++) {
            *entry = (linear_entry){.to = row * f->limbs, .first = i == 0};
            read_entry(s, spec_item(s, entries, NULL, i), f, entry);
        }
    }
}

const linear_map *read_optional_map(setup *s, const spec *node, const char *key, const field *f) {
    if (!spec_has(s, node, key))
        return NULL;
    linear_map *map = setup_allocate(s, 1, sizeof *map);
    read_linear_map(s, spec_get(s, node, key), f, map);
    return map;
}

static square_roots *read_roots(setup *s, const spec *node) {
    square_roots *roots = setup_allocate(s, 1, sizeof *roots);
    roots->exponent_limbs = spec_bits(s, node, "root_exponent") / LIMB_BITS + 1;
    limb *exponent = setup_allocate(s, roots->exponent_limbs, sizeof(limb));
    spec_limbs(s, node, "root_exponent", exponent, roots->exponent_limbs);
    roots->exponent = exponent;
    return roots;
}

static const field *build_prime(setup *s, const spec *part) {
    field *f = setup_allocate(s, 1, sizeof *f);
    bool counting = !strcmp(setup_backend(s), "counting");
    modular_setup(s, part, f, counting ? setup_allocate(s, 1, sizeof(field_counts)) : NULL);
    if (spec_flag(s, part, "may_fold"))
        field_try_folding(f);
    use_blocked_products(f);
    square_roots *roots = read_roots(s, part);
    roots->two_adicity = (size_t)spec_integer(s, part, "two_adicity", 1, (int64_t)f->bits);
    limb *unity = setup_allocate(s, roots->two_adicity * f->size, sizeof(limb));
    read_coefficient(s, spec_get(s, part, "root_of_unity"), f, unity);
    for (size_t i = 1; i < roots->two_adicity; i++)
        field_sqr(f, unity + i * f->size, unity + (i - 1) * f->size);
    roots->unity = unity;
    f->roots = roots;
    return f;
}

static const field *build_step(setup *s, const spec *node, const field *below) {
    field *f = setup_allocate(s, 1, sizeof *f);
    extension *step = setup_allocate(s, 1, sizeof *step);
    step->below = below;
    step->degree = (size_t)spec_integer(s, node, "degree", 2, EXTENSION_MAX_STEP);
    step->c0 = spec_integer(s, node, "c0", INT32_MIN, INT32_MAX);
    step->c1 = spec_integer(s, node, "c1", INT32_MIN, INT32_MAX);
    if (step->degree * below->size > MAX_ELEMENT_LIMBS || !field_init_extension(f, step))
        setup_fail(s, "the kernel does not support this tower of fields");
    linear_map *frobenius = setup_allocate(s, f->degree, sizeof *frobenius);
    for (size_t power = 1; power < f->degree; power++)
        read_linear_map(s, spec_item(s, node, "frobenius", power - 1), f, &frobenius[power]);
    step->frobenius = frobenius;
    step->from_public = read_optional_map(s, node, "from_public", f);
    step->to_public = read_optional_map(s, node, "to_public", f);
    if (spec_has(s, node, "root_exponent"))
        f->roots = read_roots(s, node);
    return f;
}

static void run_inv(call *c) {
    field_inv(c->part, c->out, c->in[0].data);
}

static void run_frobenius(call *c) {
    field_frobenius(c->part, c->out, c->in[0].data, c->in[1].count);
}

static void run_is_square(call *c) {
    c->number = field_is_square(c->part, c->in[0].data);
}

static void run_sqrt(call *c) {
    if (!field_sqrt(c->part, c->out, c->in[0].data))
        call_fail(c, "the field element is not a square");
}

static void run_import(call *c) {
    const field *f = c->part;
    call_import(c, &c->in[0], c->out, f->degree, f->limbs);
    field_from_integers(f, c->out, c->out);
}

static void run_export(call *c) {
    const field *f = c->part;
    limb integers[f->size];
    field_to_integers(f, integers, c->in[0].data);
    call_export(c, integers, f->degree, f->limbs);
}

static void run_multiplications(call *c) {
    const field_counts *counts = ((const field *)c->part)->counts;
    c->number = 0;
    if (counts)
        c->number =
            counts->multiplications + counts->squarings + MULTIPLICATIONS_PER_INVERSION * counts->inversions;
}

static const instruction ARITHMETIC[] = {
    {"@_add", "@ @ > @", run_modular_add},
    {"@_sub", "@ @ > @", run_modular_sub},
    {"@_neg", "@ > @", run_modular_neg},
    {"@_mul", "@ @ > @", run_modular_mul},
    {"@_square", "@ > @", run_modular_square},
    {"@_inv", "@ > @", run_inv},
    {"@_frobenius", "@ int > @", run_frobenius},
    {"@_import", "BIGINT* > @", run_import},
    {"@_export", "@ > BIGINT*", run_export},
    {"@_multiplications", "> int", run_multiplications},
    {0},
};

static const instruction ROOTS[] = {
    {"@_is_square", "@ > bool", run_is_square},
    {"@_sqrt", "@ > @", run_sqrt},
    {0},
};

static bool has_roots(const field *f) {
    return !f->extension || ((f->roots || f->extension->degree == 2) && has_roots(f->extension->below));
}

const void *build_field(setup *s, const spec *part) {
    bool is_prime = !spec_has(s, part, "below");
    const field *f = is_prime ? build_prime(s, part) : setup_part(s, part, "below", "field");
    for (size_t i = 0; !is_prime && i < spec_count(s, part, "steps"); i++)
        f = build_step(s, spec_item(s, part, "steps", i), f);
    declare_kind(s, "@", f->size * sizeof(limb));
    define_instructions(s, ARITHMETIC, f);
    if (has_roots(f))
        define_instructions(s, ROOTS, f);
    return f;
}
