format: 1
name: Ed25519
family: twisted Edwards
sources: [RFC 8032, arkworks]
security:
- {bits: 126, source: Pollard's rho}
form: edwards
p: 0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed
r: 0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed
cofactor: 8
a: -1
d: 0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3
g1: {x: 0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a, y: 0x6666666666666666666666666666666666666666666666666666666666666658}
embedding_degree: 0x2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaae2529a51b2944ce6403108464d3a352
