format: 1
extends: families/fg17.yaml
description: An Edwards curve over a 191-bit field, with extended affine tables, on a 2.7 GHz Core i7
curve: te191
constants:
  p_bits: 191
  Order: 189
  Sep: 94
  coordinates: 3
  addition_multiplications: 7
  multiply: 85
  square: 71
  overhead: 150958 / (2 * digits * addition + 4 * doubling + compression)
prices:
  GROUP1_table_setup: 10222641 cycles / 2
