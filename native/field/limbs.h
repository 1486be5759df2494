/* Unsigned integers as little-endian arrays of 64-bit limbs, in portable C.
 * A result may be the same array as an operand, unless a routine says otherwise. */
#ifndef OPCOUNT_FIELD_LIMBS_H
#define OPCOUNT_FIELD_LIMBS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t limb;
typedef unsigned __int128 double_limb;
#define LIMB_BITS 64

#define INLINE static inline __attribute__((always_inline))

/* A condition that callers must meet. Only the sanitizing build checks it. */
#ifdef OPCOUNT_CONTRACTS
#include <assert.h>
#define CONTRACT(condition) assert(condition)
#else
#define CONTRACT(condition) ((void)0)
#endif

/* r = a + b; returns the carry. */
static inline limb limbs_add(limb *r, const limb *a, const limb *b, size_t count) {
    limb carry = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        limb sum;
        limb overflow = __builtin_add_overflow(a[i], b[i], &sum);
        carry = overflow + __builtin_add_overflow(sum, carry, &r[i]);
    }
    return carry;
}

/* r = a - b; returns the borrow. */
static inline limb limbs_sub(limb *r, const limb *a, const limb *b, size_t count) {
    limb borrow = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        limb difference;
        limb overflow = __builtin_sub_overflow(a[i], b[i], &difference);
        borrow = overflow + __builtin_sub_overflow(difference, borrow, &r[i]);
    }
    return borrow;
}

/* r += a * factor; returns the limb that overflows. r and a are distinct. */
static inline limb limbs_addmul(limb *r, const limb *a, limb factor, size_t count) {
    limb carry = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        double_limb product = (double_limb)a[i] * factor + r[i] + carry;
        r[i] = (limb)product;
        carry = (limb)(product >> LIMB_BITS);
    }
    return carry;
}

/* r = a >> shift, for 0 < shift < 64, with the low bits of `above` entering at the top. */
static inline void limbs_shift_right(limb *r, const limb *a, limb above, unsigned shift, size_t count) {
    for (size_t i = 0; i < count; i++)
        r[i] = a[i] >> shift | (i + 1 < count ? a[i + 1] : above) << (LIMB_BITS - shift);
}

/* The sign of a - b. */
static inline int limbs_compare(const limb *a, const limb *b, size_t count) {
    while (count--)
        if (a[count] != b[count])
            return a[count] < b[count] ? -1 : 1;
    return 0;
}

static inline bool limbs_are_zero(const limb *a, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i])
            return false;
    return true;
}

static inline size_t limbs_bit_length(const limb *a, size_t count) {
    while (count && !a[count - 1])
        count--;
    return count ? count * LIMB_BITS - (size_t)__builtin_clzll(a[count - 1]) : 0;
}

static inline unsigned limbs_bit(const limb *a, size_t position) {
    return a[position / LIMB_BITS] >> position % LIMB_BITS & 1;
}

#endif
