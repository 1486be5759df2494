/* Pippenger's method with every addition affine, in batches that share an inversion.
 *
 * A bucket holds at most one waiting point. A second arrival takes it away into the batch, and their sum
 * arrives again later. So additions never conflict, however unevenly the digits fall.
 *
 * The buckets are then weighted by folding. The upper half of a window's buckets is added onto the lower, and
 * stays as a list whose sum has the weight of that top bit. Every list is halved again in the next round. In
 * the end bucket 2^t holds the sum of those whose index has bit t, and bucket 0 the sum of all. That takes
 * two additions a bucket, like running sums, but those of one round are independent. */
#include <stdlib.h>

#include "group/weierstrass.h"
#include "power/methods.h"

/* Small windows are handled several at once, up to this many buckets, to keep the batches full. */
enum { BATCH = AFFINE_BATCH, BUCKETS_AT_ONCE = 8192 };

typedef struct {
    const limb *entry; /* NULL in an empty bucket */
    bool negated;
    bool owned; /* whether the entry is in the pool, and may be overwritten */
} point;

/* What becomes of one addition's result and operands. */
typedef struct {
    point *bucket;
    limb *spent; /* returns to the pool, unless NULL */
    bool negated;
} destination;

typedef struct {
    const group *g;
    point *buckets;
    limb **pool; /* a stack of unused entries */
    size_t unused, pending;
    limb *scratch;
    entry_pair pairs[BATCH];
    destination destinations[BATCH];
} adder;

static inline limb *overwritable(adder *a, point p) {
    return p.owned ? (limb *)p.entry : a->pool[--a->unused];
}

/* Empties the bucket into a new addition. */
static inline void enqueue(adder *a, point *bucket, point other, limb *spent) {
    a->pairs[a->pending] =
        (entry_pair){overwritable(a, *bucket), bucket->entry, other.entry, bucket->negated != other.negated};
    a->destinations[a->pending++] = (destination){bucket, spent, bucket->negated};
    bucket->entry = NULL;
}

static inline void arrive(adder *a, point *bucket, point p) {
    if (bucket->entry)
        enqueue(a, bucket, p, p.owned ? (limb *)p.entry : NULL);
    else
        *bucket = p;
}

/* Runs the batch. Its sums may start the next one, which never overtakes the slot being read. */
static void run_batch(adder *a) {
    const size_t count = a->pending;
    affine_add_pairs(a->g, a->pairs, count, a->scratch);
    a->pending = 0;
    for (size_t i = 0; i < count; i++) {
        const destination to = a->destinations[i];
        const limb *sum = a->pairs[i].result;
        if (to.spent)
            a->pool[a->unused++] = to.spent;
        arrive(a, to.bucket, (point){sum, to.negated, true});
    }
}

/* Runs batches until fewer than `limit` additions are pending. */
static inline void settle(adder *a, size_t limit) {
    while (a->pending >= limit)
        run_batch(a);
}

static void gather(adder *a, point *buckets, const bucket_input *input, size_t window) {
    for (size_t i = 0; i < input->count; i++) {
        const int32_t digit = exponent_digit(&input->exponents[i], window, input->width);
        if (!digit)
            continue;
        const bool negated = (digit < 0) != input->exponents[i].negative;
        arrive(a, &buckets[abs(digit) - 1], (point){input->entries + i * a->g->entry_size, negated, false});
        settle(a, BATCH);
    }
}

/* Adds the upper half of a list onto the lower, and leaves the upper half as it is. */
static void fold_list(adder *a, point *list, size_t half) {
    for (size_t i = 0; i < half; i++) {
        const point upper = list[half + i];
        if (!upper.entry)
            continue;
        if (list[i].entry) {
            enqueue(a, &list[i], upper, NULL);
            settle(a, BATCH);
        } else {
            list[i] = upper;
            if (upper.owned)
                list[i].entry = memcpy(a->pool[--a->unused], upper.entry, a->g->entry_size * sizeof(limb));
        }
    }
}

static void fold(adder *a, size_t windows, size_t buckets) {
    for (size_t half = buckets / 2; half; half /= 2) {
        for (point *window = a->buckets; window < a->buckets + windows * buckets; window += buckets) {
            fold_list(a, window, half);
            for (size_t start = 2 * half; start < buckets; start *= 2)
                fold_list(a, window + start, half);
        }
        settle(a, 1);
    }
}

static void add_to_result(const group *g, limb *r, point p) {
    if (p.entry)
        g->law->mul_entry(g, r, r, p.entry, p.negated);
}

/* Horner's rule over the bits of one folded window. Bucket i stands for the digit i + 1. */
static void absorb_window(const group *g, limb *r, const point *buckets, unsigned width) {
    for (unsigned bit = width; bit--;) {
        if (!g->law->is_identity(g, r))
            g->law->square(g, r, r, 1);
        if (bit < width - 1)
            add_to_result(g, r, buckets[(size_t)1 << bit]);
    }
    add_to_result(g, r, buckets[0]);
}

void affine_buckets_run(call *c, const group *g, limb *r, const bucket_input *input) {
    const size_t buckets = (size_t)1 << (input->width - 1);
    const size_t rounds = (input->windows * buckets + BUCKETS_AT_ONCE - 1) / BUCKETS_AT_ONCE;
    const size_t span = (input->windows + rounds - 1) / rounds;
    /* A bucket owns one entry at most, and a pending addition two. */
    const size_t capacity = span * buckets + 2 * BATCH + 1;
    limb *entries = call_scratch(c, capacity, g->entry_size * sizeof(limb));
    adder *a = call_scratch(c, 1, sizeof *a);
    a->g = g;
    a->buckets = call_scratch(c, span * buckets, sizeof(point));
    a->pool = call_scratch(c, capacity, sizeof(limb *));
    a->scratch = call_scratch(c, affine_pairs_scratch(g, BATCH), sizeof(limb));
    a->pending = 0;
    g->law->set_identity(g, r);
    for (size_t end = input->windows; end;) {
        const size_t windows = end < span ? end : span;
        end -= windows;
        call_poll(c);
        memset(a->buckets, 0, windows * buckets * sizeof(point));
        for (a->unused = 0; a->unused < capacity; a->unused++)
            a->pool[a->unused] = entries + (capacity - 1 - a->unused) * g->entry_size;
        /* The top window goes first: it has the fullest buckets, whose sums take the most rounds. */
        for (size_t i = windows; i--;)
            gather(a, a->buckets + i * buckets, input, end + i);
        settle(a, 1);
        fold(a, windows, buckets);
        for (size_t i = windows; i--;)
            absorb_window(g, r, a->buckets + i * buckets, input->width);
    }
}
