/* A product of entries, each to be squared some number of times, evaluated with the squarings shared.
 * Straus's method and the fixed-base tables differ only in how they fill it. */
#ifndef OPCOUNT_POWER_SCHEDULE_H
#define OPCOUNT_POWER_SCHEDULE_H

#include "group/group.h"
#include "machine/instruction.h"

typedef struct factor {
    const limb *entry;
    const struct factor *next; /* with as many squarings */
    bool divide;
} factor;

typedef struct {
    const factor **by_squarings;
    size_t height;
    factor *unused;
} schedule;

/* Room for `capacity` factors, with fewer than `height` squarings each. */
schedule schedule_start(call *c, size_t height, size_t capacity);

static inline void schedule_add(schedule *s, const limb *entry, bool divide, size_t squarings) {
    CONTRACT(squarings < s->height);
    *s->unused = (factor){entry, s->by_squarings[squarings], divide};
    s->by_squarings[squarings] = s->unused++;
}

void schedule_run(const schedule *s, const group *g, limb *r);

#endif
