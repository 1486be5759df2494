/* Finite fields: one interface for a prime field and for every extension of it.
 *
 * An element is a flat array of f->size limbs: f->degree coefficients of f->limbs limbs each. Each is
 * below the modulus, so equal elements have equal limbs, and zero is all zeros. The form of a coefficient
 * (Montgomery or plain) and the basis are private: field_from_integers and field_to_integers convert.
 * Temporaries are `limb t[f->size]`. A result may be the same array as any operand, unless a routine says
 * otherwise. Nothing here allocates, and everything is variable-time. */
#ifndef OPCOUNT_FIELD_FIELD_H
#define OPCOUNT_FIELD_FIELD_H

#include "field/limbs.h"

#define FIELD_MAX_LIMBS 128

typedef struct field field;
typedef struct extension extension;
typedef struct square_roots square_roots;

typedef enum { FIELD_PORTABLE, FIELD_ADX } field_backend;

/* Prime-field operations executed so far, in a field that counts them. */
typedef struct {
    uint64_t multiplications, squarings, inversions;
} field_counts;

typedef void field_binary(limb *r, const limb *a, const limb *b, const field *f);
typedef void field_unary(limb *r, const limb *a, const field *f);
typedef void field_ternary(limb *r, const limb *a, const limb *b, const field *f, const limb *c);
typedef void field_scaled(limb *r, const limb *a, const limb *b, const field *f, int64_t factor);

/* The routines of a field; the inline functions below and in wide.h state their contracts. */
typedef struct {
    field_binary *add, *sub, *mul;
    field_unary *sqr, *neg, *halve;
    field_scaled *add_scaled;
    field_binary *mul_wide, *add_wide, *sub_wide;
    field_unary *sqr_wide, *reduce;
    field_scaled *add_scaled_wide;
    field_binary *add_unreduced, *reduce_tripled_add, *reduce_tripled_sub;
    field_ternary *sub_two_wide;
    field_scaled *add_gaussian_wide; /* NULL unless the assembly has it: see extension.h */
} field_routines;

/* Immutable once set up. The assembly reads the members before `routines`: see adx_layout.h. */
struct field {
    limb modulus[FIELD_MAX_LIMBS + 1]; /* p, then zeros */
    limb negated[FIELD_MAX_LIMBS + 1]; /* -p, in limbs + 1 limbs */
    size_t degree;                     /* over the prime field */
    limb montgomery;                   /* -1/p modulo 2^64 */
    /* For estimating the quotient of a small multiple of p: see `settle` in portable.c. */
    limb reciprocal, estimate_shift, estimate_scale, estimate_bits;
    /* c, if p = 2^bits - c is reduced as a pseudo-Mersenne prime; otherwise 0. With b bits in the top limb
     * of p, the others are c * 2^(64 - b), b - 1 and 2^(64 - b). */
    limb fold, fold_limbs, fold_shift, fold_scale;
    int64_t small_residue; /* c, if this field is Fp[x]/(x^n - c) */

    field_routines routines;
    size_t bits;      /* of p */
    size_t limbs;     /* of one coefficient */
    size_t size;      /* of one element: degree * limbs */
    size_t wide_size; /* of one unreduced product: see wide.h */
    field_backend backend;
    const field *prime;         /* the prime field below; itself at degree 1 */
    const extension *extension; /* NULL at degree 1 */
    const square_roots *roots;  /* NULL where square roots were not set up */
    field_counts *counts;       /* NULL unless the field counts */
    field_routines uncounted;   /* what the counting routines call */
    limb one[FIELD_MAX_LIMBS];  /* 1 in the prime field */
    limb radix_squared[FIELD_MAX_LIMBS];
};

/* Whether this build and this CPU can run the back end. */
bool field_backend_available(field_backend backend);

/* Sets up the integers modulo an odd number above 1, whose top limb is not 0, or returns false. Only
 * inversion and square roots need a prime. The back end must be available. `counts` may be NULL. f must not
 * move afterwards. */
bool field_init_prime(field *f, const limb *modulus, size_t limbs, field_backend backend,
                      field_counts *counts);

/* Switches a prime field from Montgomery's reduction to folding, if p = 2^bits - c with a small c.
 * Such a field has plain coefficients, no wide elements and no extensions. */
void field_try_folding(field *f);

static inline void field_add(const field *f, limb *r, const limb *a, const limb *b) {
    f->routines.add(r, a, b, f);
}

static inline void field_sub(const field *f, limb *r, const limb *a, const limb *b) {
    f->routines.sub(r, a, b, f);
}

static inline void field_double(const field *f, limb *r, const limb *a) {
    f->routines.add(r, a, a, f);
}

static inline void field_neg(const field *f, limb *r, const limb *a) {
    f->routines.neg(r, a, f);
}

static inline void field_halve(const field *f, limb *r, const limb *a) {
    f->routines.halve(r, a, f);
}

/* r = a + factor * b, for |factor| < 2^24. It costs about two additions. */
static inline void field_add_scaled(const field *f, limb *r, const limb *a, const limb *b, int64_t factor) {
    f->routines.add_scaled(r, a, b, f, factor);
}

/* r = factor * a, likewise. */
static inline void field_mul_small(const field *f, limb *r, const limb *a, int64_t factor) {
    f->routines.add_scaled(r, a, a, f, factor - 1);
}

static inline void field_mul(const field *f, limb *r, const limb *a, const limb *b) {
    f->routines.mul(r, a, b, f);
}

static inline void field_sqr(const field *f, limb *r, const limb *a) {
    f->routines.sqr(r, a, f);
}

/* r = a * scalar, with the scalar in the prime field and not inside r. */
static inline void field_mul_prime(const field *f, limb *r, const limb *a, const limb *scalar) {
    for (size_t offset = 0; offset < f->size; offset += f->limbs)
        field_mul(f->prime, r + offset, a + offset, scalar);
}

static inline void field_copy(const field *f, limb *r, const limb *a) {
    memmove(r, a, f->size * sizeof(limb));
}

static inline void field_set_zero(const field *f, limb *r) {
    memset(r, 0, f->size * sizeof(limb));
}

static inline void field_set_one(const field *f, limb *r) {
    field_set_zero(f, r);
    memcpy(r, f->one, f->limbs * sizeof(limb));
}

static inline bool field_is_zero(const field *f, const limb *a) {
    return limbs_are_zero(a, f->size);
}

static inline bool field_equal(const field *f, const limb *a, const limb *b) {
    return limbs_compare(a, b, f->size) == 0;
}

static inline bool field_is_one(const field *f, const limb *a) {
    return limbs_compare(a, f->one, f->limbs) == 0 && limbs_are_zero(a + f->limbs, f->size - f->limbs);
}

/* Converts from f->degree integers of f->limbs limbs each, in the basis of the curve's published tower.
 * They may exceed the modulus. */
void field_from_integers(const field *f, limb *r, const limb *integers);

/* The inverse conversion, to integers below the modulus. */
void field_to_integers(const field *f, limb *integers, const limb *a);

/* r = 1/a, and 0 for a = 0. One inversion in the prime field costs about 35 multiplications. */
void field_inv(const field *f, limb *r, const limb *a);

/* Inverts `count` consecutive elements with one inversion; zeros stay zero. r must not overlap a. */
void field_inv_many(const field *f, limb *r, const limb *a, size_t count);

/* r = a^exponent, by sliding windows. */
void field_pow(const field *f, limb *r, const limb *a, const limb *exponent, size_t exponent_limbs);

/* r = a^(p^power), for any power. */
void field_frobenius(const field *f, limb *r, const limb *a, size_t power);

/* Whether a is a square (0 is one), by a Jacobi symbol: far cheaper than a root. */
bool field_is_square(const field *f, const limb *a);

/* Sets r to either square root of a, or returns false and leaves r undefined. */
bool field_sqrt(const field *f, limb *r, const limb *a);

#endif
