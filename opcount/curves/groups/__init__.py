"""The constants of G1, G2 and GT: endomorphisms, lattices, subgroup tests and maps to the curve."""
