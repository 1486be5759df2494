format: 1
extends: families/fg17.yaml
description: An Edwards curve over a 127-bit field, with extended affine tables, on a 2.7 GHz Core i7
curve: te127
constants:
  p_bits: 127
  Order: 125
  Sep: 62
  coordinates: 3
  addition_multiplications: 7
  multiply: 51
  square: 48
  overhead: 71912 / (2 * digits * addition + 4 * doubling + compression)
prices:
  GROUP1_table_setup: 3949639 cycles / 2
