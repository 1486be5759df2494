/* The Miller loop of a product: every pair walks the same chain, and all share the squarings. */
#include "pairing/lines.h"

/* The Miller value so far. A line waits until a second one comes, since two are cheaper together. */
typedef struct {
    const pairing *e;
    limb *value;
    bool is_one, has_waiting;
    line waiting, next;
} accumulator;

static void accept_next(accumulator *a) {
    if (a->has_waiting) {
        mul_two_lines(a->e, a->value, a->waiting, a->next);
    } else {
        line free = a->waiting;
        a->waiting = a->next;
        a->next = free;
    }
    a->has_waiting = !a->has_waiting;
    a->is_one = false;
}

static void flush(accumulator *a) {
    if (a->has_waiting)
        mul_line(a->e, a->value, a->waiting);
    a->has_waiting = false;
}

/* A prepared line is a limb that says whether it exists, its coefficient of x, and its constant. */
static size_t prepared_line_size(const pairing *e) {
    return 1 + 2 * e->twist->size;
}

size_t prepared_size(const pairing *e) {
    return e->step_count * prepared_line_size(e);
}

size_t preparing_scratch(const pairing *e) {
    return walk_size(e) + 2 * e->step_count * e->twist->size;
}

void prepare_lines(const pairing *e, limb *prepared, const limb *point, limb *scratch) {
    const field *f = e->twist;
    size_t size = f->size;
    limb *leading = scratch + walk_size(e), *inverses = leading + e->step_count * size, ones[2 * f->limbs];
    field_set_one(f->prime, ones);
    field_set_one(f->prime, ones + f->limbs);
    memset(prepared, 0, prepared_size(e) * sizeof(limb));
    memset(leading, 0, e->step_count * size * sizeof(limb));
    walk w = walk_in(e, scratch);
    walk_start(e, w, ones, point);
    for (size_t i = 0; i < e->step_count; i++) {
        limb *stored = prepared + i * prepared_line_size(e);
        stored[0] = walk_step(e, w, e->steps[i], (line){leading + i * size, stored + 1, stored + 1 + size});
    }
    field_inv_many(f, inverses, leading, e->step_count);
    for (size_t i = 0; i < e->step_count; i++) {
        limb *x = prepared + i * prepared_line_size(e) + 1;
        field_mul(f, x, x, inverses + i * size);
        field_mul(f, x + size, x + size, inverses + i * size);
    }
}

/* Prepared lines are divided by the first point's y: this gives every 1/y, and then every x/y. */
static void divide_by_ordinates(const field *prime, limb *quotients, const limb *points, size_t count) {
    size_t size = prime->size;
    limb *ratios = quotients + count * size;
    for (size_t i = 0; i < count; i++)
        field_copy(prime, ratios + i * size, points + (2 * i + 1) * size);
    field_inv_many(prime, quotients, ratios, count);
    for (size_t i = 0; i < count; i++)
        field_mul(prime, ratios + i * size, quotients + i * size, points + 2 * i * size);
}

static void accept_prepared(accumulator *a, const limb *stored, const limb *inverse, const limb *ratio) {
    const field *f = a->e->twist;
    if (!stored[0])
        return;
    field_mul_prime(f, a->next.x, stored + 1, ratio);
    field_mul_prime(f, a->next.constant, stored + 1 + f->size, inverse);
    mul_monic_line(a->e, a->value, a->next);
    a->is_one = false;
}

size_t miller_scratch(const pairing *e, size_t count, size_t prepared_count) {
    return count * walk_size(e) + 2 * prepared_count * e->twist->limbs;
}

void miller_loop(const pairing *e, limb *r, const pairing_arguments *arguments, limb *scratch) {
    const field *f = e->twist;
    size_t count = arguments->count, prepared_count = arguments->prepared_count, stride = walk_size(e);
    limb lines[2][3 * f->size], *inverses = scratch + count * stride;
    const limb *ratios = inverses + prepared_count * f->limbs;
    accumulator a = {e, r, true, false, line_in(e, lines[0]), line_in(e, lines[1])};
    field_set_one(e->target, r);
    for (size_t i = 0; i < count; i++)
        walk_start(e, walk_in(e, scratch + i * stride), arguments->first + 2 * i * f->limbs,
                   arguments->second + 2 * i * f->size);
    divide_by_ordinates(f->prime, inverses, arguments->prepared_first, prepared_count);

    for (size_t step = 0; step < e->step_count; step++) {
        if (e->steps[step] == STEP_DOUBLE && !a.is_one) {
            flush(&a);
            field_sqr(e->target, r, r);
        }
        for (size_t i = 0; i < count; i++)
            if (walk_step(e, walk_in(e, scratch + i * stride), e->steps[step], a.next))
                accept_next(&a);
        for (size_t i = 0; i < prepared_count; i++)
            accept_prepared(&a, arguments->prepared[i] + step * prepared_line_size(e),
                            inverses + i * f->limbs, ratios + i * f->limbs);
    }
    flush(&a);
}
