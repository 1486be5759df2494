format: 1
name: TE223
family: twisted Edwards
sources: ['Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted Edwards
    Curves']
note: No standard fixes its generator.
security:
- {bits: 110, source: 'Franck and Großschädl, Efficient Implementation of Pedersen Commitments Using Twisted
    Edwards Curves'}
form: edwards
p: 0x7fffffffffffffffffffffffffffffffffffffffffffffffffffff15
r: 0x1000000000000000000000000000249ff2925340e0bf0a4908a924d7
cofactor: 8
a: -1
d: 987514
g1: {x: 0x96f0623f13641da6063485e1ad630d40186e30b7aa5893789562086, y: 2}
embedding_degree: 0x800000000000000000000000000124ff94929a0705f85248454926b
