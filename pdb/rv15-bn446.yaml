format: 1
extends: families/rv15.yaml
description: BN over a 446-bit field, on a 1.7 GHz Cortex-A15
constants:
  Sep: 192
  p_bits: 446
prices:
  Miller_Loop: 9000000
  Final_Exponentiation: 7663000
  FA: 80
  FM: 1461
  FR: 877
  FI: 19210
  eFA: 156
  eFM: 3787
  eFS: 2274
  eFI: 23576
