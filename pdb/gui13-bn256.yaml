format: 1
extends: families/gui13.yaml
description: A 256-bit BN curve, on a 2.6 GHz x86. It passed for 128-bit security before exTNFS
curve: bn254
calibration: [GROUP1_pow, GROUP2_pow, TARGET_pow]
constants:
  Sep: 100
  Order: 256
  EmbDeg: 12
prices:
  GROUP1_pow: 0.6
  GROUP2_pow: 1.9
  TARGET_pow: 4.0
  GROUP2_mul: 0
  Miller_Loop: 2.4
  Final_Exponentiation: 3.0
