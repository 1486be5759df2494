/* Products by lines, which are sparse in the target field E[w]/(w^d - c).
 *
 * Up to factors that the final exponentiation removes, a line is y + x * w + constant * w^3 on a twist of
 * type D, and constant + x * w^2 + y * w^3 on one of type M. Each routine multiplies `value` in place. */
#ifndef OPCOUNT_PAIRING_LINES_H
#define OPCOUNT_PAIRING_LINES_H

#include "pairing/steps.h"

/* The line whose coefficients are three consecutive elements. Its last two are those that share a half of
 * the target field, in order. */
static inline line line_in(const pairing *e, limb *memory) {
    limb *second = memory + e->twist->size, *third = second + e->twist->size;
    return e->divisive ? (line){memory, second, third} : (line){memory, third, second};
}

void mul_line(const pairing *e, limb *value, line l);

/* For a line whose coefficient of y is 1. It overwrites the line. */
void mul_monic_line(const pairing *e, limb *value, line l);

/* On a sextic twist, 23 products in E replace 26. */
void mul_two_lines(const pairing *e, limb *value, line first, line second);

#endif
