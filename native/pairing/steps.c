#include "pairing/steps.h"

enum { AT_Y, AT_MINUS_X, AT_MINUS_THREE_X, AT_COUNT };

size_t walk_size(const pairing *e) {
    return (3 + 2 * e->addend_count) * e->twist->size + AT_COUNT * e->twist->limbs;
}

walk walk_in(const pairing *e, limb *memory) {
    limb *addends = memory + 3 * e->twist->size;
    return (walk){memory, addends, addends + 2 * e->addend_count * e->twist->size};
}

static void map_coordinate(const field *f, limb *r, const limb *a, size_t power, const limb *scale) {
    field_frobenius(f, r, a, power);
    if (scale)
        field_mul(f, r, r, scale);
}

void walk_start(const pairing *e, walk w, const limb *p, const limb *q) {
    const field *f = e->twist, *prime = f->prime;
    field_set_zero(f, w.point + 2 * f->size);
    for (size_t i = 0; i < e->addend_count; i++) {
        const addend *map = &e->addends[i];
        limb *x = w.addends + 2 * i * f->size, *y = x + f->size;
        map_coordinate(f, x, q, map->power, map->scale_x);
        map_coordinate(f, y, q + f->size, map->power, map->scale_y);
        if (map->negated)
            field_neg(f, y, y);
    }
    field_copy(prime, w.at + AT_Y * f->limbs, p + f->limbs);
    field_neg(prime, w.at + AT_MINUS_X * f->limbs, p);
    field_mul_small(prime, w.at + AT_MINUS_THREE_X * f->limbs, p, -3);
}

static void evaluate(const field *f, walk w, line l, const limb *for_y, const limb *for_x, size_t which_x) {
    field_mul_prime(f, l.y, for_y, w.at + AT_Y * f->limbs);
    field_mul_prime(f, l.x, for_x, w.at + which_x * f->limbs);
}

static void mul_coefficient(const pairing *e, limb *r, const limb *a) {
    if (e->sparse_coefficient)
        linear_map_apply(e->twist, e->sparse_coefficient, r, a);
    else
        field_mul(e->twist, r, a, e->coefficient);
}

/* r = a * b - c * d. */
static void determinant(const field *f, limb *r, const limb *a, const limb *b, const limb *c, const limb *d) {
    limb products[2][f->wide_size];
    wide_mul(f, products[0], a, b);
    wide_mul(f, products[1], c, d);
    wide_sub(f, products[0], products[0], products[1]);
    wide_reduce(f, r, products[0]);
}

/* r = 2 * a * b, from the squares of a and b. */
static void twice_product(const field *f, limb *r, const limb *a, const limb *b, const limb *aa,
                          const limb *bb) {
    field_add(f, r, a, b);
    field_sqr(f, r, r);
    field_sub(f, r, r, aa);
    field_sub(f, r, r, bb);
}

/* Costello, Lange and Naehrig, for a = 0. With E = 3 * b * Z^2, the double is
 * (2XY * (Y^2 - 3E), (Y^2 + 3E)^2 - 12 * E^2, 8 * Y^3 * Z) and the tangent 2YZ * y - 3X^2 * x + Y^2 - E. */
static void double_homogeneous(const pairing *e, walk w, line l) {
    const field *f = e->twist;
    size_t size = f->size;
    limb *x = w.point, *y = x + size, *z = y + size;
    limb scratch[6 * size + 2 * f->wide_size], *xx = scratch, *yy = xx + size, *scaled = yy + size;
    limb *xy = scaled + size, *yz = xy + size, *t = yz + size, *sum = t + size, *term = sum + f->wide_size;
    field_sqr(f, xx, x);
    field_sqr(f, yy, y);
    field_sqr(f, t, z);
    twice_product(f, xy, x, y, xx, yy);
    twice_product(f, yz, y, z, yy, t);
    mul_coefficient(e, scaled, t);
    evaluate(f, w, l, yz, xx, AT_MINUS_THREE_X);
    field_sub(f, l.constant, yy, scaled);

    field_double(f, t, scaled);
    wide_sqr(f, term, t);
    field_sub(f, x, l.constant, t);
    field_mul(f, x, x, xy);
    field_add(f, t, t, scaled);
    field_add(f, t, t, yy);
    wide_sqr(f, sum, t);
    wide_add_scaled(f, sum, sum, term, -3);
    wide_reduce(f, y, sum);
    field_double(f, yy, yy);
    field_double(f, yz, yz);
    field_mul(f, z, yy, yz);
}

/* The same authors, for b = 0. With P and M for X^2 + a * Z^2 and X^2 - a * Z^2, the double is
 * (M^2, 2YM * (2P^2 - M^2), 4Y^2) and the tangent 4YZ * y - 2Z * (2P + M) * x + 2XM. */
static void double_weighted(const pairing *e, walk w, line l) {
    const field *f = e->twist;
    size_t size = f->size;
    limb *x = w.point, *y = x + size, *z = y + size;
    limb scratch[7 * size], *xx = scratch, *yy = xx + size, *zz = yy + size, *plus = zz + size;
    limb *minus = plus + size, *s = minus + size, *t = s + size;
    field_sqr(f, xx, x);
    field_sqr(f, yy, y);
    field_sqr(f, zz, z);
    mul_coefficient(e, t, zz);
    field_add(f, plus, xx, t);
    field_sub(f, minus, xx, t);

    twice_product(f, s, y, z, yy, zz);
    field_double(f, s, s);
    field_add_scaled(f, t, minus, plus, 2);
    field_double(f, z, z);
    field_mul(f, t, t, z);
    evaluate(f, w, l, s, t, AT_MINUS_X);
    field_sqr(f, s, minus);
    twice_product(f, l.constant, x, minus, xx, s);

    field_copy(f, x, s);
    twice_product(f, y, y, minus, yy, x);
    field_sqr(f, t, plus);
    field_double(f, t, t);
    field_sub(f, t, t, x);
    field_mul(f, y, y, t);
    field_mul_small(f, z, yy, 4);
}

/* With M = 3X^2 + a * Z^4 and S = 4X * Y^2, the double is (M^2 - 2S, M * (S - X') - 8Y^4, 2YZ) and the
 * tangent Z' * Z^2 * y - M * Z^2 * x + M * X - 2Y^2. */
static void double_jacobian(const pairing *e, walk w, line l) {
    const field *f = e->twist;
    size_t size = f->size;
    limb *x = w.point, *y = x + size, *z = y + size;
    limb scratch[7 * size], *xx = scratch, *yy = xx + size, *zz = yy + size, *yyyy = zz + size;
    limb *slope = yyyy + size, *s = slope + size, *t = s + size;
    field_sqr(f, xx, x);
    field_sqr(f, yy, y);
    field_sqr(f, zz, z);
    field_sqr(f, yyyy, yy);
    field_sqr(f, t, zz);
    mul_coefficient(e, slope, t);
    field_add_scaled(f, slope, slope, xx, 3);
    twice_product(f, s, x, yy, xx, yyyy);
    field_double(f, s, s);
    twice_product(f, z, y, z, yy, zz);

    field_mul(f, t, z, zz);
    field_mul(f, zz, zz, slope);
    evaluate(f, w, l, t, zz, AT_MINUS_X);
    field_mul(f, t, slope, x);
    field_add_scaled(f, l.constant, t, yy, -2);

    field_sqr(f, x, slope);
    field_add_scaled(f, x, x, s, -2);
    field_sub(f, s, s, x);
    field_mul(f, y, s, slope);
    field_add_scaled(f, y, y, yyyy, -8);
}

static bool double_point(const pairing *e, walk w, line l) {
    const field *f = e->twist;
    limb *y = w.point + f->size, *z = y + f->size;
    if (field_is_zero(f, z) || field_is_zero(f, y)) {
        field_set_zero(f, z);
        return false;
    }
    if (e->coordinates == HOMOGENEOUS)
        double_homogeneous(e, w, l);
    else if (e->coordinates == WEIGHTED)
        double_weighted(e, w, l);
    else
        double_jacobian(e, w, l);
    return true;
}

/* The differences between q and the point, over the point's denominators. */
static void differences(const pairing *e, walk w, const limb *q, limb *run, limb *rise) {
    const field *f = e->twist;
    const limb *x = w.point, *y = x + f->size, *z = y + f->size;
    const limb *under_x = z, *under_y = z;
    if (e->coordinates != HOMOGENEOUS) {
        field_sqr(f, rise, z);
        under_y = rise;
    }
    if (e->coordinates == JACOBIAN)
        under_x = rise;
    field_mul(f, run, q, under_x);
    if (e->coordinates == JACOBIAN)
        field_mul(f, rise, rise, z);
    field_mul(f, rise, q + f->size, under_y);
    field_sub(f, run, run, x);
    field_sub(f, rise, rise, y);
}

/* With R the rise and H the run, let V = X * H^2. In Jacobian form the sum is
 * (A, R * (V - A) - Y * H^3, Z * H) for A = R^2 - H^3 - 2V. In homogeneous form, A has Z * R^2 for R^2, and
 * the sum is (A * H, the same, Z * H^3). */
static void add_distinct(const pairing *e, walk w, const limb *run, const limb *rise) {
    const field *f = e->twist;
    size_t size = f->size;
    limb *x = w.point, *y = x + size, *z = y + size;
    bool homogeneous = e->coordinates == HOMOGENEOUS;
    limb scratch[2 * size], *v = scratch, *cube = v + size;
    field_sqr(f, v, run);
    field_mul(f, cube, v, run);
    field_mul(f, v, v, x);
    field_sqr(f, x, rise);
    if (homogeneous)
        field_mul(f, x, x, z);
    field_sub(f, x, x, cube);
    field_sub(f, x, x, v);
    field_sub(f, x, x, v);
    field_sub(f, v, v, x);
    determinant(f, y, rise, v, y, cube);
    field_mul(f, z, z, homogeneous ? cube : run);
    if (homogeneous)
        field_mul(f, x, x, run);
}

/* The line through q of slope rise / run. */
static void chord(const field *f, walk w, const limb *q, const limb *run, const limb *rise, line l) {
    evaluate(f, w, l, run, rise, AT_MINUS_X);
    determinant(f, l.constant, rise, q, run, q + f->size);
}

/* The slope is R/D with D = H * Z, so Z' = D^2 and X' = R^2 - D * H * (2X + H). The sum lies on the chord,
 * whose constant is C, so Y' = D * (C * Z' - R * X'). */
static void add_weighted(const pairing *e, walk w, const limb *q, const limb *run, const limb *rise, line l) {
    const field *f = e->twist;
    limb *x = w.point, *y = x + f->size, *z = y + f->size, denominator[f->size], t[f->size];
    field_mul(f, denominator, run, z);
    chord(f, w, q, denominator, rise, l);
    field_double(f, t, x);
    field_add(f, t, t, run);
    field_mul(f, t, t, run);
    field_mul(f, t, t, denominator);
    field_sqr(f, x, rise);
    field_sub(f, x, x, t);
    field_sqr(f, z, denominator);
    determinant(f, y, l.constant, z, rise, x);
    field_mul(f, y, y, denominator);
}

static bool add_point(const pairing *e, walk w, const limb *q, line l) {
    const field *f = e->twist;
    limb *z = w.point + 2 * f->size, run[f->size], rise[f->size];
    if (field_is_zero(f, z)) {
        memcpy(w.point, q, 2 * f->size * sizeof(limb));
        field_set_one(f, z);
        return false;
    }
    differences(e, w, q, run, rise);
    if (field_is_zero(f, run)) {
        if (!field_is_zero(f, rise))
            field_set_zero(f, z);
        return double_point(e, w, l);
    }
    if (e->coordinates == WEIGHTED) {
        add_weighted(e, w, q, run, rise, l);
        return true;
    }
    add_distinct(e, w, run, rise);
    chord(f, w, q, e->coordinates == HOMOGENEOUS ? run : z, rise, l);
    return true;
}

bool walk_step(const pairing *e, walk w, int step, line l) {
    if (step == STEP_DOUBLE)
        return double_point(e, w, l);
    return add_point(e, w, w.addends + 2 * (size_t)step * e->twist->size, l);
}
