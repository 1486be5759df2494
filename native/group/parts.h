/* The builders of groups, from the descriptors of `opcount/curves/group_parts.py`. Each returns a `group`. */
#ifndef OPCOUNT_GROUP_PARTS_H
#define OPCOUNT_GROUP_PARTS_H

#include "machine/setup.h"

part_builder build_weierstrass, build_edwards, build_target;

#endif
