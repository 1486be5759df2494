/* Setting up a prime field. */
#include "field/backend.h"

/* The bits of p that a quotient estimate looks at. With the headroom, they fit a signed limb. */
#define ESTIMATE_BITS (58 - WIDE_HEADROOM_BITS)
#define FOLD_MAX_BITS 40

bool field_has_room(const field *f, limb factor) {
    limb multiple[FIELD_MAX_LIMBS] = {0};
    return limbs_addmul(multiple, f->modulus, factor, f->limbs) == 0;
}

void field_set_linear(field *f, size_t levels) {
    portable_set_linear(f);
    adx_set_linear(f);
    if (!field_has_room(f, (limb)2 << levels))
        f->routines.add_unreduced = f->routines.add;
}

static void count_mul(limb *r, const limb *a, const limb *b, const field *f) {
    f->counts->multiplications++;
    f->uncounted.mul(r, a, b, f);
}

static void count_mul_wide(limb *r, const limb *a, const limb *b, const field *f) {
    f->counts->multiplications++;
    f->uncounted.mul_wide(r, a, b, f);
}

static void count_sqr(limb *r, const limb *a, const field *f) {
    f->counts->squarings++;
    f->uncounted.sqr(r, a, f);
}

static void count_sqr_wide(limb *r, const limb *a, const field *f) {
    f->counts->squarings++;
    f->uncounted.sqr_wide(r, a, f);
}

static void set_products(field *f) {
    portable_set_products(f);
    adx_set_products(f);
    if (!f->counts)
        return;
    f->uncounted = f->routines;
    f->routines.mul = count_mul;
    f->routines.sqr = count_sqr;
    f->routines.mul_wide = count_mul_wide;
    f->routines.sqr_wide = count_sqr_wide;
}

static limb negated_inverse(limb odd) {
    limb inverse = odd; /* right to 3 bits; each of Newton's steps doubles that */
    for (int step = 0; step < 5; step++)
        inverse *= 2 - odd * inverse;
    return -inverse;
}

static size_t top_limb_bits(const field *f) {
    return f->bits - (f->limbs - 1) * LIMB_BITS;
}

static void set_estimate(field *f) {
    size_t top_bits = top_limb_bits(f);
    f->estimate_bits = top_bits < ESTIMATE_BITS ? top_bits : ESTIMATE_BITS;
    f->estimate_shift = top_bits - f->estimate_bits;
    f->estimate_scale = f->estimate_shift ? (limb)1 << (LIMB_BITS - f->estimate_shift) : 0;
}

/* Long division of powers of two by p gives the reciprocal 2^(bits + 61) / p, the radix, and the Montgomery
 * form of 2^limbs, whose 64th power is the radix squared. */
static void set_powers_of_two(field *f) {
    size_t n = f->limbs, radix_bits = n * LIMB_BITS;
    limb remainder[FIELD_MAX_LIMBS] = {0}, quotient = 0;
    remainder[(f->bits - 1) / LIMB_BITS] = (limb)1 << (f->bits - 1) % LIMB_BITS;
    for (size_t power = f->bits; power <= radix_bits + n || power <= f->bits + 61; power++) {
        bool fits =
            limbs_add(remainder, remainder, remainder, n) || limbs_compare(remainder, f->modulus, n) >= 0;
        if (fits)
            limbs_sub(remainder, remainder, f->modulus, n);
        quotient = 2 * quotient + fits;
        if (power == f->bits + 61)
            f->reciprocal = quotient;
        if (power == radix_bits)
            memcpy(f->one, remainder, sizeof remainder);
        if (power == radix_bits + n)
            memcpy(f->radix_squared, remainder, sizeof remainder);
    }
    for (size_t exponent = 1; exponent < LIMB_BITS; exponent *= 2)
        field_sqr(f, f->radix_squared, f->radix_squared);
}

bool field_init_prime(field *f, const limb *modulus, size_t limbs, field_backend backend,
                      field_counts *counts) {
    if (limbs < 1 || limbs > FIELD_MAX_LIMBS || !modulus[limbs - 1] || !(modulus[0] & 1) ||
        limbs_bit_length(modulus, limbs) < 2)
        return false;
    *f = (field){.degree = 1,
                 .montgomery = negated_inverse(modulus[0]),
                 .bits = limbs_bit_length(modulus, limbs),
                 .limbs = limbs,
                 .size = limbs,
                 .wide_size = 2 * limbs + 1,
                 .backend = backend,
                 .prime = f,
                 .counts = counts};
    memcpy(f->modulus, modulus, limbs * sizeof(limb));
    limbs_sub(f->negated, f->negated, f->modulus, limbs + 1);
    set_estimate(f);
    field_set_linear(f, 0);
    set_products(f);
    set_powers_of_two(f);
    return true;
}

void field_try_folding(field *f) {
    size_t top_bits = top_limb_bits(f), spare_bits = LIMB_BITS - top_bits;
    limb c[FIELD_MAX_LIMBS];
    memcpy(c, f->negated, f->limbs * sizeof(limb));
    c[f->limbs - 1] &= ~(limb)0 >> spare_bits;
    size_t c_bits = limbs_bit_length(c, f->limbs);
    /* The second fold adds at most 2^(63 + c_bits), which must be well below p. */
    if (c_bits > FOLD_MAX_BITS || c_bits + spare_bits > 62 || f->bits < c_bits + 66)
        return;
    f->fold = c[0];
    f->fold_shift = top_bits - 1;
    f->fold_scale = (limb)1 << spare_bits;
    f->fold_limbs = f->fold * f->fold_scale;
    memset(f->one, 0, sizeof f->one);
    f->one[0] = 1;
    memcpy(f->radix_squared, f->one, sizeof f->one);
    set_products(f);
}
