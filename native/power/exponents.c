#include "power/exponents.h"

exponent exponent_from_limbs(const limb *limbs, size_t count, bool negative) {
    while (count && !limbs[count - 1])
        count--;
    return (exponent){limbs, count, negative};
}

void limbs_negate(limb *a, size_t count) {
    limb carry = 1;
    for (size_t i = 0; i < count; i++)
        carry = __builtin_add_overflow(~a[i], carry, &a[i]);
}

/* Long division, a bit at a time: it is far cheaper than the squaring that each of those bits would cost. */
static void remainder_by_order(const group *g, limb *r, const exponent *e) {
    const size_t n = g->order_limbs, bits = exponent_bits(e);
    size_t pending = bits < g->order_bits ? 0 : bits - g->order_bits + 1;
    for (size_t i = 0; i <= n; i++) {
        const size_t position = pending + i * LIMB_BITS;
        r[i] = exponent_window(e, position, 32) | exponent_window(e, position + 32, 32) << 32;
    }
    while (pending--) {
        limbs_add(r, r, r, n + 1);
        r[0] |= limbs_bit(e->limbs, pending);
        if (r[n] || limbs_compare(r, g->order, n) >= 0)
            r[n] -= limbs_sub(r, r, g->order, n);
    }
}

static exponent reduce(const group *g, const exponent *e, limb *room) {
    const size_t n = g->order_limbs;
    if (exponent_bits(e) + 1 < g->order_bits)
        return *e;
    if (e->count == n && limbs_compare(e->limbs, g->order, n) < 0)
        memcpy(room, e->limbs, n * sizeof(limb));
    else
        remainder_by_order(g, room, e);
    limb opposite[n];
    limbs_sub(opposite, g->order, room, n);
    const bool flip = limbs_compare(opposite, room, n) < 0;
    if (flip)
        memcpy(room, opposite, n * sizeof(limb));
    return exponent_from_limbs(room, n, e->negative != flip);
}

const exponent *exponents_reduce(call *c, const group *g, const exponent *exponents, size_t count) {
    exponent *reduced = call_scratch(c, count, sizeof(exponent));
    limb *room = call_scratch(c, count, (g->order_limbs + 1) * sizeof(limb));
    for (size_t i = 0; i < count; i++)
        reduced[i] = reduce(g, &exponents[i], room + i * (g->order_limbs + 1));
    return reduced;
}

/* r += a * b, modulo 2^(64 * count). r and a have `count` limbs. */
static inline void add_low_product(limb *r, const limb *a, size_t count, const limb *b, size_t b_count) {
    for (size_t i = 0; i < b_count && i < count; i++)
        limbs_addmul(r + i, a, b[i], count - i);
}

/* The parts are (e, 0, ..., 0) less the nearest combination of the basis. They are known to be short, so
 * everything is computed modulo 2^(64 * part_limbs). */
void exponent_split(const group *g, exponent *parts, const exponent *e, limb *room) {
    const lattice *l = g->lattice;
    const size_t n = l->part_limbs, fraction = lattice_fraction_limbs(g), wide = fraction + n;
    memset(room, 0, l->dimension * n * sizeof(limb));
    for (size_t i = 0; i < n && i < e->count; i++)
        room[i] = e->limbs[i];
    for (size_t row = 0; row < l->dimension; row++) {
        limb multiple[wide];
        memset(multiple, 0, sizeof multiple);
        multiple[fraction - 1] = (limb)1 << (LIMB_BITS - 1); /* one half, to round to the nearest */
        add_low_product(multiple, l->rounding + row * wide, wide, e->limbs, e->count);
        for (size_t i = 0; i < l->dimension; i++)
            add_low_product(room + i * n, l->basis + (row * l->dimension + i) * n, n, multiple + fraction, n);
    }
    for (size_t i = 0; i < l->dimension; i++) {
        limb *part = room + i * n;
        const bool negative = part[n - 1] >> (LIMB_BITS - 1);
        if (negative)
            limbs_negate(part, n);
        parts[i] = exponent_from_limbs(part, n, negative != e->negative);
        CONTRACT(exponent_bits(&parts[i]) <= l->part_bits);
    }
}
