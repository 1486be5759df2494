format: 1
extends: families/eg20.yaml
description: The pairing of BLS12-377 in libff, on a 2.2 GHz Core i7
kind: measured
curve: bls12-377
host: {cpu: Intel Core i7}
unit: ms
clock: 2.2 GHz
constants:
  p_bits: 377
  Order: 253
  EmbDeg: 12
  ExtDeg: 2
prices:
  Miller_Loop: 2.5
  Final_Exponentiation: 4.9
