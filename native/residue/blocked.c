#include "residue/blocked.h"

#ifdef OPCOUNT_ADX
#include "field/adx_layout.h"

enum { BLOCK = 8 };

void blocked_multiply_rows(limb *t, const limb *a, size_t n, const limb *b);
void blocked_square_rows(limb *t, const limb *a, size_t n);
limb blocked_reduce_rows(limb *t, const limb *modulus, size_t n, limb inverse, limb carry);
void blocked_add_diagonal(limb *t, const limb *a, size_t n);

static size_t padded_length(const field *f) {
    return (f->limbs + BLOCK - 1) / BLOCK * BLOCK;
}

static const limb *padded(limb *room, const limb *a, const field *f) {
    if (f->limbs % BLOCK == 0)
        return a;
    memset(room + padded_length(f) - BLOCK, 0, BLOCK * sizeof(limb));
    return memcpy(room, a, f->limbs * sizeof(limb));
}

/* Padding makes the reduction divide by too much, so the product is written that many limbs up. */
static limb *clear_product(limb *t, const field *f) {
    size_t n = padded_length(f), offset = n - f->limbs;
    memset(t, 0, (n + offset) * sizeof(limb));
    return t + offset;
}

static void reduce(limb *r, limb *t, const field *f) {
    size_t n = padded_length(f);
    limb carry = 0;
    for (size_t i = 0; i < n; i += BLOCK)
        carry = blocked_reduce_rows(t + i, f->modulus, n, f->montgomery, carry);
    t[2 * n] = carry;
    if (t[n + f->limbs] || limbs_compare(t + n, f->modulus, f->limbs) >= 0)
        limbs_sub(r, t + n, f->modulus, f->limbs);
    else
        memcpy(r, t + n, f->limbs * sizeof(limb));
}

static void multiply(limb *r, const limb *a, const limb *b, const field *f) {
    size_t n = padded_length(f);
    limb t[2 * n + BLOCK], room[2][n], *product = clear_product(t, f);
    a = padded(room[0], a, f);
    b = padded(room[1], b, f);
    for (size_t i = 0; i < n; i += BLOCK)
        blocked_multiply_rows(product + i, a, n, b + i);
    reduce(r, t, f);
}

static void square(limb *r, const limb *a, const field *f) {
    size_t n = padded_length(f);
    limb t[2 * n + BLOCK], room[n], *product = clear_product(t, f);
    a = padded(room, a, f);
    for (size_t i = 0; i < n; i += BLOCK)
        blocked_square_rows(product + 2 * i, a + i, n - i);
    blocked_add_diagonal(product, a, n);
    reduce(r, t, f);
}

void use_blocked_products(field *f) {
    /* They are 13 to 20 % faster than a loop over rows, which more than a tenth of padding would undo. */
    bool fits = f->limbs > ADX_UNROLLED_LIMBS && 10 * (padded_length(f) - f->limbs) <= f->limbs;
    if (!fits || f->backend != FIELD_ADX || f->fold || f->counts)
        return;
    f->routines.mul = multiply;
    f->routines.sqr = square;
}

#else

void use_blocked_products(field *f) {
    (void)f;
}

#endif
