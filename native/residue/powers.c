/* Variable bases: interleaved sliding windows (Straus) for a few, buckets (Pippenger) for many. */
#include "residue/powers.h"

#include "integers/modular.h"

enum { WIDEST_SLIDING_WINDOW = 8, WIDEST_BUCKET_WINDOW = 13 };

void residue_invert(call *c, const ring *z, limb *r, const limb *a) {
    if (!modular_invert(&z->field, r, a))
        call_fail(c, "the residue has no inverse: it shares a factor with the modulus");
}

/* The bases in the ring's form, inverted where the exponent is negative, with one inversion in all. */
static limb *enter_bases(call *c, const ring *z, const void *const *bases, const integer *exponents,
                         size_t count) {
    const field *f = &z->field;
    limb *entered = call_scratch(c, count, z->size * sizeof(limb)), running[f->limbs], inverse[f->limbs];
    bool any_negative = false;
    field_set_one(f, running);
    for (size_t i = 0; i < count; i++) {
        if (!exponents[i].negative) {
            ring_enter(z, entered + i * z->size, bases[i]);
            continue;
        }
        field_copy(f, entered + i * z->size, running);
        field_mul(f, running, running, bases[i]);
        any_negative = true;
    }
    if (any_negative)
        residue_invert(c, z, inverse, running);
    for (size_t i = count; i--;)
        if (exponents[i].negative) {
            field_mul(f, running, inverse, entered + i * z->size);
            field_mul(f, inverse, inverse, bases[i]);
            ring_enter(z, entered + i * z->size, running);
        }
    return entered;
}

static size_t sliding_cost(size_t bits, unsigned window) {
    return bits / (window + 1) + (window > 1 ? (size_t)1 << (window - 1) : 0);
}

static unsigned sliding_window(size_t bits) {
    unsigned best = 1;
    for (unsigned window = 2; window <= WIDEST_SLIDING_WINDOW; window++)
        if (sliding_cost(bits, window) < sliding_cost(bits, best))
            best = window;
    return best;
}

/* One base of a Straus product. Its next factor is base^digit, due when `due` squarings remain. */
typedef struct {
    integer power;
    limb *odd_powers;
    unsigned window;
    limb digit; /* 0 when none is left */
    size_t due;
} slider;

/* Finds the highest window among the lowest `bits` bits. */
static void slide(slider *s, size_t bits) {
    while (bits && !limbs_bit(s->power.limbs, bits - 1))
        bits--;
    s->digit = 0;
    if (!bits)
        return;
    size_t low = bits > s->window ? bits - s->window : 0;
    limb digit = integer_window(s->power, low, (unsigned)(bits - low));
    s->digit = digit >> __builtin_ctzll(digit);
    s->due = low + (size_t)__builtin_ctzll(digit);
}

static slider new_slider(call *c, const ring *z, const limb *base, integer power) {
    slider s = {.power = power, .window = sliding_window(integer_bits(power))};
    size_t entries = (size_t)1 << (s.window - 1);
    s.odd_powers = call_scratch(c, entries, z->size * sizeof(limb));
    ring_copy(z, s.odd_powers, base);
    limb squared[z->size];
    if (entries > 1)
        ring_square(z, squared, base);
    for (size_t i = 1; i < entries; i++)
        ring_mul(z, s.odd_powers + i * z->size, s.odd_powers + (i - 1) * z->size, squared);
    slide(&s, integer_bits(power));
    return s;
}

typedef struct {
    const limb *bases;
    const integer *exponents;
    size_t count, longest;
} terms;

static void straus(call *c, const ring *z, accumulator *total, terms t) {
    slider *sliders = call_scratch(c, t.count, sizeof *sliders);
    for (size_t i = 0; i < t.count; i++)
        sliders[i] = new_slider(c, z, t.bases + i * z->size, t.exponents[i]);
    for (size_t position = t.longest; position--;) {
        if (position % 256 == 0)
            call_poll(c);
        accumulator_square(z, total);
        for (slider *s = sliders; s < sliders + t.count; s++)
            if (s->digit && s->due == position) {
                accumulator_mul(z, total, s->odd_powers + s->digit / 2 * z->size);
                slide(s, position);
            }
    }
}

static void pippenger(call *c, const ring *z, accumulator *total, terms t, unsigned window) {
    size_t bucket_count = (size_t)1 << window;
    accumulator *buckets = call_scratch(c, bucket_count, sizeof *buckets), running = accumulator_new(c, z);
    for (size_t digit = 0; digit < bucket_count; digit++)
        buckets[digit] = accumulator_new(c, z);
    for (size_t round = (t.longest + window - 1) / window; round--;) {
        call_poll(c);
        for (unsigned i = 0; i < window; i++)
            accumulator_square(z, total);
        for (size_t i = 0; i < t.count; i++) {
            limb digit = integer_window(t.exponents[i], round * window, window);
            if (digit)
                accumulator_mul(z, &buckets[digit], t.bases + i * z->size);
        }
        running.started = false;
        for (size_t digit = bucket_count - 1; digit; digit--) {
            if (buckets[digit].started)
                accumulator_mul(z, &running, buckets[digit].value);
            buckets[digit].started = false;
            if (running.started)
                accumulator_mul(z, total, running.value);
        }
    }
}

/* The bucket window that takes the fewest multiplications, or 0 if sliding windows take fewer still. */
static unsigned bucket_window(terms t) {
    size_t least = 0, total_bits = 0;
    for (size_t i = 0; i < t.count; i++) {
        size_t bits = integer_bits(t.exponents[i]);
        least += sliding_cost(bits, sliding_window(bits));
        total_bits += bits;
    }
    unsigned best = 0;
    for (unsigned window = 2; window <= WIDEST_BUCKET_WINDOW; window++) {
        size_t cost = total_bits / window + ((t.longest + window - 1) / window << window);
        if (cost < least)
            least = cost, best = window;
    }
    return best;
}

void residue_powers(call *c, const ring *z, limb *r, const void *const *bases, const integer *exponents,
                    size_t count) {
    terms t = {enter_bases(c, z, bases, exponents, count), exponents, count, 0};
    for (size_t i = 0; i < count; i++)
        t.longest = integer_bits(exponents[i]) > t.longest ? integer_bits(exponents[i]) : t.longest;
    accumulator total = accumulator_new(c, z);
    unsigned window = bucket_window(t);
    if (window)
        pippenger(c, z, &total, t, window);
    else
        straus(c, z, &total, t);
    accumulator_leave(z, r, &total);
}
