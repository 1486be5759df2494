format: 1
extends: families/bd17.yaml
description: BLS24 over a 559-bit field, in word multiplications
constants:
  Sep: 192
  p_bits: 559
  Order: 449
  EmbDeg: 24
  ExtDeg: 4
prices:
  FM: 324 cycles
  eFM: 9*FM
  eFS: 6*FM
  eFI: 14*FM + FI
  TARGET_mul: 162*FM
  TARGET_square: 108*FM
  TARGET_inv: 97*FM + FI
  Miller_Loop: 17127*FM
  Final_Exponentiation: 25187*FM + 10*FI
