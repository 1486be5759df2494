/* Many affine points of a Weierstrass curve for the price of one inversion, or of none. */
#include <math.h>

#include "group/weierstrass.h"
#include "lanes/lanes.h"
#include "tower/extension.h"

/* Fewer pairs than this do not repay the lanes their eight scalar inversions in one. */
enum { FEW_PAIRS = 8, PREFETCH_DISTANCE = 4 };

/* Meloni's addition of points that share their Z: sum = point + step, and `step` is rescaled to the new Z,
 * which is `ratio` times the old. 4M + 2S. */
static void add_sharing_z(const field *f, limb *sum, limb *step, const limb *point, limb *ratio) {
    const size_t n = f->size;
    limb rise[n], t[n];
    field_sub(f, ratio, point, step);
    field_sub(f, rise, point + n, step + n);
    field_sqr(f, t, ratio);
    field_sqr(f, sum, rise);
    field_mul(f, step, step, t);
    field_mul(f, t, point, t);
    field_sub(f, sum, sum, step);
    field_sub(f, sum, sum, t);
    field_sub(f, t, t, step);
    field_mul(f, step + n, step + n, t);
    field_sub(f, t, step, sum);
    field_mul(f, t, t, rise);
    field_sub(f, sum + n, t, step + n);
}

/* Writes X and Y of each odd multiple, the Z of the last, and the ratio of each Z to the one before. */
static void chain_multiples(const group *g, const odd_powers *table, limb *ratios, limb *last_z) {
    const field *f = g->field;
    const size_t n = f->size;
    if (table->count == 1) {
        memcpy(table->entries, table->base, 2 * n * sizeof(limb));
        field_copy(f, last_z, table->base + 2 * n);
        return;
    }
    limb twice[3 * n];
    g->law->square(g, twice, table->base, 1);
    weierstrass_rescale(f, table->entries, table->base, table->base + n); /* doubling multiplied Z by Y */
    field_copy(f, last_z, twice + 2 * n);
    for (size_t i = 1; i < table->count; i++) {
        add_sharing_z(f, table->entries + 2 * n * i, twice, table->entries + 2 * n * (i - 1), ratios + n * i);
        field_mul(f, last_z, last_z, ratios + n * i);
    }
}

/* Gives all the entries one Z: that of the last, times `factor`, which is overwritten. */
static void align_multiples(const field *f, const odd_powers *table, const limb *ratios, limb *factor) {
    for (size_t i = table->count; i--;) {
        limb *entry = table->entries + 2 * f->size * i;
        weierstrass_rescale(f, entry, entry, factor);
        if (i)
            field_mul(f, factor, factor, ratios + f->size * i);
    }
}

static bool is_one_step(const field *f) {
    return f->extension && f->extension->below->degree == 1;
}

/* A Frobenius map keeps the isomorphic curve only if the scale is in the prime field. */
bool affine_may_scale(const group *g, bool mapped) {
    return coefficient_is(&g->a, 0) && (!mapped || !g->frobenius || is_one_step(g->field));
}

/* Takes as the scale a multiple of `product` that needs no inversion: its norm, or itself. Leaves the
 * quotient of the two in `product`. */
static void choose_scale(const field *f, limb *scale, limb *product) {
    limb quotient[f->size];
    if (is_one_step(f)) {
        field_set_zero(f, scale);
        extension_norm(f, scale, quotient, product);
    } else {
        field_copy(f, scale, product);
        field_set_one(f, quotient);
    }
    field_copy(f, product, quotient);
}

bool affine_odd_powers(const group *g, const odd_powers *tables, size_t count, limb *scratch, limb *scale) {
    const field *f = g->field;
    const size_t n = f->size;
    limb *last_z = scratch, *before = scratch + n * count, *ratios = scratch + 2 * n * count;
    limb product[n];
    field_set_one(f, product);
    for (size_t i = 0; i < count; ratios += n * tables[i++].count) {
        chain_multiples(g, &tables[i], ratios, last_z + n * i);
        field_copy(f, before + n * i, product);
        field_mul(f, product, product, last_z + n * i);
    }
    if (field_is_zero(f, product))
        return false;
    /* Montgomery's trick, started from scale / product, gives scale / Z. */
    if (scale)
        choose_scale(f, scale, product);
    else
        field_inv(f, product, product);
    for (size_t i = count; i--;) {
        ratios -= n * tables[i].count;
        field_mul(f, before + n * i, before + n * i, product);
        field_mul(f, product, product, last_z + n * i);
        align_multiples(f, &tables[i], ratios, before + n * i);
    }
    return true;
}

/* The y of the second point, with its sign. Always negating is cheaper than a branch on a random bit. */
static inline const limb *second_y(const field *f, const entry_pair *pair, limb *negated) {
    const limb *choices[] = {pair->b + f->size, negated};
    field_neg(f, negated, pair->b + f->size);
    return choices[pair->divide];
}

/* Whether the pair lies on a line that is neither vertical nor a tangent. Nearly all do. */
static inline bool is_chord(const group *g, const entry_pair *pair) {
    return !field_equal(g->field, pair->a, pair->b) && !affine_is_identity(g, pair->a) &&
           !affine_is_identity(g, pair->b);
}

/* For a pair that is no chord. */
static bool is_tangent(const group *g, const entry_pair *pair) {
    const field *f = g->field;
    if (affine_is_identity(g, pair->a) || affine_is_identity(g, pair->b))
        return false;
    limb t[f->size];
    field_add(f, t, pair->a + f->size, second_y(f, pair, t));
    return !field_is_zero(f, t);
}

/* The sum of opposite points, or of a point and the identity. */
static void add_vertically(const group *g, const entry_pair *pair) {
    const field *f = g->field;
    limb t[f->size];
    if (affine_is_identity(g, pair->b)) {
        memmove(pair->result, pair->a, g->entry_size * sizeof(limb));
    } else if (affine_is_identity(g, pair->a)) {
        field_copy(f, pair->result, pair->b);
        field_copy(f, pair->result + f->size, second_y(f, pair, t));
    } else {
        affine_set_identity(g, pair->result);
    }
}

/* The denominator of the slope, or 1 when there is no slope. */
static inline void slope_run(const group *g, limb *run, const entry_pair *pair) {
    if (is_chord(g, pair))
        field_sub(g->field, run, pair->b, pair->a);
    else if (is_tangent(g, pair))
        field_double(g->field, run, pair->a + g->field->size);
    else
        field_set_one(g->field, run);
}

/* `slope` comes in as the inverse of its denominator. 2M + 1S. */
static inline void finish_pair(const group *g, const entry_pair *pair, limb *slope) {
    const field *f = g->field;
    const size_t n = f->size;
    limb t[n], x[n];
    if (is_chord(g, pair)) {
        field_sub(f, t, second_y(f, pair, t), pair->a + n);
    } else if (is_tangent(g, pair)) {
        field_sqr(f, t, pair->a);
        field_add_scaled(f, t, g->a.value, t, 3);
    } else {
        add_vertically(g, pair);
        return;
    }
    field_mul(f, slope, slope, t);
    field_sqr(f, x, slope);
    field_sub(f, x, x, pair->a);
    field_sub(f, x, x, pair->b); /* x' = slope^2 - xa - xb */
    field_sub(f, t, pair->a, x);
    field_mul(f, t, t, slope);
    field_sub(f, pair->result + n, t, pair->a + n); /* y' = slope*(xa - x') - ya */
    field_copy(f, pair->result, x);
}

static void add_pairs_one_by_one(const group *g, const entry_pair *pairs, size_t count, limb *scratch) {
    const field *f = g->field;
    const size_t n = f->size;
    limb *runs = scratch, *products = scratch + n * count, inverse[n];
    field_set_one(f, products);
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count) {
            prefetch_entry(g, pairs[i + PREFETCH_DISTANCE].a);
            prefetch_entry(g, pairs[i + PREFETCH_DISTANCE].b);
        }
        slope_run(g, runs + n * i, &pairs[i]);
        field_mul(f, products + n * (i + 1), products + n * i, runs + n * i);
    }
    field_inv(f, inverse, products + n * count);
    for (size_t i = count; i--;) {
        field_mul(f, products + n * i, products + n * i, inverse);
        field_mul(f, inverse, inverse, runs + n * i);
        finish_pair(g, &pairs[i], products + n * i);
    }
}

void affine_add_pairs(const group *g, const entry_pair *pairs, size_t count, limb *scratch) {
    if (!g->lanes || count < FEW_PAIRS) {
        add_pairs_one_by_one(g, pairs, count, scratch);
        return;
    }
    entry_pair sorted[count];
    size_t ordinary = 0, special = 0;
    for (size_t i = 0; i < count; i++)
        sorted[is_chord(g, &pairs[i]) ? ordinary++ : count - ++special] = pairs[i];
    if (ordinary)
        g->lanes(g->field, sorted, ordinary, scratch);
    if (special)
        add_pairs_one_by_one(g, sorted + ordinary, special, scratch);
}

/* 5M + 1S against 8M + 3S. The figure for the lanes comes from counting their instructions. */
double affine_pair_cost(const group *g) {
    return g->lanes ? 0.25 : 0.6;
}

/* An inversion is mostly one in the prime field, which is quadratic in the limbs only for long primes. */
double affine_batch_cost(const group *g) {
    const double degree = (double)g->field->degree;
    return (2 + 24 / (double)g->field->limbs) / (degree * sqrt(degree)) + (g->lanes ? 4 : 0.5);
}

size_t affine_pairs_scratch(const group *g, size_t count) {
    const size_t scalar = (2 * count + 1) * g->field->size, in_lanes = lanes_scratch(g->field, count);
    return scalar > in_lanes ? scalar : in_lanes;
}
