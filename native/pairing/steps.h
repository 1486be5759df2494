/* The steps of a Miller loop on the twist, each with the line that it draws. */
#ifndef OPCOUNT_PAIRING_STEPS_H
#define OPCOUNT_PAIRING_STEPS_H

#include "pairing/pairing.h"

/* The coefficients of the line y * Y + x * X + constant, in the twist's field. */
typedef struct {
    limb *y, *x, *constant;
} line;

/* One pair's progress, in `walk_size` limbs. */
typedef struct {
    limb *point;   /* X | Y | Z, with Z = 0 at the identity */
    limb *addends; /* affine */
    limb *at;      /* where lines are evaluated: y, -x and -3 * x in the prime field */
} walk;

size_t walk_size(const pairing *e);
walk walk_in(const pairing *e, limb *memory);

/* Starts at the identity. Lines will be those of q, with their coefficients times p's coordinates. */
void walk_start(const pairing *e, walk w, const limb *p, const limb *q);

/* Takes one step. Returns false when the line is vertical, which the final exponentiation would remove. */
bool walk_step(const pairing *e, walk w, int step, line l);

#endif
