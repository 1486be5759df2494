format: 1
extends: families/kiyo17.yaml
description: KSS32 over a 861-bit field, on a 2.2 GHz Xeon
constants:
  p_bits: 861
  Order: 738
  EmbDeg: 32
  ExtDeg: 8
prices:
  Miller_Loop: 26.057327
  Final_Exponentiation: 156.147854
  GROUP1_pow: 7.399618
  GROUP2_pow: 41.328962
  TARGET_pow: 49.085291
  GROUP1_mul: 0.017542
  GROUP1_square: 0.009950
  GROUP2_mul: 0.129000
  GROUP2_square: 0.147782
  TARGET_mul: 0.158917
  TARGET_square: 0.116364
  TARGET_inv: 0.314343
  FA: 0.000047
  FM: 0.001025
  FS: 0.000936
  FI: 0.020562
  eFM: 0.019733
  eFS: 0.015830
  eFI: 0.046580
