format: 1
extends: families/eg20.yaml
description: The projective pairing of SW6 in libff, on a 2.2 GHz Core i7
kind: measured
curve: sw6
host: {cpu: Intel Core i7}
unit: ms
clock: 2.2 GHz
constants:
  p_bits: 782
  Order: 377
  EmbDeg: 6
  ExtDeg: 3
prices:
  Miller_Loop: 38.8
  Final_Exponentiation: 11.0
