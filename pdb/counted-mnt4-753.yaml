format: 1
extends: families/counted.yaml
description: The pairing of MNT4-753 in Opcount's kernel, in base-field multiplications
curve: mnt4-753
unit: FM753
constants:
  p_bits: 753
  Order: 753
  EmbDeg: 4
  ExtDeg: 2
prices:
  FM: 1
  Miller_Loop: 23774
  Final_Exponentiation: 2157
  further_loop: 21470
