#include "machine/runtime.h"

#include <stdlib.h>

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 64 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { RED_ZONE = 0 };
#endif

enum { ALIGNMENT = 64, LEAST_CHUNK = 1 << 20 };
static const size_t MOST_BYTES = (size_t)1 << 32;

struct chunk {
    chunk *next;
    size_t capacity;
    _Alignas(ALIGNMENT) unsigned char bytes[];
};

_Noreturn void call_fail(call *c, const char *message) {
    c->runtime->failure = message;
    longjmp(c->runtime->unwind, 1);
}

static size_t total_bytes(call *c, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > MOST_BYTES)
        call_fail(c, "the operation needs more than 4 GB of memory");
    return total;
}

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
}

void *call_results(call *c, size_t count, size_t size) {
    runtime *r = c->runtime;
    if (r->earlier) {
        if (r->earlier->count != count || r->earlier->size != size)
            call_fail(c, "an instruction gave another result in replay");
        return r->earlier->data;
    }
    size_t total = total_bytes(c, count, size);
    free(r->result.data);
    r->result = (result_block){NULL, count, size};
    if (posix_memalign(&r->result.data, total < 1024 ? 16 : ALIGNMENT, total ? total : 1))
        call_fail(c, "out of memory");
    return r->result.data;
}

void *call_result(call *c, size_t size) {
    return call_results(c, 1, size);
}

static void free_chunks(chunk *first) {
    while (first) {
        chunk *next = first->next;
        free(first);
        first = next;
    }
}

static chunk *next_chunk(call *c, size_t needed) {
    runtime *r = c->runtime;
    chunk **link = r->top.chunk ? &r->top.chunk->next : &r->chunks;
    if (*link && (*link)->capacity >= needed)
        return *link;
    size_t capacity = needed > LEAST_CHUNK ? needed : LEAST_CHUNK;
    chunk *larger = aligned_alloc(ALIGNMENT, sizeof(chunk) + capacity);
    if (!larger)
        call_fail(c, "out of memory");
    *larger = (chunk){*link ? (*link)->next : NULL, capacity};
    ASAN_POISON_MEMORY_REGION(larger->bytes, capacity);
    free(*link);
    return *link = larger;
}

void *call_scratch(call *c, size_t count, size_t size) {
    scratch_mark *top = &c->runtime->top;
    size_t total = total_bytes(c, count, size), taken = aligned(total) + RED_ZONE;
    if (!top->chunk || top->chunk->capacity - top->used < taken)
        *top = (scratch_mark){next_chunk(c, taken), 0};
    void *start = top->chunk->bytes + top->used;
    top->used += taken;
    ASAN_UNPOISON_MEMORY_REGION(start, total);
    return start;
}

void runtime_release(runtime *r, scratch_mark mark) {
    if (RED_ZONE != 0 && r->top.chunk) {
        size_t start = mark.used;
        for (chunk *k = mark.chunk ? mark.chunk : r->chunks; k != r->top.chunk; k = k->next, start = 0)
            ASAN_POISON_MEMORY_REGION(k->bytes + start, k->capacity - start);
        ASAN_POISON_MEMORY_REGION(r->top.chunk->bytes + start, r->top.used - start);
        (void)start;
    }
    r->top = mark;
}

void runtime_free(runtime *r) {
    free_chunks(r->chunks);
    free(r->result.data);
}
