format: 1
extends: slow.yaml
constants: {Sep: 128}
prices:
  Miller_Loop: 2
  Final_Exponentiation: 3
