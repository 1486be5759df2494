format: 1
title: Range proofs in an RSA group
description: >-
  Which of five proofs that a committed number lies in a range of R bits is the fastest? The modulus has
  ln = 3072 bits, and lambda = 128. The length of every exponent is inferred from the pseudo-code.
source: >-
  Kim, Lee, "Experimenting With Non-Interactive Range Proofs Based on the Strong RSA Assumption"
  (IEEE Access 7, 2019)
database: kl19-rsa-3072
where:
  boudot: {scheme: range-boudot}
  lipmaa: {scheme: range-lipmaa}
  groth: {scheme: range-groth}
  couteau: {scheme: range-couteau}
  hybrid: {scheme: range-hybrid}
tables:
  - title: Exponent bits and proof size
    name: formulas
    columns:
      - {label: prover's exponent bits, function: prove, show: residue_exponent_bits}
      - {label: verifier's exponent bits, function: verify, show: residue_exponent_bits}
      - {label: bits of a proof, function: prove, show: residue * ln + other_bits}
    rows:
      - label: Boudot
        scheme: range-boudot
        published: [25*R + 8*ln + 140*lambda + 32, 15*R + 6*ln + 114*lambda + 32, 8*R + 11*ln + 80*lambda + 22]
      - label: Lipmaa
        scheme: range-lipmaa
      - label: Groth
        scheme: range-groth
        published: [16*R + 3*ln + 54*lambda + 13, 9*R + 2*ln + 51*lambda + 11, 6*R + 5*ln + 37*lambda + 11]
      - label: Couteau et al.
        scheme: range-couteau
      - label: Hybrid
        scheme: range-hybrid
        published: [42*R + 6*ln + 111*lambda + 23, 28*R + 4*ln + 93*lambda + 28, 13*R + 11*ln + 53*lambda + 15]
  - title: The prover's exponentiations
    name: exponentiations
    function: prove
    show: exp_residue
    rows:
      - {label: Boudot, scheme: range-boudot, published: [27]}
      - {label: Hybrid, scheme: range-hybrid, published: [21]}
  - title: Proving
    name: prove
    function: prove
    rows: {set: {R: "800..1700:100"}}
    columns:
      - label: Boudot
        scheme: range-boudot
        published: [149.1, 153.7, 158.3, 163.1, 167.5, 172.0, 176.7, 181.3, 186.2, 190.5]
      - label: Lipmaa
        scheme: range-lipmaa
        published: [243.3, 255.4, 268.7, 288.9, 305.4, 331.2, 350.9, 388.7, 421.2, 457.0]
      - label: Groth
        scheme: range-groth
        published: [81.7, 92.1, 102.7, 117.9, 133.1, 156.7, 175.2, 212.9, 257.5, 294.3]
      - label: Couteau et al.
        scheme: range-couteau
        published: [173.7, 226.7, 290.5, 367.1, 461.2, 566.1, 711.8, 906.5, 1132.5, 1230.6]
      - label: Hybrid
        scheme: range-hybrid
        published: [138.0, 146.6, 155.1, 163.8, 172.1, 180.6, 189.3, 197.7, 206.2, 214.7]
  - title: Verifying
    name: verify
    function: verify
    rows: {set: {R: "800..1700:100"}}
    columns:
      - label: Boudot
        scheme: range-boudot
        published: [92.7, 95.6, 98.6, 101.6, 104.4, 107.3, 110.2, 113.2, 116.3, 119.2]
      - label: Lipmaa
        scheme: range-lipmaa
        published: [149.0, 151.8, 154.7, 157.7, 160.6, 163.6, 166.6, 169.8, 172.5, 175.4]
      - label: Groth
        scheme: range-groth
        published: [42.6, 42.8, 43.4, 44.8, 46.3, 48.0, 49.7, 51.4, 53.0, 54.7]
      - label: Couteau et al.
        scheme: range-couteau
        published: [65.2, 67.4, 69.6, 71.9, 74.1, 76.3, 78.6, 80.7, 82.9, 84.0]
      - label: Hybrid
        scheme: range-hybrid
        published: [98.3, 103.9, 109.7, 115.5, 121.1, 126.9, 132.9, 138.4, 144.2, 149.9]
  - title: Where Boudot's prover overtakes Groth's
    name: crossover
    scheme: range-groth
    function: prove
    columns: {label: R, show: 'crossover(groth, boudot, "R=800..1700:100")'}
    rows: {label: crossover, published: [1410]}
plots:
  - title: Proving
    function: prove
    over: R=800..1700:50
    x_label: bits of the range, R
    scale: log-y
    lines:
      - label: Boudot
        scheme: range-boudot
        published: {800: 149.1, 1100: 163.1, 1400: 176.7, 1700: 190.5}
      - label: Lipmaa
        scheme: range-lipmaa
        published: {800: 243.3, 1100: 288.9, 1400: 350.9, 1700: 457.0}
      - label: Groth
        scheme: range-groth
        published: {800: 81.7, 1100: 117.9, 1400: 175.2, 1700: 294.3}
      - label: Couteau et al.
        scheme: range-couteau
        published: {800: 173.7, 1100: 367.1, 1400: 711.8, 1700: 1230.6}
      - label: Hybrid
        scheme: range-hybrid
        published: {800: 138.0, 1100: 163.8, 1400: 189.3, 1700: 214.7}
  - title: Verifying
    function: verify
    over: R=800..1700:50
    x_label: bits of the range, R
    lines:
      - label: Boudot
        scheme: range-boudot
        published: {800: 92.7, 1100: 101.6, 1400: 110.2, 1700: 119.2}
      - label: Lipmaa
        scheme: range-lipmaa
        published: {800: 149.0, 1100: 157.7, 1400: 166.6, 1700: 175.4}
      - label: Groth
        scheme: range-groth
        published: {800: 42.6, 1100: 44.8, 1400: 49.7, 1700: 54.7}
      - label: Couteau et al.
        scheme: range-couteau
        published: {800: 65.2, 1100: 71.9, 1400: 78.6, 1700: 84.0}
      - label: Hybrid
        scheme: range-hybrid
        published: {800: 98.3, 1100: 115.5, 1400: 132.9, 1700: 149.9}
findings:
  - claim: Groth's prover is the fastest for shorter ranges
    scheme: range-groth
    function: prove
    over: R=800..1300:100
    check: groth < min(boudot, lipmaa, couteau, hybrid)
  - claim: Boudot's prover is the fastest for longer ranges
    scheme: range-boudot
    function: prove
    over: R=1500..1700:100
    check: boudot < min(groth, lipmaa, couteau, hybrid)
  - claim: Hybrid's prover is never the fastest
    scheme: range-hybrid
    function: prove
    over: R=800..1700:100
    check: hybrid > min(boudot, groth)
  - claim: Groth's verifier is always the fastest
    scheme: range-groth
    function: verify
    over: R=800..1700:100
    check: groth < min(boudot, lipmaa, couteau, hybrid)
