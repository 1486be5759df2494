/* Setting up a step of a tower, and what recurses through the steps: conversion, norms and inverses. */
#include "tower/extension.h"

#include "field/backend.h"
#include "field/gcd.h"

#define RESIDUE_MAX_FACTOR (1 << 24)

static bool append_term(extension *step, residue_term term) {
    if (step->term_count == RESIDUE_MAX_TERMS || term.factor <= -RESIDUE_MAX_FACTOR ||
        term.factor >= RESIDUE_MAX_FACTOR)
        return false;
    step->terms[step->term_count++] = term;
    return true;
}

/* Lists the terms of a product by c0 + c1 * x in f. x shifts the coefficients up, and the top one comes
 * round times f's own residue. */
static bool list_terms(extension *step, const field *f, size_t from, int64_t c0, int64_t c1, bool first) {
    if (c0 && !append_term(step, (residue_term){f, 0, from, first, c0}))
        return false;
    if (!c1)
        return true;
    const extension *own = f->extension;
    if (!own)
        return false;
    step->gaussian = f->routines.add_gaussian_wide && c0 > 0 && c1 == 1;
    size_t run = own->below->degree;
    first = first && !c0;
    for (size_t i = 1; i < own->degree; i++)
        if (!append_term(step, (residue_term){own->below, i * run, from + (i - 1) * run, first, c1}))
            return false;
    return list_terms(step, own->below, from + f->degree - run, c1 * own->c0, c1 * own->c1, first);
}

bool field_init_extension(field *f, extension *step) {
    const field *below = step->below;
    if (below->fold || step->degree < 2 || step->degree > EXTENSION_MAX_STEP ||
        (step->degree > 2 && step->degree % 2 == 0) ||
        !list_terms(step, below, 0, step->c0, step->c1, true) || !step->term_count)
        return false;
    step->levels = below->extension ? below->extension->levels + 1 : 1;
    *f = *below;
    f->extension = step;
    f->roots = NULL;
    f->degree *= step->degree;
    f->size *= step->degree;
    f->wide_size *= step->degree;
    f->small_residue = step->levels == 1 ? step->c0 : 0;
    field_set_linear(f, step->levels);
    extension_set_products(f);
    if (f->degree == 2 && !f->counts)
        adx_set_quadratic_products(f);
    return true;
}

void mul_residue(const extension *step, limb *r, const limb *a) {
    field_set_zero(step->below, r);
    add_residue_times(step, r, r, a);
}

static void apply_entry(const field *prime, const linear_entry *entry, limb *r, const limb *a) {
    if (entry->constant) {
        limb product[prime->size];
        field_mul(prime, entry->first ? r : product, a, entry->constant);
        if (!entry->first)
            field_add(prime, r, r, product);
    } else if (entry->factor == 1) {
        entry->first ? field_copy(prime, r, a) : field_add(prime, r, r, a);
    } else if (entry->factor == -1) {
        entry->first ? field_neg(prime, r, a) : field_sub(prime, r, r, a);
    } else {
        entry->first ? field_mul_small(prime, r, a, entry->factor)
                     : field_add_scaled(prime, r, r, a, entry->factor);
    }
}

void linear_map_apply(const field *f, const linear_map *map, limb *r, const limb *a) {
    limb copy[f->size];
    if (r == a)
        a = memcpy(copy, a, sizeof copy);
    for (const linear_entry *entry = map->entries; entry < map->entries + map->count; entry++)
        apply_entry(f->prime, entry, r + entry->to, a + entry->from);
}

void field_frobenius(const field *f, limb *r, const limb *a, size_t power) {
    if (power % f->degree)
        linear_map_apply(f, &f->extension->frobenius[power % f->degree], r, a);
    else
        field_copy(f, r, a);
}

/* Conversions are no part of an algorithm, so they are not counted. */
static void convert(const field *f, limb *r, const limb *a, const limb *factor) {
    const field *prime = f->prime;
    field_binary *mul = prime->counts ? prime->uncounted.mul : prime->routines.mul;
    for (size_t at = 0; at < f->size; at += f->limbs)
        mul(r + at, factor, a + at, prime); /* only the second operand may exceed the modulus */
}

void field_from_integers(const field *f, limb *r, const limb *integers) {
    convert(f, r, integers, f->radix_squared);
    if (f->extension && f->extension->from_public)
        linear_map_apply(f, f->extension->from_public, r, r);
}

void field_to_integers(const field *f, limb *integers, const limb *a) {
    limb plain_one[f->limbs];
    memset(plain_one, 0, sizeof plain_one);
    plain_one[0] = 1;
    if (f->extension && f->extension->to_public) {
        linear_map_apply(f, f->extension->to_public, integers, a);
        a = integers;
    }
    convert(f, integers, a, plain_one);
}

/* a0^2 - residue * a1^2, with the cofactor a0 - a1 * x. */
static void quadratic_norm(const field *f, limb *norm, limb *cofactor, const limb *a) {
    const field *below = f->extension->below;
    limb first[below->wide_size], second[below->wide_size];
    wide_sqr(below, first, a);
    wide_sqr(below, second, a + below->size);
    wide_add_signed_residue_times(f->extension, first, first, second, -1);
    wide_reduce(below, norm, first);
    field_copy(below, cofactor, a);
    field_neg(below, cofactor + below->size, a + below->size);
}

/* The cofactor is (a0^2 - residue * a1 * a2, residue * a2^2 - a0 * a1, a1^2 - a0 * a2). */
static void cubic_cofactor(const field *f, limb *cofactor, const limb *a) {
    const extension *step = f->extension;
    const field *below = step->below;
    const limb *a1 = a + below->size, *a2 = a1 + below->size;
    limb sums[3][below->wide_size], t[below->wide_size];
    wide_sqr(below, sums[0], a);
    wide_mul(below, t, a1, a2);
    wide_add_signed_residue_times(step, sums[0], sums[0], t, -1);
    wide_mul(below, sums[1], a, a1);
    wide_add_scaled(below, sums[1], sums[1], sums[1], -2);
    wide_sqr(below, t, a2);
    wide_add_residue_times(step, sums[1], sums[1], t);
    wide_sqr(below, sums[2], a1);
    wide_mul(below, t, a, a2);
    wide_sub(below, sums[2], sums[2], t);
    wide_reduce(f, cofactor, (const limb *)sums);
}

static void conjugate_product(const field *f, limb *cofactor, const limb *a) {
    size_t stride = f->extension->below->degree;
    limb conjugate[f->size];
    field_frobenius(f, cofactor, a, stride);
    for (size_t power = 2 * stride; power < f->degree; power += stride) {
        field_frobenius(f, conjugate, a, power);
        field_mul(f, cofactor, cofactor, conjugate);
    }
}

/* The constant coefficient of a * b. */
static void constant_coefficient(const extension *step, limb *r, const limb *a, const limb *b) {
    const field *below = step->below;
    limb sum[below->wide_size], t[below->wide_size];
    wide_mul(below, sum, a, b);
    for (size_t i = 1; i < step->degree; i++) {
        wide_mul(below, t, a + i * below->size, b + (step->degree - i) * below->size);
        wide_add_residue_times(step, sum, sum, t);
    }
    wide_reduce(below, r, sum);
}

void extension_norm(const field *f, limb *norm, limb *cofactor, const limb *a) {
    if (f->extension->degree == 2) {
        quadratic_norm(f, norm, cofactor, a);
        return;
    }
    (f->extension->degree == 3 ? cubic_cofactor : conjugate_product)(f, cofactor, a);
    constant_coefficient(f->extension, norm, a, cofactor);
}

void field_inv(const field *f, limb *r, const limb *a) {
    if (!f->extension) {
        prime_inv(f, r, a);
        return;
    }
    const field *below = f->extension->below;
    limb norm[below->size], cofactor[f->size];
    extension_norm(f, norm, cofactor, a);
    field_inv(below, norm, norm);
    for (size_t at = 0; at < f->size; at += below->size)
        field_mul(below, r + at, cofactor + at, norm);
}
