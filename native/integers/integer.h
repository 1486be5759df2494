/* Signed integers of any length. Results are immutable and live in the call's scratch memory. */
#ifndef OPCOUNT_INTEGER_H
#define OPCOUNT_INTEGER_H

#include "field/limbs.h"
#include "machine/instruction.h"

typedef exponent integer;

static inline size_t limbs_for(size_t bits) {
    return (bits + LIMB_BITS - 1) / LIMB_BITS;
}

/* Big-endian bytes and limbs; the output must have room for the number. */
void natural_from_bytes(limb *out, size_t count, const uint8_t *bytes, size_t size);
void natural_to_bytes(uint8_t *out, size_t size, const limb *limbs, size_t count);

/* A view of limbs that may have leading zeros. */
static inline integer integer_of(const limb *limbs, size_t count, bool negative) {
    while (count && !limbs[count - 1])
        count--;
    return (integer){limbs, count, negative && count};
}

static inline integer integer_negated(integer a) {
    return (integer){a.limbs, a.count, !a.negative && a.count};
}

static inline size_t integer_bits(integer a) {
    return limbs_bit_length(a.limbs, a.count);
}

/* Up to 64 bits of the magnitude, from any position. */
static inline limb integer_window(integer a, size_t position, unsigned width) {
    size_t index = position / LIMB_BITS;
    double_limb pair = index < a.count ? a.limbs[index] : 0;
    if (index + 1 < a.count)
        pair |= (double_limb)a.limbs[index + 1] << LIMB_BITS;
    return (limb)(pair >> position % LIMB_BITS) & ~(limb)0 >> (LIMB_BITS - width);
}

/* Copies the magnitude, padded with zeros to `count` limbs, which is at least a.count. */
void integer_to_limbs(limb *out, size_t count, integer a);

integer integer_from_word(call *c, limb word);
integer integer_from_bytes(call *c, const uint8_t *bytes, size_t size);
int integer_compare(integer a, integer b);
integer integer_add(call *c, integer a, integer b);
integer integer_sub(call *c, integer a, integer b);
integer integer_mul(call *c, integer a, integer b);
integer integer_shift_left(call *c, integer a, size_t bits);
integer integer_shift_right(call *c, integer a, size_t bits); /* of the magnitude */

typedef struct {
    integer quotient, remainder;
} division;

/* Rounds the quotient down, as Python does. Fails when b is 0. */
division integer_divide(call *c, integer a, integer b);

/* Rounds down. Fails when a is negative. */
integer integer_sqrt(call *c, integer a);

#endif
