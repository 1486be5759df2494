format: 1
extends: sizes.yaml
source: >-
  El Housni, Guillevic, "Optimized and secure pairing-friendly elliptic curves suitable for one layer proof
  composition" (slides; ePrint 2020/351)
notes:
  - Only the two parts of a pairing are published. The multiplication that joins two Miller loops is left out.
prices:
  pairing_batch(n): n*Miller_Loop + Final_Exponentiation
