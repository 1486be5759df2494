format: 1
extends: families/eg20.yaml
description: The pairing of BLS12-377, in base-field multiplications
kind: theoretical
curve: bls12-377
unit: FM377
constants:
  p_bits: 377
  Order: 253
  EmbDeg: 12
  ExtDeg: 2
prices:
  FM: 1
  Miller_Loop: 6705
  Final_Exponentiation: 7063
