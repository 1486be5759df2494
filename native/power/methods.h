/* The methods of multi-exponentiation, between which `power.c` chooses by their estimated costs. None of
 * them knows the group's order, so all are right on the whole curve. Costs are in units of `mul_entry`. */
#ifndef OPCOUNT_POWER_METHODS_H
#define OPCOUNT_POWER_METHODS_H

#include "power/exponents.h"

/* The product over i and j of endomorphism^j(base i)^(part i * dimension + j). */
typedef struct {
    const limb *bases; /* consecutive elements */
    const exponent *parts;
    size_t count, dimension;
} power_product;

/* The length of the longest part. */
static inline size_t product_bits(const power_product *p) {
    size_t longest = 0;
    for (size_t i = 0; i < p->count * p->dimension; i++)
        if (integer_bits(p->parts[i]) > longest)
            longest = integer_bits(p->parts[i]);
    return longest;
}

/* Straus: a table of odd powers for each base, exponents in width-w non-adjacent form. */
double straus_cost(const group *g, const power_product *p);
void straus_run(call *c, const group *g, limb *r, const power_product *p);

/* Pippenger: for each window of signed digits, the bases are gathered in buckets by their digit. */
typedef struct {
    double cost;
    unsigned width;
} bucket_plan;

bucket_plan pippenger_plan(const group *g, const power_product *p);
void pippenger_run(call *c, const group *g, limb *r, const power_product *p, unsigned width);

/* Pippenger's input, once the endomorphism has been applied.  */
typedef struct {
    const limb *entries;
    const exponent *exponents;
    size_t count, windows;
    unsigned width;
} bucket_input;

/* The variant for Weierstrass curves, whose buckets are affine. */
void affine_buckets_run(call *c, const group *g, limb *r, const bucket_input *input);

#endif
