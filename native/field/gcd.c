/* 62 division steps at a time are decided on the low words of f and g alone, as a 2 x 2 matrix that is
 * then applied to the whole numbers. Those are held in 62-bit digits, of which the top one is signed. */
#include "field/gcd.h"

#define DIGIT_BITS 62
#define DIGIT_MASK (((int64_t)1 << DIGIT_BITS) - 1)

typedef int64_t digit;

/* 2^62 * (f, g) becomes (ff * f + fg * g, gf * f + gg * g). */
typedef struct {
    int64_t ff, fg, gf, gg;
} transition;

typedef struct {
    int64_t balance; /* the negated delta of the paper */
    limb symbol;     /* bit 0 counts the Jacobi symbol's changes of sign */
} progress;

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

/* A swap negates f for an inverse, which speeds convergence. For a symbol, both stay positive. */
static inline __attribute__((always_inline)) transition divide_steps(progress *state, limb f, limb g,
                                                                     bool for_symbol) {
    limb ff = 1, fg = 0, gf = 0, gg = 1, sign = for_symbol ? 1 : ~(limb)0;
    int64_t balance = state->balance;
    for (int64_t left = DIGIT_BITS;;) {
        int zeros = __builtin_ctzll(g | (limb)1 << left);
        g >>= zeros;
        ff <<= zeros;
        fg <<= zeros;
        balance -= zeros;
        left -= zeros;
        if (for_symbol)
            state->symbol ^= (limb)zeros & (f >> 1 ^ f >> 2);
        if (!left)
            break;
        if (balance < 0) {
            limb old_f = f, old_ff = ff, old_fg = fg;
            if (for_symbol)
                state->symbol ^= (f & g) >> 1;
            balance = -balance;
            f = g, ff = gf, fg = gg;
            g = sign * old_f, gf = sign * old_ff, gg = sign * old_fg;
        }
        /* Clears up to 6 bits of g at once: f * (f^2 - 2) is -1/f modulo 64. */
        int64_t cleared = balance + 1 < left ? balance + 1 : left;
        limb multiple = g * f * (f * f - 2) & 63 & ~(~(limb)0 << cleared);
        g += multiple * f;
        gf += multiple * ff;
        gg += multiple * fg;
    }
    state->balance = balance;
    return (transition){(int64_t)ff, (int64_t)fg, (int64_t)gf, (int64_t)gg};
}

/* Applies the matrix and divides by 2^62, after adding the given multiples of p, if p is not NULL. */
static inline __attribute__((always_inline)) void transform(digit *f, digit *g, size_t count, transition t,
                                                            const digit *p, int64_t for_f, int64_t for_g) {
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

/* Drops the top digits of f and g once they hold only a sign. */
static size_t shorten(digit *f, digit *g, size_t count) {
    size_t top = count - 1;
    if (!top || f[top] != f[top] >> 63 || g[top] != g[top] >> 63)
        return count;
    f[top - 1] |= (digit)((limb)f[top] << DIGIT_BITS);
    g[top - 1] |= (digit)((limb)g[top] << DIGIT_BITS);
    return top;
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
    for (progress state = {-1, 0}; !is_small(g, length, 0); length = shorten(f, g, length)) {
        transition t = divide_steps(&state, (limb)f[0], (limb)g[0], false);
        transform(d, e, count, t, p, clearing_multiple(prime, t.ff, t.fg, d, e, count),
                  clearing_multiple(prime, t.gf, t.gg, d, e, count));
        transform(f, g, length, t, NULL, 0, 0);
    }
    int64_t sign = f[length - 1] < 0 ? -1 : 1;
    adjust(f, sign, 0, p, length);
    adjust(d, sign, d[count - 1] < 0 ? sign : 0, p, count);
    adjust(d, 1, d[count - 1] < 0, p, count);
    from_digits(r, prime->limbs, d, is_small(f, length, 1) ? count : 0);
}

static bool euler_criterion(const field *f, const limb *a) {
    limb exponent[f->limbs], power[f->limbs];
    limbs_shift_right(exponent, f->modulus, 0, 1, f->limbs);
    field_pow(f, power, a, exponent, f->limbs);
    return field_is_one(f, power);
}

static limb low_word(const digit *a, size_t count) {
    return (limb)a[0] | (count > 1 ? (limb)a[1] << DIGIT_BITS : 0);
}

/* The radix is a square, so the Montgomery form has the same symbol. */
bool prime_is_square(const field *prime, const limb *a) {
    if (field_is_zero(prime, a))
        return true;
    size_t length = digit_count(prime), rounds = 6 * length + 4;
    digit f[length], g[length];
    if (prime->counts)
        prime->counts->inversions++;
    to_digits(f, length, prime->modulus, prime->limbs);
    to_digits(g, length, a, prime->limbs);
    for (progress state = {-1, 0}; rounds--; length = shorten(f, g, length)) {
        transform(f, g, length, divide_steps(&state, low_word(f, length), low_word(g, length), true), NULL, 0,
                  0);
        if (is_small(f, length, 1))
            return !(state.symbol & 1);
    }
    /* The steps take about 3 rounds a digit, but the positive variant has no proven bound. */
    return euler_criterion(prime, a);
}
