format: 1
name: P-256
family: short Weierstrass
sources: [SEC 2]
security:
- {bits: 128, source: Pollard's rho}
form: weierstrass
p: 0xffffffff00000001000000000000000000000000ffffffffffffffffffffffff
r: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551
cofactor: 1
a: -3
b: 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b
g1: {x: 0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296, y: 0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5}
embedding_degree: 0x555555550000000055555555555555553ef7a8e48d07df81a693439654210c70
