format: 1
extends: wnaf.yaml
kind: measured
source: >-
  Verma, "Efficient Implementations of Pairing-Based Cryptography on Embedded Systems" (Rochester Institute
  of Technology, 2015), Table 6.8, as quoted by Abe, Hoshino, Ohkubo, "Opcount" (IEICE Trans. E102-A, 2019)
host: {cpu: ARM Cortex-A15 with NEON}
notes:
  - The security level is the nominal one of 2015. It predates exTNFS, and is too high today.
  - Field operations and the pairing are measured; group operations are modelled from them.
unit: cycles
clock: 1.7 GHz
constants:
  Order: p_bits
  EmbDeg: 12
  ExtDeg: 2
prices:
  FS: FM
  # Projective coordinates.
  GROUP1_mul: 9*FM + 2*FS
  GROUP1_square: 7*FM + 5*FS
  GROUP2_mul: 9*eFM + 2*eFS
  GROUP2_square: 7*eFM + 5*eFS
  # Lazy reduction. FR is one reduction in the base field, and one in Fp2 is two of those.
  TARGET_mul: 18*(eFM - 2*FR) + 110*eFA + 6*2*FR
  TARGET_square: 9*(eFS - 2*FR) + 46*eFA + 6*2*FR
