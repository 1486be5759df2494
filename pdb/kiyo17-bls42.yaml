format: 1
extends: families/kiyo17.yaml
description: BLS42 over a 687-bit field, on a 2.2 GHz Xeon
constants:
  p_bits: 687
  Order: 516
  EmbDeg: 42
  ExtDeg: 7
prices:
  Miller_Loop: 30.520280
  Final_Exponentiation: 82.152648
  GROUP1_pow: 3.703772
  GROUP2_pow: 39.341746
  TARGET_pow: 43.940653
  GROUP1_mul: 0.013382
  GROUP1_square: 0.006062
  GROUP2_mul: 0.209215
  GROUP2_square: 0.084392
  TARGET_mul: 0.203821
  TARGET_square: 0.147125
  TARGET_inv: 0.668975
  FA: 0.000041
  FM: 0.000769
  FS: 0.000718
  FI: 0.016150
  eFM: 0.012818
  eFS: 0.010392
  eFI: 0.259986
