/* Fixed bases. Row j of a table holds base^(d * 2^(j * window * spacing)) for d = 1 .. 2^window - 1, so a
 * power is one product a digit, and window * (spacing - 1) squarings that all bases share. */
#include "residue/powers.h"

enum { DEFAULT_WINDOW = 6, DEFAULT_SPACING = 4, WIDEST_WINDOW = 12, WIDEST_SPACING = 1024 };
static const size_t MOST_TABLE_BYTES = (size_t)1 << 30;

typedef struct {
    size_t window, spacing, rows;
    limb beyond[FIELD_MAX_LIMBS]; /* the base of whatever bits the rows do not cover */
    limb entries[];
} table;

static size_t row_bits(const table *t) {
    return t->window * t->spacing;
}

static size_t entry_offset(const ring *z, const table *t, size_t row, size_t digit) {
    return (row * (((size_t)1 << t->window) - 1) + digit - 1) * z->size;
}

void residue_table(call *c, const ring *z, const limb *base, size_t bits, size_t window, size_t spacing) {
    if (window > WIDEST_WINDOW || spacing > WIDEST_SPACING)
        call_fail(c, "a table of residues has a window of at most 12 bits and a spacing of at most 1024");
    table shape = {.window = window ? window : DEFAULT_WINDOW,
                   .spacing = spacing ? spacing : DEFAULT_SPACING};
    shape.rows = (bits + row_bits(&shape) - 1) / row_bits(&shape);
    size_t row_bytes = entry_offset(z, &shape, 1, 1) * sizeof(limb);
    if (shape.rows > MOST_TABLE_BYTES / row_bytes)
        call_fail(c, "the table would take more than 1 GB");
    table *t = call_result(c, sizeof(table) + shape.rows * row_bytes);
    *t = shape;
    limb power[z->size];
    ring_enter(z, power, base);
    for (size_t row = 0; row < t->rows; row++) {
        limb *entry = t->entries + entry_offset(z, t, row, 1);
        ring_copy(z, entry, power);
        for (size_t digit = 2; digit >> t->window == 0; digit++, entry += z->size)
            ring_mul(z, entry + z->size, entry, power);
        for (size_t i = 0; i < row_bits(t); i++)
            ring_square(z, power, power);
    }
    ring_leave(z, t->beyond, power);
}

static void multiply_digits(const ring *z, accumulator *total, const table *t, integer power, size_t shift) {
    if (shift % t->window || shift >= row_bits(t))
        return;
    for (size_t row = 0; row < t->rows && row * row_bits(t) < LIMB_BITS * power.count; row++) {
        limb digit = integer_window(power, row * row_bits(t) + shift, (unsigned)t->window);
        if (digit)
            accumulator_mul(z, total, t->entries + entry_offset(z, t, row, digit));
    }
}

void residue_fixed_powers(call *c, const ring *z, limb *r, const void *const *tables,
                          const integer *exponents, size_t count) {
    const void **beyond = call_scratch(c, count, sizeof *beyond);
    integer *excess = call_scratch(c, count, sizeof *excess);
    size_t overlong = 0, shifts = 0;
    for (size_t i = 0; i < count; i++) {
        const table *t = tables[i];
        shifts = row_bits(t) > shifts ? row_bits(t) : shifts;
        beyond[overlong] = t->beyond;
        excess[overlong] = integer_shift_right(c, exponents[i], t->rows * row_bits(t));
        overlong += excess[overlong].count != 0;
    }
    accumulator by_sign[2] = {accumulator_new(c, z), accumulator_new(c, z)};
    while (shifts--) {
        accumulator_square(z, &by_sign[0]);
        accumulator_square(z, &by_sign[1]);
        for (size_t i = 0; i < count; i++)
            multiply_digits(z, &by_sign[exponents[i].negative], tables[i], exponents[i], shifts);
    }
    const field *f = &z->field;
    limb divisor[f->limbs], factor[f->limbs];
    accumulator_leave(z, r, &by_sign[0]);
    if (by_sign[1].started) {
        accumulator_leave(z, divisor, &by_sign[1]);
        residue_invert(c, z, factor, divisor);
        field_mul(f, r, r, factor);
    }
    if (overlong) {
        residue_powers(c, z, factor, beyond, excess, overlong);
        field_mul(f, r, r, factor);
    }
}
