format: 1
extends: families/rv15.yaml
description: BN over a 254-bit field, on a 1.7 GHz Cortex-A15
constants:
  Sep: 128
  p_bits: 254
prices:
  Miller_Loop: 3820000
  Final_Exponentiation: 2064000
  FA: 42
  FM: 502
  FR: 298
  FI: 9021
  eFA: 82
  eFM: 1261
  eFS: 735
  eFI: 10811
