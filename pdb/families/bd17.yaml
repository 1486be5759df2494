format: 1
extends: wnaf.yaml
kind: theoretical
source: >-
  Barbulescu, Duquesne, "Updating key size estimations for pairings" (ePrint 2017/334, April 2017 version),
  as parameterised by Abe, Hoshino, Ohkubo, "Opcount" (IEICE Trans. E102-A, 2019)
notes:
  - A cycle here is one 32 x 32-bit multiplication, so an Mclk is a million of those. Additions are free.
unit: Mclk
prices:
  FA: 0
  FS: FM
  FI: 6*FM
  # Affine coordinates.
  GROUP1_mul: FI + 2*FM + FS
  GROUP1_square: FI + 2*FM + 2*FS
  GROUP2_mul: eFI + 2*eFM + eFS
  GROUP2_square: eFI + 2*eFM + 2*eFS
