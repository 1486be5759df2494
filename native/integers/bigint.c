#include "integers/bigint.h"

/* Multiplication and division are quadratic, so this keeps any one call below a second. */
enum { MOST_BITS = 1 << 20 };

void return_bigints(call *c, const integer *values, size_t count) {
    size_t longest = 0;
    for (size_t i = 0; i < count; i++)
        longest = values[i].count > longest ? values[i].count : longest;
    char *block = call_results(c, count, bigint_size(longest));
    for (size_t i = 0; i < count; i++) {
        bigint *out = (bigint *)(block + i * bigint_size(longest));
        out->count = values[i].count;
        out->negative = values[i].negative;
        integer_to_limbs(out->limbs, out->count, values[i]);
    }
}

void return_bigint(call *c, integer value) {
    return_bigints(c, &value, 1);
}

const exponent *call_bigint_exponents(call *c, const argument *list) {
    exponent *exponents = call_scratch(c, list->count, sizeof *exponents);
    for (size_t i = 0; i < list->count; i++)
        exponents[i] = bigint_value(list->items[i]);
    return exponents;
}

void call_import(call *c, const argument *list, uint64_t *out, size_t count, size_t limbs) {
    if (list->count != count)
        call_fail(c, "the element has the wrong number of coefficients");
    for (size_t i = 0; i < count; i++) {
        integer coefficient = bigint_value(list->items[i]);
        if (coefficient.negative || coefficient.count > limbs)
            call_fail(c, "a coefficient is out of range");
        integer_to_limbs(out + i * limbs, limbs, coefficient);
    }
}

void call_export(call *c, const uint64_t *numbers, size_t count, size_t limbs) {
    integer *values = call_scratch(c, count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = integer_of(numbers + i * limbs, limbs, false);
    return_bigints(c, values, count);
}

static void check_length(call *c, size_t bits) {
    if (bits > MOST_BITS)
        call_fail(c, "bigint arithmetic is limited to 1,048,576 bits");
}

static integer operand(call *c, size_t index) {
    integer value = bigint_value(c->in[index].data);
    check_length(c, LIMB_BITS * value.count);
    return value;
}

static void run_add(call *c) {
    return_bigint(c, integer_add(c, operand(c, 0), operand(c, 1)));
}

static void run_sub(call *c) {
    return_bigint(c, integer_sub(c, operand(c, 0), operand(c, 1)));
}

static void run_neg(call *c) {
    return_bigint(c, integer_negated(operand(c, 0)));
}

static void run_mul(call *c) {
    return_bigint(c, integer_mul(c, operand(c, 0), operand(c, 1)));
}

static void run_div(call *c) {
    return_bigint(c, integer_divide(c, operand(c, 0), operand(c, 1)).quotient);
}

static void run_mod(call *c) {
    return_bigint(c, integer_divide(c, operand(c, 0), operand(c, 1)).remainder);
}

static void run_sqrt(call *c) {
    return_bigint(c, integer_sqrt(c, operand(c, 0)));
}

static void run_compare(call *c) {
    c->number = (uint64_t)(integer_compare(operand(c, 0), operand(c, 1)) + 1);
}

static void run_random(call *c) {
    size_t bits = c->in[0].count;
    check_length(c, bits);
    size_t size = (bits + 7) / 8;
    uint8_t *bytes = call_scratch(c, size, 1);
    call_random(c, bytes, size);
    return_bigint(c, integer_shift_right(c, integer_from_bytes(c, bytes, size), 8 * size - bits));
}

static void run_from_bytes(call *c) {
    size_t bits = 8 * c->in[0].size, kept = c->in[1].count;
    integer whole = integer_from_bytes(c, c->in[0].data, c->in[0].size);
    return_bigint(c, integer_shift_right(c, whole, bits > kept ? bits - kept : 0));
}

/* A sign byte, then the magnitude. */
static void run_to_bytes(call *c) {
    integer value = operand(c, 0);
    size_t size = (integer_bits(value) + 7) / 8;
    uint8_t *out = call_result(c, 1 + size);
    out[0] = value.negative;
    natural_to_bytes(out + 1, size, value.limbs, value.count);
}

static const instruction ROWS[] = {
    {"BIGINT_add", "BIGINT BIGINT > BIGINT", run_add},
    {"BIGINT_sub", "BIGINT BIGINT > BIGINT", run_sub},
    {"BIGINT_neg", "BIGINT > BIGINT", run_neg},
    {"BIGINT_mul", "BIGINT BIGINT > BIGINT", run_mul},
    {"BIGINT_div", "BIGINT BIGINT > BIGINT", run_div},
    {"BIGINT_mod", "BIGINT BIGINT > BIGINT", run_mod},
    {"BIGINT_sqrt", "BIGINT > BIGINT", run_sqrt},
    {"BIGINT_compare", "BIGINT BIGINT > int", run_compare},
    {"BIGINT_random", "int > BIGINT", run_random},
    {"BIGINT_from_bytes", "BYTES int > BIGINT", run_from_bytes},
    {"BIGINT_to_bytes", "BIGINT > BYTES", run_to_bytes},
    {0},
};

void define_bigints(setup *s) {
    declare_kind(s, "BIGINT", 0);
    define_instructions(s, ROWS, NULL);
}
