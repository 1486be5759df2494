/* What needs nothing of a field but its products and its inverse. */
#include "field/field.h"

static size_t window_bits(size_t exponent_bits) {
    return exponent_bits < 12    ? 1
           : exponent_bits < 80  ? 3
           : exponent_bits < 240 ? 4
           : exponent_bits < 768 ? 5
                                 : 6;
}

void field_pow(const field *f, limb *r, const limb *a, const limb *exponent, size_t exponent_limbs) {
    size_t position = limbs_bit_length(exponent, exponent_limbs), width = window_bits(position);
    size_t entries = (size_t)1 << (width - 1);
    limb odd_powers[entries][f->size];
    field_copy(f, odd_powers[0], a);
    if (entries > 1)
        field_sqr(f, r, a);
    for (size_t i = 1; i < entries; i++)
        field_mul(f, odd_powers[i], odd_powers[i - 1], r);

    field_set_one(f, r);
    for (bool started = false; position; started = true) {
        size_t end =
            limbs_bit(exponent, position - 1) ? (position > width ? position - width : 0) : position - 1;
        while (end + 1 < position && !limbs_bit(exponent, end))
            end++;
        size_t window = 0;
        for (; position > end; position--) {
            window = 2 * window + limbs_bit(exponent, position - 1);
            if (started)
                field_sqr(f, r, r);
        }
        if (!started)
            field_copy(f, r, odd_powers[window / 2]);
        else if (window)
            field_mul(f, r, r, odd_powers[window / 2]);
    }
}

/* Montgomery's trick. r first holds the products of the earlier non-zero elements. */
void field_inv_many(const field *f, limb *r, const limb *a, size_t count) {
    size_t size = f->size, first = 0;
    for (; first < count && field_is_zero(f, a + first * size); first++)
        field_set_zero(f, r + first * size);
    if (first == count)
        return;
    limb running[size];
    field_copy(f, running, a + first * size);
    for (size_t i = first + 1; i < count; i++) {
        bool zero = field_is_zero(f, a + i * size);
        field_copy(f, r + i * size, zero ? a + i * size : running);
        if (!zero)
            field_mul(f, running, running, a + i * size);
    }
    field_inv(f, running, running);
    for (size_t i = count - 1; i > first; i--) {
        if (field_is_zero(f, a + i * size))
            continue;
        field_mul(f, r + i * size, r + i * size, running);
        field_mul(f, running, running, a + i * size);
    }
    field_copy(f, r + first * size, running);
}
