format: 1
extends: families/eg20.yaml
description: The pairing of SW6, in base-field multiplications
kind: theoretical
curve: sw6
unit: FM782
constants:
  p_bits: 782
  Order: 377
  EmbDeg: 6
  ExtDeg: 3
prices:
  FM: 1
  Miller_Loop: 47298
  Final_Exponentiation: 10521
