format: 1
name: BLS12-461
family: BLS12
sources: ['Barbulescu and Duquesne, ePrint 2017/334', 'Guillevic and Singh, ePrint 2019/885']
note: The curve of the bd17-bls12-128 database. No standard fixes its tower or generators.
security:
- {bits: 131.8, source: 'Barbulescu and Duquesne, ePrint 2017/334'}
- {bits: 135, source: 'Guillevic and Singh, ePrint 2019/885'}
seed: -0x200007fffffffffffe00
polynomials: {p: (u^6 - 2*u^5 + 2*u^3 + u + 1)/3, r: u^4 - u^2 + 1, t: u + 1}
form: weierstrass
p: 0x1555755569555bfff9414b76fb02296ae1179d3d962282bea3e6a22c09a5acea4026947f4a5013faaaaba2b15355ffffb55552bfeaaab00000ab
r: 0x10001000060000fffc0ffcffff3ffff00060002c0003ffffbffbffff8000200000000ffffc0001
cofactor: 0x155560000155555552abff55aaaaaaaaaabfeab
a: 0
b: 4
g1: {x: 0x866131be5b56257a6760fc3dd29a865726fefa3b143e5c88ce0d3dbe8e5870d7d0bbfedc7bd6fcd3b9bfa2a79195bb738c5ee62edfc21d85de6,
  y: 0x8f7170de4f92250f819e3271e8efdca01ffbce932f83427be9be0c6f863a0e0f43f84ed9a68e4795572cc51587d31e41219bef14892f8956d8}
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
  cofactor: 0x1c72000031c735554ee7052298366a058129b9d6a3fbe2a7bc566bb6372379249c202b7ece89646be7835190a75606ba85ac5f2d101a1c2dfe43246019d2947037e438b1f191eaaaa3938c70e5
  g2:
    x: [0xc09edbcff2fe163269c8136f0fe6f748fa97da47b46f248fb4b53f28e7852b82b5ba7aed87de885acf6ffbab28ca266b38cdd4c1b049536432a,
      0x1297b0b888c854666e301b6d6e9b823146684476e49a329194132495107655d27b6fd02a4a3560449a685e33447fcb9d9e31fd82bdb0665fce2f]
    y: [0xd21d18e860b55e53683a95a5f9790b8e49b25fefce36c23e9ef35cb0c4fa1f385ebd3c9c30d15c8d9e6e2668a3aed2ee6d84a7f7a1b515c1fc9,
      0xe4269d4289f44eec4794cac9a4b6385010f0170267c10f77fb70aadc91a9686a49514214379cbeada21eca57e639824efaefb3d9a0ab2338e00]
relation: [-0x200007fffffffffffe00, -1]
