/* The target field is a quadratic step over a half, E[v] with v = w^2. On a twist of degree 4 or 6, a line
 * is A + B * w, where one of A and B is a pair b0 + b1 * v, and the other is y or y * v. */
#include "pairing/lines.h"

static limb *pair_of(const pairing *e, line l) {
    return e->divisive ? l.x : l.constant;
}

/* r = a * (b0 + b1 * v), wide, in the half. On a quadratic twist, b is one element of E. */
static void mul_pair(const pairing *e, limb *r, const limb *a, const limb *b) {
    const field *half = e->target->extension->below;
    if (e->twist_degree != 6) {
        wide_mul(half, r, a, b);
        return;
    }
    const extension *step = half->extension;
    const field *f = step->below;
    size_t size = f->size, wide = f->wide_size;
    limb t[wide];
    wide_mul(f, r, a, b);
    wide_mul(f, t, a + size, b + size);
    wide_cross(f, r + wide, a, a + size, b, b + size, r, t);
    wide_mul(f, r + 2 * wide, a + 2 * size, b);
    wide_add(f, r + 2 * wide, r + 2 * wide, t);
    wide_mul(f, t, a + 2 * size, b + size);
    wide_add_residue_times(step, r, r, t);
}

/* r = a * b, or a * b * v if `shifted`, wide, for b in E. */
static void mul_single(const field *half, limb *r, const limb *a, const limb *b, bool shifted) {
    const extension *step = half->extension;
    const field *f = step->below;
    for (size_t i = shifted; i < step->degree; i++)
        wide_mul(f, r + i * f->wide_size, a + (i - shifted) * f->size, b);
    if (shifted) {
        limb wrapped[f->size];
        mul_residue(step, wrapped, b);
        wide_mul(f, r, a + half->size - f->size, wrapped);
    }
}

/* Ends Karatsuba's method. `wide` holds value0 * A and then the product of the sums; upper = value1 * B. */
static void combine(const field *target, limb *value, limb *wide, const limb *upper) {
    const field *half = target->extension->below;
    limb *cross = wide + half->wide_size;
    wide_sub_two(half, cross, cross, wide, upper);
    wide_add_residue_times(target->extension, wide, wide, upper);
    wide_reduce(target, value, wide);
}

/* With w^2 = c in E the line is dense: y + (x + c * constant) * w, or (constant + c * x) + c * y * w. */
static void mul_dense_line(const pairing *e, limb *value, line l) {
    const extension *step = e->target->extension;
    limb dense[e->target->size], *upper = dense + e->twist->size;
    if (e->divisive) {
        field_copy(e->twist, dense, l.y);
        add_residue_times(step, upper, l.x, l.constant);
    } else {
        add_residue_times(step, dense, l.constant, l.x);
        mul_residue(step, upper, l.y);
    }
    field_mul(e->target, value, value, dense);
}

void mul_line(const pairing *e, limb *value, line l) {
    if (e->twist_degree == 2) {
        mul_dense_line(e, value, l);
        return;
    }
    const field *f = e->twist, *half = e->target->extension->below;
    const limb *pair = pair_of(e, l), *value1 = value + half->size;
    limb scratch[3 * half->wide_size + half->size + 2 * f->size], *wide = scratch;
    limb *upper = wide + 2 * half->wide_size, *value_sum = upper + half->wide_size;
    limb *line_sum = value_sum + half->size;
    if (e->divisive) {
        mul_single(half, wide, value, l.y, false);
        mul_pair(e, upper, value1, pair);
    } else {
        mul_pair(e, wide, value, pair);
        mul_single(half, upper, value1, l.y, true);
    }
    field_add(f, line_sum + (e->divisive ? 0 : f->size), l.x, l.y);
    field_copy(f, line_sum + (e->divisive ? f->size : 0), l.constant);
    field_add_unreduced(half, value_sum, value, value1);
    mul_pair(e, wide + half->wide_size, value_sum, line_sum);
    combine(e->target, value, wide, upper);
}

void mul_monic_line(const pairing *e, limb *value, line l) {
    const field *target = e->target, *half = target->extension->below;
    const extension *top = target->extension;
    limb *value1 = value + half->size, wide[target->wide_size], scaled[target->size];
    limb *scaled1 = scaled + half->size;
    limb *pair = pair_of(e, l);
    if (e->twist_degree == 2)
        add_residue_times(top, pair, pair, pair + half->size);
    mul_pair(e, wide, value, pair);
    mul_pair(e, wide + half->wide_size, value1, pair);
    wide_reduce(target, scaled, wide);
    if (e->divisive) { /* value + scaled * w */
        add_residue_times(top, value, value, scaled1);
        field_add(half, value1, value1, scaled);
        return;
    }
    limb shifted[half->size]; /* scaled + value * v * w */
    mul_residue(top, shifted, value1);
    add_residue_times(top, value1, scaled1, value);
    add_residue_times(top, value, scaled, shifted);
}

/* The product of two lines on a sextic twist, as a dense A and the pair B (type D) or B / v (type M). */
static void line_product(const pairing *e, limb *r, line a, line b) {
    const field *f = e->twist, *half = e->target->extension->below;
    size_t wide = f->wide_size;
    /* In the order of the powers of w, the coefficients are low, x and high. */
    const limb *a_low = e->divisive ? a.y : a.constant, *a_high = e->divisive ? a.constant : a.y;
    const limb *b_low = e->divisive ? b.y : b.constant, *b_high = e->divisive ? b.constant : b.y;
    limb sums[6 * wide], *lows = sums, *highs = sums + 5 * wide;
    limb *xs = sums + (e->divisive ? 1 : 2) * wide, *low_x = sums + (e->divisive ? 3 : 1) * wide;
    limb *low_high = sums + (e->divisive ? 4 : 3) * wide, *x_high = sums + (e->divisive ? 2 : 4) * wide;
    wide_mul(f, lows, a_low, b_low);
    wide_mul(f, xs, a.x, b.x);
    wide_mul(f, highs, a_high, b_high);
    wide_cross(f, low_x, a_low, a.x, b_low, b.x, lows, xs);
    wide_cross(f, low_high, a_low, a_high, b_low, b_high, lows, highs);
    wide_cross(f, x_high, a.x, a_high, b.x, b_high, xs, highs);
    wide_add_residue_times(half->extension, lows, lows, highs);
    for (size_t i = 0; i < 5; i++)
        wide_reduce(f, r + i * f->size, sums + i * wide);
}

void mul_two_lines(const pairing *e, limb *value, line first, line second) {
    if (e->twist_degree != 6) {
        mul_line(e, value, first);
        mul_line(e, value, second);
        return;
    }
    const field *f = e->twist, *half = e->target->extension->below;
    limb scratch[3 * half->wide_size + 3 * half->size + f->size], *wide = scratch;
    limb *upper = wide + 2 * half->wide_size, *value_sum = upper + half->wide_size;
    limb *dense = value_sum + half->size, *pair = dense + half->size, *value1 = value + half->size;
    line_product(e, dense, first, second);
    wide_mul(half, wide, value, dense);
    if (!e->divisive)
        mul_residue(e->target->extension, value_sum, value1);
    mul_pair(e, upper, e->divisive ? value1 : value_sum, pair);
    for (size_t i = 0; i < 2; i++) {
        limb *sum = dense + (i + !e->divisive) * f->size;
        field_add(f, sum, sum, pair + i * f->size);
    }
    field_add_unreduced(half, value_sum, value, value1);
    wide_mul(half, wide + half->wide_size, value_sum, dense);
    combine(e->target, value, wide, upper);
}
