/* The cyclotomic subgroup of a pairing's target field, which holds GT: the elements of order dividing
 * Phi_k(p). The field is a quadratic step at the top, so that an inverse is a conjugate. Products, equality
 * and the Frobenius map are those of field.h. Results may be the same arrays as operands. */
#ifndef OPCOUNT_TOWER_CYCLOTOMIC_H
#define OPCOUNT_TOWER_CYCLOTOMIC_H

#include "field/field.h"

/* r = a^(p^(k/2)) for any a, which is 1/a in the subgroup. */
void cyclotomic_inv(const field *f, limb *r, const limb *a);

/* r = a^2, for a in the subgroup. */
void cyclotomic_sqr(const field *f, limb *r, const limb *a);

/* Whether the field is a quadratic step over a cubic one, whose generator is the residue. Its squares then
 * cost half of a general one, or a third when compressed. */
bool cyclotomic_is_sextic(const field *f);

/* results[i] = a^(2^counts[i]), for a in the subgroup of a sextic field and increasing positive counts. It
 * squares in compressed form, with one inversion in all. No result may be a. */
void cyclotomic_sqr_many(const field *f, limb *const *results, const limb *a, const size_t *counts,
                         size_t length);

/* Whether any element of the field is in the subgroup. */
bool cyclotomic_contains(const field *f, const limb *a);

#endif
