format: 1
extends: families/gui13.yaml
description: A supersingular curve whose 3072-bit order has two prime factors, on a 2.6 GHz x86
curve: composite-3072
symmetric: true
calibration: [GROUP1_pow, TARGET_pow, pairing]
constants:
  Sep: 128
  Order: 3072
  EmbDeg: 2
prices:
  GROUP1_pow: 600
  TARGET_pow: 170
  pairing: 1300
