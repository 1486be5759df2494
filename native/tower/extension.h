/* One step of a tower: below[x]/(x^degree - residue), of prime degree. An element is its `degree`
 * coefficients in `below`, constant first. */
#ifndef OPCOUNT_TOWER_EXTENSION_H
#define OPCOUNT_TOWER_EXTENSION_H

#include "field/wide.h"

#define EXTENSION_MAX_STEP 31
#define RESIDUE_MAX_TERMS 64

/* One entry of a matrix over the prime field: a small integer if `constant` is NULL. */
typedef struct {
    size_t to, from; /* offsets in limbs */
    bool first;      /* of its row */
    int64_t factor;
    const limb *constant;
} linear_entry;

/* A sparse matrix by rows, none of which is empty: a Frobenius map, a change of basis or a constant. */
typedef struct {
    size_t count;
    const linear_entry *entries;
} linear_map;

/* r may be a. */
void linear_map_apply(const field *f, const linear_map *map, limb *r, const limb *a);

/* One part of a product by the residue: a run of coefficients, as long as an element of `span`. */
typedef struct {
    const field *span;
    size_t to, from; /* offsets in coefficients */
    bool first;      /* to write this run */
    int64_t factor;
} residue_term;

struct extension {
    const field *below;
    size_t degree;
    int64_t c0, c1; /* the residue is c0 + c1 * (the generator of `below`) */
    size_t levels;  /* steps from the prime field to here */
    size_t term_count;
    residue_term terms[RESIDUE_MAX_TERMS];
    bool gaussian; /* the last three terms multiply by factor + i, with i^2 = -1, and the back end fuses them
                    */
    const linear_map *frobenius;   /* for each power below the field's degree */
    const linear_map *from_public; /* NULL where the published basis is ours */
    const linear_map *to_public;
};

/* Completes `step`, whose first four members are set, and makes f that field. Returns false if the step
 * is not supported. Neither may move afterwards. */
bool field_init_extension(field *f, extension *step);

/* r = a + residue * b, on elements of step->below. r may be a, and must not overlap b. */
static inline void add_residue_times(const extension *step, limb *r, const limb *a, const limb *b) {
    size_t limbs = step->below->limbs;
    for (const residue_term *term = step->terms; term < step->terms + step->term_count; term++) {
        limb *to = r + term->to * limbs;
        const limb *addend = term->first ? a + term->to * limbs : to, *from = b + term->from * limbs;
        if (term->factor == 1)
            field_add(term->span, to, addend, from);
        else if (term->factor == -1)
            field_sub(term->span, to, addend, from);
        else
            field_add_scaled(term->span, to, addend, from, term->factor);
    }
}

/* The same on wide elements, with the residue times `sign`, which is 1 or -1. */
static inline void wide_add_signed_residue_times(const extension *step, limb *r, const limb *a, const limb *b,
                                                 int64_t sign) {
    size_t limbs = 2 * step->below->limbs + 1;
    bool fused = step->gaussian && sign > 0;
    const residue_term *last = step->terms + step->term_count - (fused ? 3 : 1);
    for (const residue_term *term = step->terms; term <= last; term++) {
        limb *to = r + term->to * limbs;
        const limb *addend = term->first ? a + term->to * limbs : to, *from = b + term->from * limbs;
        if (fused && term == last)
            term->span->routines.add_gaussian_wide(to, addend, from, term->span, term->factor);
        else if (term->factor == sign)
            wide_add(term->span, to, addend, from);
        else if (term->factor == -sign)
            wide_sub(term->span, to, addend, from);
        else
            wide_add_scaled(term->span, to, addend, from, sign * term->factor);
    }
}

static inline void wide_add_residue_times(const extension *step, limb *r, const limb *a, const limb *b) {
    wide_add_signed_residue_times(step, r, a, b, 1);
}

/* r = residue * a; r must not overlap a. */
void mul_residue(const extension *step, limb *r, const limb *a);

/* Karatsuba's cross term: r = (a0 + a1) * (b0 + b1) - v0 - v1, wide, where v0 = a0 * b0, v1 = a1 * b1. */
static inline void wide_cross(const field *f, limb *r, const limb *a0, const limb *a1, const limb *b0,
                              const limb *b1, const limb *v0, const limb *v1) {
    limb sums[2 * f->size];
    field_add_unreduced(f, sums, a0, a1);
    field_add_unreduced(f, sums + f->size, b0, b1);
    wide_mul(f, r, sums, sums + f->size);
    wide_sub_two(f, r, r, v0, v1);
}

/* (r0, r1) = (a0 + a1 * x)^2, wide, where x^2 is the step's residue, whatever its degree. */
void wide_sqr_pair(const extension *step, limb *r0, limb *r1, const limb *a0, const limb *a1);

/* Chooses the products for the step's degree. */
void extension_set_products(field *f);

/* norm = the product of a's conjugates, in `below`; cofactor = norm / a. Neither may overlap a. */
void extension_norm(const field *f, limb *norm, limb *cofactor, const limb *a);

#endif
