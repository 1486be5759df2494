format: 1
extends: families/eg20.yaml
description: The pairing of BW6-761 in libff, on a 2.2 GHz Core i7
kind: measured
curve: bw6-761
host: {cpu: Intel Core i7}
unit: ms
clock: 2.2 GHz
constants:
  p_bits: 761
  Order: 377
  EmbDeg: 6
  ExtDeg: 1
prices:
  Miller_Loop: 5.3
  Final_Exponentiation: 4.4
