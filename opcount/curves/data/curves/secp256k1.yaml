format: 1
name: secp256k1
family: short Weierstrass
sources: [SEC 2]
security:
- {bits: 128, source: Pollard's rho}
form: weierstrass
p: 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f
r: 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141
cofactor: 1
a: 0
b: 7
g1: {x: 0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798, y: 0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8}
embedding_degree: 0x2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa74727a26728c1ab49ff8651778090ae0
