format: 1
extends: families/counted.yaml
description: The pairing of MNT4-298 in Opcount's kernel, in base-field multiplications
curve: mnt4-298
unit: FM298
constants:
  p_bits: 298
  Order: 298
  EmbDeg: 4
  ExtDeg: 2
prices:
  FM: 1
  Miller_Loop: 9381
  Final_Exponentiation: 913
  further_loop: 8439
