format: 1
extends: families/counted.yaml
description: The pairing of MNT6-298 in Opcount's kernel, in base-field multiplications
curve: mnt6-298
unit: FM298
constants:
  p_bits: 298
  Order: 298
  EmbDeg: 6
  ExtDeg: 3
prices:
  FM: 1
  Miller_Loop: 19651
  Final_Exponentiation: 1555
  further_loop: 17813
