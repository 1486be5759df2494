format: 1
extends: families/kiyo17.yaml
description: BLS48 over a 581-bit field, on a 2.2 GHz Xeon
constants:
  p_bits: 581
  Order: 518
  EmbDeg: 48
  ExtDeg: 8
prices:
  Miller_Loop: 16.784921
  Final_Exponentiation: 77.594998
  GROUP1_pow: 3.344536
  GROUP2_pow: 21.185988
  TARGET_pow: 49.560695
  GROUP1_mul: 0.011430
  GROUP1_square: 0.005420
  GROUP2_mul: 0.094950
  GROUP2_square: 0.109026
  TARGET_mul: 0.228318
  TARGET_square: 0.165352
  TARGET_inv: 0.481039
  FA: 0.000045
  FM: 0.000658
  FS: 0.000619
  FI: 0.013689
  eFM: 0.014095
  eFS: 0.011819
  eFI: 0.032863
