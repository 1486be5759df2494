/* A sextic field is E[w]/(w^6 - c), stored as the coefficients g0, g2, g4, g1, g3, g5 of the powers of w.
 * With s = w^3, an element is also A + B * w + C * w^2, where A = g0 + g3 * s, B = g1 + g4 * s and
 * C = g2 + g5 * s. Granger and Scott's square is then
 *     (3 * A^2 - 2 * conj(A)) + (3 * s * C^2 + 2 * conj(B)) * w + (3 * B^2 - 2 * conj(C)) * w^2.
 * B and C do not depend on A, which is Karabina's compression. */
#include "tower/cyclotomic.h"

#include "tower/extension.h"

enum { G0, G2, G4, G1, G3, G5 };

bool cyclotomic_is_sextic(const field *f) {
    const extension *top = f->extension;
    return top->c0 == 0 && top->c1 == 1 && top->below->extension->degree == 3;
}

void cyclotomic_inv(const field *f, limb *r, const limb *a) {
    const field *half = f->extension->below;
    field_copy(half, r, a);
    field_neg(half, r + half->size, a + half->size);
}

static void compressed_sqr(const extension *cubic, limb *r, const limb *a) {
    const field *e = cubic->below;
    size_t size = e->size, wide = e->wide_size;
    limb scratch[5 * wide], *b0 = scratch, *b1 = b0 + wide, *c0 = b1 + wide, *c1 = c0 + wide, *t = c1 + wide;
    wide_sqr_pair(cubic, b0, b1, a + G1 * size, a + G4 * size);
    wide_sqr_pair(cubic, c0, c1, a + G2 * size, a + G5 * size);
    memset(t, 0, wide * sizeof(limb));
    wide_add_residue_times(cubic, t, t, c1);
    wide_reduce_tripled(e, r + G1 * size, t, a + G1 * size, 1);
    wide_reduce_tripled(e, r + G4 * size, c0, a + G4 * size, -1);
    wide_reduce_tripled(e, r + G2 * size, b0, a + G2 * size, -1);
    wide_reduce_tripled(e, r + G5 * size, b1, a + G5 * size, 1);
}

static void sextic_sqr(const extension *cubic, limb *r, const limb *a) {
    const field *e = cubic->below;
    limb square[2][e->wide_size];
    wide_sqr_pair(cubic, square[0], square[1], a + G0 * e->size, a + G3 * e->size);
    wide_reduce_tripled(e, r + G0 * e->size, square[0], a + G0 * e->size, -1);
    wide_reduce_tripled(e, r + G3 * e->size, square[1], a + G3 * e->size, 1);
    compressed_sqr(cubic, r, a);
}

/* As a0^2 = 1 + c * a1^2, the square is (1 + 2 * c * a1^2) + ((a0 + a1)^2 - a0^2 - a1^2) * x. */
static void unitary_sqr(const extension *step, limb *r, const limb *a) {
    const field *half = step->below;
    limb *r1 = r + half->size, square[half->size], scaled[half->size];
    field_sqr(half, square, a + half->size);
    field_add(half, r1, a, a + half->size);
    field_sqr(half, r1, r1);
    mul_residue(step, scaled, square);
    field_copy(half, r, scaled);
    field_add(half->prime, r, r, half->one);
    field_sub(half, r1, r1, r);
    field_sub(half, r1, r1, square);
    field_add(half, r, r, scaled);
}

void cyclotomic_sqr(const field *f, limb *r, const limb *a) {
    if (cyclotomic_is_sextic(f))
        sextic_sqr(f->extension->below->extension, r, a);
    else
        unitary_sqr(f->extension, r, a);
}

/* g3 = (c * g5^2 + 3 * g2^2 - 2 * g4) / (4 * g1), and g0 = c * (2 * g3^2 + g1 * g5 - 3 * g2 * g4) + 1. */
static void decompress(const extension *cubic, limb *a, const limb *inverse) {
    const field *e = cubic->below;
    limb(*g)[e->size] = (limb(*)[e->size])a;
    limb sum[e->wide_size], term[e->wide_size], t[e->size];
    wide_sqr(e, sum, g[G2]);
    wide_add_scaled(e, sum, sum, sum, 2);
    wide_sqr(e, term, g[G5]);
    wide_add_residue_times(cubic, sum, sum, term);
    wide_reduce(e, t, sum);
    field_add_scaled(e, t, t, g[G4], -2);
    field_mul(e, g[G3], t, inverse);

    wide_mul(e, sum, g[G1], g[G5]);
    wide_sqr(e, term, g[G3]);
    wide_add_scaled(e, sum, sum, term, 2);
    wide_mul(e, term, g[G2], g[G4]);
    wide_add_scaled(e, sum, sum, term, -3);
    wide_reduce(e, t, sum);
    field_set_one(e, g[G0]);
    add_residue_times(cubic, g[G0], g[G0], t);
}

static void square_repeatedly(const field *f, limb *const *results, const limb *a, const size_t *counts,
                              size_t length, void (*square)(const extension *, limb *, const limb *)) {
    for (size_t i = 0, done = 0; i < length; i++)
        for (; done < counts[i]; done++, a = results[i])
            square(f->extension->below->extension, results[i], a);
}

void cyclotomic_sqr_many(const field *f, limb *const *results, const limb *a, const size_t *counts,
                         size_t length) {
    const extension *cubic = f->extension->below->extension;
    const field *e = cubic->below;
    limb denominators[length * e->size], inverses[length * e->size];
    memset(denominators, 0, sizeof denominators);
    square_repeatedly(f, results, a, counts, length, compressed_sqr);
    for (size_t i = 0; i < length; i++) {
        if (field_is_zero(e, results[i] + G1 * e->size)) { /* as for a = 1 */
            square_repeatedly(f, results, a, counts, length, sextic_sqr);
            return;
        }
        field_mul_small(e, denominators + i * e->size, results[i] + G1 * e->size, 4);
    }
    field_inv_many(e, inverses, denominators, length);
    for (size_t i = 0; i < length; i++)
        decompress(cubic, results[i], inverses + i * e->size);
}

/* The subgroup is the set of non-zero elements whose norm is 1 in every maximal subfield. */
bool cyclotomic_contains(const field *f, const limb *a) {
    limb norm[f->size], conjugate[f->size];
    for (size_t prime = 2, rest = f->degree; rest > 1; prime++) {
        if (rest % prime)
            continue;
        while (rest % prime == 0)
            rest /= prime;
        field_copy(f, norm, a);
        for (size_t i = 1; i < prime; i++) {
            field_frobenius(f, conjugate, a, i * f->degree / prime);
            field_mul(f, norm, norm, conjugate);
        }
        if (!field_is_one(f, norm))
            return false;
    }
    return true;
}
