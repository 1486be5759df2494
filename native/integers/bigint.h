/* The kind BIGINT: an unreduced signed integer. */
#ifndef OPCOUNT_BIGINT_H
#define OPCOUNT_BIGINT_H

#include "integers/integer.h"

typedef struct {
    size_t count; /* the top limb is not zero */
    bool negative;
    limb limbs[];
} bigint;

static inline size_t bigint_size(size_t count) {
    return sizeof(bigint) + count * sizeof(limb);
}

static inline integer bigint_value(const void *data) {
    const bigint *b = data;
    return (integer){b->limbs, b->count, b->negative};
}

/* Makes the call's result a BIGINT, or a list of them. */
void return_bigint(call *c, integer value);
void return_bigints(call *c, const integer *values, size_t count);

void define_bigints(setup *s);

#endif
