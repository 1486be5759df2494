/* An abstract group, written multiplicatively: G1, G2, an Edwards curve or GT.
 *
 * An *element* is the form that operations return: projective on a curve. An *entry* is the form that
 * tables hold, by which it is cheapest to multiply: affine on a curve. No routine looks for an element that
 * happens to be affine, so that a cost never depends on where an operand came from.
 *
 * Every routine is right on the whole curve, inside the subgroup or not. A result may be the same array as
 * an operand of the same form. */
#ifndef OPCOUNT_GROUP_GROUP_H
#define OPCOUNT_GROUP_GROUP_H

#include "field/field.h"

typedef struct group group;
typedef struct curve_map curve_map;
typedef struct lattice lattice;
typedef struct recipe recipe;

/* A field element by which formulas multiply, with the cheapest way to do so. */
typedef struct {
    enum { COEFFICIENT_SMALL, COEFFICIENT_PRIME, COEFFICIENT_GENERAL } kind;
    int64_t small;
    const limb *value;
} coefficient;

/* Asks for the entries base^1, base^3, ..., base^(2 * count - 1). */
typedef struct {
    const limb *base;
    limb *entries;
    size_t count;
} odd_powers;

/* Asks for the entry a * b, or a / b. `result` may be a or b. */
typedef struct {
    limb *result;
    const limb *a, *b;
    bool divide;
} entry_pair;

/* As `affine_add_pairs`, for at least one pair, and each of two finite points with different x. */
typedef void lane_adder(const field *f, const entry_pair *pairs, size_t count, limb *scratch);

/* Rough costs in units of one `mul_entry`. They only choose between algorithms and windows. */
typedef struct {
    double square, mul, to_entry, odd_power, map_entry;
} group_costs;

typedef struct {
    void (*set_identity)(const group *g, limb *r);
    bool (*is_identity)(const group *g, const limb *a);
    bool (*equal)(const group *g, const limb *a, const limb *b);
    void (*invert)(const group *g, limb *r, const limb *a);
    void (*mul)(const group *g, limb *r, const limb *a, const limb *b);
    /* r = a^(2^times), for times > 0. */
    void (*square)(const group *g, limb *r, const limb *a, size_t times);

    /* Converts consecutive elements with one inversion. The arrays must not overlap. */
    void (*to_entries)(const group *g, limb *entries, const limb *elements, size_t count);
    /* r = entry, or its inverse. */
    void (*from_entry)(const group *g, limb *r, const limb *entry, bool invert);
    /* r = a * entry, or a / entry. */
    void (*mul_entry)(const group *g, limb *r, const limb *a, const limb *entry, bool divide);
    /* Applies the endomorphism to an entry. NULL in a form that has none. */
    void (*map_entry)(const group *g, limb *r, const limb *entry);

    group_costs costs;
} group_law;

struct group {
    const group_law *law;
    const field *field;
    size_t element_size, entry_size; /* in limbs */

    const limb *order; /* of the subgroup */
    size_t order_limbs, order_bits;
    const lattice *lattice;   /* splits exponents along the endomorphism; NULL if there is none */
    const recipe *membership; /* sends just the subgroup to the identity; NULL if all elements belong */

    /* The rest describes curves only. */
    coefficient a, b; /* b is the d of an Edwards curve */
    const limb *generator;
    /* The endomorphism is (x, y) -> (scale_x * x, scale_y * y), after x -> x^p and y -> y^p if `frobenius`.
     */
    coefficient scale_x, scale_y;
    bool frobenius;
    const curve_map *map;   /* from the field to the curve */
    const recipe *clearing; /* from the curve onto the subgroup; NULL if they are the same */
    const group *compact;   /* the same group with smaller, slower entries, or NULL */
    lane_adder *lanes;      /* NULL unless affine additions run eight at a time */
};

static inline void group_copy(const group *g, limb *r, const limb *a) {
    memmove(r, a, g->element_size * sizeof(limb));
}

/* Large tables and buckets live outside the cache. Fetching an entry a little early hides that. Unless it is
 * inlined at once, GCC takes this function to have no effect and drops its calls. */
static inline __attribute__((always_inline)) void prefetch_entry(const group *g, const limb *entry) {
    enum { CACHE_LINE_LIMBS = 8, MOST_LIMBS = 96 };
    for (size_t i = 0; i < g->entry_size && i < MOST_LIMBS; i += CACHE_LINE_LIMBS)
        __builtin_prefetch(entry + i);
    __builtin_prefetch(entry + g->entry_size - 1);
}

static inline bool coefficient_is(const coefficient *c, int64_t value) {
    return c->kind == COEFFICIENT_SMALL && c->small == value;
}

static inline void coefficient_mul(const field *f, limb *r, const limb *a, const coefficient *c) {
    if (c->kind == COEFFICIENT_GENERAL)
        field_mul(f, r, a, c->value);
    else if (c->kind == COEFFICIENT_PRIME)
        field_mul_prime(f, r, a, c->value);
    else if (c->small == 1)
        field_copy(f, r, a);
    else if (c->small == -1)
        field_neg(f, r, a);
    else
        field_mul_small(f, r, a, c->small);
}

#endif
