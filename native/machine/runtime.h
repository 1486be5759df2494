/* The mutable state behind the calls of one kernel. */
#ifndef OPCOUNT_RUNTIME_H
#define OPCOUNT_RUNTIME_H

#include <setjmp.h>

#include "machine/instruction.h"

/* Scratch memory is a stack over a list of chunks, which are kept so that replay never calls malloc. */
typedef struct chunk chunk;

typedef struct {
    chunk *chunk; /* NULL when the stack is empty */
    size_t used;
} scratch_mark;

typedef struct {
    uint64_t seed, block;
} generator;

/* `count` values of `size` bytes in one allocation. */
typedef struct {
    void *data;
    size_t count, size;
} result_block;

typedef struct runtime {
    chunk *chunks;
    scratch_mark top;
    generator generator;
    result_block result;         /* what the running instruction has allocated */
    const result_block *earlier; /* in replay, what it allocated when it was recorded */
    const void *scalars;         /* the part that owns the kind INTEGER */
    bool has_sha;
    bool busy;           /* a signal handler, run by call_poll, must not start another call */
    const char *failure; /* NULL when a handler has raised its own exception */
    jmp_buf unwind;
} runtime;

/* Gives back the scratch memory taken since `r->top` was `mark`. */
void runtime_release(runtime *r, scratch_mark mark);
void runtime_free(runtime *r);

#endif
