format: 1
name: KSS18-348
family: KSS18
sources: ['Barbulescu and Duquesne, ePrint 2017/334', 'Guillevic and Singh, ePrint 2019/885']
note: No standard fixes its tower or generators.
security:
- {bits: 152.41, source: 'Barbulescu and Duquesne, ePrint 2017/334'}
- {bits: 151, source: 'Guillevic and Singh, ePrint 2019/885'}
seed: 0x1000003ffe02
polynomials: {p: (u^8 + 5*u^7 + 7*u^6 + 37*u^5 + 188*u^4 + 259*u^3 + 343*u^2 + 1763*u + 2401)/21, r: (u^6
    + 37*u^3 + 343)/343, t: (u^4 + 16*u + 7)/7}
form: weierstrass
p: 0xc30c4923d19233f63b15ec76a0b1e3811876d305d6c7f094ebd7a3b4c236e522899c0a653ba5d7de195c70f
r: 0xbf113c73e06b6e8506050eb690bc396c6ac0bdbd55d5eb0ce15b42022ea458d9
cofactor: 0x105555d7fbf4dfefcfaadb57
a: 0
b: 3
g1: {x: 0x9f94ffab2dc6f711ed815130e30ea937fd3e75634f085c5f84d3c5ad8ebb03ade90fea0a21153e0d6b91ca0, y: 0x125eaef1e6619b8f2c50c57b75f042623ed715ebf77032f5e7c9894653f009ec4156555c8f96cd16d41b56e}
embedding_degree: 18
tower:
- {degree: 3, c0: 3, c1: 0}
- {degree: 3, c0: 0, c1: 1}
- {degree: 2, c0: 0, c1: 1}
twist:
  type: D
  degree: 6
  theta: w
  a: [0, 0, 0]
  b: [0, 0, 1]
  cofactor: 0x97b45096665e76e7ba3cacee6b0b13dedd0e65b2c1c0847eadc0958a7a14c1a9de3ceacbb8adc41acace99122e595fbed8495f73066deccba858181c216ce6a8d97da25355c8773e8ffd205b45b657ae94bd52f365df6ce90be0e6b93c315207b6bff
  g2:
    x: [0x389c71c6f104dba8b2225fb4ea72fe57e0dd64d0fda4de64a0830c0a6152c05851643c0c9303f7d93631635, 0x3978ae8ac9b783fbf8f55925397494a9f046ee0581e63c2433d79ba92eeae70eb9757692c0da47e27fb449c,
      0x34448aeb17aa3310f072aca69ad526c6b00d00bc29cd7bcc391e000164359f4812189f449bd72a06ae8478c]
    y: [0x5914a980edfed110ce02e597beca430c10a80baae30d0a119937b7d07fafad2ba39b6f9a70df1ffe634aaf2, 0x3710e3b41f30225fbfb43ec666cfbf4fa8056becfd32a1ddfaa6436a90b9717e8c2d69b116c6e0ed2bc5541,
      0x93cd94156bfee2df00efbd92fba03c7d18d25af63b9ee18553ccf990e6be629a90bc711beaf685d5a1d87b4]
relation: [0x1000003ffe02, 3, 0, 0, -1]
