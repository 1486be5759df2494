/* The binary GCD of f, which stays odd, and g. 62 halvings at a time are decided on the top and bottom words
 * alone, as a 2 x 2 matrix that is then applied to the whole numbers. Those are held in 62-bit digits, of
 * which the top one is signed. */
#include "field/gcd.h"

#define DIGIT_BITS 62
#define DIGIT_MASK (((int64_t)1 << DIGIT_BITS) - 1)

typedef int64_t digit;

/* 2^62 * (f, g) becomes (ff * f + fg * g, gf * f + gg * g). */
typedef struct {
    int64_t ff, fg, gf, gg;
} transition;

/* The bottom word of a number, and its top 63 bits at the scale of the larger of f and g. */
typedef struct {
    limb low;
    int64_t high;
} approximation;

static size_t digit_count(const field *f) {
    return (f->bits + 1) / DIGIT_BITS + 1;
}

static void to_digits(digit *r, size_t count, const limb *a, size_t limbs) {
    for (size_t i = 0; i < count; i++) {
        size_t at = i * DIGIT_BITS / LIMB_BITS;
        double_limb window = at < limbs ? a[at] : 0;
        if (at + 1 < limbs)
            window |= (double_limb)a[at + 1] << LIMB_BITS;
        r[i] = (digit)(window >> i * DIGIT_BITS % LIMB_BITS & DIGIT_MASK);
    }
}

static void from_digits(limb *r, size_t limbs, const digit *a, size_t count) {
    memset(r, 0, limbs * sizeof(limb));
    for (size_t i = 0; i < count; i++) {
        size_t at = i * DIGIT_BITS / LIMB_BITS;
        double_limb window = (double_limb)a[i] << i * DIGIT_BITS % LIMB_BITS;
        if (at < limbs)
            r[at] |= (limb)window;
        if (at + 1 < limbs)
            r[at + 1] |= (limb)(window >> LIMB_BITS);
    }
}

static inline approximation approximate(const digit *a, size_t count, digit either_top) {
    if (count == 1)
        return (approximation){(limb)a[0], a[0]};
    double_limb top = (double_limb)a[count - 1] << DIGIT_BITS | (limb)a[count - 2];
    int excess = LIMB_BITS - 1 - __builtin_clzll((limb)either_top);
    return (approximation){(limb)a[0] | (limb)a[1] << DIGIT_BITS, (int64_t)(top >> excess)};
}

/* (f, g) becomes (min(f, g), |g - f| / 2^zeros), without a branch. Near-equal numbers may be compared
 * wrongly, which only leaves one of them negative. Bit 1 of `symbol` counts the Jacobi symbol's changes of
 * sign. */
INLINE transition binary_steps(const digit *whole_f, const digit *whole_g, size_t count, limb *symbol) {
    digit either_top = whole_f[count - 1] | whole_g[count - 1];
    approximation f = approximate(whole_f, count, either_top), g = approximate(whole_g, count, either_top);
    limb ff = 1, fg = 0, gf = 0, gg = 1, stop = (limb)1 << DIGIT_BITS;
    for (int zeros = __builtin_ctzll(g.low | stop);;) {
        g.low >>= zeros;
        g.high >>= zeros;
        ff <<= zeros;
        fg <<= zeros;
        stop >>= zeros;
        if (symbol)
            *symbol ^= (limb)zeros << 1 & (f.low ^ f.low >> 1);
        if (stop == 1)
            return (transition){(int64_t)ff, (int64_t)fg, (int64_t)gf, (int64_t)gg};
        int64_t high = g.high - f.high, swap = high >> 63;
        limb low = g.low - f.low, of_f = gf - ff, of_g = gg - fg, mask = (limb)swap;
        zeros = __builtin_ctzll(low | stop);
        if (symbol)
            *symbol ^= f.low & g.low & mask;
        f = (approximation){f.low + (low & mask), f.high + (high & swap)};
        g = (approximation){(low ^ mask) - mask, (high ^ swap) - swap};
        ff += of_f & mask;
        fg += of_g & mask;
        gf = (of_f ^ mask) - mask;
        gg = (of_g ^ mask) - mask;
    }
}

/* Applies the matrix and divides by 2^62, after adding the given multiples of p, if p is not NULL. */
INLINE void transform(digit *f, digit *g, size_t count, transition t, const digit *p, int64_t for_f,
                      int64_t for_g) {
    __int128 new_f = 0, new_g = 0;
    for (size_t i = 0; i < count; i++) {
        new_f += (__int128)t.ff * f[i] + (__int128)t.fg * g[i];
        new_g += (__int128)t.gf * f[i] + (__int128)t.gg * g[i];
        if (p) {
            new_f += (__int128)for_f * p[i];
            new_g += (__int128)for_g * p[i];
        }
        if (i) {
            f[i - 1] = (digit)new_f & DIGIT_MASK;
            g[i - 1] = (digit)new_g & DIGIT_MASK;
        }
        new_f >>= DIGIT_BITS;
        new_g >>= DIGIT_BITS;
    }
    f[count - 1] = (digit)new_f;
    g[count - 1] = (digit)new_g;
}

/* The multiple of p that makes x * d + y * e divisible by 2^62, and keeps the quotient in (-2p, p). */
static inline int64_t clearing_multiple(const field *f, int64_t x, int64_t y, const digit *d, const digit *e,
                                        size_t count) {
    int64_t multiple = (d[count - 1] < 0 ? x : 0) + (e[count - 1] < 0 ? y : 0);
    limb low = (limb)x * (limb)d[0] + (limb)y * (limb)e[0];
    return multiple - (int64_t)(((limb)multiple - low * f->montgomery) & DIGIT_MASK);
}

/* a = sign * a + multiple * p. */
static void adjust(digit *a, int64_t sign, int64_t multiple, const digit *p, size_t count) {
    int64_t carry = 0;
    for (size_t i = 0; i < count; i++, carry >>= DIGIT_BITS) {
        carry += sign * a[i] + multiple * p[i];
        a[i] = i + 1 < count ? carry & DIGIT_MASK : carry;
    }
}

static bool is_small(const digit *a, size_t count, digit value) {
    return a[0] == value && limbs_are_zero((const limb *)a + 1, count - 1);
}

/* One round on f and g, which it leaves non-negative. */
INLINE transition advance(digit *f, digit *g, size_t *count, limb *symbol) {
    while (*count > 1 && !(f[*count - 1] | g[*count - 1]))
        --*count;
    transition t = binary_steps(f, g, *count, symbol);
    transform(f, g, *count, t, NULL, 0, 0);
    if (f[*count - 1] < 0) {
        adjust(f, -1, 0, f, *count);
        t.ff = -t.ff, t.fg = -t.fg;
    }
    if (g[*count - 1] < 0) {
        adjust(g, -1, 0, g, *count);
        t.gf = -t.gf, t.gg = -t.gg;
        if (symbol)
            *symbol ^= (limb)f[0];
    }
    return t;
}

void prime_inv(const field *prime, limb *r, const limb *a) {
    size_t count = digit_count(prime), length = count;
    digit p[count], f[count], g[count], d[count], e[count];
    if (prime->counts)
        prime->counts->inversions++;
    to_digits(p, count, prime->modulus, prime->limbs);
    to_digits(g, count, a, prime->limbs);
    /* d * a = f * radix^2 and e * a = g * radix^2 throughout, so d ends in Montgomery form. */
    to_digits(e, count, prime->radix_squared, prime->limbs);
    memcpy(f, p, sizeof f);
    memset(d, 0, sizeof d);
    while (!is_small(g, length, 0)) {
        transition t = advance(f, g, &length, NULL);
        transform(d, e, count, t, p, clearing_multiple(prime, t.ff, t.fg, d, e, count),
                  clearing_multiple(prime, t.gf, t.gg, d, e, count));
    }
    while (d[count - 1] < 0)
        adjust(d, 1, 1, p, count);
    from_digits(r, prime->limbs, d, is_small(f, length, 1) ? count : 0);
}

/* The radix is a square, so the Montgomery form has the same symbol. */
bool prime_is_square(const field *prime, const limb *a) {
    size_t length = digit_count(prime);
    digit f[length], g[length];
    limb symbol = 0;
    if (prime->counts)
        prime->counts->inversions++;
    to_digits(f, length, prime->modulus, prime->limbs);
    to_digits(g, length, a, prime->limbs);
    while (!is_small(g, length, 0))
        advance(f, g, &length, &symbol);
    return !(symbol & 2);
}
