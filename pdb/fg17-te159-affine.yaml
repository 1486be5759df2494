format: 1
extends: families/fg17.yaml
description: An Edwards curve over a 159-bit field, with affine tables, on a 2.7 GHz Core i7
curve: te159
notes:
  - The paper times no commitment on this curve. Its overhead and set-up are the geometric means of its neighbours'.
constants:
  p_bits: 159
  Order: 157
  Sep: 78
  coordinates: 2
  addition_multiplications: 8
  multiply: 68
  square: 59
  overhead: 1.990
prices:
  GROUP1_table_setup: 3220000
