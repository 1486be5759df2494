/* Affine additions on a curve over a prime field, eight at a time. They are nearly all the work of a large
 * multi-exponentiation. Points stay in memory as the scalar code keeps them. */
#ifndef OPCOUNT_LANES_LANES_H
#define OPCOUNT_LANES_LANES_H

#include "group/group.h"
#include "machine/setup.h"

/* A point must fill a vector. Beyond the upper limit the curves are too few to be worth the stack. */
enum { LANE_LEAST_LIMBS = 4, LANE_MOST_LIMBS = 24, LANE_MOST_DIGITS = 30 };

lane_adder lanes_add_pairs_ifma, lanes_add_pairs_emulated;

static inline size_t lane_digits(size_t limbs) {
    return limbs * LIMB_BITS / 52 + 1;
}

/* In limbs: five numbers for each pair, with the last vector filled up. */
static inline size_t lanes_scratch(const field *f, size_t count) {
    return (count + 7) * 5 * lane_digits(f->limbs);
}

/* Gives the group lanes if the back end has them and its field suits them. They are first checked against
 * the scalar arithmetic, on this very CPU. */
void lanes_attach(setup *s, group *g);

#endif
