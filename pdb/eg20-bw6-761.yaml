format: 1
extends: families/eg20.yaml
description: The pairing of BW6-761, in base-field multiplications
kind: theoretical
curve: bw6-761
unit: FM761
constants:
  p_bits: 761
  Order: 377
  EmbDeg: 6
  ExtDeg: 1
prices:
  FM: 1
  Miller_Loop: 7911
  Final_Exponentiation: 5081
