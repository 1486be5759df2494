format: 1
name: TE159
family: twisted Edwards
sources: ['Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted Edwards
    Curves']
note: No standard fixes its generator.
security:
- {bits: 78, source: 'Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted
    Edwards Curves'}
form: edwards
p: 0x7fffffffffffffffffffffffffffffffffffffa5
r: 0x10000000000000000000171b19c77652f2a6cf9f
cofactor: 8
a: -1
d: 49445
g1: {x: 0x6a16ef74fa6cab4c54bbfa1751f0bafc7258cc16, y: 14}
embedding_degree: 0x55555555555555555555d090897d21ba6379a8a
