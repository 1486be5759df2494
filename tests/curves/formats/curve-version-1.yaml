format: 1
name: toy-bn
family: BN
security:
- {bits: 32, source: given by the user}
seed: 24590
polynomials: {p: 36*u^4 + 36*u^3 + 24*u^2 + 6*u + 1, r: 36*u^4 + 36*u^3 + 18*u^2 + 6*u + 1, t: 6*u^2 +
    1}
form: weierstrass
p: 0xb6ac4e1be2e6eed5
r: 0xb6ac4e1b0aa7ea3d
cofactor: 1
a: 0
b: 2
g1: {x: 1, y: 0xd85e86c92e1b80}
embedding_degree: 12
tower:
- {degree: 2, c0: 2, c1: 0}
- {degree: 3, c0: 0, c1: 1}
- {degree: 2, c0: 0, c1: 1}
twist:
  type: D
  degree: 6
  theta: w
  a: [0, 0]
  b: [0, 1]
  cofactor: 0xb6ac4e1cbb25f36d
  g2:
    x: [0x3676f61a09a7c882, 0xcc1c812c54e5564]
    y: [0x2e352f8734a36491, 0x62739a798ab14310]
relation: [147542, 1, -1, 1]
