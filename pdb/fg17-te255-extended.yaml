format: 1
extends: families/fg17.yaml
description: An Edwards curve over a 255-bit field, with extended affine tables, on a 2.7 GHz Core i7
curve: te255
constants:
  p_bits: 255
  Order: 253
  Sep: 126
  coordinates: 3
  addition_multiplications: 7
  multiply: 140
  square: 108
  overhead: 235712 / (2 * digits * addition + 4 * doubling + compression)
prices:
  GROUP1_table_setup: 21170345 cycles / 2
