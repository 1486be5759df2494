#include "group/weierstrass.h"

#include "field/wide.h"

/* r = a*b - c*d, with one reduction where that pays. */
static inline void difference_of_products(const field *f, limb *r, const limb *a, const limb *b,
                                          const limb *c, const limb *d) {
    limb first[f->wide_size], second[f->wide_size];
    if (f->fold) {
        field_mul(f, first, a, b);
        field_mul(f, second, c, d);
        field_sub(f, r, first, second);
        return;
    }
    wide_mul(f, first, a, b);
    wide_mul(f, second, c, d);
    wide_sub(f, first, first, second);
    wide_reduce(f, r, first);
}

static void set_identity(const group *g, limb *r) {
    memset(r, 0, g->element_size * sizeof(limb));
}

static bool is_identity(const group *g, const limb *a) {
    return field_is_zero(g->field, a + 2 * g->field->size);
}

static inline void rescale(const field *f, limb *r, const limb *xy, const limb *factor) {
    limb power[f->size];
    field_sqr(f, power, factor);
    field_mul(f, r, xy, power);
    field_mul(f, power, power, factor);
    field_mul(f, r + f->size, xy + f->size, power);
}

void weierstrass_rescale(const field *f, limb *r, const limb *xy, const limb *factor) {
    rescale(f, r, xy, factor);
}

static bool equal(const group *g, const limb *a, const limb *b) {
    const size_t n = g->field->size;
    if (is_identity(g, a) || is_identity(g, b))
        return is_identity(g, a) && is_identity(g, b);
    limb left[2 * n], right[2 * n];
    rescale(g->field, left, a, b + 2 * n);
    rescale(g->field, right, b, a + 2 * n);
    return limbs_compare(left, right, 2 * n) == 0;
}

static void invert(const group *g, limb *r, const limb *a) {
    const size_t n = g->field->size;
    group_copy(g, r, a);
    field_neg(g->field, r + n, a + n);
}

/* Doubling takes the slope as L / (Y*Z), with L = (3X^2 + a*Z^4) / 2. That halving replaces the
 * multiplications by 4 and 8 of the usual formula. This is the part that follows L; it leaves Y^4 in `yy`. */
static inline void double_with_slope(const field *f, limb *r, const limb *a, const limb *slope, limb *yy) {
    const size_t n = f->size;
    limb t[n];
    field_sqr(f, yy, a + n);
    field_mul(f, r + 2 * n, a + n, a + 2 * n); /* Z' = Y*Z */
    field_mul(f, t, a, yy);                    /* T = X*Y^2 */
    field_sqr(f, r, slope);
    field_sqr(f, yy, yy);
    field_sub(f, r, r, t);
    field_sub(f, r, r, t); /* X' = L^2 - 2T */
    field_sub(f, t, t, r);
    field_mul(f, t, t, slope);
    field_sub(f, r + n, t, yy); /* Y' = L*(T - X') - Y^4 */
}

/* a = 0: 3M + 4S. */
static void double_a_zero(const field *f, limb *r, const limb *a, size_t times) {
    limb slope[f->size], t[f->size];
    for (; times--; a = r) {
        field_sqr(f, slope, a);
        field_halve(f, t, slope);
        field_add(f, slope, slope, t);
        double_with_slope(f, r, a, slope, t);
    }
}

/* a = -3: 4M + 4S, as 3X^2 - 3Z^4 = 3(X - Z^2)(X + Z^2). */
static void double_a_minus_three(const field *f, limb *r, const limb *a, size_t times) {
    limb slope[f->size], t[f->size];
    for (; times--; a = r) {
        field_sqr(f, t, a + 2 * f->size);
        field_add(f, slope, a, t);
        field_sub(f, t, a, t);
        field_mul(f, slope, slope, t);
        field_halve(f, t, slope);
        field_add(f, slope, slope, t);
        double_with_slope(f, r, a, slope, t);
    }
}

/* Any a: 4M + 4S, carrying W = a*Z^4 from one doubling to the next as W' = W*Y^4. */
static void double_any_a(const group *g, limb *r, const limb *a, size_t times) {
    const field *f = g->field;
    limb slope[f->size], t[f->size], w[f->size];
    field_sqr(f, w, a + 2 * f->size);
    field_sqr(f, w, w);
    coefficient_mul(f, w, w, &g->a);
    for (; times--; a = r) {
        field_sqr(f, slope, a);
        field_add(f, t, slope, w);
        field_halve(f, t, t);
        field_add(f, slope, slope, t);
        double_with_slope(f, r, a, slope, t);
        if (times)
            field_mul(f, w, w, t);
    }
}

static void square(const group *g, limb *r, const limb *a, size_t times) {
    if (coefficient_is(&g->a, 0))
        double_a_zero(g->field, r, a, times);
    else if (coefficient_is(&g->a, -3))
        double_a_minus_three(g->field, r, a, times);
    else
        double_any_a(g, r, a, times);
}

/* r = a + b, given the X and Y of both over the common denominator z. Overwrites `second`. 5M + 2S. */
static inline void add_aligned(const group *g, limb *r, const limb *a, const limb *first, limb *second,
                               const limb *z) {
    const field *f = g->field;
    const size_t n = f->size;
    limb *run = second, *rise = second + n, cube[n], v[n];
    field_sub(f, run, run, first);       /* H */
    field_sub(f, rise, rise, first + n); /* R */
    if (field_is_zero(f, run) && field_is_zero(f, rise)) {
        square(g, r, a, 1);
        return;
    }
    field_sqr(f, v, run);
    field_mul(f, r + 2 * n, z, run); /* Z' = Z*H, which is 0 for opposite points */
    field_mul(f, cube, v, run);
    field_mul(f, v, v, first); /* V = X*H^2 */
    field_sqr(f, r, rise);
    field_sub(f, r, r, cube);
    field_sub(f, r, r, v);
    field_sub(f, r, r, v); /* X' = R^2 - H^3 - 2V */
    field_sub(f, v, v, r);
    difference_of_products(f, r + n, rise, v, first + n, cube); /* Y' = R*(V - X') - Y*H^3 */
}

/* 12M + 4S. */
static void mul(const group *g, limb *r, const limb *a, const limb *b) {
    const field *f = g->field;
    const size_t n = f->size;
    if (is_identity(g, a) || is_identity(g, b)) {
        group_copy(g, r, is_identity(g, a) ? b : a);
        return;
    }
    limb first[2 * n], second[2 * n], z[n];
    rescale(f, first, a, b + 2 * n);
    rescale(f, second, b, a + 2 * n);
    field_mul(f, z, a + 2 * n, b + 2 * n);
    add_aligned(g, r, a, first, second, z);
}

static void from_entry(const group *g, limb *r, const limb *entry, bool inverse) {
    const field *f = g->field;
    if (affine_is_identity(g, entry)) {
        set_identity(g, r);
        return;
    }
    memcpy(r, entry, g->entry_size * sizeof(limb));
    if (inverse)
        field_neg(f, r + f->size, r + f->size);
    field_set_one(f, r + 2 * f->size);
}

/* 8M + 3S. */
static void mul_entry(const group *g, limb *r, const limb *a, const limb *entry, bool divide) {
    const field *f = g->field;
    const size_t n = f->size;
    if (affine_is_identity(g, entry)) {
        group_copy(g, r, a);
    } else if (is_identity(g, a)) {
        from_entry(g, r, entry, divide);
    } else {
        limb second[2 * n];
        rescale(f, second, entry, a + 2 * n);
        if (divide)
            field_neg(f, second + n, second + n);
        add_aligned(g, r, a, a, second, a + 2 * n);
    }
}

/* Montgomery's trick. Until its turn comes, an entry holds the product of the Z before it. */
static void to_entries(const group *g, limb *entries, const limb *elements, size_t count) {
    const field *f = g->field;
    const size_t n = f->size;
    limb product[n], inverse[n];
    field_set_one(f, product);
    for (size_t i = 0; i < count; i++) {
        const limb *point = elements + 3 * n * i;
        field_copy(f, entries + 2 * n * i, product);
        if (!is_identity(g, point))
            field_mul(f, product, product, point + 2 * n);
    }
    field_inv(f, product, product);
    for (size_t i = count; i--;) {
        const limb *point = elements + 3 * n * i;
        limb *entry = entries + 2 * n * i;
        if (is_identity(g, point)) {
            affine_set_identity(g, entry);
            continue;
        }
        field_mul(f, inverse, product, entry);
        field_mul(f, product, product, point + 2 * n);
        rescale(f, entry, point, inverse);
    }
}

static void map_entry(const group *g, limb *r, const limb *entry) {
    const field *f = g->field;
    const size_t n = f->size;
    if (affine_is_identity(g, entry)) {
        affine_set_identity(g, r);
        return;
    }
    if (g->frobenius) {
        field_frobenius(f, r, entry, 1);
        field_frobenius(f, r + n, entry + n, 1);
        entry = r;
    }
    coefficient_mul(f, r, entry, &g->scale_x);
    coefficient_mul(f, r + n, entry + n, &g->scale_y);
}

void weierstrass_evaluate(const group *g, limb *r, const limb *x) {
    const field *f = g->field;
    limb t[f->size];
    field_sqr(f, t, x);
    field_add(f, t, t, g->a.value);
    field_mul(f, t, t, x);
    field_add(f, r, t, g->b.value);
}

const group_law weierstrass_law = {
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
    .costs = {.square = 0.65, .mul = 1.45, .to_entry = 0.62, .odd_power = 1.2, .map_entry = 0.15},
};
