/* One long Montgomery product across the lanes. Include `lanes/vector.h` first.
 *
 * Each step adds a * b[i] and the multiple of the modulus that clears the lowest digit, then drops that
 * digit. A lane gains under 2^54 a step, so 160 steps cannot overflow it, and carries wait for the end. */
#include "residue/ring.h"

LANES_INLINE void lane_product(limb *r, const limb *a, const limb *b, const ring *z, const size_t count) {
    const vector *factor = (const vector *)a, *modulus = (const vector *)z->modulus;
    const vector zero = {0}, inverse = vector_broadcast(z->field.montgomery);
    vector sum[RING_MAX_DIGITS / LANES + 1], digit = vector_broadcast(b[0]);
    LANES_UNROLL
    for (size_t k = 0; k < count; k++)
        sum[k] = vector_add_low_product(zero, factor[k], digit);
    sum[count] = zero;
    for (size_t i = 1; i <= z->digits; i++) {
        vector next = vector_broadcast(i < z->digits ? b[i] : 0);
        vector quotient = vector_add_low_product(zero, sum[0], inverse);
        quotient = VECTOR_SHUFFLE(quotient, quotient, 0, 0, 0, 0, 0, 0, 0, 0);
        LANES_UNROLL
        for (size_t k = 0; k < count; k++)
            sum[k] = vector_add_low_product(sum[k], modulus[k], quotient);
        vector carry = sum[0] >> DIGIT_BITS & (vector){DIGIT_MASK};
        LANES_UNROLL
        for (size_t k = 0; k < count; k++) {
            /* Summed apart, to keep these products off the path from one quotient to the next. */
            vector upper = vector_add_high_product(zero, factor[k], digit);
            upper = vector_add_low_product(upper, factor[k], next);
            upper = vector_add_high_product(upper, modulus[k], quotient);
            sum[k] = VECTOR_SHUFFLE(sum[k], sum[k + 1], 1, 2, 3, 4, 5, 6, 7, 8) + upper;
        }
        sum[0] += carry;
        digit = next;
    }
    LANES_UNROLL
    for (size_t k = 0; k < count; k++)
        ((vector *)r)[k] = sum[k];
    limb carry = 0;
    for (size_t i = 0, digits = z->digits; i < digits; i++, carry >>= DIGIT_BITS) {
        carry += r[i];
        r[i] = carry & DIGIT_MASK;
    }
}

/* A constant count keeps the sum in registers. */
#define FOR_EACH_COUNT(X) X(3) X(4) X(5) X(6) X(7) X(8) X(10) X(13) X(16) X(20)

#define DEFINE_PRODUCT(count)                                                                                \
    static LANES_FUNCTION void product_##count(limb *r, const limb *a, const limb *b, const ring *z) {       \
        lane_product(r, a, b, z, count);                                                                     \
    }
FOR_EACH_COUNT(DEFINE_PRODUCT)

void LANES_NAME(choose_lane_product)(ring *z) {
#define LIST_PRODUCT(count) {count * LANES, product_##count},
    static const struct {
        size_t size;
        ring_product *mul;
    } products[] = {FOR_EACH_COUNT(LIST_PRODUCT)};
    size_t i = 0;
    while (products[i].size < z->digits)
        i++;
    z->size = products[i].size;
    z->lane_mul = products[i].mul;
}
