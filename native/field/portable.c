/* The portable back end, which is also the reference for the assembly. Moduli too long for unrolled
 * assembly come here on the ADX back end as well, and borrow only its rows and chains. */
#include "field/backend.h"

/* Runs a statement with `n` as the limb count: a constant for the common sizes, so that loops unroll. */
#define WITH_LIMBS(f, statement)                                                                             \
    switch ((f)->limbs) {                                                                                    \
        LIMBS_CASE(case 4, 4, statement)                                                                     \
        LIMBS_CASE(case 5, 5, statement)                                                                     \
        LIMBS_CASE(case 6, 6, statement)                                                                     \
        LIMBS_CASE(case 8, 8, statement)                                                                     \
        LIMBS_CASE(default, (f)->limbs, statement)                                                           \
    }
#define LIMBS_CASE(label, count, statement)                                                                  \
    label:                                                                                                   \
    {                                                                                                        \
        const size_t n = count;                                                                              \
        statement;                                                                                           \
        break;                                                                                               \
    }

#ifdef OPCOUNT_ADX
#define ON_LIMBS(f, routine, r, a, b, count)                                                                 \
    (!__builtin_constant_p(count) && (f)->backend == FIELD_ADX && (count) <= FIELD_MAX_LIMBS                 \
         ? adx_##routine(r, a, b, count)                                                                     \
         : limbs_##routine(r, a, b, count))
#else
#define ON_LIMBS(f, routine, r, a, b, count) ((void)(f), limbs_##routine(r, a, b, count))
#endif

INLINE limb add_row(const field *f, limb *r, const limb *a, limb factor, size_t count) {
    return ON_LIMBS(f, addmul, r, a, factor, count);
}

INLINE limb add_chain(const field *f, limb *r, const limb *a, const limb *b, size_t count) {
    return ON_LIMBS(f, add, r, a, b, count);
}

INLINE limb sub_chain(const field *f, limb *r, const limb *a, const limb *b, size_t count) {
    return ON_LIMBS(f, sub, r, a, b, count);
}

/* r = a + p if `needed`, which is 0 or 1, and else a; returns the carry. A branch would be mispredicted. */
INLINE limb add_modulus_if(const field *f, limb *r, const limb *a, limb needed, size_t n) {
    static const limb ZEROS[FIELD_MAX_LIMBS];
    const limb *choices[] = {ZEROS, f->modulus};
    return add_chain(f, r, a, choices[needed], n);
}

/* r = (carry, a) modulo p, for a number below 2p. */
INLINE void lower(const field *f, limb *r, const limb *a, limb carry, size_t n) {
    add_modulus_if(f, r, r, sub_chain(f, r, a, f->modulus, n) - carry, n);
}

/* r = a + factor * b, modulo 2^(64 * count). */
INLINE void scaled_sum(limb *r, const limb *a, const limb *b, int64_t factor, size_t count) {
    limb flip = factor < 0 ? ~(limb)0 : 0, magnitude = ((limb)factor ^ flip) - flip, carry = 0;
    for (size_t i = 0; i < count; i++) { /* a - x = ~(~a + x) */
        double_limb sum = (double_limb)b[i] * magnitude + (a[i] ^ flip) + carry;
        r[i] = (limb)sum ^ flip;
        carry = (limb)(sum >> LIMB_BITS);
    }
}

/* r = t modulo p, for a signed t of n + 1 limbs that is a small multiple of p away. The quotient is
 * estimated from the top bits, never too low and seldom too high, so the loop almost never runs. */
INLINE void settle(const field *f, limb *r, limb *t, size_t n) {
    int64_t top = (int64_t)((t[n - 1] >> f->estimate_shift) + t[n] * f->estimate_scale);
    CONTRACT(top >> 59 == (int64_t)t[n] >> 63);
    int64_t quotient = (int64_t)((__int128)(8 * (top + 2)) * f->reciprocal >> LIMB_BITS) >> f->estimate_bits;
    scaled_sum(t, t, f->modulus, -quotient, n + 1);
    while ((int64_t)t[n] < 0)
        limbs_add(t, t, f->modulus, n + 1);
    memcpy(r, t, n * sizeof(limb));
    CONTRACT(t[n] == 0 && limbs_compare(r, f->modulus, n) < 0);
}

INLINE void product(const field *f, limb *r, const limb *a, const limb *b, size_t n) {
    memset(r, 0, n * sizeof(limb));
    for (size_t i = 0; i < n; i++)
        r[n + i] = add_row(f, r + i, a, b[i], n);
}

INLINE void square(const field *f, limb *r, const limb *a, size_t n) {
    limb diagonal[2 * n];
    memset(r, 0, 2 * n * sizeof(limb));
    for (size_t i = 0; i < n; i++) {
        r[n + i] = add_row(f, r + 2 * i + 1, a + i + 1, a[i], n - i - 1);
        double_limb own = (double_limb)a[i] * a[i];
        diagonal[2 * i] = (limb)own;
        diagonal[2 * i + 1] = (limb)(own >> LIMB_BITS);
    }
    scaled_sum(r, diagonal, r, 2, 2 * n);
}

/* Leaves t / radix modulo p in the upper half of t, and returns its carry. */
INLINE limb divide_by_radix(const field *f, limb *t, size_t n) {
    for (size_t i = 0; i < n; i++) /* each row clears a limb, which then keeps the row's carry */
        t[i] = add_row(f, t + i, f->modulus, t[i] * f->montgomery, n);
    return add_chain(f, t + n, t + n, t, n);
}

/* r = t modulo 2^bits - c, by replacing 2^bits with c twice. */
INLINE void fold(const field *f, limb *r, limb *t, size_t n) {
    limb excess = add_row(f, t, t + n, f->fold_limbs, n) * f->fold_scale + (t[n - 1] >> f->fold_shift >> 1);
    t[n - 1] &= ~(limb)0 >> (LIMB_BITS - 1 - f->fold_shift);
    double_limb carry = (double_limb)excess * f->fold;
    for (size_t i = 0; i < n; i++, carry >>= LIMB_BITS)
        t[i] = (limb)(carry += t[i]);
    lower(f, r, t, (limb)carry, n);
}

INLINE void reduce_product(const field *f, limb *r, limb *t, size_t n) {
    if (f->fold)
        fold(f, r, t, n);
    else
        lower(f, r, t + n, divide_by_radix(f, t, n), n);
}

static void mul(limb *r, const limb *a, const limb *b, const field *f) {
    WITH_LIMBS(f, limb t[2 * n]; product(f, t, a, b, n); reduce_product(f, r, t, n))
}

static void sqr(limb *r, const limb *a, const field *f) {
    WITH_LIMBS(f, limb t[2 * n]; n <= 8 ? product(f, t, a, a, n) : square(f, t, a, n);
               reduce_product(f, r, t, n))
}

static void mul_wide(limb *r, const limb *a, const limb *b, const field *f) {
    WITH_LIMBS(f, product(f, r, a, b, n); r[2 * n] = 0)
}

static void sqr_wide(limb *r, const limb *a, const field *f) {
    WITH_LIMBS(f, n <= 8 ? product(f, r, a, a, n) : square(f, r, a, n); r[2 * n] = 0)
}

INLINE void reduce_coefficient(const field *f, limb *r, const limb *a, size_t n) {
    limb t[2 * n + 1];
    memcpy(t, a, sizeof t);
    t[2 * n] += divide_by_radix(f, t, n);
    settle(f, r, t + n, n);
}

static void reduce(limb *r, const limb *a, const field *f) {
    for (size_t i = 0; i < f->degree; i++)
        WITH_LIMBS(f, reduce_coefficient(f, r + i * n, a + i * (2 * n + 1), n))
}

static void add(limb *r, const limb *a, const limb *b, const field *f) {
    for (size_t at = 0; at < f->size; at += f->limbs)
        WITH_LIMBS(f, lower(f, r + at, r + at, add_chain(f, r + at, a + at, b + at, n), n))
}

static void sub(limb *r, const limb *a, const limb *b, const field *f) {
    for (size_t at = 0; at < f->size; at += f->limbs)
        WITH_LIMBS(f, add_modulus_if(f, r + at, r + at, sub_chain(f, r + at, a + at, b + at, n), n))
}

static void neg(limb *r, const limb *a, const field *f) {
    limb zero[f->size];
    field_set_zero(f, zero);
    sub(r, zero, a, f);
}

static void add_unreduced(limb *r, const limb *a, const limb *b, const field *f) {
    add_chain(f, r, a, b, f->size);
}

static void add_scaled(limb *r, const limb *a, const limb *b, const field *f, int64_t factor) {
    size_t n = f->limbs;
    limb left[n + 1], right[n + 1];
    for (size_t at = 0; at < f->size; at += n) {
        memcpy(left, a + at, n * sizeof(limb));
        memcpy(right, b + at, n * sizeof(limb));
        left[n] = right[n] = 0;
        scaled_sum(left, left, right, factor, n + 1);
        settle(f, r + at, left, n);
    }
}

static void add_wide(limb *r, const limb *a, const limb *b, const field *f) {
    for (size_t at = 0; at < f->wide_size; at += 2 * f->limbs + 1)
        WITH_LIMBS(f, add_chain(f, r + at, a + at, b + at, 2 * n + 1))
}

static void sub_wide(limb *r, const limb *a, const limb *b, const field *f) {
    for (size_t at = 0; at < f->wide_size; at += 2 * f->limbs + 1)
        WITH_LIMBS(f, sub_chain(f, r + at, a + at, b + at, 2 * n + 1))
}

static void add_scaled_wide(limb *r, const limb *a, const limb *b, const field *f, int64_t factor) {
    for (size_t at = 0; at < f->wide_size; at += 2 * f->limbs + 1)
        scaled_sum(r + at, a + at, b + at, factor, 2 * f->limbs + 1);
}

static void sub_two_wide(limb *r, const limb *a, const limb *b, const field *f, const limb *c) {
    sub_wide(r, a, b, f);
    sub_wide(r, r, c, f);
}

static void reduce_tripled(limb *r, const limb *a, const limb *b, const field *f, field_binary *combine) {
    limb t[f->size];
    reduce(t, a, f);
    combine(r, t, b, f);
    add(r, r, r, f);
    add(r, r, t, f);
}

static void reduce_tripled_add(limb *r, const limb *a, const limb *b, const field *f) {
    reduce_tripled(r, a, b, f, add);
}

static void reduce_tripled_sub(limb *r, const limb *a, const limb *b, const field *f) {
    reduce_tripled(r, a, b, f, sub);
}

static void halve(limb *r, const limb *a, const field *f) {
    for (size_t at = 0; at < f->size; at += f->limbs)
        WITH_LIMBS(f,
                   limbs_shift_right(r + at, r + at, add_modulus_if(f, r + at, a + at, a[at] & 1, n), 1, n))
}

void portable_set_linear(field *f) {
    f->routines.add = add;
    f->routines.sub = sub;
    f->routines.neg = neg;
    f->routines.add_unreduced = add_unreduced;
    f->routines.add_scaled = add_scaled;
    f->routines.add_wide = add_wide;
    f->routines.sub_wide = sub_wide;
    f->routines.add_scaled_wide = add_scaled_wide;
    f->routines.reduce = reduce;
    f->routines.halve = halve;
    f->routines.sub_two_wide = sub_two_wide;
    f->routines.reduce_tripled_add = reduce_tripled_add;
    f->routines.reduce_tripled_sub = reduce_tripled_sub;
    f->routines.add_gaussian_wide = NULL;
}

void portable_set_products(field *f) {
    f->routines.mul = mul;
    f->routines.sqr = sqr;
    f->routines.mul_wide = mul_wide;
    f->routines.sqr_wide = sqr_wide;
}
