format: 1
title: BGN in composite and in prime order
description: >-
  What does homomorphic encryption gain when Freeman's conversion moves it from a curve of 3072-bit composite
  order to a 256-bit BN curve? Decryption leaves out the final small logarithm.
source: >-
  Guillevic, "Comparing the Pairing Efficiency over Composite-Order and Prime-Order Elliptic Curves"
  (ACNS 2013, slides)
unit: ms
where:
  composite: {scheme: bgn, database: gui13-composite-3072}
  prime: {scheme: bgn-freeman, database: gui13-bn256}
tables:
  - title: Operation by operation
    name: bgn
    best: row
    columns:
      - {label: composite, scheme: bgn, database: gui13-composite-3072}
      - {label: prime, scheme: bgn-freeman, database: gui13-bn256}
    rows:
      - {label: encrypt, function: encrypt, published: [600, 2.5], cells: {composite: {calibration: true}}}
      - {label: add, function: add}
      - {label: decrypt in G1, function: decrypt, calibration: true, published: [300, 2.4], cells: {prime: {function: decrypt1}}}
      - {label: decrypt in G2, function: decrypt, calibration: true, published: [300, 7.6], cells: {prime: {function: decrypt2}}}
      - {label: multiply, function: multiply, published: [1470, 43.3], cells: {composite: {calibration: true}}}
      - {label: add in GT, function: add_target, published: [170, 33.7], cells: {composite: {calibration: true}}}
      - {label: decrypt in GT, function: decrypt_target, calibration: true, published: [84, 64.0]}
    notes:
      - The slides give one figure for encrypting or adding.
      - The slides count one exponentiation for a pair of elements, where a scheme that runs makes two.
  - title: How many times faster prime order is
    name: speed-up
    scheme: bgn
    database: gui13-composite-3072
    columns: {label: speed-up, show: composite / prime}
    rows:
      - {function: [encrypt, add, multiply]}
      - {label: add in GT, function: add_target}
      - {label: decrypt in GT, function: decrypt_target}
findings:
  - claim: Prime order is faster at every operation
    scheme: bgn
    database: gui13-composite-3072
    function: [encrypt, add, multiply, add_target, decrypt_target]
    check: prime < composite
  - claim: It encrypts and adds over a hundred times faster
    scheme: bgn
    database: gui13-composite-3072
    function: [encrypt, add]
    check: 100 * prime < composite
  - claim: It multiplies over twenty times faster, although it makes twelve pairings for one
    scheme: bgn
    database: gui13-composite-3072
    function: multiply
    check: 20 * prime < composite
