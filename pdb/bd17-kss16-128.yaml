format: 1
extends: families/bd17.yaml
description: KSS16 over a 340-bit field, in word multiplications
constants:
  Sep: 128
  p_bits: 340
  Order: 263
  EmbDeg: 16
  ExtDeg: 4
prices:
  FM: 121 cycles
  eFM: 9*FM
  eFS: 6*FM
  eFI: 14*FM + FI
  TARGET_mul: 81*FM
  TARGET_square: 54*FM
  TARGET_inv: 134*FM + FI
  Miller_Loop: 7534*FM
  Final_Exponentiation: 18542*FM + FI
