/* The units modulo an odd number, and the number theory that stands on their exponentiation. */
#ifndef OPCOUNT_RESIDUES_H
#define OPCOUNT_RESIDUES_H

#include "integers/integer.h"
#include "residue/ring.h"

/* A group whose "modulus" is fixed. What it draws or hashes is raised to 2^"squarings", to an odd order. */
part_builder build_residues;

/* Instructions that need no fixed modulus: `modexp`, `three_squares` and `four_squares`. */
void define_number_theory(setup *s);

/* For those instructions: a ring in scratch memory, or a failure if the modulus is unfit. */
const ring *scratch_ring(call *c, integer modulus);

void run_three_squares(call *c);
void run_four_squares(call *c);

#endif
