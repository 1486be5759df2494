format: 1
name: BN254
aliases: [alt_bn128, bn128, bn256]
family: BN
sources: [EIP-196 and EIP-197]
note: Ethereum's curve. The BN254 of mcl and RELIC is a different one, with seed -(2^62 + 2^55 + 1).
security:
- {bits: 103, source: 'Guillevic and Singh, ePrint 2019/885'}
- {bits: 100, source: 'IRTF CFRG, Pairing-Friendly Curves'}
seed: 0x44e992b44a6909f1
polynomials: {p: 36*u^4 + 36*u^3 + 24*u^2 + 6*u + 1, r: 36*u^4 + 36*u^3 + 18*u^2 + 6*u + 1, t: 6*u^2 +
    1}
form: weierstrass
p: 0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47
r: 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001
cofactor: 1
a: 0
b: 3
g1: {x: 1, y: 2}
embedding_degree: 12
tower:
- {degree: 2, c0: -1, c1: 0}
- {degree: 3, c0: 9, c1: 1}
- {degree: 2, c0: 0, c1: 1}
twist:
  type: D
  degree: 6
  theta: w
  a: [0, 0]
  b: [0x2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5, 0x9713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2]
  cofactor: 0x30644e72e131a029b85045b68181585e06ceecda572a2489345f2299c0f9fa8d
  g2:
    x: [0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed, 0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2]
    y: [0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa, 0x90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b]
relation: [0x19d797039be763ba8, 1, -1, 1]
