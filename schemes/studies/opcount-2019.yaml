format: 1
title: Structure-preserving signatures, as the Opcount paper estimates them
description: >-
  What do tightly and loosely secure signatures cost, once their verifiers are batched and each is given a curve
  strong enough for its reduction? Messages have 10 elements, and batches have 128-bit randomisers.
source: >-
  Abe, Hoshino, Ohkubo, "Opcount: A Pseudo-Code Performance Estimation System for Pairing-Based Cryptography"
  (IEICE Trans. E102-A, 2019)
scheme: ahnop
set: {n: 10}
host:
  kiyo17-bls24: host-bls24-1089
  kiyo17-kss32: host-kss32-861
  kiyo17-kss36: host-kss36-798
  kiyo17-bls42: host-bls42-687
  kiyo17-bls48: host-bls48-581
  bd17-kss18-128: host-kss18-348
  bd17-kss16-128: host-kss16-339
  bd17-bls12-128: host-bls12-461
  bd17-bn-128: host-bn462
  bd17-bls24-192: host-bls24-559
tables:
  - title: AHNOP at 256 bits, against the paper's estimates (its Table 2)
    name: table2
    columns: {database: [kiyo17-bls24, kiyo17-kss32, kiyo17-kss36, kiyo17-bls42, kiyo17-bls48]}
    rows:
      - {function: keygen, published: [941, 1094, 777, 958, 550]}
      - {function: sign, published: [901, 1008, 720, 860, 503]}
      - {function: verify, published: [3927, 4149, 3802, 3349, 2334]}
    notes:
      - The paper's signer makes 30 exponentiations in G1 and 19 in G2. Ours combines its scalars first, and makes 29 and 12.
  - title: The same, against the paper's implementation (its Table 2)
    name: table2-real
    columns: {database: [kiyo17-bls24, kiyo17-kss32, kiyo17-kss36, kiyo17-bls42, kiyo17-bls48]}
    rows:
      - {function: keygen, published: [944, 1098, 782, 1005, 553]}
      - {function: sign, published: [903, 1005, 723, 890, 503]}
      - {function: verify, published: [3934, 4152, 3827, 3356, 2337]}
  - title: Verifying AHNOP, with the paper's batches and with derived ones (its Table 3)
    name: table3
    function: verify
    best: column
    columns: {database: [bd17-kss18-128, bd17-kss16-128, bd17-bls12-128, bd17-bn-128]}
    rows:
      - {label: no batch, published: [111.2, 96.5, 141.1, 206.7]}
      - label: G2-batch, hand-made
        show: >-
          pairing_batch(34) + GROUP1_bitexp(128,13,0) + GROUP1_bitexp(128,6,0)
          + GROUP1_bitexp(128,4,0) + GROUP1_bitexp(128,3,0) + 12*GROUP1_bitexp(128,2,0)
          + 6*GROUP1_bitexp(128,1,0)
        published: [46.1, 38.4, 70.1, 103.3]
      - {label: "G2-batch, derived", batch: g2, published: [46.1, 38.4, 70.1, 103.3]}
      - label: full batch, hand-made
        show: >-
          pairing_batch(26) + GROUP1_bitexp(128,13,0) + GROUP1_bitexp(128,6,0)
          + GROUP1_bitexp(128,4,0) + GROUP1_bitexp(128,3,0) + 6*GROUP1_bitexp(128,2,0)
          + GROUP2_bitexp(128,8,0) + GROUP2_bitexp(128,4,0) + 3*GROUP2_bitexp(128,2,0)
        published: [39.9, 35.4, 56.7, 82.1]
      - {label: "full batch, derived", batch: full, published: [39.9, 35.4, 56.7, 82.1]}
      - {label: "cheapest batch, derived", batch: best}
    notes:
      - A hand-made row prices the operations of the paper's own batch, which has 34 or 26 pairings.
  - title: Verifying JOR (the paper's Table 4)
    name: table4
    function: verify
    missing: the scheme is not in the library
    columns: {database: [bd17-kss18-128, bd17-kss16-128, bd17-bls12-128, bd17-bn-128]}
    rows:
      - {label: no batch, published: [77.6, 67.1, 99.3, 146.0]}
      - {label: G2-batch, published: [45.2, 37.8, 70.5, 107.9]}
      - {label: full batch, published: [45.2, 41.4, 67.6, 102.4]}
  - title: Six schemes on KSS16, at 128 bits (the paper's Table 5)
    name: table5-128
    database: bd17-kss16-128
    columns:
      - {label: signature in G1, function: sign, show: group1}
      - {label: in G2, function: sign, show: group2}
      - {label: keygen, function: keygen}
      - {label: sign, function: sign}
      - {label: batched verify, function: verify, batch: full}
    rows:
      - {label: AHNOP, scheme: ahnop, published: [13, 12, 18.1, 14.8, 35.4]}
      - {label: JOR, missing: the scheme is not in the library, published: [11, 6, 23.3, 12.5, 37.8]}
      - {label: GHKP, scheme: ghkp, published: [8, 6, 18.8, 8.2, 25.0]}
      - {label: AJOR, missing: the scheme is not in the library, published: [6, 6, 214.8, 10.3, 29.1]}
      - {label: KPW, scheme: kpw, published: [6, 1, 13.1, 7.0, 20.8]}
      - {label: JR, scheme: jr, published: [5, 1, 14.1, 6.3, 19.0]}
  - title: The loose schemes on BLS24, at 192 bits (the paper's Table 5)
    name: table5-192
    database: bd17-bls24-192
    columns:
      - {label: signature in G1, function: sign, show: group1}
      - {label: in G2, function: sign, show: group2}
      - {label: keygen, function: keygen}
      - {label: sign, function: sign}
      - {label: batched verify, function: verify, batch: full}
    rows:
      - {label: KPW, scheme: kpw, published: [6, 1, 55.0, 30.6, 120.1]}
      - {label: JR, scheme: jr, published: [5, 1, 59.6, 27.9, 109.0]}
    notes:
      - After 2^30 signatures KPW and JR have lost over 30 bits, so they need the next level.
findings:
  - claim: On one curve, the loose schemes verify faster than the tight ones
    scheme: [ahnop, ghkp]
    function: verify
    batch: full
    database: bd17-kss16-128
    where: {kpw: {scheme: kpw}, jr: {scheme: jr}}
    check: max(kpw, jr) < cost
  - claim: Tight schemes at 128 bits verify faster than loose ones at 192
    scheme: [ahnop, ghkp]
    function: verify
    batch: full
    database: bd17-kss16-128
    where: {kpw: {scheme: kpw, database: bd17-bls24-192}, jr: {scheme: jr, database: bd17-bls24-192}}
    check: cost < min(kpw, jr)
  - claim: They also make keys and sign faster
    scheme: [ahnop, ghkp]
    function: [keygen, sign]
    database: bd17-kss16-128
    where: {kpw: {scheme: kpw, database: bd17-bls24-192}, jr: {scheme: jr, database: bd17-bls24-192}}
    check: cost < min(kpw, jr)
  - claim: KSS16 is the fastest 128-bit curve for the fully batched AHNOP verifier
    function: verify
    batch: full
    database: bd17-kss16-128
    where: {bn: {database: bd17-bn-128}, bls12: {database: bd17-bls12-128}, kss18: {database: bd17-kss18-128}}
    check: cost < min(bn, bls12, kss18)
