/* The kind BYTES, and hashing. */
#ifndef OPCOUNT_BYTES_H
#define OPCOUNT_BYTES_H

#include "machine/setup.h"

void define_bytes(setup *s);

#endif
