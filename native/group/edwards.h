/* Twisted Edwards curves a*x^2 + y^2 = 1 + d*x^2*y^2, in the extended coordinates of Hisil, Wong, Carter
 * and Dawson. The formulas are complete when a is a square and d is not, and fastest for a = -1.
 *
 * An element is X | Y | Z | T, with x = X/Z, y = Y/Z and x*y = T/Z. An entry is (y + x)/2 | (y - x)/2, and
 * then d*x*y unless the group's `entry_size` leaves room for two coordinates only. */
#ifndef OPCOUNT_GROUP_EDWARDS_H
#define OPCOUNT_GROUP_EDWARDS_H

#include "group/group.h"

extern const group_law edwards_law;

/* The element (x, y) = (x_top / x_bottom, y_top / y_bottom). r must not overlap them. */
void edwards_from_fractions(const group *g, limb *r, const limb *x_top, const limb *x_bottom,
                            const limb *y_top, const limb *y_bottom);

#endif
