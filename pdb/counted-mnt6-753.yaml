format: 1
extends: families/counted.yaml
description: The pairing of MNT6-753 in Opcount's kernel, in base-field multiplications
curve: mnt6-753
unit: FM753
constants:
  p_bits: 753
  Order: 753
  EmbDeg: 6
  ExtDeg: 3
prices:
  FM: 1
  Miller_Loop: 49875
  Final_Exponentiation: 3583
  further_loop: 45313
