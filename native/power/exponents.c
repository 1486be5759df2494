#include "power/exponents.h"

static void limbs_negate(limb *a, size_t count) {
    limb carry = 1;
    for (size_t i = 0; i < count; i++)
        carry = __builtin_add_overflow(~a[i], carry, &a[i]);
}

/* The result may live in `room`, of `order_limbs` limbs. */
static exponent reduce(call *c, const group *g, exponent e, limb *room) {
    const size_t n = g->order_limbs;
    if (integer_bits(e) + 1 < g->order_bits)
        return e;
    const integer order = integer_of(g->order, n, false);
    integer residue = integer_of(e.limbs, e.count, false);
    if (integer_compare(residue, order) >= 0)
        residue = integer_divide(c, residue, order).remainder;
    integer_to_limbs(room, n, residue);
    limbs_sub(room, g->order, room, n);
    const bool flip = integer_compare(integer_of(room, n, false), residue) < 0;
    return flip ? integer_of(room, n, !e.negative) : integer_of(residue.limbs, residue.count, e.negative);
}

const exponent *exponents_reduce(call *c, const group *g, const exponent *exponents, size_t count) {
    exponent *reduced = call_scratch(c, count, sizeof(exponent));
    limb *room = call_scratch(c, count, g->order_limbs * sizeof(limb));
    for (size_t i = 0; i < count; i++)
        reduced[i] = reduce(c, g, exponents[i], room + i * g->order_limbs);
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
        parts[i] = integer_of(part, n, negative != e->negative);
        CONTRACT(integer_bits(parts[i]) <= l->part_bits);
    }
}
