format: 1
name: BN462
aliases: [BN-462]
family: BN
sources: ['IRTF CFRG, Pairing-Friendly Curves', 'Barbulescu and Duquesne, ePrint 2017/334']
security:
- {bits: 134, source: 'IRTF CFRG, Pairing-Friendly Curves'}
- {bits: 135, source: 'Guillevic and Singh, ePrint 2019/885'}
- {bits: 133.49, source: 'Barbulescu and Duquesne, ePrint 2017/334'}
seed: 0x4001fffffffffffffffffffffbfff
polynomials: {p: 36*u^4 + 36*u^3 + 24*u^2 + 6*u + 1, r: 36*u^4 + 36*u^3 + 18*u^2 + 6*u + 1, t: 6*u^2 +
    1}
form: weierstrass
p: 0x240480360120023ffffffffff6ff0cf6b7d9bfca0000000000d812908f41c8020ffffffffff6ff66fc6ff687f640000000002401b00840138013
r: 0x240480360120023ffffffffff6ff0cf6b7d9bfca0000000000d812908ee1c201f7fffffffff6ff66fc7bf717f7c0000000002401b007e010800d
cofactor: 1
a: 0
b: 5
g1: {x: 0x21a6d67ef250191fadba34a0a30160b9ac9264b6f95f63b3edbec3cf4b2e689db1bbb4e69a416a0b1e79239c0372e5cd70113c98d91f36b6980d,
  y: 0x118ea0460f7f7abb82b33676a7432a490eeda842cccfa7d788c659650426e6af77df11b8ae40eb80f475432c66600622ecaa8a5734d36fb03de}
embedding_degree: 12
tower:
- {degree: 2, c0: -1, c1: 0}
- {degree: 3, c0: 2, c1: 1}
- {degree: 2, c0: 0, c1: 1}
twist:
  type: D
  degree: 6
  theta: w
  a: [0, 0]
  b: [2, -1]
  cofactor: 0x240480360120023ffffffffff6ff0cf6b7d9bfca0000000000d812908fa1ce0227fffffffff6ff66fc63f5f7f4c0000000002401b008a0168019
  g2:
    x: [0x257ccc85b58dda0dfb38e3a8cbdc5482e0337e7c1cd96ed61c913820408208f9ad2699bad92e0032ae1f0aa6a8b48807695468e3d934ae1e4df,
      0x1d2e4343e8599102af8edca849566ba3c98e2a354730cbed9176884058b18134dd86bae555b783718f50af8b59bf7e850e9b73108ba6aa8cd283]
    y: [0xa0650439da22c1979517427a20809eca035634706e23c3fa7a6bb42fe810f1399a1f41c9ddae32e03695a140e7b11d7c3376e5b68df0db7154e,
      0x73ef0cbd438cbe0172c8ae37306324d44d5e6b0c69ac57b393f1ab370fd725cc647692444a04ef87387aa68d53743493b9eba14cc552ca2a93a]
relation: [0x1800bffffffffffffffffffffe7ffc, 1, -1, 1]
