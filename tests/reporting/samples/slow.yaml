format: 1
source: round numbers, for counting by hand
unit: ms
constants: {Sep: 192, Order: 256, GROUP1_bytes: 48, GROUP2_bytes: 96, TARGET_bytes: 576, INTEGER_bytes: 32}
prices:
  GROUP1_mul: 0
  GROUP2_mul: 0
  TARGET_mul: 0
  GROUP1_pow: 1
  GROUP2_pow: 2
  TARGET_pow: 4
  Miller_Loop: 4
  Final_Exponentiation: 6
