format: 1
extends: families/bd17.yaml
description: BN over a 461-bit field, in word multiplications
constants:
  Sep: 128
  p_bits: 461
  Order: 461
  EmbDeg: 12
  ExtDeg: 2
prices:
  FM: 225 cycles
  eFM: 3*FM
  eFS: 2*FM
  eFI: 4*FM + FI
  TARGET_mul: 54*FM
  TARGET_square: 36*FM
  TARGET_inv: 97*FM + FI
  Miller_Loop: 12068*FM
  Final_Exponentiation: 5706*FM + 4*FI
