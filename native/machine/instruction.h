/* The one table through which Python reaches arithmetic, for immediate calls and for replay alike.
 *
 * A part's builder defines rows such as
 *     {"@_mul",   "@ @ > @",           run_mul}
 *     {"@_batch", "@* INTEGER* > @",   run_batch}
 * where `@` stands for the part's name. A signature lists the arguments' kinds, then the result's:
 *     KIND    one value of a kind declared by this part or an earlier one; BYTES and BIGINT always exist
 *     KIND*   a list of them, possibly empty
 *     int     a number in [0, 2^63)
 *     bool    a truth value (results only)
 * The binding checks kinds and owners before `run`. Values are immutable and only instructions make
 * them, so `run` may trust their contents; it checks just lengths and numbers.
 *
 * Replay calls `run` again on the same arguments and the same result memory, so `run` must be
 * deterministic, given `call_random`. A result never aliases an argument. */
#ifndef OPCOUNT_INSTRUCTION_H
#define OPCOUNT_INSTRUCTION_H

#include "machine/setup.h"

typedef struct {
    const void *data;         /* one value, aligned to 8 bytes */
    size_t size;              /* its bytes */
    const void *const *items; /* a list's values */
    size_t count;             /* a list's length, or the number itself for `int` */
} argument;

/* The bytes of a list's value. The sizes follow the pointers. */
static inline size_t argument_item_size(const argument *list, size_t index) {
    return ((const size_t *)(list->items + list->count))[index];
}

typedef struct call {
    const void *part; /* as given to `define_instructions` */
    const argument *in;
    void *out;       /* the result, when its kind has a fixed size; aligned to 16 bytes */
    uint64_t number; /* the result, when it is `int` or `bool` */
    struct runtime *runtime;
} call;

typedef struct {
    const char *name;
    const char *signature;
    void (*run)(call *c);
} instruction;

/* `size` is in bytes, or 0 when each value has its own. */
void declare_kind(setup *s, const char *name, size_t size);

/* The rows end with {0}. */
void define_instructions(setup *s, const instruction *rows, const void *part);

/* Raises the message, a string literal, in Python. It unwinds, so hold no malloc memory across it. */
_Noreturn void call_fail(call *c, const char *message);

/* Unwinds if the user has pressed Ctrl-C. A loop that can run for seconds calls it now and then. */
void call_poll(call *c);

/* The memory of a result whose kind has no fixed size, such as BYTES or a table. */
void *call_result(call *c, size_t size);

/* The memory of a list result: `count` values of `size` bytes, a multiple of 8, one after another. */
void *call_results(call *c, size_t count, size_t size);

/* Working memory until `run` returns: aligned to 64 bytes, not zeroed, and reused by later calls. */
void *call_scratch(call *c, size_t count, size_t size);

/* Seeded random bytes. Replay draws the same ones again. */
void call_random(call *c, void *out, size_t size);

/* expand_message_xmd with SHA-256 on two BYTES arguments. Fails when `size` is above 8160. */
void call_expand(call *c, void *out, size_t size, const argument *message, const argument *tag);

/* A signed integer of any length. The top limb is not zero, so zero has no limbs. */
typedef struct {
    const uint64_t *limbs;
    size_t count;
    bool negative;
} exponent;

/* The exponents of an `INTEGER*` or `BIGINT*` argument, in scratch memory. Scalars come out in [0, r). */
const exponent *call_scalar_exponents(call *c, const argument *list);
const exponent *call_bigint_exponents(call *c, const argument *list);

/* Reads a `BIGINT*` argument as `count` non-negative numbers of `limbs` words each, or fails. */
void call_import(call *c, const argument *list, uint64_t *out, size_t count, size_t limbs);

/* Makes such numbers the `BIGINT*` result. */
void call_export(call *c, const uint64_t *numbers, size_t count, size_t limbs);

#endif
