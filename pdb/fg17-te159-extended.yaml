format: 1
extends: families/fg17.yaml
description: An Edwards curve over a 159-bit field, with extended affine tables, on a 2.7 GHz Core i7
curve: te159
notes:
  - The paper times no commitment on this curve. Its overhead and set-up are the geometric means of its neighbours'.
constants:
  p_bits: 159
  Order: 157
  Sep: 78
  coordinates: 3
  addition_multiplications: 7
  multiply: 68
  square: 59
  overhead: 2.211
prices:
  GROUP1_table_setup: 3177000
