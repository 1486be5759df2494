format: 1
extends: families/bd17.yaml
description: KSS18 over a 676-bit field, in word multiplications
constants:
  Sep: 192
  p_bits: 676
  Order: 502
  EmbDeg: 18
  ExtDeg: 3
prices:
  FM: 484 cycles
  eFM: 6*FM
  eFS: 5*FM
  eFI: 12*FM + FI
  TARGET_mul: 108*FM
  TARGET_square: 66*FM
  TARGET_inv: 172*FM + FI
  Miller_Loop: 13003*FM
  Final_Exponentiation: 24719*FM + 8*FI
