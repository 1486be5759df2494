#include "power/schedule.h"

enum { CACHE_LINE_LIMBS = 8, PREFETCH_LIMBS = 96 };

schedule schedule_start(call *c, size_t height, size_t capacity) {
    schedule s = {call_scratch(c, height, sizeof(factor *)), height,
                  call_scratch(c, capacity, sizeof(factor))};
    memset(s.by_squarings, 0, height * sizeof(factor *));
    return s;
}

/* Large tables live outside the cache. Fetching an entry during the previous multiplication hides that. */
static inline void prefetch(const group *g, const limb *entry) {
    for (size_t i = 0; i < g->entry_size && i < PREFETCH_LIMBS; i += CACHE_LINE_LIMBS)
        __builtin_prefetch(entry + i);
    __builtin_prefetch(entry + g->entry_size - 1);
}

void schedule_run(const schedule *s, const group *g, limb *r) {
    bool started = false;
    size_t owed = 0; /* the squarings that r still has to undergo */
    for (size_t squarings = s->height; squarings--;) {
        for (const factor *next = s->by_squarings[squarings]; next; next = next->next) {
            if (next->next)
                prefetch(g, next->next->entry);
            if (owed > squarings)
                g->law->square(g, r, r, owed - squarings);
            if (started)
                g->law->mul_entry(g, r, r, next->entry, next->divide);
            else
                g->law->from_entry(g, r, next->entry, next->divide);
            started = true;
            owed = squarings;
        }
    }
    if (!started)
        g->law->set_identity(g, r);
    else if (owed)
        g->law->square(g, r, r, owed);
}
