format: 1
name: TE255
family: twisted Edwards
sources: ['Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted Edwards
    Curves']
note: No standard fixes its generator.
security:
- {bits: 126, source: 'Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted
    Edwards Curves'}
form: edwards
p: 0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed
r: 0x1000000000000000000000000000000015222680607e2e634b759516225af1f7
cofactor: 8
a: -1
d: 4998299
g1: {x: 0x461247b028d78dc6eac2e564c100d827265a0c5ea7314634206cf5c903c3d246, y: 7}
embedding_degree: 0x1c71c71c71c71c71c71c71c71c71c71c97592800ab8afd224d42d02759853c6
