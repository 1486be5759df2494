/* A product of entries, each to be squared some number of times, evaluated with the squarings shared.
 * Straus's method and the fixed-base tables differ only in how they fill it. */
#ifndef OPCOUNT_POWER_SCHEDULE_H
#define OPCOUNT_POWER_SCHEDULE_H

#include "group/group.h"
#include "machine/instruction.h"

typedef struct factor {
    const limb *entry;
    struct factor *next; /* with as many squarings */
    bool divide;
} factor;

typedef struct {
    factor **by_squarings, *factors;
    size_t height, count;
} schedule;

/* Room for `capacity` factors, with fewer than `height` squarings each. */
schedule schedule_start(call *c, size_t height, size_t capacity);

static inline void schedule_add(schedule *s, const limb *entry, bool divide, size_t squarings) {
    CONTRACT(squarings < s->height);
    s->factors[s->count] = (factor){entry, s->by_squarings[squarings], divide};
    s->by_squarings[squarings] = &s->factors[s->count++];
}

/* Consumes the schedule. */
void schedule_run(call *c, schedule *s, const group *g, limb *r);

/* What that costs, in units of `mul_entry`, for factors spread evenly over the height. */
double schedule_cost(const group *g, double factors, double height);

#endif
