#include "integers/integer.h"

void natural_from_bytes(limb *out, size_t count, const uint8_t *bytes, size_t size) {
    memset(out, 0, count * sizeof(limb));
    for (size_t i = 0; i < size; i++)
        out[i / 8] |= (limb)bytes[size - 1 - i] << 8 * (i % 8);
}

void natural_to_bytes(uint8_t *out, size_t size, const limb *limbs, size_t count) {
    for (size_t i = 0; i < size; i++)
        out[size - 1 - i] = i / 8 < count ? (uint8_t)(limbs[i / 8] >> 8 * (i % 8)) : 0;
}

void integer_to_limbs(limb *out, size_t count, integer a) {
    for (size_t i = 0; i < count; i++)
        out[i] = i < a.count ? a.limbs[i] : 0;
}

static limb *padded_copy(call *c, integer a, size_t count) {
    limb *copy = call_scratch(c, count, sizeof(limb));
    integer_to_limbs(copy, count, a);
    return copy;
}

integer integer_from_word(call *c, limb word) {
    return integer_of(padded_copy(c, (integer){&word, 1, false}, 1), 1, false);
}

integer integer_from_bytes(call *c, const uint8_t *bytes, size_t size) {
    size_t count = limbs_for(8 * size);
    limb *limbs = call_scratch(c, count, sizeof(limb));
    natural_from_bytes(limbs, count, bytes, size);
    return integer_of(limbs, count, false);
}

static int compare_magnitudes(integer a, integer b) {
    return a.count != b.count ? (a.count < b.count ? -1 : 1) : limbs_compare(a.limbs, b.limbs, a.count);
}

int integer_compare(integer a, integer b) {
    if (a.negative != b.negative)
        return a.negative ? -1 : 1;
    return a.negative ? compare_magnitudes(b, a) : compare_magnitudes(a, b);
}

integer integer_add(call *c, integer a, integer b) {
    if (compare_magnitudes(a, b) < 0)
        return integer_add(c, b, a);
    limb *sum = padded_copy(c, b, a.count + 1);
    sum[a.count] = (a.negative == b.negative ? limbs_add : limbs_sub)(sum, a.limbs, sum, a.count);
    return integer_of(sum, a.count + 1, a.negative);
}

integer integer_sub(call *c, integer a, integer b) {
    return integer_add(c, a, integer_negated(b));
}

integer integer_mul(call *c, integer a, integer b) {
    if (a.count < b.count)
        return integer_mul(c, b, a);
    limb *product = padded_copy(c, (integer){0}, a.count + b.count);
    for (size_t i = 0; i < b.count; i++)
        product[a.count + i] = limbs_addmul(product + i, a.limbs, b.limbs[i], a.count);
    return integer_of(product, a.count + b.count, a.negative != b.negative);
}

/* Always a.count + bits / 64 + 1 limbs. */
static limb *shifted_left(call *c, integer a, size_t bits) {
    size_t whole = bits / LIMB_BITS;
    limb *out = padded_copy(c, (integer){0}, a.count + whole + 1);
    for (size_t i = 0; i < a.count; i++) {
        double_limb moved = (double_limb)a.limbs[i] << bits % LIMB_BITS;
        out[whole + i] |= (limb)moved;
        out[whole + i + 1] = (limb)(moved >> LIMB_BITS);
    }
    return out;
}

integer integer_shift_left(call *c, integer a, size_t bits) {
    return integer_of(shifted_left(c, a, bits), a.count + bits / LIMB_BITS + 1, a.negative);
}

integer integer_shift_right(call *c, integer a, size_t bits) {
    size_t count = a.count > bits / LIMB_BITS ? a.count - bits / LIMB_BITS : 0;
    limb *out = call_scratch(c, count, sizeof(limb));
    for (size_t i = 0; i < count; i++)
        out[i] = integer_window(a, bits + LIMB_BITS * i, LIMB_BITS);
    return integer_of(out, count, a.negative);
}

/* r -= a * factor; returns the limb that is still owed. */
static limb subtract_multiple(limb *r, const limb *a, limb factor, size_t count) {
    limb owed = 0;
    for (size_t i = 0; i < count; i++) {
        double_limb product = (double_limb)a[i] * factor + owed;
        owed = (limb)(product >> LIMB_BITS) + __builtin_sub_overflow(r[i], (limb)product, &r[i]);
    }
    return owed;
}

/* Schoolbook division. With the divisor's top bit set, each guessed digit is at most 2 too large. */
static division divide_magnitudes(call *c, integer a, integer b) {
    a.negative = false;
    if (a.count < b.count)
        return (division){{0}, a};
    size_t shift = LIMB_BITS * b.count - integer_bits(b), n = b.count, digits = a.count - n + 1;
    limb *rest = shifted_left(c, a, shift), *divisor = shifted_left(c, b, shift);
    limb *quotient = call_scratch(c, digits, sizeof(limb));
    for (size_t i = digits; i--;) {
        limb *top = &rest[i + n], digit = ~(limb)0;
        if (*top < divisor[n - 1])
            digit = (limb)(((double_limb)*top << LIMB_BITS | top[-1]) / divisor[n - 1]);
        for (*top -= subtract_multiple(rest + i, divisor, digit, n); *top; digit--)
            *top += limbs_add(rest + i, rest + i, divisor, n);
        quotient[i] = digit;
    }
    return (division){integer_of(quotient, digits, false),
                      integer_shift_right(c, integer_of(rest, n, false), shift)};
}

division integer_divide(call *c, integer a, integer b) {
    if (!b.count)
        call_fail(c, "division by zero");
    division d = divide_magnitudes(c, a, b);
    if (a.negative)
        d.remainder = integer_negated(d.remainder);
    if (a.negative == b.negative)
        return d;
    d.quotient = integer_negated(d.quotient);
    if (!d.remainder.count)
        return d;
    return (division){integer_sub(c, d.quotient, integer_from_word(c, 1)), integer_add(c, d.remainder, b)};
}

static limb word_sqrt(limb word) {
    limb root = 0;
    for (limb bit = (limb)1 << 31; bit; bit >>= 1)
        if ((root | bit) * (root | bit) <= word)
            root |= bit;
    return root;
}

/* One Newton step from the root of the top half lands on the root, or one above it. */
integer integer_sqrt(call *c, integer a) {
    if (a.negative)
        call_fail(c, "a negative number has no square root");
    if (a.count <= 1)
        return integer_from_word(c, word_sqrt(integer_window(a, 0, LIMB_BITS)));
    size_t shift = (integer_bits(a) - 1) / 4;
    integer guess = integer_shift_left(c, integer_sqrt(c, integer_shift_right(c, a, 2 * shift)), shift);
    integer root = integer_shift_right(c, integer_add(c, guess, integer_divide(c, a, guess).quotient), 1);
    while (integer_compare(integer_mul(c, root, root), a) > 0)
        root = integer_sub(c, root, integer_from_word(c, 1));
    return root;
}
