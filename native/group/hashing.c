#include "group/hashing.h"

#include "group/edwards.h"
#include "group/encoding.h"
#include "power/power.h"

/* The surplus that makes the bias of a reduction modulo p negligible. */
enum { SURPLUS_BITS = 128 };

/* integer = a big-endian number modulo p, by Horner's rule in the radix 2^(64 * limbs). */
static void reduce_bytes(const field *prime, limb *integer, const uint8_t *bytes, size_t size,
                         const limb *radix) {
    const size_t piece_bytes = prime->limbs * sizeof(limb);
    limb sum[prime->size], piece[prime->size];
    field_set_zero(prime, sum);
    while (size) {
        const size_t length = (size - 1) % piece_bytes + 1;
        natural_from_bytes(integer, prime->limbs, bytes, length);
        field_from_integers(prime, piece, integer);
        field_mul(prime, sum, sum, radix);
        field_add(prime, sum, sum, piece);
        bytes += length;
        size -= length;
    }
    field_to_integers(prime, integer, sum);
}

void hash_to_field(call *c, const field *f, limb *r, size_t count) {
    const field *prime = f->prime;
    const size_t length = (prime->bits + SURPLUS_BITS + 7) / 8;
    uint8_t *bytes = call_scratch(c, count * f->degree, length);
    call_expand(c, bytes, count * f->degree * length, &c->in[0], &c->in[1]);
    limb integers[f->size], radix[f->limbs];
    memset(integers, 0xff, sizeof radix);
    field_from_integers(prime, radix, integers);
    field_add(prime, radix, radix, prime->one);
    for (size_t i = 0; i < count; i++) {
        for (size_t offset = 0; offset < f->size; offset += f->limbs, bytes += length)
            reduce_bytes(prime, integers + offset, bytes, length, radix);
        field_from_integers(f, r + i * f->size, integers);
    }
}

/* r must not be x. */
static void evaluate(const field *f, limb *r, const polynomial *p, const limb *x) {
    field_copy(f, r, p->coefficients + (p->count - 1) * f->size);
    for (size_t i = p->count - 1; i--;) {
        field_mul(f, r, r, x);
        field_add(f, r, r, p->coefficients + i * f->size);
    }
}

/* RFC 9380, section 6.6.1. The constants are Z and its c1 to c4. Writes three x. */
static void svdw_candidates(const field *f, limb *xs, const limb *constants, const limb *u) {
    const size_t n = f->size;
    const limb *z = constants, *c1 = z + n, *c2 = c1 + n, *c3 = c2 + n, *c4 = c3 + n;
    limb plus[n], minus[n], inverse[n], t[n];
    field_sqr(f, t, u);
    field_mul(f, t, t, c1);
    field_set_one(f, minus);
    field_add(f, plus, minus, t);
    field_sub(f, minus, minus, t);
    field_mul(f, inverse, plus, minus);
    field_inv(f, inverse, inverse);
    field_mul(f, t, u, minus);
    field_mul(f, t, t, inverse);
    field_mul(f, t, t, c3);
    field_sub(f, xs, c2, t);
    field_add(f, xs + n, c2, t);
    field_sqr(f, t, plus);
    field_mul(f, t, t, inverse);
    field_sqr(f, t, t);
    field_mul(f, t, t, c4);
    field_add(f, xs + 2 * n, t, z);
}

/* Section 6.6.2. The constants are Z, -B/A and B/(Z*A). Writes two x. */
static void sswu_candidates(const field *f, limb *xs, const limb *constants, const limb *u) {
    const size_t n = f->size;
    limb zuu[n], t[n];
    field_sqr(f, zuu, u);
    field_mul(f, zuu, zuu, constants);
    field_sqr(f, t, zuu);
    field_add(f, t, t, zuu);
    if (field_is_zero(f, t)) {
        field_copy(f, xs, constants + 2 * n);
    } else {
        field_inv(f, t, t);
        field_mul(f, t, t, constants + n);
        field_add(f, xs, t, constants + n);
    }
    field_mul(f, xs + n, xs, zuu);
}

/* Section 6.7.1, in a prime field. The constants are Z, -J/K and K. Writes two x. */
static void elligator_candidates(const field *f, limb *xs, const limb *constants, const limb *u) {
    const size_t n = f->size;
    field_sqr(f, xs, u);
    field_mul(f, xs, xs, constants);
    field_add(f, xs, xs, f->one);
    if (field_is_zero(f, xs))
        field_set_one(f, xs);
    field_inv(f, xs, xs);
    field_mul(f, xs, xs, constants + n);
    field_sub(f, xs + n, constants + n, xs);
}

/* Takes the first of the candidates that lies under a point, and returns its number. The last one needs no
 * test. The others are all tested, so that every input takes the same time. */
static size_t choose_point(const field *f, limb *xy, const polynomial *cubic, const limb *xs, size_t count) {
    limb values[count * f->size];
    size_t chosen = count - 1;
    for (size_t i = count; i--;) {
        evaluate(f, values + i * f->size, cubic, xs + i * f->size);
        if (i < count - 1 && field_is_square(f, values + i * f->size))
            chosen = i;
    }
    field_copy(f, xy, xs + chosen * f->size);
    field_sqrt(f, xy + f->size, values + chosen * f->size);
    return chosen;
}

/* The Jacobian Z is kernel(x), so the isogeny needs no inversion. */
static void apply_isogeny(const group *g, limb *r, const limb *xy) {
    const field *f = g->field;
    evaluate(f, r, &g->map->x_top, xy);
    evaluate(f, r + f->size, &g->map->y_top, xy);
    field_mul(f, r + f->size, r + f->size, xy + f->size);
    evaluate(f, r + 2 * f->size, &g->map->kernel, xy);
}

/* (x, y) -> (x / y, (K*x - 1) / (K*x + 1)), as in appendix D.1. */
static void montgomery_to_edwards(const group *g, limb *r, const limb *xy) {
    const field *f = g->field;
    limb top[f->size], bottom[f->size];
    field_mul(f, top, xy, g->map->constants + 2 * f->size);
    field_add(f, bottom, top, f->one);
    field_sub(f, top, top, f->one);
    edwards_from_fractions(g, r, xy, xy + f->size, top, bottom);
    if (field_is_zero(f, r + 2 * f->size))
        g->law->set_identity(g, r);
}

static void map_to_curve(const group *g, limb *r, const limb *u) {
    static const struct {
        void (*candidates)(const field *f, limb *xs, const limb *constants, const limb *u);
        size_t count;
        void (*to_curve)(const group *g, limb *r, const limb *xy);
    } STEPS[] = {
        [MAP_SVDW] = {svdw_candidates, 3, point_from_affine},
        [MAP_SSWU] = {sswu_candidates, 2, apply_isogeny},
        [MAP_ELLIGATOR] = {elligator_candidates, 2, montgomery_to_edwards},
    };
    const field *f = g->field;
    const map_kind kind = g->map->kind;
    limb xs[3 * f->size], xy[2 * f->size], *y = xy + f->size;
    STEPS[kind].candidates(f, xs, g->map->constants, u);
    const size_t chosen = choose_point(f, xy, &g->map->cubic, xs, STEPS[kind].count);
    if (field_is_odd(f, y) != (kind == MAP_ELLIGATOR ? chosen == 0 : field_is_odd(f, u)))
        field_neg(f, y, y);
    STEPS[kind].to_curve(g, r, xy);
}

static void hash_to_curve(call *c, size_t count) {
    const group *g = c->part;
    limb u[2 * g->field->size], sum[g->element_size], point[g->element_size];
    hash_to_field(c, g->field, u, count);
    map_to_curve(g, sum, u);
    if (count == 2) {
        map_to_curve(g, point, u + g->field->size);
        g->law->mul(g, sum, sum, point);
    }
    if (g->clearing)
        power_by_recipe(c, g, c->out, sum, g->clearing);
    else
        group_copy(g, c->out, sum);
}

static void run_hash(call *c) {
    hash_to_curve(c, 2);
}

static void run_encode(call *c) {
    hash_to_curve(c, 1);
}

const instruction CURVE_HASHES[] = {
    {"@_hash", "BYTES BYTES > @", run_hash},
    {"@_encode", "BYTES BYTES > @", run_encode},
    {0},
};
