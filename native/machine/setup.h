/* How a descriptor crosses from Python to C.
 *
 * Python describes a kernel as an ordered dictionary of named parts, such as
 *     {"F": {"type": "prime_field", "modulus": p}, "GROUP1": {"type": "curve", "field": "F", ...}}
 * whose leaves are integers of any size, truth values and strings. `parts.c` maps each type to its
 * builder. A builder copies what it needs into `setup_allocate` memory, declares its kinds of value,
 * defines its instructions (see `instruction.h`) and returns its immutable descriptor.
 *
 * Nothing here returns on failure: it unwinds to the binding, which frees every allocation and raises.
 * Builders therefore check no results and never call malloc. */
#ifndef OPCOUNT_SETUP_H
#define OPCOUNT_SETUP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct setup setup;

/* A borrowed node of the descriptor, valid while its builder runs. */
typedef struct spec spec;

typedef const void *part_builder(setup *s, const spec *part);

_Noreturn void setup_fail(setup *s, const char *message);

/* Zeroed, aligned to 64 bytes, and freed with the kernel. */
void *setup_allocate(setup *s, size_t count, size_t size);

/* The descriptor of the earlier part that the string `node[key]` names. It must be of this type. */
const void *setup_part(setup *s, const spec *node, const char *key, const char *type);

/* "portable", "adx" or "ifma", which the CPU is known to support; "ifma-emulated", which runs the IFMA
 * algorithms on plain C lanes; or "counting", which counts base-field multiplications. */
const char *setup_backend(const setup *s);

/* Names the part whose values `call_scalar_exponents` reads. */
void setup_scalars(setup *s, const void *part);

/* Each reader takes `node[key]`, or `node` itself when `key` is NULL. */
bool spec_has(setup *s, const spec *node, const char *key); /* present, and not None */
const spec *spec_get(setup *s, const spec *node, const char *key);
size_t spec_count(setup *s, const spec *node, const char *key); /* of a list or tuple */
const spec *spec_item(setup *s, const spec *node, const char *key, size_t index);
bool spec_flag(setup *s, const spec *node, const char *key);
const char *spec_string(setup *s, const spec *node, const char *key);
int64_t spec_integer(setup *s, const spec *node, const char *key, int64_t least, int64_t most);
size_t spec_bits(setup *s, const spec *node, const char *key); /* of an integer's magnitude */

/* Writes an integer's magnitude as `limbs` little-endian words, and returns whether it is negative. */
bool spec_limbs(setup *s, const spec *node, const char *key, uint64_t *out, size_t limbs);

#endif
