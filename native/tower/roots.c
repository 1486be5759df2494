/* Square roots. Each step of a tower reduces them to roots in the field below, through the norm. */
#include "tower/roots.h"

#include "field/gcd.h"
#include "tower/extension.h"

bool field_is_square(const field *f, const limb *a) {
    if (!f->extension)
        return prime_is_square(f, a);
    limb norm[f->extension->below->size], cofactor[f->size];
    extension_norm(f, norm, cofactor, a);
    return field_is_square(f->extension->below, norm);
}

/* Tonelli and Shanks: root^2 = a * error throughout, while the order of the error falls. */
static bool prime_sqrt(const field *f, limb *r, const limb *a) {
    const square_roots *roots = f->roots;
    limb error[f->size], t[f->size];
    field_pow(f, t, a, roots->exponent, roots->exponent_limbs);
    field_mul(f, r, a, t);
    field_mul(f, error, r, t);
    for (size_t bound = roots->two_adicity; !field_is_one(f, error);) {
        size_t order = 0;
        for (field_copy(f, t, error); order < bound && !field_is_one(f, t); order++)
            field_sqr(f, t, t);
        if (order == bound)
            return false;
        const limb *unity = roots->unity + (roots->two_adicity - order - 1) * f->size;
        field_mul(f, r, r, unity);
        field_mul(f, error, error, unity + f->size);
        bound = order;
    }
    return true;
}

/* An element of the field below is a square there, or else the residue times one. */
static bool constant_sqrt(const field *f, limb *r, const limb *a) {
    const field *below = f->extension->below;
    limb constant[below->size], t[below->size];
    field_copy(below, constant, a);
    field_set_zero(f, r);
    if (field_is_square(below, constant))
        return field_sqrt(below, r, constant);
    mul_residue(f->extension, t, constant);
    if (!field_sqrt(below, t, t))
        return false;
    field_inv(below, t, t);
    field_mul(below, r + below->size, constant, t);
    return true;
}

/* r0^2 = (a0 + sqrt(norm)) / 2 for one of the two roots of the norm, and r1 = a1 / (2 * r0). */
static bool quadratic_sqrt(const field *f, limb *r, const limb *a) {
    const field *below = f->extension->below;
    size_t size = below->size;
    if (field_is_zero(below, a + size))
        return constant_sqrt(f, r, a);
    limb norm[size], t[f->size];
    extension_norm(f, norm, t, a);
    if (!field_sqrt(below, norm, norm))
        return false;
    field_add(below, t, a, norm);
    field_halve(below, t, t);
    if (!field_is_square(below, t))
        field_sub(below, t, t, norm);
    if (!field_sqrt(below, r, t))
        return false;
    field_double(below, t, r);
    field_inv(below, t, t);
    field_mul(below, r + size, a + size, t);
    return true;
}

/* The norm is a^m with m = 1 + q + ... + q^(d-1), so a root is a^((m + 1) / 2) / sqrt(norm), where
 * (m + 1) / 2 = 1 + (q + 1) / 2 * (q + q^3 + ... + q^(d-2)). */
static bool odd_step_sqrt(const field *f, limb *r, const limb *a) {
    const field *below = f->extension->below;
    limb norm[below->size], power[f->size], t[f->size];
    extension_norm(f, norm, t, a);
    if (!field_sqrt(below, norm, norm))
        return false;
    field_inv(below, norm, norm);
    field_pow(f, power, a, f->roots->exponent, f->roots->exponent_limbs);
    for (size_t at = 0; at < f->size; at += below->size)
        field_mul(below, r + at, a + at, norm);
    for (size_t i = 1; i < f->extension->degree; i += 2) {
        field_frobenius(f, t, power, i * below->degree);
        field_mul(f, r, r, t);
    }
    return true;
}

bool field_sqrt(const field *f, limb *r, const limb *a) {
    if (field_is_zero(f, a)) {
        field_set_zero(f, r);
        return true;
    }
    if (f->extension && f->extension->degree == 2)
        return quadratic_sqrt(f, r, a);
    CONTRACT(f->roots);
    return f->extension ? odd_step_sqrt(f, r, a) : prime_sqrt(f, r, a);
}
