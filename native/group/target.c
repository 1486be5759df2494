#include "group/target.h"

#include "tower/cyclotomic.h"

/* From this many squarings on, compressing them repays the inversion that ends the run. */
enum { LONG_RUN = 16 };

static void set_identity(const group *g, limb *r) {
    field_set_one(g->field, r);
}

static bool is_identity(const group *g, const limb *a) {
    return field_is_one(g->field, a);
}

static bool equal(const group *g, const limb *a, const limb *b) {
    return field_equal(g->field, a, b);
}

static void invert(const group *g, limb *r, const limb *a) {
    cyclotomic_inv(g->field, r, a);
}

static void mul(const group *g, limb *r, const limb *a, const limb *b) {
    field_mul(g->field, r, a, b);
}

static void square(const group *g, limb *r, const limb *a, size_t times) {
    if (times >= LONG_RUN && cyclotomic_is_sextic(g->field)) {
        limb base[g->element_size];
        group_copy(g, base, a);
        cyclotomic_sqr_many(g->field, &r, base, &times, 1);
        return;
    }
    for (; times--; a = r)
        cyclotomic_sqr(g->field, r, a);
}

static void to_entries(const group *g, limb *entries, const limb *elements, size_t count) {
    memcpy(entries, elements, count * g->element_size * sizeof(limb));
}

static void from_entry(const group *g, limb *r, const limb *entry, bool inverse) {
    if (inverse)
        invert(g, r, entry);
    else
        group_copy(g, r, entry);
}

static void mul_entry(const group *g, limb *r, const limb *a, const limb *entry, bool divide) {
    limb inverse[g->entry_size];
    if (divide)
        invert(g, inverse, entry);
    mul(g, r, a, divide ? inverse : entry);
}

static void map_entry(const group *g, limb *r, const limb *entry) {
    field_frobenius(g->field, r, entry, 1);
}

const group_law target_law = {
    .set_identity = set_identity,
    .is_identity = is_identity,
    .equal = equal,
    .invert = invert,
    .mul = mul,
    .square = square,
    .to_entries = to_entries,
    .from_entry = from_entry,
    .mul_entry = mul_entry,
    .map_entry = map_entry,
    .costs = {.square = 0.45, .mul = 1, .to_entry = 0.01, .odd_power = 1, .map_entry = 0.2},
};
