format: 1
description: A 3072-bit RSA group with NTL and GMP, on a 3.4 GHz Core i5
kind: measured
source: >-
  Kim, Lee, "Experimenting With Non-Interactive Range Proofs Based on the Strong RSA Assumption"
  (IEEE Access 7, 2019)
curve: rsa-3072
host: {cpu: Intel Core i5}
notes:
  - Two exponentiations of 2000 bits take 28.77 Mclk and one of 4000 bits 28.24, which gives a cost for each and a cost per bit.
  - The paper gives no cost for hashing, encoding or inverting, so they are free here.
unit: ms
clock: 3.4 GHz
constants:
  Sep: 128
  Order: 3072
  RESIDUE_bytes: 384
prices:
  per_exponentiation: 28.77 Mclk - 28.24 Mclk
  per_bit: (28.24 Mclk - per_exponentiation) / 4000
  RESIDUE_mul: per_bit
  RESIDUE_bitexp(k, n, m): n * (per_exponentiation + k * per_bit) + (n - 1 + m) * RESIDUE_mul
  RESIDUE_inv: 0
  RESIDUE_compress: 0
  hash(bytes): 0
  three_squares:
    table: {800: 10.3, 1200: 33.9, 1600: 91.0, 2000: 200.0, 2400: 360.5, 2800: 623.5, 3200: 925.7}
    growth: quartic
  four_squares:
    table: {800: 10.0, 1200: 33.5, 1600: 87.0, 2000: 198.0, 2400: 357.8, 2800: 612.5, 3200: 997.7}
    growth: quartic
