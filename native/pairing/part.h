/* The pairing as a part of a kernel: see opcount/curves/pairing_parts.py for its descriptor. */
#ifndef OPCOUNT_PAIRING_PART_H
#define OPCOUNT_PAIRING_PART_H

#include "machine/setup.h"

const void *build_pairing(setup *s, const spec *part);

#endif
