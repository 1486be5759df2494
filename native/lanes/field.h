/* Eight elements of a prime field side by side. Include lanes/vector.h first.
 *
 * A number is `digits` vectors of 52-bit digits, lowest first, which is at least one bit more than its
 * `limbs` limbs hold in memory. Lengths are arguments so that inlining can make them constants. */
#ifndef OPCOUNT_LANES_FIELD_H
#define OPCOUNT_LANES_FIELD_H

#include "lanes/lanes.h"

/* Exchanges rows and columns, in blocks of 1, then 2, then 4. */
LANES_INLINE void transpose(vector rows[LANES]) {
    vector next[LANES];
    LANES_UNROLL
    for (int i = 0; i < LANES; i += 2) {
        next[i] = VECTOR_SHUFFLE(rows[i], rows[i + 1], 0, 8, 2, 10, 4, 12, 6, 14);
        next[i + 1] = VECTOR_SHUFFLE(rows[i], rows[i + 1], 1, 9, 3, 11, 5, 13, 7, 15);
    }
    LANES_UNROLL
    for (int pair = 0; pair < LANES / 2; pair++) {
        const int i = pair + (pair & 2);
        const vector low = VECTOR_SHUFFLE(next[i], next[i + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        next[i + 2] = VECTOR_SHUFFLE(next[i], next[i + 2], 2, 3, 10, 11, 6, 7, 14, 15);
        next[i] = low;
    }
    LANES_UNROLL
    for (int i = 0; i < LANES / 2; i++) {
        rows[i] = VECTOR_SHUFFLE(next[i], next[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        rows[i + 4] = VECTOR_SHUFFLE(next[i], next[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

/* Where each block of eight limbs starts. The last one steps back, so as not to pass the end. */
LANES_INLINE size_t block_start(size_t offset, size_t count) {
    return offset + LANES <= count ? offset : count - LANES;
}

/* words[i] gets limb i of each source, for i below `count`, which is at least 8. */
LANES_INLINE void gather_words(vector *words, const limb *const sources[LANES], size_t count) {
    LANES_UNROLL
    for (size_t offset = 0; offset < count; offset += LANES) {
        const size_t start = block_start(offset, count);
        LANES_UNROLL
        for (int lane = 0; lane < LANES; lane++)
            words[start + lane] = *(const vector *)(sources[lane] + start);
        transpose(words + start);
    }
}

LANES_INLINE void scatter_words(limb *const targets[LANES], const vector *words, size_t count) {
    LANES_UNROLL
    for (size_t offset = 0; offset < count; offset += LANES) {
        const size_t start = block_start(offset, count);
        vector rows[LANES];
        memcpy(rows, words + start, sizeof rows);
        transpose(rows);
        LANES_UNROLL
        for (int lane = 0; lane < LANES; lane++)
            *(vector *)(targets[lane] + start) = rows[lane];
    }
}

LANES_INLINE void digits_from_words(vector *r, const vector *words, size_t limbs) {
    LANES_UNROLL
    for (size_t i = 0; i < lane_digits(limbs); i++) {
        const size_t word = i * DIGIT_BITS / LIMB_BITS, shift = i * DIGIT_BITS % LIMB_BITS;
        vector digit = word < limbs ? words[word] >> shift : vector_broadcast(0);
        if (shift + DIGIT_BITS > LIMB_BITS && word + 1 < limbs)
            digit |= words[word + 1] << (LIMB_BITS - shift);
        r[i] = digit & DIGIT_MASK;
    }
}

LANES_INLINE void words_from_digits(vector *words, const vector *a, size_t limbs) {
    LANES_UNROLL
    for (size_t i = 0; i < limbs; i++) {
        const size_t digit = i * LIMB_BITS / DIGIT_BITS, shift = i * LIMB_BITS % DIGIT_BITS;
        words[i] = a[digit] >> shift | a[digit + 1] << (DIGIT_BITS - shift);
        if (2 * DIGIT_BITS - shift < LIMB_BITS)
            words[i] |= a[digit + 2] << (2 * DIGIT_BITS - shift);
    }
}

/* r = a - b, plus p if that is negative. So it is a subtraction for a, b < p, and it reduces a < 2p if b = p.
 */
LANES_INLINE void lanes_sub(vector *r, const vector *a, const vector *b, const vector *p, size_t digits) {
    vector carry = vector_broadcast(0);
    LANES_UNROLL
    for (size_t i = 0; i < digits; i++) {
        const vector difference = a[i] - b[i] + carry;
        r[i] = difference & DIGIT_MASK;
        carry = vector_shift_signed(difference, DIGIT_BITS);
    }
    const vector negative = carry;
    carry = vector_broadcast(0);
    LANES_UNROLL
    for (size_t i = 0; i < digits; i++) {
        const vector sum = r[i] + (p[i] & negative) + carry;
        r[i] = sum & DIGIT_MASK;
        carry = sum >> DIGIT_BITS;
    }
}

/* sum += a * factor. */
LANES_INLINE void add_row(vector *sum, const vector *a, vector factor, size_t digits) {
    LANES_UNROLL
    for (size_t j = 0; j < digits; j++) {
        sum[j] = vector_add_low_product(sum[j], a[j], factor);
        sum[j + 1] = vector_add_high_product(sum[j + 1], a[j], factor);
    }
}

/* Montgomery's r = a * b / 2^(52 * digits) modulo p. For b < p and any a, r < 2p. */
LANES_INLINE void lanes_mul(vector *r, const vector *a, const vector *b, const vector *p, limb montgomery,
                            size_t digits) {
    const vector zero = vector_broadcast(0);
    vector sum[LANE_MOST_DIGITS + 1];
    LANES_UNROLL
    for (size_t j = 0; j <= digits; j++)
        sum[j] = zero;
    for (size_t i = 0; i < digits; i++) {
        add_row(sum, b, a[i], digits);
        add_row(sum, p, vector_add_low_product(zero, sum[0], vector_broadcast(montgomery)), digits);
        sum[1] += sum[0] >> DIGIT_BITS;
        LANES_UNROLL
        for (size_t j = 0; j < digits; j++)
            sum[j] = sum[j + 1];
        sum[digits] = zero;
    }
    LANES_UNROLL
    for (size_t j = 0; j < digits; j++) {
        sum[j + 1] += sum[j] >> DIGIT_BITS;
        r[j] = sum[j] & DIGIT_MASK;
    }
}

/* r = a * 2^shift, for a shift of 1 to 52 that does not overflow. */
LANES_INLINE void lanes_shift(vector *r, const vector *a, size_t shift, size_t digits) {
    vector below = vector_broadcast(0);
    LANES_UNROLL
    for (size_t i = 0; i < digits; i++) {
        const vector digit = a[i];
        r[i] = (digit << shift & DIGIT_MASK) | below >> (DIGIT_BITS - shift);
        below = digit;
    }
}

#endif
