/* GT, inside the cyclotomic subgroup of a pairing's target field. Elements and entries are both bare field
 * elements, and the endomorphism is the Frobenius map. */
#ifndef OPCOUNT_GROUP_TARGET_H
#define OPCOUNT_GROUP_TARGET_H

#include "group/group.h"

extern const group_law target_law;

#endif
