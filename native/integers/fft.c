/* Radix-2 transforms of scalars. As in a tuned library, the powers of the root are computed beforehand.
 *
 * A DOMAIN of size n is n scalars: 1/n, then for each half = 1, 2, 4, ... the first `half` powers of the
 * root of order 2 * half, from index `half` on. Each level thus reads its factors in order. */
#include "field/field.h"
#include "integers/scalars.h"
#include "machine/instruction.h"

static void run_domain(call *c) {
    const field *f = c->part;
    size_t n = c->in[1].count, size = f->limbs;
    if (!n || n & (n - 1) || n >> 28)
        call_fail(c, "the length of a transform must be a power of two, below 2^28");
    limb *domain = call_result(c, n * size * sizeof(limb)), root[size];
    field_set_one(f, domain);
    field_copy(f, root, c->in[0].data);
    for (size_t half = n / 2; half; half /= 2) {
        field_halve(f, domain, domain);
        field_set_one(f, domain + half * size);
        for (size_t i = half + 1; i < 2 * half; i++)
            field_mul(f, domain + i * size, domain + (i - 1) * size, root);
        field_sqr(f, root, root);
    }
}

/* Depth first, so that the small levels stay in cache. The input is in bit-reversed order. */
static void combine(const field *f, limb *values, size_t n, const limb *domain) {
    size_t size = f->limbs, half = n / 2;
    limb *low = values, *high = values + half * size, product[size];
    if (half > 1) {
        combine(f, low, half, domain);
        combine(f, high, half, domain);
    }
    for (size_t i = 0; i < half; i++, low += size, high += size) {
        if (i)
            field_mul(f, product, high, domain + (half + i) * size);
        else
            field_copy(f, product, high);
        field_sub(f, high, low, product);
        field_add(f, low, low, product);
    }
}

/* The inverse transform is the forward one on the inputs at -i modulo n, divided by n. */
static void transform(call *c, bool inverse) {
    const field *f = c->part;
    const limb *domain = c->in[0].data;
    size_t n = c->in[1].count, size = f->limbs;
    if (n * size * sizeof(limb) != c->in[0].size)
        call_fail(c, "the transform's domain has another length");
    limb *values = call_results(c, n, size * sizeof(limb));
    for (size_t i = 0, reversed = 0; i < n; i++) {
        if (inverse)
            field_mul(f, values + reversed * size, c->in[1].items[(n - i) & (n - 1)], domain);
        else
            field_copy(f, values + reversed * size, c->in[1].items[i]);
        reversed ^= n - (n >> (__builtin_ctzll(i + 1) + 1));
    }
    combine(f, values, n, domain);
}

static void run_fft(call *c) {
    transform(c, false);
}

static void run_ifft(call *c) {
    transform(c, true);
}

static const instruction ROWS[] = {
    {"fft_domain", "INTEGER int > DOMAIN", run_domain},
    {"fft", "DOMAIN INTEGER* > INTEGER*", run_fft},
    {"ifft", "DOMAIN INTEGER* > INTEGER*", run_ifft},
    {0},
};

void define_fft(setup *s, const field *scalars) {
    declare_kind(s, "DOMAIN", 0);
    define_instructions(s, ROWS, scalars);
}
