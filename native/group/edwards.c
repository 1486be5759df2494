#include "group/edwards.h"

static void set_identity(const group *g, limb *r) {
    const field *f = g->field;
    memset(r, 0, g->element_size * sizeof(limb));
    field_set_one(f, r + f->size);
    field_set_one(f, r + 2 * f->size);
}

static bool is_identity(const group *g, const limb *a) {
    const field *f = g->field;
    return field_is_zero(f, a) && field_equal(f, a + f->size, a + 2 * f->size);
}

static bool equal(const group *g, const limb *a, const limb *b) {
    const field *f = g->field;
    const size_t n = f->size;
    limb left[2 * n], right[2 * n];
    for (size_t offset = 0; offset < 2 * n; offset += n) {
        field_mul(f, left + offset, a + offset, b + 2 * n);
        field_mul(f, right + offset, b + offset, a + 2 * n);
    }
    return limbs_compare(left, right, 2 * n) == 0;
}

static void invert(const group *g, limb *r, const limb *a) {
    const field *f = g->field;
    group_copy(g, r, a);
    field_neg(f, r, a);
    field_neg(f, r + 3 * f->size, a + 3 * f->size);
}

void edwards_from_fractions(const group *g, limb *r, const limb *x_top, const limb *x_bottom,
                            const limb *y_top, const limb *y_bottom) {
    const field *f = g->field;
    field_mul(f, r, x_top, y_bottom);
    field_mul(f, r + f->size, y_top, x_bottom);
    field_mul(f, r + 2 * f->size, x_bottom, y_bottom);
    field_mul(f, r + 3 * f->size, x_top, y_top);
}

/* 2(x, y) = (2xy / (y^2 + a*x^2), (y^2 - a*x^2) / (2 - y^2 - a*x^2)): 3M + 4S, and 1M for the last T. */
static void square(const group *g, limb *r, const limb *a, size_t times) {
    const field *f = g->field;
    const size_t n = f->size;
    limb xx[n], yy[n], x_top[n], x_bottom[n], y_top[n], y_bottom[n];
    for (; times--; a = r) {
        field_add(f, x_top, a, a + n);
        field_sqr(f, xx, a);
        field_sqr(f, yy, a + n);
        field_sqr(f, y_bottom, a + 2 * n);
        field_sqr(f, x_top, x_top);
        field_add(f, y_top, yy, xx);
        field_double(f, y_bottom, y_bottom);
        field_sub(f, x_top, x_top, y_top);
        if (coefficient_is(&g->a, -1)) {
            field_sub(f, x_bottom, yy, xx);
        } else {
            coefficient_mul(f, xx, xx, &g->a);
            field_add(f, x_bottom, yy, xx);
            field_sub(f, y_top, yy, xx);
        }
        field_sub(f, y_bottom, y_bottom, x_bottom);
        field_mul(f, r, x_top, y_bottom);
        field_mul(f, r + n, y_top, x_bottom);
        field_mul(f, r + 2 * n, x_bottom, y_bottom);
    }
    field_mul(f, r + 3 * n, x_top, y_top);
}

/* r = a + b. `sum` and `difference` are (Y + X)/2 and (Y - X)/2 of b, `z` is the product of the two Z, and
 * `t` is d times that of the two T, or its opposite if `negated`. 6M. */
static inline void add(const group *g, limb *r, const limb *a, const limb *sum, const limb *difference,
                       const limb *z, const limb *t, bool negated) {
    const field *f = g->field;
    const size_t n = f->size;
    limb plus[n], minus[n], x_top[n], y_top[n], bottoms[2 * n];
    field_add(f, plus, a + n, a);
    field_sub(f, minus, a + n, a);
    field_mul(f, plus, plus, sum);
    field_mul(f, minus, minus, difference);
    field_add(f, bottoms, z, t);
    field_sub(f, bottoms + n, z, t);
    field_sub(f, x_top, plus, minus); /* Xa*Yb + Ya*Xb */
    field_add(f, y_top, plus, minus); /* Ya*Yb + Xa*Xb, which lacks -(a + 1)*Xa*Xb */
    if (!coefficient_is(&g->a, -1)) {
        field_sub(f, plus, sum, difference);
        field_mul(f, plus, plus, a);
        coefficient_mul(f, minus, plus, &g->a);
        field_sub(f, y_top, y_top, plus);
        field_sub(f, y_top, y_top, minus);
    }
    edwards_from_fractions(g, r, x_top, bottoms + n * negated, y_top, bottoms + n * !negated);
}

/* Writes (y + x)/2 | (y - x)/2, which must not overlap x | y. */
static void halved_sums(const field *f, limb *r, const limb *xy) {
    field_add(f, r, xy + f->size, xy);
    field_halve(f, r, r);
    field_sub(f, r + f->size, r, xy);
}

/* 8M, and a multiplication by d. */
static void mul(const group *g, limb *r, const limb *a, const limb *b) {
    const field *f = g->field;
    const size_t n = f->size;
    limb sums[2 * n], z[n], t[n];
    halved_sums(f, sums, b);
    field_mul(f, t, a + 3 * n, b + 3 * n);
    field_mul(f, z, a + 2 * n, b + 2 * n);
    coefficient_mul(f, t, t, &g->b);
    add(g, r, a, sums, sums + n, z, t, false);
}

static bool has_three_coordinates(const group *g) {
    return g->entry_size == 3 * g->field->size;
}

static void from_entry(const group *g, limb *r, const limb *entry, bool inverse) {
    const field *f = g->field;
    const size_t n = f->size;
    field_sub(f, r, entry + n * inverse, entry + n * !inverse);
    field_add(f, r + n, entry, entry + n);
    field_set_one(f, r + 2 * n);
    field_mul(f, r + 3 * n, r, r + n);
}

/* 7M; or, with two coordinates, 8M and a multiplication by d. Negating an entry swaps its first two. */
static void mul_entry(const group *g, limb *r, const limb *a, const limb *entry, bool divide) {
    const field *f = g->field;
    const size_t n = f->size;
    limb t[n], y[n];
    if (has_three_coordinates(g)) {
        field_mul(f, t, a + 3 * n, entry + 2 * n);
    } else {
        field_sub(f, t, entry, entry + n);
        field_add(f, y, entry, entry + n);
        field_mul(f, t, t, y);
        coefficient_mul(f, t, t, &g->b);
        field_mul(f, t, t, a + 3 * n);
    }
    add(g, r, a, entry + n * divide, entry + n * !divide, a + 2 * n, t, divide);
}

/* Montgomery's trick. Until its turn comes, an entry holds the product of the Z before it. */
static void to_entries(const group *g, limb *entries, const limb *elements, size_t count) {
    const field *f = g->field;
    const size_t n = f->size;
    limb product[n], inverse[n], xy[2 * n];
    field_set_one(f, product);
    for (size_t i = 0; i < count; i++) {
        field_copy(f, entries + g->entry_size * i, product);
        field_mul(f, product, product, elements + 4 * n * i + 2 * n);
    }
    field_inv(f, product, product);
    for (size_t i = count; i--;) {
        const limb *point = elements + 4 * n * i;
        limb *entry = entries + g->entry_size * i;
        field_mul(f, inverse, product, entry);
        field_mul(f, product, product, point + 2 * n);
        field_mul(f, xy, point, inverse);
        field_mul(f, xy + n, point + n, inverse);
        halved_sums(f, entry, xy);
        if (has_three_coordinates(g)) {
            field_mul(f, entry + 2 * n, xy, xy + n);
            coefficient_mul(f, entry + 2 * n, entry + 2 * n, &g->b);
        }
    }
}

const group_law edwards_law = {
    .set_identity = set_identity,
    .is_identity = is_identity,
    .equal = equal,
    .invert = invert,
    .mul = mul,
    .square = square,
    .to_entries = to_entries,
    .from_entry = from_entry,
    .mul_entry = mul_entry,
    .costs = {.square = 0.95, .mul = 1.3, .to_entry = 0.95, .odd_power = 2.25},
};
