format: 1
extends: families/fg17.yaml
description: An Edwards curve over a 223-bit field, with affine tables, on a 2.7 GHz Core i7
curve: te223
constants:
  p_bits: 223
  Order: 221
  Sep: 110
  coordinates: 2
  addition_multiplications: 8
  multiply: 111
  square: 87
  overhead: 204995 / (2 * digits * addition + 4 * doubling + compression)
prices:
  GROUP1_table_setup: 14830488 cycles / 2
