/* Tables of a fixed base. An exponent becomes signed digits of `width` bits. For every `spacing`-th digit
 * position, a row holds the 2^(width - 1) powers that a digit can ask for; the positions in between cost
 * width * (spacing - 1) squarings, which all the bases of a product share. */
#ifndef OPCOUNT_POWER_FIXED_BASE_H
#define OPCOUNT_POWER_FIXED_BASE_H

#include "power/exponents.h"

enum { TABLE_WIDEST = 16 };

typedef struct {
    uint32_t rows, spacing, width;
    uint32_t compact; /* whether the entries are those of the group's `compact` twin */
    limb entries[];
} fixed_table;

/* Zeros ask for the defaults: any exponent, the widest digits within a memory budget, and no squarings. */
typedef struct {
    size_t bits, width, spacing;
    bool compact;
} table_layout;

/* Makes the table of a base in the subgroup the result of the call. */
void fixed_table_build(call *c, const group *g, const limb *base, table_layout layout);

/* r = the product of the tables' bases raised to the exponents. Those longer than a table's `bits` are
 * right too, at a squaring a bit. */
void fixed_power(call *c, const group *g, limb *r, const void *const *tables, const exponent *exponents,
                 size_t count);

#endif
