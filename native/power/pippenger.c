#include <math.h>
#include <stdlib.h>

#include "group/weierstrass.h"
#include "power/methods.h"

enum { WIDEST = 16 };

/* The cost of one window that sends `digits` entries to `buckets` buckets. The first entry of a bucket is
 * free, and weighting the buckets by their digits takes two multiplications each. */
static double window_cost(const group *g, double digits, double buckets) {
    const double used = buckets * -expm1(-digits / buckets);
    if (g->law != &weierstrass_law)
        return digits - used + (used + buckets) * g->law->costs.mul;
    return (digits + used * (1 + log1p(buckets / (digits + 1)) / 2)) * affine_pair_cost(g);
}

bucket_plan pippenger_plan(const group *g, const power_product *p) {
    const group_costs *costs = &g->law->costs;
    const size_t bits = product_bits(p);
    double total_bits = 0;
    for (size_t i = 0; i < p->count * p->dimension; i++)
        total_bits += (double)integer_bits(p->parts[i]);
    const double terms = total_bits / (double)bits;
    const double shared =
        (double)bits * costs->square +
        (double)p->count * (costs->to_entry + (double)(p->dimension - 1) * costs->map_entry);
    bucket_plan best = {0};
    for (unsigned width = 2; width <= WIDEST; width++) {
        const double buckets = 1 << (width - 1), top_buckets = 1 << bits % width;
        double cost = shared + (double)(bits / width) * window_cost(g, terms * (1 - 0.5 / buckets), buckets) +
                      window_cost(g, terms * (1 - 0.25 / top_buckets), top_buckets);
        if (g->law == &weierstrass_law)
            cost += (double)bits + affine_batch_cost(g) * (width + log2(2 + terms / top_buckets));
        if (!best.width || cost < best.cost)
            best = (bucket_plan){cost, width};
    }
    return best;
}

/* An element that costs nothing until it has been given a value. */
typedef struct {
    limb *value;
    bool filled;
} accumulator;

static void accumulate(const group *g, accumulator *into, const accumulator *from) {
    if (!from->filled)
        return;
    if (into->filled)
        g->law->mul(g, into->value, into->value, from->value);
    else
        group_copy(g, into->value, from->value);
    into->filled = true;
}

static void gather(const group *g, accumulator *buckets, const bucket_input *input, size_t window) {
    for (size_t i = 0; i < input->count; i++) {
        const int32_t digit = exponent_digit(&input->exponents[i], window, input->width);
        if (!digit)
            continue;
        accumulator *bucket = &buckets[abs(digit) - 1];
        const limb *entry = input->entries + i * g->entry_size;
        const bool divide = (digit < 0) != input->exponents[i].negative;
        if (bucket->filled)
            g->law->mul_entry(g, bucket->value, bucket->value, entry, divide);
        else
            g->law->from_entry(g, bucket->value, entry, divide);
        bucket->filled = true;
    }
}

/* The product of bucket^digit is that of the running products from the top bucket down. */
static void element_buckets_run(call *c, const group *g, limb *r, const bucket_input *input) {
    const size_t count = (size_t)1 << (input->width - 1);
    limb *values = call_scratch(c, count + 1, g->element_size * sizeof(limb));
    accumulator *buckets = call_scratch(c, count, sizeof *buckets), result = {r, false};
    g->law->set_identity(g, r);
    for (size_t window = input->windows; window--;) {
        for (size_t i = 0; i < count; i++)
            buckets[i] = (accumulator){values + i * g->element_size, false};
        call_poll(c);
        gather(g, buckets, input, window);
        if (result.filled)
            g->law->square(g, r, r, input->width);
        accumulator running = {values + count * g->element_size, false};
        for (size_t i = count; i--;) {
            accumulate(g, &running, &buckets[i]);
            accumulate(g, &result, &running);
        }
    }
}

void pippenger_run(call *c, const group *g, limb *r, const power_product *p, unsigned width) {
    const size_t terms = p->count * p->dimension;
    limb *entries = call_scratch(c, terms, g->entry_size * sizeof(limb));
    exponent *exponents = call_scratch(c, terms, sizeof *exponents);
    g->law->to_entries(g, entries, p->bases, p->count);
    for (size_t i = p->count; i < terms; i++)
        g->law->map_entry(g, entries + i * g->entry_size, entries + (i - p->count) * g->entry_size);
    for (size_t i = 0; i < p->count; i++)
        for (size_t j = 0; j < p->dimension; j++)
            exponents[j * p->count + i] = p->parts[i * p->dimension + j];
    const bucket_input input = {entries, exponents, terms, signed_digit_count(product_bits(p), width), width};
    if (g->law == &weierstrass_law)
        affine_buckets_run(c, g, r, &input);
    else
        element_buckets_run(c, g, r, &input);
}
