/* Sums of three and four squares, after Rabin and Shallit, "Randomized algorithms in number theory" (1986).
 *
 * For v not divisible by 4, try x = 0, 2, 4, ... (v = 1 mod 4) or x = 1, 3, 5, ... until v - x^2, halved
 * when v = 3 mod 8, is a prime p. Then p = 1 mod 4, and a square root of -1 splits it into two squares. */
#include "integers/bigint.h"
#include "integers/modular.h"
#include "machine/runtime.h"
#include "residue/powers.h"
#include "residue/residues.h"

/* Some small numbers have no such x, so these are searched directly. */
enum { SEARCHED_BITS = 32, MOST_BITS = FIELD_MAX_LIMBS * LIMB_BITS };

/* The odd primes below a bound, and v modulo each. */
typedef struct {
    uint32_t *primes, *residues;
    size_t count;
} sieve;

static uint32_t small_residue(integer v, uint32_t modulus) {
    limb rest = 0;
    for (size_t i = v.count; i--;)
        rest = (limb)(((double_limb)rest << LIMB_BITS | v.limbs[i]) % modulus);
    return (uint32_t)rest;
}

/* The longer an exponentiation takes, the more trial divisions pay. */
static sieve new_sieve(call *c, integer v) {
    size_t bound = 256 + integer_bits(v) * integer_bits(v) / 32;
    bool *composite = memset(call_scratch(c, bound, sizeof(bool)), 0, bound * sizeof(bool));
    sieve s = {call_scratch(c, bound / 4, sizeof(uint32_t)), call_scratch(c, bound / 4, sizeof(uint32_t)), 0};
    for (size_t prime = 3; prime < bound; prime += 2) {
        if (composite[prime])
            continue;
        for (size_t multiple = prime * prime; multiple < bound; multiple += 2 * prime)
            composite[multiple] = true;
        s.primes[s.count] = (uint32_t)prime;
        s.residues[s.count++] = small_residue(v, (uint32_t)prime);
    }
    return s;
}

static bool has_small_factor(const sieve *s, limb x) {
    for (size_t i = 0; i < s->count; i++)
        if (x * x % s->primes[i] == s->residues[i])
            return true;
    return false;
}

static bool is_square_modulo(limb a, limb prime) {
    limb power = 1;
    for (limb bits = prime / 2; bits; bits /= 2, a = a * a % prime)
        if (bits & 1)
            power = power * a % prime;
    return power == 1;
}

/* A non-square modulo p, if p is prime: as p = 1 mod 4, q is a square modulo p just when p is modulo q. */
static limb small_non_square(const sieve *s, integer p) {
    for (size_t i = 0; i < s->count; i++)
        if (!is_square_modulo(small_residue(p, s->primes[i]), s->primes[i]))
            return s->primes[i];
    return 2;
}

/* One exponentiation serves as the primality test and gives the root. Any root will do, prime p or not. */
static bool root_of_minus_one(call *c, const sieve *s, integer p, integer *root) {
    const ring *z = scratch_ring(c, p);
    const field *f = &z->field;
    limb base[f->limbs], power[f->limbs];
    integer quarter = integer_shift_right(c, p, 2);
    modular_reduce(c, f, base, integer_from_word(c, small_non_square(s, p)));
    residue_powers(c, z, power, (const void *[]){base}, &quarter, 1);
    *root = modular_lift(c, f, power);
    field_sqr(f, power, power);
    field_neg(f, power, power);
    return field_is_one(f, power);
}

/* Euclid's first two remainders below the square root of p are the two roots (Hermite and Serret). */
static void split(call *c, integer p, integer root, integer out[2]) {
    integer bound = integer_sqrt(c, p);
    out[0] = p, out[1] = root;
    while (integer_compare(out[0], bound) > 0) {
        integer rest = integer_divide(c, out[0], out[1]).remainder;
        out[0] = out[1], out[1] = rest;
    }
}

static void search_by_primes(call *c, integer v, integer out[3]) {
    sieve s = new_sieve(c, v);
    bool halved = v.limbs[0] % 4 == 3;
    scratch_mark mark = c->runtime->top;
    for (limb x = v.limbs[0] % 4 != 1;; x += 2) {
        if (has_small_factor(&s, x))
            continue;
        runtime_release(c->runtime, mark);
        integer root, p = integer_shift_right(c, integer_sub(c, v, integer_from_word(c, x * x)), halved);
        if (!root_of_minus_one(c, &s, p, &root))
            continue;
        split(c, p, root, out);
        if (halved) { /* 2 (a^2 + b^2) = (a + b)^2 + (a - b)^2 */
            integer sum = integer_add(c, out[0], out[1]);
            out[1] = integer_sub(c, out[0], out[1]);
            out[0] = sum;
        }
        out[2] = integer_from_word(c, x);
        return;
    }
}

/* From the largest x down, so that the rest is small. Legendre's theorem ends the loop. */
static void search_directly(call *c, integer v, integer out[3]) {
    for (limb x = integer_window(integer_sqrt(c, v), 0, LIMB_BITS);; x--) {
        limb rest = v.limbs[0] - x * x, y = 0, z = 0;
        while (y * y < rest)
            y++;
        while (z <= y && y * y + z * z != rest)
            y *y + z *z < rest ? z++ : y--;
        if (z <= y) {
            out[0] = integer_from_word(c, x);
            out[1] = integer_from_word(c, y);
            out[2] = integer_from_word(c, z);
            return;
        }
    }
}

/* v is not 7 modulo 8, and is 0 or not divisible by 4. The roots start as zeros. */
static void three_roots(call *c, integer v, integer out[3]) {
    out[0] = integer_sqrt(c, v);
    if (integer_compare(integer_mul(c, out[0], out[0]), v) == 0)
        return;
    (integer_bits(v) <= SEARCHED_BITS ? search_directly : search_by_primes)(c, v, out);
}

static void sum_of_squares(call *c, size_t count) {
    integer v = bigint_value(c->in[0].data), roots[4] = {{0}};
    if (v.negative)
        call_fail(c, "a negative number is not a sum of squares");
    if (integer_bits(v) > MOST_BITS)
        call_fail(c, "sums of squares are limited to 8,192 bits");
    size_t fours = 0;
    while (v.count && !integer_window(v, 2 * fours, 2))
        fours++;
    v = integer_shift_right(c, v, 2 * fours);
    if (integer_window(v, 0, 3) == 7) {
        if (count == 3)
            call_fail(c, "a number of the form 4^a (8b + 7) is not a sum of three squares");
        roots[3] = integer_from_word(c, 1);
        v = integer_sub(c, v, roots[3]);
    }
    three_roots(c, v, roots);
    for (size_t i = 0; i < count; i++)
        roots[i] = integer_shift_left(c, roots[i], fours);
    return_bigints(c, roots, count);
}

void run_three_squares(call *c) {
    sum_of_squares(c, 3);
}

void run_four_squares(call *c) {
    sum_of_squares(c, 4);
}
