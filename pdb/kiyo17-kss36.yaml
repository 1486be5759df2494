format: 1
extends: families/kiyo17.yaml
description: KSS36 over a 798-bit field, on a 2.2 GHz Xeon
constants:
  p_bits: 798
  Order: 669
  EmbDeg: 36
  ExtDeg: 6
prices:
  Miller_Loop: 29.978872
  Final_Exponentiation: 114.797375
  GROUP1_pow: 5.783937
  GROUP2_pow: 28.730539
  TARGET_pow: 58.289005
  GROUP1_mul: 0.016311
  GROUP1_square: 0.007307
  GROUP2_mul: 0.098759
  GROUP2_square: 0.112330
  TARGET_mul: 0.211518
  TARGET_square: 0.153622
  TARGET_inv: 0.459485
  FA: 0.000034
  FM: 0.000949
  FS: 0.000898
  FI: 0.018941
  eFM: 0.013504
  eFS: 0.011610
  eFI: 0.036689
