format: 1
kind: measured
source: >-
  Guillevic, "Comparing the Pairing Efficiency over Composite-Order and Prime-Order Elliptic Curves"
  (ACNS 2013, slides)
host: {cpu: x86 at 2.6 GHz}
notes:
  - The exponentiations, and the composite-order pairing, are solved from the slides' timings of BGN.
  - The slides neglect single group operations, so they are free here.
unit: ms
clock: 2.6 GHz
prices:
  GROUP1_mul: 0
  TARGET_mul: 0
