format: 1
name: TE191
family: twisted Edwards
sources: ['Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted Edwards
    Curves']
note: No standard fixes its generator.
security:
- {bits: 94, source: 'Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted
    Edwards Curves'}
form: edwards
p: 0x7fffffffffffffffffffffffffffffffffffffffffffffed
r: 0x10000000000000000000000020277b18292f6f87725494c5
cofactor: 8
a: -1
d: 141087
g1: {x: 0x130bfb5adcb97eb7df0dbc71ee0151ce2a677bbf2fea60e8, y: 2}
embedding_degree: 0x10000000000000000000000020277b18292f6f87725494c4
