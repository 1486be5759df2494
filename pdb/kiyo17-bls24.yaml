format: 1
extends: families/kiyo17.yaml
description: BLS24 over a 1089-bit field, on a 2.2 GHz Xeon
constants:
  p_bits: 1089
  Order: 872
  EmbDeg: 24
  ExtDeg: 4
prices:
  Miller_Loop: 42.005649
  Final_Exponentiation: 68.016635
  GROUP1_pow: 10.439710
  GROUP2_pow: 30.928442
  TARGET_pow: 52.586208
  GROUP1_mul: 0.023505
  GROUP1_square: 0.010600
  GROUP2_mul: 0.085791
  GROUP2_square: 0.096437
  TARGET_mul: 0.152678
  TARGET_square: 0.112175
  TARGET_inv: 0.351515
  FA: 0.000050
  FM: 0.001460
  FS: 0.001283
  FI: 0.026377
  eFM: 0.010030
  eFS: 0.008672
  eFI: 0.029106
