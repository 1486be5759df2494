/* Runs the final exponentiation, as opcount/curves/power_programs.py writes it. */
#include "pairing/pairing.h"
#include "tower/cyclotomic.h"

/* Runs the compressed steps that share a chain with the first, and returns their number. */
static size_t run_chain(const field *f, const program_step *steps, size_t most, limb *registers) {
    limb *results[PROGRAM_MAX_CHAIN];
    size_t counts[PROGRAM_MAX_CHAIN], length = 0;
    do {
        results[length] = registers + steps[length].result * f->size;
        counts[length] = steps[length].count;
        length++;
    } while (length < most && length < PROGRAM_MAX_CHAIN && steps[length].operation == PROGRAM_CONTINUE);
    cyclotomic_sqr_many(f, results, registers + steps->left * f->size, counts, length);
    return length;
}

void run_power_program(const field *f, const power_program *program, limb *r, const limb *a,
                       limb *registers) {
    const program_step *step = program->steps, *end = step + program->length;
    limb conjugate[f->size];
    field_copy(f, registers, a);
    for (; step < end; step++) {
        limb *result = registers + step->result * f->size;
        const limb *left = registers + step->left * f->size, *right = registers + step->right * f->size;
        switch (step->operation) {
        case PROGRAM_MUL:
            field_mul(f, result, left, right);
            break;
        case PROGRAM_DIV:
            cyclotomic_inv(f, conjugate, right);
            field_mul(f, result, left, conjugate);
            break;
        case PROGRAM_CONJUGATE:
            cyclotomic_inv(f, result, left);
            break;
        case PROGRAM_INVERT:
            field_inv(f, result, left);
            break;
        case PROGRAM_FROBENIUS:
            field_frobenius(f, result, left, step->count);
            break;
        case PROGRAM_SQUARE:
            for (size_t i = 0; i < step->count; i++)
                cyclotomic_sqr(f, result, i ? result : left);
            break;
        case PROGRAM_COMPRESSED:
        case PROGRAM_CONTINUE:
            step += run_chain(f, step, (size_t)(end - step), registers) - 1;
            break;
        }
    }
    field_copy(f, r, registers + end[-1].result * f->size);
}
