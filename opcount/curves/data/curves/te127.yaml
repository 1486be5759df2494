format: 1
name: TE127
family: twisted Edwards
sources: ['Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted Edwards
    Curves']
note: No standard fixes its generator.
security:
- {bits: 62, source: 'Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted
    Edwards Curves'}
form: edwards
p: 0x7ffffffffffffffffffffffffffffe05
r: 0x10000000000000001203c23b0e16226d
cofactor: 8
a: -1
d: 182146
g1: {x: 0x321e8692a3f01e189082f26b7aee7948, y: 38}
embedding_degree: 0x4000000000000000480f08ec385889b
