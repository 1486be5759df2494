format: 1
extends: sizes.yaml
kind: measured
source: >-
  The library of Kiyomura et al., "Secure and Efficient Pairing at 256-bit Security Level" (ACNS 2017), as
  measured by Abe, Hoshino, Ohkubo, "Opcount" (IEICE Trans. E102-A, 2019), Table 1 and Figure 4
host: {cpu: Intel Xeon E5-2699 v4, compiler: gcc 6.3.0}
notes:
  - The library shares no work between the bases of a multi-exponentiation, or the pairings of a product.
unit: Mclk
clock: 2.2 GHz
constants:
  Sep: 256
prices:
  GROUP1_batch: {model: naive}
  GROUP2_batch: {model: naive}
  TARGET_batch: {model: naive}
  GROUP1_bitexp: {model: naive}
  GROUP2_bitexp: {model: naive}
  TARGET_bitexp: {model: naive}
  pairing_batch(n): n*Miller_Loop + (n - 1)*TARGET_mul + Final_Exponentiation
