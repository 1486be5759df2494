#include "power/power.h"

#include "power/methods.h"

/* Pippenger's method never wins with fewer terms than this, so it is not even costed. */
enum { FEW_TERMS = 12 };

/* Splitting multiplies the entries to be stored, and gains ever less as the bases grow in number. */
static const size_t SPLIT_BYTES = (size_t)32 << 20;

typedef struct {
    power_product product;
    double cost;
    unsigned bucket_width; /* 0 for Straus's method */
} plan;

static plan cheapest_plan(const group *g, power_product p) {
    const plan straus = {p, straus_cost(g, &p), 0};
    if (p.count * p.dimension < FEW_TERMS)
        return straus;
    const bucket_plan buckets = pippenger_plan(g, &p);
    return buckets.cost < straus.cost ? (plan){p, buckets.cost, buckets.width} : straus;
}

static void run_plan(call *c, const group *g, limb *r, const plan *chosen) {
    if (!chosen->product.count)
        g->law->set_identity(g, r);
    else if (chosen->bucket_width)
        pippenger_run(c, g, r, &chosen->product, chosen->bucket_width);
    else
        straus_run(c, g, r, &chosen->product);
}

/* The terms that are not trivially the identity. */
static power_product collect(call *c, const group *g, const void *const *bases, const exponent *exponents,
                             size_t count) {
    limb *kept_bases = call_scratch(c, count, g->element_size * sizeof(limb));
    exponent *kept_exponents = call_scratch(c, count, sizeof(exponent));
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (exponents[i].count && !g->law->is_identity(g, bases[i])) {
            group_copy(g, kept_bases + kept * g->element_size, bases[i]);
            kept_exponents[kept++] = exponents[i];
        }
    }
    return (power_product){kept_bases, kept_exponents, kept, 1};
}

static bool may_split(const group *g, const power_product *p) {
    return g->lattice && product_bits(p) > g->lattice->part_bits &&
           p->count * g->lattice->dimension * g->entry_size * sizeof(limb) <= SPLIT_BYTES;
}

static power_product split(call *c, const group *g, const power_product *p) {
    const size_t dimension = g->lattice->dimension, size = dimension * g->lattice->part_limbs;
    exponent *parts = call_scratch(c, p->count * dimension, sizeof(exponent));
    limb *room = call_scratch(c, p->count, size * sizeof(limb));
    for (size_t i = 0; i < p->count; i++)
        exponent_split(g, parts + i * dimension, &p->parts[i], room + i * size);
    return (power_product){p->bases, parts, p->count, dimension};
}

void power_in_subgroup(call *c, const group *g, limb *r, const void *const *bases, const exponent *exponents,
                       size_t count) {
    const power_product whole = collect(c, g, bases, exponents_reduce(c, g, exponents, count), count);
    plan chosen = cheapest_plan(g, whole);
    if (may_split(g, &whole)) {
        const plan in_parts = cheapest_plan(g, split(c, g, &whole));
        if (in_parts.cost < chosen.cost)
            chosen = in_parts;
    }
    run_plan(c, g, r, &chosen);
}

void power_anywhere(call *c, const group *g, limb *r, const void *const *bases, const exponent *exponents,
                    size_t count) {
    const plan chosen = cheapest_plan(g, collect(c, g, bases, exponents, count));
    run_plan(c, g, r, &chosen);
}

/* Horner's rule: each row makes r^seed times that row's polynomial in the endomorphism. */
void power_by_recipe(call *c, const group *g, limb *r, const limb *base, const recipe *polynomial) {
    const size_t dimension = polynomial->dimension;
    limb bases[2 * g->element_size];
    exponent parts[2 * dimension];
    memset(parts, 0, sizeof parts);
    parts[dimension] = polynomial->seed;
    group_copy(g, bases, base);
    for (size_t row = 0; row < polynomial->rows; row++) {
        memcpy(parts, polynomial->coefficients + row * dimension, dimension * sizeof(exponent));
        straus_run(c, g, r, &(power_product){bases, parts, row ? 2 : 1, dimension});
        group_copy(g, bases + g->element_size, r);
    }
}
