# Every later Opcount must read this file, and give the same figures.
format: 1
title: One by one, or all at once
description: Each key of the format, on prices that can be checked by hand.
source: no paper
notes: [The prices are invented.]
scheme: each.csdl
function: verify
database: slow.yaml
host: {slow: fast.yaml, fast: fast}
tables:
  - name: costs
    title: Costs
    columns: {databases: [slow.yaml, fast.yaml]}
    rows:
      - {set: {n: [1, 10]}, published: [[20, ~], [250, 80]], cells: {slow: {unit: ms}}}
      - {label: flat, scheme: flat.csdl, published: {slow: 406}, calibration: true, note: sets the prices}
      - {label: rival, missing: the scheme is not written, published: [1.5, 1e3]}
  - name: shapes
    best: none
    where: {flat: {scheme: flat.csdl}}
    rows: {label: each}
    columns:
      - {show: pairings, published: 2*n + 5}
      - {show: formula}
      - {label: key bytes, function: keygen, returned: pk, show: bytes}
      - {label: signature, function: sign, show: group1}
      - {label: everything, show: keygen + sign + verify, unit: s}
      - {label: ratio, show: flat / cost}
      - {label: entries, show: Miller_Loop + pairing_batch(n) + Sep, price: {Miller_Loop: 1}}
      - {label: crossover, show: 'crossover(cost, flat, "n=1..1000:x2")'}
plots:
  - title: Verification
    over: n=1..41:10
    scale: linear
    x_label: signatures
    y_label: time
    lines:
      - {label: one by one, published: {1: 21, 11: 230}}
      - {scheme: flat.csdl}
findings:
  - claim: One by one wins up to 20 signatures
    where: {flat: {scheme: flat.csdl}}
    check: cost < flat
    over: n=1..20
  - claim: It always wins
    where: {flat: {scheme: flat.csdl}}
    check: cost < flat
    over: n=1..30
    note: It does not scale.
