#include "power/fixed_base.h"

#include <stdlib.h>

#include "power/schedule.h"

enum { DEFAULT_WIDEST = 6, DEFAULT_NARROWEST = 5, DEFAULT_BYTES = 1 << 20, LARGEST_BYTES = 1 << 28 };

static size_t row_count(const table_layout *layout) {
    return (signed_digit_count(layout->bits, (unsigned)layout->width) - 1) / layout->spacing + 1;
}

static size_t table_bytes(const group *g, const table_layout *layout) {
    return (row_count(layout) << (layout->width - 1)) * g->entry_size * sizeof(limb);
}

static table_layout with_defaults(const group *g, table_layout layout) {
    /* A reduced exponent is at most half the order. */
    if (!layout.bits || layout.bits >= g->order_bits)
        layout.bits = g->order_bits - 1;
    if (!layout.spacing)
        layout.spacing = 1;
    if (layout.spacing > layout.bits)
        layout.spacing = layout.bits + 1;
    if (!layout.width) {
        layout.width = DEFAULT_WIDEST;
        while (layout.width > DEFAULT_NARROWEST && table_bytes(g, &layout) > DEFAULT_BYTES)
            layout.width--;
    }
    return layout;
}

/* Extends row[0] to its first `count` powers, the even ones by squaring. */
static void fill_row(const group *g, limb *row, size_t count) {
    const size_t n = g->element_size;
    for (size_t power = 2; power <= count; power++) {
        if (power % 2)
            g->law->mul(g, row + (power - 1) * n, row + (power - 2) * n, row);
        else
            g->law->square(g, row + (power - 1) * n, row + (power / 2 - 1) * n, 1);
    }
}

void fixed_table_build(call *c, const group *g, const limb *base, table_layout layout) {
    if (layout.width > TABLE_WIDEST)
        call_fail(c, "the digits of a table have at most 16 bits");
    if (layout.compact)
        g = g->compact;
    layout = with_defaults(g, layout);
    if (table_bytes(g, &layout) > LARGEST_BYTES)
        call_fail(c, "the table would exceed 256 MiB; use narrower digits or a wider spacing");
    const size_t rows = row_count(&layout), row_length = (size_t)1 << (layout.width - 1), n = g->element_size;
    limb *powers = call_scratch(c, rows * row_length, n * sizeof(limb));
    for (limb *row = powers; row < powers + rows * row_length * n; row += row_length * n) {
        if (row == powers)
            group_copy(g, row, base);
        else
            g->law->square(g, row, row - n, layout.width * (layout.spacing - 1) + 1);
        fill_row(g, row, row_length);
        call_poll(c);
    }
    fixed_table *table = call_result(c, sizeof(fixed_table) + table_bytes(g, &layout));
    *table = (fixed_table){(uint32_t)rows, (uint32_t)layout.spacing, (uint32_t)layout.width, layout.compact};
    g->law->to_entries(g, table->entries, powers, rows * row_length);
}

static void schedule_digits(schedule *s, const group *g, const fixed_table *table, const exponent *e) {
    const size_t digits = signed_digit_count(integer_bits(*e), table->width);
    size_t row = 0, past_row = 0;
    for (size_t i = 0; i < digits; i++, past_row++) {
        if (past_row == table->spacing && row + 1 < table->rows) {
            row++;
            past_row = 0;
        }
        const int32_t digit = exponent_digit(e, i, table->width);
        if (digit) {
            const size_t index = (row << (table->width - 1)) + (size_t)abs(digit) - 1;
            schedule_add(s, table->entries + index * g->entry_size, (digit < 0) != e->negative,
                         past_row * table->width);
        }
    }
}

void fixed_power(call *c, const group *g, limb *r, const void *const *tables, const exponent *exponents,
                 size_t count) {
    exponents = exponents_reduce(c, g, exponents, count);
    const bool compact = count && ((const fixed_table *)tables[0])->compact;
    size_t height = 1, capacity = 0;
    for (size_t i = 0; i < count; i++) {
        const fixed_table *table = tables[i];
        const size_t digits = signed_digit_count(integer_bits(exponents[i]), table->width);
        const size_t run = digits > (size_t)table->rows * table->spacing ? digits : table->spacing;
        if (table->compact != compact)
            call_fail(c, "the tables of one product must hold the same number of coordinates");
        if ((run - 1) * table->width >= height)
            height = (run - 1) * table->width + 1;
        capacity += digits;
    }
    if (compact)
        g = g->compact;
    schedule s = schedule_start(c, height, capacity);
    for (size_t i = 0; i < count; i++)
        schedule_digits(&s, g, tables[i], &exponents[i]);
    schedule_run(c, &s, g, r);
}
