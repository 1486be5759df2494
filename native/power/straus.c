#include "group/weierstrass.h"
#include "power/methods.h"
#include "power/schedule.h"

enum { NARROWEST = 2, WIDEST = 10, SCAN_BITS = 56 };

/* What one base costs with a table of 2^(width - 2) odd powers for each of its first `dimension` images. */
typedef struct {
    unsigned width;
    size_t dimension;
    double factors, table_cost;
} base_plan;

static size_t table_count(unsigned width) {
    return (size_t)1 << (width - 2);
}

/* Close to the number of digits in the non-adjacent form. A sparse exponent gains nothing from a table. */
static size_t sparse_weight(const exponent *e) {
    size_t weight = 0;
    for (size_t i = 0; i < e->count; i++)
        weight += (size_t)__builtin_popcountll(e->limbs[i] ^ 3 * e->limbs[i]);
    return weight;
}

static base_plan plan_base(const group *g, const exponent *parts, size_t dimension) {
    const group_costs *costs = &g->law->costs;
    while (dimension > 1 && !parts[dimension - 1].count)
        dimension--;
    double bits = 0, weight = 0;
    for (size_t j = 0; j < dimension; j++) {
        bits += (double)integer_bits(parts[j]);
        weight += (double)sparse_weight(&parts[j]);
    }
    base_plan best = {0};
    for (unsigned width = NARROWEST; width <= WIDEST; width++) {
        const double entries = (double)table_count(width), digits = bits / (width + 1);
        const double factors = (digits < weight ? digits : weight) + 0.5 * (double)dimension;
        const double table_cost = costs->to_entry + (width > NARROWEST ? costs->square : 0) +
                                  (entries - 1) * costs->odd_power +
                                  entries * (double)(dimension - 1) * costs->map_entry;
        if (!best.width || factors + table_cost < best.factors + best.table_cost)
            best = (base_plan){width, dimension, factors, table_cost};
        else if (width > NARROWEST + 1)
            break;
    }
    return best;
}

double straus_cost(const group *g, const power_product *p) {
    double factors = 0, tables = 0;
    for (size_t i = 0; i < p->count; i++) {
        const base_plan plan = plan_base(g, p->parts + i * p->dimension, p->dimension);
        factors += plan.factors;
        tables += plan.table_cost;
    }
    return tables + schedule_cost(g, factors, (double)product_bits(p) + 1);
}

/* Fills tables that follow one another in memory, `total` entries in all. */
static void fill_by_group_law(call *c, const group *g, const odd_powers *tables, size_t count, size_t total) {
    const size_t n = g->element_size;
    limb *powers = call_scratch(c, total, n * sizeof(limb)), *next = powers, square[n];
    for (size_t i = 0; i < count; i++) {
        group_copy(g, next, tables[i].base);
        next += n;
        if (tables[i].count > 1)
            g->law->square(g, square, tables[i].base, 1);
        for (size_t j = 1; j < tables[i].count; j++, next += n)
            g->law->mul(g, next, next - n, square);
    }
    g->law->to_entries(g, tables[0].entries, powers, total);
}

/* Returns what the result's Z must be multiplied by, or NULL: see `affine_odd_powers`. */
static const limb *fill_tables(call *c, const group *g, const odd_powers *tables, size_t count, size_t total,
                               size_t dimension) {
    if (g->law == &weierstrass_law) {
        limb *scratch = call_scratch(c, total + 2 * count + 1, g->field->size * sizeof(limb));
        limb *scale = affine_may_scale(g, dimension > 1) ? scratch : NULL;
        if (affine_odd_powers(g, tables, count, scratch + g->field->size, scale))
            return scale;
    }
    fill_by_group_law(c, g, tables, count, total);
    return NULL;
}

/* Recodes e into odd digits below 2^(width - 1) in magnitude, at least `width` bits apart. */
static void schedule_digits(schedule *s, const group *g, const limb *table, const exponent *e,
                            unsigned width) {
    const size_t bits = integer_bits(*e);
    limb carry = 0;
    for (size_t position = 0; position < bits || carry;) {
        const limb changes = integer_window(*e, position, SCAN_BITS) ^ (-carry >> (LIMB_BITS - SCAN_BITS));
        if (!changes) {
            position += SCAN_BITS;
            continue;
        }
        position += (size_t)__builtin_ctzll(changes);
        const limb digit = integer_window(*e, position, width) + carry;
        carry = digit >> (width - 1);
        const limb magnitude = carry ? ((limb)1 << width) - digit : digit;
        schedule_add(s, table + magnitude / 2 * g->entry_size, carry != e->negative, position);
        position += width;
    }
}

/* Schedules all the parts of one base. The images of its table go to `room`, whose end is returned. */
static limb *schedule_base(schedule *s, const group *g, const limb *table, const exponent *parts,
                           const base_plan *plan, limb *room) {
    schedule_digits(s, g, table, &parts[0], plan->width);
    for (size_t j = 1; j < plan->dimension; j++) {
        const size_t size = table_count(plan->width) * g->entry_size;
        for (size_t offset = 0; offset < size; offset += g->entry_size)
            g->law->map_entry(g, room + offset, table + offset);
        table = room;
        room += size;
        schedule_digits(s, g, table, &parts[j], plan->width);
    }
    return room;
}

void straus_run(call *c, const group *g, limb *r, const power_product *p) {
    const size_t bits = product_bits(p);
    base_plan *plans = call_scratch(c, p->count, sizeof *plans);
    size_t own_entries = 0, all_entries = 0, digits = 0;
    for (size_t i = 0; i < p->count; i++) {
        plans[i] = plan_base(g, p->parts + i * p->dimension, p->dimension);
        own_entries += table_count(plans[i].width);
        all_entries += table_count(plans[i].width) * plans[i].dimension;
        digits += signed_digit_count(bits, plans[i].width) * plans[i].dimension;
    }
    odd_powers *tables = call_scratch(c, p->count, sizeof *tables);
    limb *room = call_scratch(c, all_entries, g->entry_size * sizeof(limb));
    for (size_t i = 0; i < p->count; i++) {
        tables[i] = (odd_powers){p->bases + i * g->element_size, room, table_count(plans[i].width)};
        room += tables[i].count * g->entry_size;
    }
    const limb *scale = fill_tables(c, g, tables, p->count, own_entries, p->dimension);
    schedule s = schedule_start(c, bits + 1, digits);
    for (size_t i = 0; i < p->count; i++)
        room = schedule_base(&s, g, tables[i].entries, p->parts + i * p->dimension, &plans[i], room);
    schedule_run(c, &s, g, r);
    if (scale)
        field_mul(g->field, r + 2 * g->field->size, r + 2 * g->field->size, scale);
}
