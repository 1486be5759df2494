# The seed u is one of `residues` modulo `modulus`, and the sum of relation[i] * p^i is 0 modulo r.
# BW6 is the member with lifts (13, 9), of which BW6-761 is the best known.
format: 1
families:
  BN:
    embedding_degree: 12
    p: 36*u^4 + 36*u^3 + 24*u^2 + 6*u + 1
    r: 36*u^4 + 36*u^3 + 18*u^2 + 6*u + 1
    t: 6*u^2 + 1
    relation: [6*u + 2, 1, -1, 1]
    modulus: 1
    residues: [0]
  BLS12:
    embedding_degree: 12
    p: (u^6 - 2*u^5 + 2*u^3 + u + 1)/3
    r: u^4 - u^2 + 1
    t: u + 1
    relation: [u, -1]
    modulus: 3
    residues: [1]
  BLS24:
    embedding_degree: 24
    p: (u^10 - 2*u^9 + u^8 - u^6 + 2*u^5 - u^4 + u^2 + u + 1)/3
    r: u^8 - u^4 + 1
    t: u + 1
    relation: [u, -1]
    modulus: 3
    residues: [1]
  BLS42:
    embedding_degree: 42
    p: (u^16 - 2*u^15 + u^14 - u^9 + 2*u^8 - u^7 + u^2 + u + 1)/3
    r: u^12 + u^11 - u^9 - u^8 + u^6 - u^4 - u^3 + u + 1
    t: u + 1
    relation: [u, -1]
    modulus: 3
    residues: [1]
  BLS48:
    embedding_degree: 48
    p: (u^18 - 2*u^17 + u^16 - u^10 + 2*u^9 - u^8 + u^2 + u + 1)/3
    r: u^16 - u^8 + 1
    t: u + 1
    relation: [u, -1]
    modulus: 3
    residues: [1]
  KSS16:
    embedding_degree: 16
    p: (u^10 + 2*u^9 + 5*u^8 + 48*u^6 + 152*u^5 + 240*u^4 + 625*u^2 + 2398*u + 3125)/980
    r: (u^8 + 48*u^4 + 625)/61250
    t: (2*u^5 + 41*u + 35)/35
    relation: [2, 0, 0, u, 1]
    modulus: 70
    residues: [25, 45]
  KSS18:
    embedding_degree: 18
    p: (u^8 + 5*u^7 + 7*u^6 + 37*u^5 + 188*u^4 + 259*u^3 + 343*u^2 + 1763*u + 2401)/21
    r: (u^6 + 37*u^3 + 343)/343
    t: (u^4 + 16*u + 7)/7
    relation: [u, 3, 0, 0, -1]
    modulus: 42
    residues: [14]
  KSS32:
    embedding_degree: 32
    p: (u^18 - 6*u^17 + 13*u^16 + 57120*u^10 - 344632*u^9 + 742560*u^8 + 815730721*u^2 - 4948305594*u + 10604499373)/2970292
    r: (u^16 + 57120*u^8 + 815730721)/93190709028482
    t: (-2*u^9 - 56403*u + 3107)/3107
    relation: [u, -3, 0, 0, 0, 0, 0, 0, 0, 2]
    modulus: 6214
    residues: [325, 5889]
  KSS36:
    embedding_degree: 36
    p: (u^14 - 4*u^13 + 7*u^12 + 683*u^8 - 2510*u^7 + 4781*u^6 + 117649*u^2 - 386569*u + 823543)/28749
    r: (u^12 + 683*u^6 + 117649)/161061481
    t: (2*u^7 + 757*u + 259)/259
    relation: [u, -3, 0, 0, 0, 0, 0, 2]
    modulus: 777
    residues: [287, 308, 497, 539, 728, 749]
  BW6:
    embedding_degree: 6
    p: (103*u^12 - 379*u^11 + 250*u^10 + 691*u^9 - 911*u^8 - 79*u^7 + 623*u^6 - 640*u^5 + 274*u^4 + 763*u^3 + 73*u^2
      + 254*u + 229)/9
    r: (u^6 - 2*u^5 + 2*u^3 + u + 1)/3
    t: (13*u^6 - 23*u^5 - 9*u^4 + 35*u^3 + 10*u + 22)/3
    relation: [u + 1, u^3 - u^2 - u]
    modulus: 3
    residues: [1]
  MNT4:
    embedding_degree: 4
    p: u^2 + u + 1
    r: u^2 + 1
    t: u + 1
    relation: [u, -1]
    modulus: 1
    residues: [0]
  MNT6:
    embedding_degree: 6
    p: 4*u^2 + 1
    r: 4*u^2 - 2*u + 1
    t: 2*u + 1
    relation: [2*u, -1]
    modulus: 1
    residues: [0]
