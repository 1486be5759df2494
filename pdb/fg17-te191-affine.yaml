format: 1
extends: families/fg17.yaml
description: An Edwards curve over a 191-bit field, with affine tables, on a 2.7 GHz Core i7
curve: te191
constants:
  p_bits: 191
  Order: 189
  Sep: 94
  coordinates: 2
  addition_multiplications: 8
  multiply: 85
  square: 71
  overhead: 152229 / (2 * digits * addition + 4 * doubling + compression)
prices:
  GROUP1_table_setup: 10658120 cycles / 2
