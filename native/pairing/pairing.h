/* The optimal ate pairing, for any curve with a twist of degree 2, 4 or 6.
 *
 * Python supplies a relation sum(c_i * p^i) = 0 mod r as one chain of doublings and additions on the points
 * psi^i(Q), where psi is the Frobenius map seen on the twist. The product of that chain's lines is the
 * Miller value. Points here are affine, x | y, and never the identity. */
#ifndef OPCOUNT_PAIRING_PAIRING_H
#define OPCOUNT_PAIRING_PAIRING_H

#include "tower/extension.h"

/* A point that the chain adds: (scale_x * x^(p^power), scale_y * y^(p^power)), or its negative. */
typedef struct {
    size_t power;
    bool negated;
    const limb *scale_x, *scale_y; /* NULL for power 0 */
} addend;

/* The form (X, Y, Z) in which a loop holds its point: the one with the cheapest tangent on that twist. */
typedef enum {
    HOMOGENEOUS, /* (X/Z, Y/Z), when a = 0 */
    WEIGHTED,    /* (X/Z, Y/Z^2), when b = 0 */
    JACOBIAN     /* (X/Z^2, Y/Z^3) */
} coordinates;

/* A step of the chain is this, or the number of an addend. */
#define STEP_DOUBLE (-1)

typedef enum {
    PROGRAM_MUL,
    PROGRAM_DIV, /* in the cyclotomic subgroup */
    PROGRAM_CONJUGATE,
    PROGRAM_INVERT,
    PROGRAM_FROBENIUS,
    PROGRAM_SQUARE,     /* `count` times, in the cyclotomic subgroup */
    PROGRAM_COMPRESSED, /* likewise, in compressed form */
    PROGRAM_CONTINUE    /* a later result of the same compressed chain, which shares its inversion */
} program_operation;

#define PROGRAM_MAX_CHAIN 16

typedef struct {
    program_operation operation;
    size_t result, left, right; /* registers */
    size_t count;               /* of squarings, or the power of the Frobenius map */
} program_step;

/* A straight-line program, whose input is in register 0 and whose output is its last step's. */
typedef struct {
    size_t registers, length;
    const program_step *steps;
} power_program;

typedef struct {
    const field *twist, *target;
    size_t twist_degree;
    bool divisive; /* type D, or else type M */
    coordinates coordinates;
    /* The twist's 3 * b when a = 0, and otherwise its a: as a matrix if that is cheaper, or else as itself.
     */
    const linear_map *sparse_coefficient;
    const limb *coefficient;
    size_t addend_count, step_count;
    const addend *addends;
    const int8_t *steps;
    power_program final_exponent;
} pairing;

/* The arguments of a product of pairings: `count` pairs of points, and `prepared_count` pairs whose second
 * point is given by its lines. */
typedef struct {
    size_t count, prepared_count;
    const limb *first, *second, *prepared_first;
    const limb *const *prepared;
} pairing_arguments;

/* Sizes, in limbs. */
size_t miller_scratch(const pairing *e, size_t count, size_t prepared_count);
size_t prepared_size(const pairing *e);
size_t preparing_scratch(const pairing *e);

void miller_loop(const pairing *e, limb *r, const pairing_arguments *arguments, limb *scratch);

/* Stores the lines of a point of the twist, scaled so that their coefficient of y is 1. */
void prepare_lines(const pairing *e, limb *prepared, const limb *point, limb *scratch);

/* `registers` is scratch for program->registers elements. */
void run_power_program(const field *f, const power_program *program, limb *r, const limb *a, limb *registers);

#endif
