/* Short Weierstrass curves y^2 = x^3 + a*x + b over any field: G1 and G2.
 *
 * An element is Jacobian, X | Y | Z with x = X/Z^2 and y = Y/Z^3, and Z = 0 at the identity. An entry is
 * affine, x | y. (0, 0) may be on the curve, so the identity's entry is marked by an x that is out of range.
 */
#ifndef OPCOUNT_GROUP_WEIERSTRASS_H
#define OPCOUNT_GROUP_WEIERSTRASS_H

#include "group/group.h"

extern const group_law weierstrass_law;

static inline void affine_set_identity(const group *g, limb *entry) {
    memset(entry, 0xff, g->entry_size * sizeof(limb));
}

static inline bool affine_is_identity(const group *g, const limb *entry) {
    for (size_t i = g->field->limbs; i--;)
        if (~entry[i])
            return false;
    return true;
}

/* Writes the X and Y that the point at `xy` has once its Z is multiplied by `factor`, which is not in r. */
void weierstrass_rescale(const field *f, limb *r, const limb *xy, const limb *factor);

/* r = x^3 + a*x + b. */
void weierstrass_evaluate(const group *g, limb *r, const limb *x);

/* Fills the tables by co-Z additions, or returns false when a base has too small an order for them.
 * `scratch` holds one field element for each entry and two for each table.
 *
 * With a `scale`, no inversion is made: the entries lie on an isomorphic curve, and the Z of whatever is
 * computed from them must be multiplied by `scale` in the end. */
bool affine_odd_powers(const group *g, const odd_powers *tables, size_t count, limb *scratch, limb *scale);

/* Whether a `scale` is allowed, for entries to which the endomorphism will or will not be applied. */
bool affine_may_scale(const group *g, bool mapped);

/* Adds all the pairs with one inversion. No result is an operand of another pair. */
void affine_add_pairs(const group *g, const entry_pair *pairs, size_t count, limb *scratch);

/* Enough pairs to hide the inversion, and few enough to stay in the cache. */
enum { AFFINE_BATCH = 512 };

/* What each pair costs, and what the batch costs besides, in units of `mul_entry`. */
double affine_pair_cost(const group *g);
double affine_batch_cost(const group *g);

/* The limbs of scratch that `count` pairs need. */
size_t affine_pairs_scratch(const group *g, size_t count);

#endif
