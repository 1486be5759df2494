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

/* Whether any element of the field is in the subgroup. */
bool cyclotomic_contains(const field *f, const limb *a);

#endif
