format: 1
name: BLS12-461b
family: BLS12
sources: ['Guillevic and Singh, ePrint 2019/885']
note: No standard fixes its tower or generators.
security:
- {bits: 135, source: 'Guillevic and Singh, ePrint 2019/885'}
seed: -0x1ffffffbfffe00000000
polynomials: {p: (u^6 - 2*u^5 + 2*u^3 + u + 1)/3, r: u^4 - u^2 + 1, t: u + 1}
form: weierstrass
p: 0x15555545554d5a555a55d69414935fbd6f1e32d8bacca47b14848b42a8dffa5c1cc00f26aa91557f00400020000555554aaaaaac0000aaaaaaab
r: 0xffffff7fffc0180017fe05fd000e801fc017ffc80001100007fefffeffffc0000000000000001
cofactor: 0x1555554ffffd55aaab01556aaa7fffeaaaaaaab
a: 0
b: 4
g1: {x: 0x23eef4338128200bf5bf4fe4bb7934b9dfb4db5b8d3590c01362db4040672c08172e8cf3795b85f1d89ddbfcc047a20e4d33aae107e127f4ec2,
  y: 0x39ece0c0947feb77e578b058d1d4d57e0a4769d50a022fc74efd181d31fa66bdfce38a80bdab1b73b90e59cfd7b1402bc10b4b912c3f433f34a}
embedding_degree: 12
tower:
- {degree: 2, c0: -1, c1: 0}
- {degree: 3, c0: 1, c1: 1}
- {degree: 2, c0: 0, c1: 1}
twist:
  type: M
  degree: 6
  theta: w
  a: [0, 0]
  b: [4, 4]
  cofactor: 0x1c71c6fffff1d38e4555ca343641384ef449ef40f2574f227721f5f081128ba285eba2329eba89241e66e72c7a130e799c48dc91839d531bc31a9b720071e755538e31d5538e371c70e38e38e5
  g2:
    x: [0x2b697bef31a4cfb0c1316b973a661a4342c2ee20e3b4b0961c1ce8371a7918a5a1f6dc0350d89d335449611321f7c8d190204c939f6a4c9d759,
      0xec576a526aa5e30cb71e91385026a981bcef2d0187c860cc8e83cf0b781018c65ad54253bdb71472d8237ba07bdfc687e945ab4a3d0c5c39d26]
    y: [0x4e449c86140d26219039a759557be5d7dce41428b6758d52d5426949dece11857218539219ad084bb09eb40398dd6c61a351fd455abdd2b1a9e,
      0xa478fee193ac599df4b126443ab4c9ba74f56adbbb74e6dded4fabe011383050d0790860560502a71be14fcc270cb237f651f2c18903cf44070]
relation: [-0x1ffffffbfffe00000000, -1]
