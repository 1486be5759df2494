#include "power/schedule.h"

#include <math.h>

#include "group/weierstrass.h"

enum { POLL_INTERVAL = 256 };

schedule schedule_start(call *c, size_t height, size_t capacity) {
    schedule s = {call_scratch(c, height, sizeof(factor *)), call_scratch(c, capacity, sizeof(factor)),
                  height, 0};
    memset(s.by_squarings, 0, height * sizeof(factor *));
    return s;
}

/* What it gains to add this many pairs of factors as affine points, rather than each to the result. */
static double merging_gain(const group *g, double pairs) {
    return g->law == &weierstrass_law ? pairs * (1 - affine_pair_cost(g)) - affine_batch_cost(g) : 0;
}

static size_t count_pairs(const schedule *s) {
    size_t pairs = 0;
    for (size_t i = 0; i < s->height; i++)
        for (const factor *first = s->by_squarings[i]; first && first->next; first = first->next->next)
            pairs++;
    return pairs;
}

/* Halves each list of factors, in batches of equal size. */
static void merge_pairs(call *c, schedule *s, const group *g, size_t count) {
    const size_t batch = (count - 1) / ((count - 1) / AFFINE_BATCH + 1) + 1;
    limb *sums = call_scratch(c, count, g->entry_size * sizeof(limb));
    limb *scratch = call_scratch(c, affine_pairs_scratch(g, batch), sizeof(limb));
    entry_pair pairs[batch];
    size_t pending = 0;
    for (size_t i = 0; i < s->height; i++) {
        for (factor *first = s->by_squarings[i]; first && first->next; first = first->next) {
            const factor *second = first->next;
            prefetch_entry(g, first->entry);
            prefetch_entry(g, second->entry);
            pairs[pending++] =
                (entry_pair){sums, first->entry, second->entry, first->divide != second->divide};
            *first = (factor){sums, second->next, first->divide};
            sums += g->entry_size;
            if (pending == batch) {
                affine_add_pairs(g, pairs, pending, scratch);
                pending = 0;
            }
        }
    }
    if (pending)
        affine_add_pairs(g, pairs, pending, scratch);
}

double schedule_cost(const group *g, double factors, double height) {
    double cost = factors + height * g->law->costs.square;
    /* All but one factor of each list can be merged; each round takes about 0.6 of those that are left. */
    const double spare = factors - height * -expm1(-factors / height);
    for (double pairs = spare * 0.6; merging_gain(g, pairs) > 0; pairs *= 0.4)
        cost -= merging_gain(g, pairs);
    return cost;
}

void schedule_run(call *c, schedule *s, const group *g, limb *r) {
    if (merging_gain(g, (double)s->count / 2) > 0)
        for (size_t pairs; merging_gain(g, (double)(pairs = count_pairs(s))) > 0;)
            merge_pairs(c, s, g, pairs);
    bool started = false;
    size_t owed = 0; /* the squarings that r still has to undergo */
    for (size_t squarings = s->height; squarings--;) {
        if (squarings % POLL_INTERVAL == POLL_INTERVAL - 1)
            call_poll(c);
        for (const factor *due = s->by_squarings[squarings]; due; due = due->next) {
            if (due->next)
                prefetch_entry(g, due->next->entry);
            if (owed > squarings)
                g->law->square(g, r, r, owed - squarings);
            if (started)
                g->law->mul_entry(g, r, r, due->entry, due->divide);
            else
                g->law->from_entry(g, r, due->entry, due->divide);
            started = true;
            owed = squarings;
        }
    }
    if (!started)
        g->law->set_identity(g, r);
    else if (owed)
        g->law->square(g, r, r, owed);
}
