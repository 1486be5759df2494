#include "group/encoding.h"

#include "group/edwards.h"
#include "group/weierstrass.h"
#include "integers/integer.h"
#include "tower/cyclotomic.h"

static const char WRONG_LENGTH[] = "the encoding has the wrong length";
static const char NOT_CANONICAL[] = "the encoding is not canonical";
static const char OUTSIDE_TARGET[] = "the element is not in the target group";
static const char OFF_CURVE[] = "the point is not on the curve";

bool field_is_odd(const field *f, const limb *a) {
    limb integers[f->size];
    field_to_integers(f, integers, a);
    for (size_t offset = 0; offset < f->size; offset += f->limbs)
        if (!limbs_are_zero(integers + offset, f->limbs))
            return integers[offset] & 1;
    return false;
}

/* Whether a exceeds -a, comparing the last coefficients first. */
static bool field_is_larger(const field *f, const limb *a) {
    limb own[f->size], opposite[f->size];
    field_to_integers(f, own, a);
    field_neg(f, opposite, own); /* negation is the same in every form */
    return limbs_compare(own, opposite, f->size) > 0;
}

static size_t coefficient_bytes(const field *f) {
    return (f->prime->bits + 7) / 8;
}

/* Writes `count` numbers big-endian, the last one first. */
static void write_numbers(const field *f, uint8_t *bytes, const limb *integers, size_t count) {
    for (size_t i = count; i--; bytes += coefficient_bytes(f))
        natural_to_bytes(bytes, coefficient_bytes(f), integers + i * f->limbs, f->limbs);
}

static void read_numbers(call *c, const field *f, limb *integers, const uint8_t *bytes, size_t count) {
    for (size_t i = count; i--; bytes += coefficient_bytes(f)) {
        natural_from_bytes(integers + i * f->limbs, f->limbs, bytes, coefficient_bytes(f));
        if (limbs_compare(integers + i * f->limbs, f->prime->modulus, f->limbs) >= 0)
            call_fail(c, NOT_CANONICAL);
    }
}

static void import_elements(call *c, const field *f, limb *r, size_t count) {
    limb integers[count * f->size];
    call_import(c, &c->in[0], integers, count * f->degree, f->limbs);
    for (size_t offset = 0; offset < count * f->size; offset += f->size)
        field_from_integers(f, r + offset, integers + offset);
}

static void export_elements(call *c, const field *f, const limb *a, size_t count) {
    limb integers[2 * f->size];
    for (size_t offset = 0; offset < count * f->size; offset += f->size)
        field_to_integers(f, integers + offset, a + offset);
    call_export(c, integers, count * f->degree, f->limbs);
}

void point_from_affine(const group *g, limb *r, const limb *xy) {
    const field *f = g->field;
    memcpy(r, xy, 2 * f->size * sizeof(limb));
    field_set_one(f, r + 2 * f->size);
    if (g->law == &edwards_law)
        field_mul(f, r + 3 * f->size, xy, xy + f->size);
}

/* Writes x | y. Returns false at the identity of a Weierstrass curve, which has neither. */
static bool point_to_affine(const group *g, limb *xy, const limb *a) {
    const field *f = g->field;
    if (g->law == &weierstrass_law) {
        g->law->to_entries(g, xy, a, 1);
        return !affine_is_identity(g, xy);
    }
    field_inv(f, xy + f->size, a + 2 * f->size);
    field_mul(f, xy, a, xy + f->size);
    field_mul(f, xy + f->size, a + f->size, xy + f->size);
    return true;
}

/* x^2 = top / bottom on an Edwards curve. */
static void edwards_x_squared(const group *g, limb *top, limb *bottom, const limb *y) {
    const field *f = g->field;
    field_sqr(f, top, y);
    coefficient_mul(f, bottom, top, &g->b);
    field_sub(f, top, top, f->one);
    field_sub(f, bottom, bottom, g->a.value);
}

static void run_import_point(call *c) {
    const group *g = c->part;
    const field *f = g->field;
    limb xy[2 * f->size], left[f->size], right[f->size];
    import_elements(c, f, xy, 2);
    if (g->law == &weierstrass_law) {
        field_sqr(f, left, xy + f->size);
        weierstrass_evaluate(g, right, xy);
    } else {
        edwards_x_squared(g, left, right, xy + f->size);
        field_mul(f, right, right, xy);
        field_mul(f, right, right, xy);
    }
    if (!field_equal(f, left, right))
        call_fail(c, OFF_CURVE);
    point_from_affine(g, c->out, xy);
}

static void run_export_point(call *c) {
    const group *g = c->part;
    limb xy[2 * g->field->size];
    const bool finite = !g->law->is_identity(g, c->in[0].data) && point_to_affine(g, xy, c->in[0].data);
    export_elements(c, g->field, xy, finite ? 2 : 0);
}

/* A compressed Weierstrass point is its x. The bits of `mask` in the first byte tell y from -y. */
typedef struct {
    size_t extra_bytes;
    uint8_t mask, flags[2], identity;
    bool (*sign)(const field *f, const limb *y);
} point_format;

/* Zcash's format where x leaves three bits free, gnark's where it leaves two, and otherwise SEC 1's. */
static point_format format_of(const field *f) {
    const size_t free_bits = 8 * coefficient_bytes(f) - f->prime->bits;
    if (free_bits >= 3)
        return (point_format){0, 0xe0, {0x80, 0xa0}, 0xc0, field_is_larger};
    if (free_bits == 2)
        return (point_format){0, 0xc0, {0x80, 0xc0}, 0x40, field_is_larger};
    return (point_format){1, 0xff, {0x02, 0x03}, 0x00, field_is_odd};
}

static void run_compress_weierstrass(call *c) {
    const group *g = c->part;
    const field *f = g->field;
    const point_format format = format_of(f);
    const size_t size = format.extra_bytes + f->degree * coefficient_bytes(f);
    uint8_t *bytes = memset(call_result(c, size), 0, size);
    limb xy[2 * f->size], integers[f->size];
    if (!point_to_affine(g, xy, c->in[0].data)) {
        bytes[0] = format.identity;
        return;
    }
    field_to_integers(f, integers, xy);
    write_numbers(f, bytes + format.extra_bytes, integers, f->degree);
    bytes[0] |= format.flags[format.sign(f, xy + f->size)];
}

/* r = the square root of `square` that has this sign. */
static void signed_root(call *c, const field *f, limb *r, const limb *square, bool sign,
                        bool (*sign_of)(const field *, const limb *)) {
    if (!field_sqrt(f, r, square))
        call_fail(c, OFF_CURVE);
    if (sign && field_is_zero(f, r))
        call_fail(c, NOT_CANONICAL);
    if (sign_of(f, r) != sign)
        field_neg(f, r, r);
}

static void run_decompress_weierstrass(call *c) {
    const group *g = c->part;
    const field *f = g->field;
    const point_format format = format_of(f);
    uint8_t bytes[format.extra_bytes + f->degree * coefficient_bytes(f)];
    if (c->in[0].size != sizeof bytes)
        call_fail(c, WRONG_LENGTH);
    memcpy(bytes, c->in[0].data, sizeof bytes);
    const uint8_t flags = bytes[0] & format.mask;
    bytes[0] ^= flags;
    limb xy[2 * f->size], t[f->size];
    read_numbers(c, f, t, bytes + format.extra_bytes, f->degree);
    if (flags == format.identity && field_is_zero(f, t)) {
        g->law->set_identity(g, c->out);
        return;
    }
    if (flags != format.flags[0] && flags != format.flags[1])
        call_fail(c, NOT_CANONICAL);
    field_from_integers(f, xy, t);
    weierstrass_evaluate(g, t, xy);
    signed_root(c, f, xy + f->size, t, flags == format.flags[1], format.sign);
    point_from_affine(g, c->out, xy);
}

/* As in RFC 8032: y, little-endian, with the parity of x in the very last bit. */
static size_t edwards_bytes(const field *f) {
    return f->bits / 8 + 1;
}

static void run_compress_edwards(call *c) {
    const group *g = c->part;
    const field *f = g->field;
    uint8_t *bytes = call_result(c, edwards_bytes(f));
    limb xy[2 * f->size], y[f->size + 1];
    point_to_affine(g, xy, c->in[0].data);
    field_to_integers(f, y, xy + f->size);
    y[f->size] = 0;
    for (size_t i = 0; i < edwards_bytes(f); i++)
        bytes[i] = (uint8_t)(y[i / 8] >> i % 8 * 8);
    bytes[edwards_bytes(f) - 1] |= (uint8_t)(field_is_odd(f, xy) << 7);
}

static void run_decompress_edwards(call *c) {
    const group *g = c->part;
    const field *f = g->field;
    const size_t size = edwards_bytes(f);
    const uint8_t *bytes = c->in[0].data;
    if (c->in[0].size != size)
        call_fail(c, WRONG_LENGTH);
    limb xy[2 * f->size], y[f->size + 1], top[f->size], bottom[f->size];
    memset(y, 0, sizeof y);
    for (size_t i = 0; i < size; i++)
        y[i / 8] |= (limb)(bytes[i] & (i + 1 < size ? 0xff : 0x7f)) << i % 8 * 8;
    if (y[f->size] || limbs_compare(y, f->modulus, f->size) >= 0)
        call_fail(c, NOT_CANONICAL);
    field_from_integers(f, xy + f->size, y);
    edwards_x_squared(g, top, bottom, xy + f->size);
    if (field_is_zero(f, bottom))
        call_fail(c, OFF_CURVE);
    field_inv(f, bottom, bottom);
    field_mul(f, top, top, bottom);
    signed_root(c, f, xy, top, bytes[size - 1] >> 7, field_is_odd);
    point_from_affine(g, c->out, xy);
}

static void run_import_target(call *c) {
    const group *g = c->part;
    import_elements(c, g->field, c->out, 1);
    if (field_is_zero(g->field, c->out) || !cyclotomic_contains(g->field, c->out))
        call_fail(c, OUTSIDE_TARGET);
}

static void run_export_target(call *c) {
    const group *g = c->part;
    export_elements(c, g->field, c->in[0].data, 1);
}

/* Cayley's involution a -> (1 - a) / (1 + a). It exchanges the elements of norm 1 over the field of half the
 * degree, -1 aside, with those that conjugation negates, whose lower half is zero. */
static void cayley(call *c, const field *f, limb *r, const limb *a) {
    limb top[f->size], bottom[f->size];
    field_set_one(f, top);
    field_add(f, bottom, top, a);
    field_sub(f, top, top, a);
    if (field_is_zero(f, bottom))
        call_fail(c, OUTSIDE_TARGET);
    field_inv(f, bottom, bottom);
    field_mul(f, r, top, bottom);
}

static void run_compress_target(call *c) {
    const field *f = ((const group *)c->part)->field;
    limb image[f->size];
    cayley(c, f, image, c->in[0].data);
    for (size_t offset = 0; offset < f->size / 2; offset += f->limbs)
        field_to_integers(f->prime, image + offset, image + f->size / 2 + offset);
    write_numbers(f, call_result(c, f->degree / 2 * coefficient_bytes(f)), image, f->degree / 2);
}

static void run_decompress_target(call *c) {
    const field *f = ((const group *)c->part)->field;
    if (c->in[0].size != f->degree / 2 * coefficient_bytes(f))
        call_fail(c, WRONG_LENGTH);
    limb integers[f->size / 2], image[f->size];
    read_numbers(c, f, integers, c->in[0].data, f->degree / 2);
    field_set_zero(f, image);
    for (size_t offset = 0; offset < f->size / 2; offset += f->limbs)
        field_from_integers(f->prime, image + f->size / 2 + offset, integers + offset);
    cayley(c, f, c->out, image);
}

const instruction WEIERSTRASS_ENCODINGS[] = {
    {"@_import", "BIGINT* > @", run_import_point},
    {"@_export", "@ > BIGINT*", run_export_point},
    {"@_compress", "@ > BYTES", run_compress_weierstrass},
    {"@_decompress", "BYTES > @", run_decompress_weierstrass},
    {0},
};

const instruction EDWARDS_ENCODINGS[] = {
    {"@_import", "BIGINT* > @", run_import_point},
    {"@_export", "@ > BIGINT*", run_export_point},
    {"@_compress", "@ > BYTES", run_compress_edwards},
    {"@_decompress", "BYTES > @", run_decompress_edwards},
    {0},
};

const instruction TARGET_ENCODINGS[] = {
    {"@_import", "BIGINT* > @", run_import_target},
    {"@_export", "@ > BIGINT*", run_export_target},
    {"@_compress", "@ > BYTES", run_compress_target},
    {"@_decompress", "BYTES > @", run_decompress_target},
    {0},
};
