#ifndef OPCOUNT_GROUP_INSTRUCTIONS_H
#define OPCOUNT_GROUP_INSTRUCTIONS_H

#include "machine/instruction.h"

/* What every group can do, and what curves add to that. */
extern const instruction GROUP_INSTRUCTIONS[], CURVE_INSTRUCTIONS[];

#endif
