#include "hash/bytes.h"

#include <string.h>

#include "hash/sha256.h"
#include "machine/runtime.h"

enum { MOST_RANDOM_BYTES = 1 << 28 };

static void check_expansion(call *c, size_t size) {
    if (size > EXPAND_MAX_BYTES)
        call_fail(c, "a hash gives at most 8,160 bytes");
}

void call_expand(call *c, void *out, size_t size, const argument *message, const argument *tag) {
    check_expansion(c, size);
    expand_message_xmd(out, size, message->data, message->size, tag->data, tag->size, c->runtime->has_sha);
}

static void run_expand(call *c) {
    size_t size = c->in[2].count;
    check_expansion(c, size);
    call_expand(c, call_result(c, size), size, &c->in[0], &c->in[1]);
}

static void run_hash(call *c) {
    sha256 h;
    sha256_start(&h, c->runtime->has_sha);
    for (size_t i = 0; i < c->in[0].count; i++)
        sha256_absorb(&h, c->in[0].items[i], argument_item_size(&c->in[0], i));
    sha256_finish(&h, call_result(c, SHA256_BYTES));
}

static void run_join(call *c) {
    size_t total = 0;
    for (size_t i = 0; i < c->in[0].count; i++)
        total += argument_item_size(&c->in[0], i);
    char *out = call_result(c, total);
    for (size_t i = 0; i < c->in[0].count; i++) {
        memcpy(out, c->in[0].items[i], argument_item_size(&c->in[0], i));
        out += argument_item_size(&c->in[0], i);
    }
}

static void run_random(call *c) {
    if (c->in[0].count > MOST_RANDOM_BYTES)
        call_fail(c, "at most 268,435,456 random bytes can be drawn at once");
    call_random(c, call_result(c, c->in[0].count), c->in[0].count);
}

static void run_eq(call *c) {
    c->number = c->in[0].size == c->in[1].size && !memcmp(c->in[0].data, c->in[1].data, c->in[0].size);
}

/* What replay itself costs for each step. */
static void run_nothing(call *c) {
    c->number = 0;
}

static const instruction ROWS[] = {
    {"hash", "BYTES* > BYTES", run_hash},
    {"expand", "BYTES BYTES int > BYTES", run_expand},
    {"BYTES_join", "BYTES* > BYTES", run_join},
    {"BYTES_eq", "BYTES BYTES > bool", run_eq},
    {"random_bytes", "int > BYTES", run_random},
    {"nothing", "> bool", run_nothing},
    {0},
};

void define_bytes(setup *s) {
    declare_kind(s, "BYTES", 0);
    define_instructions(s, ROWS, NULL);
}
