/* Products in one step of a tower. They stay wide through every step, and are reduced once at the top.
 * Below, x is the step's generator and c its residue. */
#include "tower/extension.h"

static void quadratic_mul_wide(limb *r, const limb *a, const limb *b, const field *f) {
    const field *below = f->extension->below;
    size_t size = below->size;
    limb upper[below->wide_size];
    wide_mul(below, r, a, b);
    wide_mul(below, upper, a + size, b + size);
    wide_cross(below, r + below->wide_size, a, a + size, b, b + size, r, upper);
    wide_add_residue_times(f->extension, r, r, upper);
}

/* Where a square costs two thirds of a product, three squares need fewer additions than two products. */
static bool squares_are_cheap(const field *f) {
    return f->degree % 2 == 0;
}

void wide_sqr_pair(const extension *step, limb *r0, limb *r1, const limb *a0, const limb *a1) {
    const field *below = step->below;
    limb sum[below->size], t[below->wide_size];
    if (squares_are_cheap(below)) {
        field_add(below, sum, a0, a1);
        wide_sqr(below, r0, a0);
        wide_sqr(below, t, a1);
        wide_sqr(below, r1, sum);
        wide_sub_two(below, r1, r1, r0, t);
        wide_add_residue_times(step, r0, r0, t);
        return;
    }
    /* r0 = (a0 + a1) * (a0 + c * a1) - (1 + c) * a0 * a1 */
    limb mixed[below->size];
    field_add_unreduced(below, sum, a0, a1);
    add_residue_times(step, mixed, a0, a1);
    wide_mul(below, r0, sum, mixed);
    wide_mul(below, t, a0, a1);
    if (step->c1) {
        wide_sub(below, r0, r0, t);
        wide_add_signed_residue_times(step, r0, r0, t, -1);
    } else if (step->c0 != -1) {
        wide_add_scaled(below, r0, r0, t, -1 - step->c0);
    }
    wide_add(below, r1, t, t);
}

static void quadratic_sqr_wide(limb *r, const limb *a, const field *f) {
    const field *below = f->extension->below;
    wide_sqr_pair(f->extension, r, r + below->wide_size, a, a + below->size);
}

static void cubic_mul_wide(limb *r, const limb *a, const limb *b, const field *f) {
    const extension *step = f->extension;
    const field *below = step->below;
    size_t size = below->size, wide = below->wide_size;
    const limb *a1 = a + size, *a2 = a1 + size, *b1 = b + size, *b2 = b1 + size;
    limb scratch[3 * wide], *v1 = scratch, *v2 = v1 + wide, *wrapped = v2 + wide;
    limb *r1 = r + wide, *r2 = r1 + wide;
    wide_mul(below, r, a, b);
    wide_mul(below, v1, a1, b1);
    wide_mul(below, v2, a2, b2);
    wide_cross(below, r1, a, a1, b, b1, r, v1);
    wide_cross(below, r2, a, a2, b, b2, r, v2);
    wide_cross(below, wrapped, a1, a2, b1, b2, v1, v2);
    wide_add_residue_times(step, r, r, wrapped);
    wide_add_residue_times(step, r1, r1, v2);
    wide_add(below, r2, r2, v1);
}

/* Chung and Hasan's second method: a1^2 + 2 * a0 * a2 comes from (a0 + a1 + a2)^2. */
static void cubic_sqr_wide(limb *r, const limb *a, const field *f) {
    const extension *step = f->extension;
    const field *below = step->below;
    size_t size = below->size, wide = below->wide_size;
    const limb *a1 = a + size, *a2 = a1 + size;
    limb scratch[2 * wide + size], *cube = scratch, *fourth = cube + wide, *t = fourth + wide;
    limb *r1 = r + wide, *r2 = r1 + wide;
    field_add_unreduced(below, t, a1, a1);
    wide_mul(below, r1, a, t);
    wide_mul(below, cube, a2, t);
    field_add(below, t, a, a1);
    field_add(below, t, t, a2);
    wide_sqr(below, r2, t);
    wide_sqr(below, r, a);
    wide_sqr(below, fourth, a2);
    wide_sub_two(below, r2, r2, r1, cube);
    wide_sub_two(below, r2, r2, r, fourth);
    wide_add_residue_times(step, r, r, cube);
    wide_add_residue_times(step, r1, r1, fourth);
}

/* r += term * x^power, for a power below twice the degree. */
static void accumulate(const extension *step, limb *r, const limb *term, size_t power) {
    limb *to = r + power % step->degree * step->below->wide_size;
    if (power < step->degree)
        wide_add(step->below, to, to, term);
    else
        wide_add_residue_times(step, to, to, term);
}

/* Karatsuba's method on every pair of coefficients: d * (d + 1) / 2 products at degree d. */
static void general_mul_wide(limb *r, const limb *a, const limb *b, const field *f) {
    const extension *step = f->extension;
    const field *below = step->below;
    size_t size = below->size;
    limb diagonal[step->degree][below->wide_size], cross[below->wide_size];
    memset(r, 0, f->wide_size * sizeof(limb));
    for (size_t i = 0; i < step->degree; i++) {
        wide_mul(below, diagonal[i], a + i * size, b + i * size);
        accumulate(step, r, diagonal[i], 2 * i);
        for (size_t j = 0; j < i; j++) {
            wide_cross(below, cross, a + i * size, a + j * size, b + i * size, b + j * size, diagonal[i],
                       diagonal[j]);
            accumulate(step, r, cross, i + j);
        }
    }
}

static void general_sqr_wide(limb *r, const limb *a, const field *f) {
    const extension *step = f->extension;
    const field *below = step->below;
    limb twice[below->size], term[below->wide_size];
    memset(r, 0, f->wide_size * sizeof(limb));
    for (size_t i = 0; i < step->degree; i++) {
        const limb *coefficient = a + i * below->size;
        wide_sqr(below, term, coefficient);
        accumulate(step, r, term, 2 * i);
        field_add_unreduced(below, twice, coefficient, coefficient);
        for (size_t j = 0; j < i; j++) {
            wide_mul(below, term, twice, a + j * below->size);
            accumulate(step, r, term, i + j);
        }
    }
}

static void mul(limb *r, const limb *a, const limb *b, const field *f) {
    limb product[f->wide_size];
    wide_mul(f, product, a, b);
    wide_reduce(f, r, product);
}

static void sqr(limb *r, const limb *a, const field *f) {
    limb square[f->wide_size];
    wide_sqr(f, square, a);
    wide_reduce(f, r, square);
}

void extension_set_products(field *f) {
    size_t degree = f->extension->degree;
    f->routines.mul_wide = degree == 2 ? quadratic_mul_wide : degree == 3 ? cubic_mul_wide : general_mul_wide;
    f->routines.sqr_wide = degree == 2 ? quadratic_sqr_wide : degree == 3 ? cubic_sqr_wide : general_sqr_wide;
    f->routines.mul = mul;
    f->routines.sqr = sqr;
}
