format: 1
title: Curves for proof composition
description: >-
  To prove a Groth16 verification inside another proof, the outer curve's order must be the inner curve's field
  prime: a chain, such as BLS12-377 under SW6 or BW6-761, or a cycle of MNT curves. What does verifying cost on each?
source: >-
  El Housni, Guillevic, "Optimized and secure pairing-friendly elliptic curves suitable for one layer proof
  composition" (slides; ePrint 2020/351)
notes:
  - Verifying means the pairing equation, as in the slides, so there are no public inputs.
  - The slides give no counts or times for the MNT curves. Theirs are counted in Opcount's kernel.
scheme: groth16
function: verify
set: {l: 0}
tables:
  - title: A pairing, in base-field multiplications
    name: multiplications
    best: none
    host:
      eg20-bls12-377: eg20-bls12-377
      eg20-sw6: eg20-sw6
      eg20-bw6-761: eg20-bw6-761
      counted-mnt4-298: counted-mnt4-298
      counted-mnt6-298: counted-mnt6-298
      counted-mnt4-753: counted-mnt4-753
      counted-mnt6-753: counted-mnt6-753
    columns:
      - {label: bits of the field, show: p_bits}
      - {label: Miller loop, show: Miller_Loop, calibration: true}
      - {label: final exponentiation, show: Final_Exponentiation, calibration: true}
      - {label: pairing, show: pairing}
    rows:
      - {label: BLS12-377, database: eg20-bls12-377, published: [~, 6705, 7063, ~]}
      - {label: SW6, database: eg20-sw6, published: [~, 47298, 10521, ~]}
      - {label: BW6-761, database: eg20-bw6-761, published: [~, 7911, 5081, ~]}
      - {label: MNT4-298, database: counted-mnt4-298}
      - {label: MNT6-298, database: counted-mnt6-298}
      - {label: MNT4-753, database: counted-mnt4-753}
      - {label: MNT6-753, database: counted-mnt6-753}
  - title: Verifying a Groth16 proof
    name: verify
    best: none
    columns: {label: verify}
    rows:
      - {label: BLS12-377, database: eg20-bls12-377}
      - {label: SW6, database: eg20-sw6}
      - {label: BW6-761, database: eg20-bw6-761}
      - {label: MNT4-298, database: counted-mnt4-298}
      - {label: MNT6-298, database: counted-mnt6-298}
      - {label: MNT4-753, database: counted-mnt4-753}
      - {label: MNT6-753, database: counted-mnt6-753}
  - title: Verifying a Groth16 proof, against libff's times
    name: libff
    best: none
    columns:
      - {label: Miller loop, show: Miller_Loop, calibration: true}
      - {label: final exponentiation, show: Final_Exponentiation, calibration: true}
      - {label: verify}
    rows:
      - {label: BLS12-377, database: eg20-libff-bls12-377, published: [2.5, 4.9, 14.9]}
      - {label: "SW6, projective", database: eg20-libff-sw6, published: [38.8, 11.0, 127.4]}
      - {label: "SW6, affine", database: eg20-libff-sw6-affine, published: [24.9, 11.0, 87.5]}
      - {label: BW6-761, database: eg20-libff-bw6-761, published: [5.3, 4.4, 20.3]}
    notes:
      - The published time for BLS12-377 equals four Miller loops, not three.
      - The published 87.5 for affine SW6 should read 85.7, which gives the speed-up of 4.22 that the slides state.
      - The kernel has one pairing for SW6, so with --host both of its rows show the same figures.
findings:
  - claim: BW6-761 verifies over four times as fast as SW6, whichever pairing SW6 uses
    database: [eg20-libff-sw6, eg20-libff-sw6-affine]
    where: {bw6: {database: eg20-libff-bw6-761}}
    check: 4 * bw6 < cost
  - claim: BW6-761 verifies in fewer multiplications than either 753-bit curve, whose fields have as many words
    database: [counted-mnt4-753, counted-mnt6-753]
    where: {bw6: {database: eg20-bw6-761, show: cost / FM}}
    check: bw6 < cost / FM
  - claim: The outer curve of the chain verifies more slowly than the inner one
    database: eg20-libff-bw6-761
    where: {inner: {database: eg20-libff-bls12-377}}
    check: inner < cost
