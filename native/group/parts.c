#include "group/parts.h"

#include "group/edwards.h"
#include "group/encoding.h"
#include "group/hashing.h"
#include "group/instructions.h"
#include "group/target.h"
#include "group/weierstrass.h"
#include "lanes/lanes.h"
#include "power/power.h"

enum { SMALL_BITS = 23, MOST_DIMENSIONS = 256 };

/* Reads a list of field elements, each a list of integers. */
static polynomial read_elements(setup *s, const spec *node, const char *key, const field *f, size_t least) {
    const size_t count = spec_count(s, node, key);
    if (count < least)
        setup_fail(s, "a list of field elements is too short");
    limb *elements = setup_allocate(s, count, f->size * sizeof(limb)), integers[f->size];
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < f->degree; j++)
            spec_limbs(s, spec_item(s, spec_item(s, node, key, i), NULL, j), NULL, integers + j * f->limbs,
                       f->limbs);
        field_from_integers(f, elements + i * f->size, integers);
    }
    return (polynomial){elements, count};
}

static coefficient classify(const field *f, const limb *value) {
    if (!limbs_are_zero(value + f->limbs, f->size - f->limbs))
        return (coefficient){COEFFICIENT_GENERAL, 0, value};
    limb integer[f->limbs];
    field_to_integers(f->prime, integer, value);
    for (int64_t sign = 1; sign >= -1; sign -= 2) {
        if (limbs_bit_length(integer, f->limbs) <= SMALL_BITS)
            return (coefficient){COEFFICIENT_SMALL, sign * (int64_t)integer[0], value};
        limbs_sub(integer, f->prime->modulus, integer, f->limbs);
    }
    return (coefficient){COEFFICIENT_PRIME, 0, value};
}

static void read_coefficients(setup *s, const spec *node, const char *key, const field *f, coefficient *first,
                              coefficient *second) {
    const limb *values = read_elements(s, node, key, f, 2).coefficients;
    *first = classify(f, values);
    *second = classify(f, values + f->size);
}

static exponent read_exponent(setup *s, const spec *node, const char *key) {
    const size_t count = limbs_for(spec_bits(s, node, key) + 1);
    limb *limbs = setup_allocate(s, count, sizeof(limb));
    const bool negative = spec_limbs(s, node, key, limbs, count);
    return integer_of(limbs, count, negative);
}

/* Reads `count` integers that Python has reduced modulo 2^(64 * limbs). */
static const limb *read_words(setup *s, const spec *node, const char *key, size_t count, size_t limbs) {
    limb *words = setup_allocate(s, count, limbs * sizeof(limb));
    for (size_t i = 0; i < count; i++)
        spec_limbs(s, spec_item(s, node, key, i), NULL, words + i * limbs, limbs);
    return words;
}

static const lattice *read_lattice(setup *s, const spec *part, const group *g) {
    if (!spec_has(s, part, "lattice"))
        return NULL;
    const spec *node = spec_get(s, part, "lattice");
    lattice *l = setup_allocate(s, 1, sizeof *l);
    l->dimension = (size_t)spec_integer(s, node, "dimension", 2, MOST_DIMENSIONS);
    l->part_bits = (size_t)spec_integer(s, node, "part_bits", 1, (int64_t)g->order_bits + LIMB_BITS);
    l->part_limbs = limbs_for(l->part_bits + 1);
    l->basis = read_words(s, node, "negated_basis", l->dimension * l->dimension, l->part_limbs);
    l->rounding = read_words(s, node, "rounding", l->dimension, l->part_limbs + lattice_fraction_limbs(g));
    return l;
}

static const recipe *read_recipe(setup *s, const spec *part, const char *key, const group *g) {
    if (!spec_has(s, part, key))
        return NULL;
    const spec *node = spec_get(s, part, key);
    recipe *r = setup_allocate(s, 1, sizeof *r);
    r->rows = spec_count(s, node, "rows");
    r->dimension = spec_count(s, spec_item(s, node, "rows", 0), NULL);
    if (!r->dimension || r->dimension > (g->lattice ? MOST_DIMENSIONS : 1))
        setup_fail(s, "a recipe needs an endomorphism that the group lacks");
    r->seed = read_exponent(s, node, "seed");
    exponent *coefficients = setup_allocate(s, r->rows * r->dimension, sizeof(exponent));
    for (size_t i = 0; i < r->rows; i++)
        for (size_t j = 0; j < r->dimension; j++)
            *coefficients++ = read_exponent(s, spec_item(s, spec_item(s, node, "rows", i), NULL, j), NULL);
    r->coefficients = coefficients - r->rows * r->dimension;
    return r;
}

static const curve_map *read_map(setup *s, const spec *node, const group *g) {
    const field *f = g->field;
    curve_map *map = setup_allocate(s, 1, sizeof *map);
    map->kind = g->law == &edwards_law ? MAP_ELLIGATOR : spec_has(s, node, "kernel") ? MAP_SSWU : MAP_SVDW;
    map->cubic = read_elements(s, node, "cubic", f, 4);
    map->constants = read_elements(s, node, "constants", f, map->kind == MAP_SVDW ? 5 : 3).coefficients;
    if (map->kind == MAP_SSWU) {
        map->x_top = read_elements(s, node, "x_top", f, 1);
        map->y_top = read_elements(s, node, "y_top", f, 1);
        map->kernel = read_elements(s, node, "kernel", f, 1);
    }
    return map;
}

/* The sizes count field elements. */
static group *build_group(setup *s, const spec *part, const group_law *law, size_t element_size,
                          size_t entry_size) {
    group *g = setup_allocate(s, 1, sizeof *g);
    g->law = law;
    g->field = setup_part(s, part, "field", "field");
    g->element_size = element_size * g->field->size;
    g->entry_size = entry_size * g->field->size;
    const exponent order = read_exponent(s, part, "order");
    if (integer_bits(order) < 2)
        setup_fail(s, "the order of a group must exceed 1");
    g->order = order.limbs;
    g->order_limbs = order.count;
    g->order_bits = integer_bits(order);
    g->lattice = law->map_entry ? read_lattice(s, part, g) : NULL;
    g->membership = read_recipe(s, part, "membership", g);
    declare_kind(s, "@", g->element_size * sizeof(limb));
    declare_kind(s, "@_TABLE", 0);
    define_instructions(s, GROUP_INSTRUCTIONS, g);
    return g;
}

static void add_curve(setup *s, const spec *part, group *g) {
    read_coefficients(s, part, "coefficients", g->field, &g->a, &g->b);
    limb *generator = setup_allocate(s, g->element_size, sizeof(limb));
    point_from_affine(g, generator, read_elements(s, part, "generator", g->field, 2).coefficients);
    g->generator = generator;
    g->map = read_map(s, spec_get(s, part, "map"), g);
    g->clearing = read_recipe(s, part, "clearing", g);
    define_instructions(s, CURVE_INSTRUCTIONS, g);
    define_instructions(s, CURVE_HASHES, g);
}

const void *build_weierstrass(setup *s, const spec *part) {
    group *g = build_group(s, part, &weierstrass_law, 3, 2);
    add_curve(s, part, g);
    if (g->lattice) {
        read_coefficients(s, part, "scales", g->field, &g->scale_x, &g->scale_y);
        g->frobenius = g->field->degree > 1;
    }
    lanes_attach(s, g);
    define_instructions(s, WEIERSTRASS_ENCODINGS, g);
    return g;
}

const void *build_edwards(setup *s, const spec *part) {
    group *g = build_group(s, part, &edwards_law, 4, 3), *compact = setup_allocate(s, 1, sizeof *g);
    if (g->field->degree > 1)
        setup_fail(s, "an Edwards curve must be over a prime field");
    add_curve(s, part, g);
    *compact = *g;
    compact->entry_size = 2 * g->field->size;
    g->compact = compact;
    define_instructions(s, EDWARDS_ENCODINGS, g);
    return g;
}

const void *build_target(setup *s, const spec *part) {
    group *g = build_group(s, part, &target_law, 1, 1);
    if (g->field->degree % 2)
        setup_fail(s, "the target field must have an even degree");
    define_instructions(s, TARGET_ENCODINGS, g);
    return g;
}
