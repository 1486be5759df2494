#include "residue/ring.h"

#include "integers/integer.h"
#include "residue/blocked.h"

#define LANES_EMULATED 1
#include "lanes/vector.h"

/* Below this, one product is too short to fill the vector pipeline. */
enum { LEAST_LANE_LIMBS = 14 };

ring_lanes ring_lanes_of(const char *backend) {
    if (!strcmp(backend, "ifma"))
        return RING_IFMA;
    return strcmp(backend, "ifma-emulated") ? RING_SCALAR : RING_EMULATED;
}

static void to_digits(const ring *z, limb *digits, const limb *limbs) {
    for (size_t i = 0; i < z->size; i++)
        digits[i] = integer_window((integer){limbs, z->field.limbs, false}, DIGIT_BITS * i, DIGIT_BITS);
}

static void lift_to_digits(const ring *z, limb *digits, const limb *element) {
    limb plain[z->field.limbs];
    field_to_integers(&z->field, plain, element);
    to_digits(z, digits, plain);
}

void ring_init(ring *z, ring_lanes lanes) {
    field *f = &z->field;
    use_blocked_products(f);
    z->lane_mul = NULL;
    z->size = f->limbs;
    if (lanes == RING_SCALAR || f->limbs < LEAST_LANE_LIMBS)
        return;
    z->digits = (f->bits + 2 + DIGIT_BITS - 1) / DIGIT_BITS;
    (lanes == RING_IFMA ? choose_lane_product_ifma : choose_lane_product_emulated)(z);
    to_digits(z, z->modulus, f->modulus);
    /* x * radix^2 / radix enters; (x * radix) * one / radix is the field's form of x. */
    limb two[f->limbs], radix_squared[f->limbs], power = 2 * DIGIT_BITS * z->digits;
    field_double(f, two, f->one);
    field_pow(f, radix_squared, two, &power, 1);
    lift_to_digits(z, z->entry_factor, radix_squared);
    to_digits(z, z->exit_factor, f->one);
}

void ring_enter(const ring *z, limb *r, const limb *element) {
    if (!z->lane_mul) {
        ring_copy(z, r, element);
        return;
    }
    lift_to_digits(z, r, element);
    ring_mul(z, r, r, z->entry_factor);
}

void ring_leave(const ring *z, limb *element, const limb *a) {
    if (!z->lane_mul) {
        ring_copy(z, element, a);
        return;
    }
    const field *f = &z->field;
    limb digits[z->size], limbs[f->limbs + 2];
    ring_mul(z, digits, a, z->exit_factor);
    memset(limbs, 0, sizeof limbs);
    for (size_t i = 0; i < z->digits; i++) {
        double_limb moved = (double_limb)digits[i] << DIGIT_BITS * i % LIMB_BITS;
        limbs[DIGIT_BITS * i / LIMB_BITS] |= (limb)moved;
        limbs[DIGIT_BITS * i / LIMB_BITS + 1] |= (limb)(moved >> LIMB_BITS);
    }
    if (limbs[f->limbs] || limbs_compare(limbs, f->modulus, f->limbs) >= 0)
        limbs_sub(limbs, limbs, f->modulus, f->limbs);
    field_copy(f, element, limbs);
}
