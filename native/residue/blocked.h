/* Montgomery products for long moduli, with eight limbs of the result held in registers. */
#ifndef OPCOUNT_BLOCKED_H
#define OPCOUNT_BLOCKED_H

#include "field/field.h"

/* Gives f these products if they are faster than its own. Its elements keep their form. */
void use_blocked_products(field *f);

#endif
