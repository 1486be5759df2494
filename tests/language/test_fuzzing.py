"""Whatever the text, a parser gives a tree or an OpcountError, and the printer prints that tree."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.parsing import csdl, psdl

from opcount.errors import OpcountError
from opcount.language.printer import to_csdl

MODERN_C = """inline "q = 1;"; param n = 2; typedef list(group1 u[n], bytes<n>) K; fixed group2 g;
group1 H(char *, ...); enum tag { A, B = 2 };
bool f(K k, bigint<n + 1> x) {
    integer i, *p = {1, 2};
    for (i = 0; i < n; i++) x ^= (int) -i;
    return e(H(k[0]), g) == product(j, 0, n, x ? 1 : 'a');
}"""
OLD_C = """f(a, b) group0 a; {
    auto c;
    switch (a + 1) { case 1: if (b, a) break; default: do continue; while (b); }
    ((a, b), c) = f(a (+) 0x1f, !b && 1.5e3);
    { extern int b; b--; f(&b, a); }
}"""
SAGE = '''from m import *
inline("""q = 1""")
n = Param(2)
K.<w> = GF(4)
(g, h), T = (Group1(w.x), Group2()), [Target()] * n
def H(m=str()): return Group1(m.x), Integer()
def f(a=(g, T), b: Group1 = None, c=Array(Integer(bits=n), n)):
    global h
    L = []
    for i, (x, y) in enumerate(zip(a[1:], c)): L.append(x^y ^^ -1)
    else: h = f(b=H())
    return L[-1]
'''
PREPARSED = """_sage_const_1 = Integer(1)
def f(a, (u, v)=(1, 2), n=3):
    if not a: print a; raise E
    elif 0 < hash(n) < 2: a = b = Group1()
    while a: a **= ~n; break
    r = BigInt(a, bits=_sage_const_1)
    assert all(x for y in a for x in [1..y] if x), 'm'
    return prod([i for i in range(n, 0, -1)], log(a, 2)) if any(a) else sum(reversed(a))
"""
SEEDS = {csdl: [MODERN_C, OLD_C], psdl: [SAGE, PREPARSED]}
_TOKEN = r"\w+|\n *|\"\"\"|[^\w\s]"


@st.composite
def mutants(draw, seeds):
    """A seed with a few runs of tokens removed, or replaced by runs from any seed or by any text."""
    pool = re.findall(_TOKEN + "| +", "\n".join(seeds))
    tokens = re.findall(_TOKEN + "| +", draw(st.sampled_from(seeds)))
    random = draw(st.randoms(use_true_random=True))
    for _ in range(random.choice((1, 1, 1, 2, 4))):
        at, start = random.randrange(len(tokens)), random.randrange(len(pool))
        graft = pool[start : start + random.choice((0, 1, 1, 1, 2, 5))]
        tokens[at : at + random.choice((0, 1, 1, 2, 5))] = (
            graft if random.random() < 0.95 else draw(st.text(max_size=4))
        )
    return "".join(tokens)


def check(parser, text):
    try:
        program = parser(text)
    except OpcountError as error:
        assert error.diagnostic.position and error.diagnostic.remedy and str(error)
    else:
        assert to_csdl(program)


@pytest.mark.parametrize("parser", SEEDS)
def test_the_seeds_are_valid(parser):
    assert all(parser(seed).functions for seed in SEEDS[parser])


@pytest.mark.parametrize("parser", SEEDS)
@pytest.mark.parametrize("examples", [200, pytest.param(5000, marks=pytest.mark.slow)])
def test_mutants(parser, examples):
    @settings(max_examples=examples)
    @given(mutants(SEEDS[parser]))
    def run(text):
        check(parser, text)

    run()
