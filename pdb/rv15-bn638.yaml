format: 1
extends: families/rv15.yaml
description: BN over a 638-bit field, on a 1.7 GHz Cortex-A15
constants:
  Sep: 256
  p_bits: 638
prices:
  Miller_Loop: 17613000
  Final_Exponentiation: 24000000
  FA: 95
  FM: 2774
  FR: 1726
  FI: 31452
  eFA: 192
  eFM: 7640
  eFS: 5623
  eFI: 42833
