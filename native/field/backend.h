/* How a descriptor gets its routines. The portable back end fills every entry; ADX then replaces most. */
#ifndef OPCOUNT_FIELD_BACKEND_H
#define OPCOUNT_FIELD_BACKEND_H

#include "field/wide.h"

/* The routines that treat each coefficient alone, for the field's degree. */
void portable_set_linear(field *f);
void adx_set_linear(field *f);

/* The products of a prime field. */
void portable_set_products(field *f);
void adx_set_products(field *f);

/* The products of Fp[x]/(x^2 - small_residue), where the assembly has them. */
void adx_set_quadratic_products(field *f);

/* Chooses the linear routines, when a product in this field adds up to 2^`levels` coefficients first. */
void field_set_linear(field *f, size_t levels);

/* Whether factor * p is below the radix, 2^(64 * limbs). */
bool field_has_room(const field *f, limb factor);

/* limbs_add, limbs_sub and limbs_addmul, for at most FIELD_MAX_LIMBS limbs. */
limb adx_add(limb *r, const limb *a, const limb *b, size_t count);
limb adx_sub(limb *r, const limb *a, const limb *b, size_t count);
limb adx_addmul(limb *r, const limb *a, limb factor, size_t count);

#endif
