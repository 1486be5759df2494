format: 1
extends: families/bd17.yaml
description: KSS18 over a 348-bit field, in word multiplications
constants:
  Sep: 128
  p_bits: 348
  Order: 256
  EmbDeg: 18
  ExtDeg: 3
prices:
  FM: 121 cycles
  eFM: 6*FM
  eFS: 5*FM
  eFI: 12*FM + FI
  TARGET_mul: 108*FM
  TARGET_square: 66*FM
  TARGET_inv: 172*FM + FI
  Miller_Loop: 9431*FM
  Final_Exponentiation: 17831*FM + 8*FI
