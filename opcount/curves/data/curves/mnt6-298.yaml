format: 1
name: MNT6-298
family: MNT6
sources: [arkworks, 'Guillevic and Singh, ePrint 2019/885']
security:
- {bits: 87, source: 'Guillevic and Singh, ePrint 2019/885'}
- {bits: 50, source: 'El Housni and Guillevic, zkSummit 5, 2020'}
seed: -0xf77aaa3304bab5f61519f86e4d0db38b30000
polynomials: {p: 4*u^2 + 1, r: 4*u^2 - 2*u + 1, t: 2*u + 1}
form: weierstrass
p: 0x3bcf7bcd473a266249da7b0548ecaeec9635cf44194fb494c07925d6ad3bb4334a400000001
r: 0x3bcf7bcd473a266249da7b0548ecaeec9635d1330ea41a9e35e51200e12c90cd65a71660001
cofactor: 1
a: 11
b: 0xd68c7b1dc5dd042e957b71c44d3d6c24e683fc09b420b1a2d263fde47ddba59463d0c65282
g1: {x: 0x2a4feee24fd2c69d1d90471b2ba61ed56f9bad79b57e0b4c671392584bdadebc01abbc0447d, y: 0x32986c245f6db2f82f4e037bf7afd69cbfcbff07fc25d71e9c75e1b97208a333d73d91d3028}
embedding_degree: 6
tower:
- {degree: 3, c0: 5, c1: 0}
- {degree: 2, c0: 0, c1: 1}
twist:
  type: M
  degree: 2
  theta: v
  a: [0, 0, 11]
  b: [0x73c6aac069aeaec44dc18880f3682def1d36f7eeefa82ee21461980ba18ef8b14f13df9c89, 0, 0]
  cofactor: 0xdf94b3a10ace4c868d35ee98b8b1cd454f1a1f292d2362035024095209870c0f7ffbbf096e99fb6a637b933124e28403e0b413f4d65a5b22e7f6194104081d31771efd4719dec00000000
  g2:
    x: [0x34f7320a12b56ce532bccb3b44902cbaa723cd60035ada7404b743ad2e644ad76257e4c6813, 0xcf41620baa52eec50e61a70ab5b45f681952e0109340fec84f1b2890aba9b15cac5a0c80fa,
      0x11f99170e10e326433cccb8032fb48007ca3c4e105cf31b056ac767e2cb01258391bd4917ce]
    y: [0x3a65968f03cc64d62ad05c79c415e07ebd38b363ec48309487c0b83e1717a582c1b60fecc91, 0xca5e8427e5db1506c1a24cefc2451ab3accaea5db82dcb0c7117cc74402faa5b2c37685c6e,
      0xf75d2dd88302c9a4ef941307629a1b3e197277d83abb715f647c2e55a27baf782f5c60e7f7]
relation: [-0x1eef5546609756bec2a33f0dc9a1b671660000, -1]
