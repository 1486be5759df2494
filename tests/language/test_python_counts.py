"""PSDL counts the work that Python does when it runs the same text on objects that count."""

import math
import random
import textwrap
from collections import Counter

import pytest

import opcount

HEADING = """
n = Param(5)
g, h, v, a, b = Group1(), Group1(), Group2(), Integer(), Integer()
G, X = Array(Group1(), n), Array(Integer(), n)
"""


def function_of(body):
    return body if "def f(" in body else f"def f():\n{textwrap.indent(body, '    ')}\n"


def done_by_python(text, n):
    done = Counter()

    class Scalar:
        def __mul__(self, other):
            done["scalar products"] += 1
            return self

    class Element:
        def __mul__(self, other):
            return self

        __rmul__ = __mul__

        def __pow__(self, exponent):
            done["powers"] += 1
            return self

        def __eq__(self, other):
            done["comparisons"] += 1
            return True

    def whole(number):
        return number if isinstance(number, Scalar) else int(number)

    def e(first, second):
        done["pairings"] += 1
        return Element()

    names = {"n": n, "e": e, "G": [Element()] * n, "X": [Scalar()] * n, "int": whole}
    names |= {name: getattr(math, name) for name in ("prod", "ceil", "sqrt", "log2")}
    names |= dict.fromkeys("ghv", Element()) | dict.fromkeys("ab", Scalar())
    exec(text + "\nf()", names)
    return done


def counted(formula, values):
    done = Counter()
    for use in formula.uses(values):
        if use.operation == "pairing_batch":
            done["pairings"] += use.count * use.arguments[0]
        elif use.operation.endswith(("_batch", "_bitexp")):
            done["powers"] += use.count * use.arguments[-2]
        elif use.operation == "INTEGER_mul":
            done["scalar products"] += use.count
        elif use.operation.endswith("_eq"):
            done["comparisons"] += use.count
    return done


def assert_counts_as_python(body, sizes=(2, 5, 7), closed=True):
    text = function_of(body)
    scheme = opcount.parse_scheme(HEADING + text, "case.psdl")
    formula = scheme.count("f")
    assert not (closed and formula.pinned)
    for n in sizes:
        expected = done_by_python(text, n)
        assert counted(scheme.count_at("f", {"n": n}), {"n": n}) == expected, text
        if formula.holds_at({"n": n}):
            assert counted(formula, {"n": n}) == expected, text


@pytest.mark.parametrize(
    "body",
    [
        "return prod(e(y, v) for y in [x**a for x in G])",
        "return prod([g**a] + [x**b for x in G])",
        "return prod(e(P, Q) for P, Q in [(g**a, v), (h**b, v)])",
        "return prod(list(x**a for x in G))",
        "return prod(x**y for x, y in zip(G, [a * z for z in X]))",
        "return [g**a] * n, (e(g, v),) * n, [x**a for x in G][-1]",
        "return g**a == h**b == g**b == h**a",
        "return all(p == q for p, q in [(e(g, v), e(h, v)), (e(h, v), e(g, v))])",
        "return all(y == g for i in range(n) for y in [x**a for x in G[:i]])",
        "return [prod(e(y, v) for y in [x**a for x in G[:i]]) for i in range(1, n)]",
        "return prod(e(y, v) for y in [x**a for x in G]) if n > 4 else e(g, v)",
        "for i in range(len([x**a for x in G])): y = g**b",
        "return [x**a for x in G[-n // 2 :]], [e(x, v) for x in G[: -2 * 2]]",
        "for i in range(n): y = [x**a for x in G[:-i]], [e(x, v) for x in G[i - 2 :]]",
    ],
)
def test_an_iterable_is_worked_out_once(body):
    assert_counts_as_python(body)


def random_list(rng, depth):
    """A list of elements that is never empty."""
    if depth == 0:
        return rng.choice(["G", "[g**a, h]", "[g**a] * n"])
    inner, other = (f"({random_list(rng, rng.randrange(depth))})" for _ in range(2))
    return rng.choice(
        [
            f"[x**a for x in {inner}]",
            f"{inner} + {other}",
            f"list(reversed({inner}))",
            f"[x**b for i, x in enumerate({inner})]",
            f"[x**y for x, y in zip({inner}, [a * z for z in X])]",
            f"{inner}[{rng.choice(['1 - n:', '-2:', ':n // 2', '-n // 2:'])}]",
            f"[{inner}[-1] for x in {other}]",
            f"[prod({inner})] * 2",
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_random_iterables(seed):
    rng = random.Random(seed)
    use = rng.choice(
        ["return prod(e(y, v) for y in {})", "return all(y == g for y in {})", "for y in {}: z = y**a"]
    )
    assert_counts_as_python(use.format(random_list(rng, 3)), closed=False)


def test_a_held_value_does_not_split_a_product():
    scheme = opcount.parse_scheme(HEADING + function_of("return e(g, v) * prod(e(y, v) for y in G + G)"))
    assert str(scheme.count("f")) == "pairing_batch(2*n + 1)"


PAIRED = "\nreturn [e(x, v) for x in L]"
HELPERS = """
def _add(t, x): t.append(x)
def _join(t, x): t += [x]
def _both(t, x):
    _add(t, x**a)
    t.extend(G)
def _own(t):
    t = t + [g]
    t.append(g)
"""


@pytest.mark.parametrize(
    "body",
    [
        "L = []\n_add(L, g)\n_join(L, h)\n_both(L, g)\n_own(L)\n_add(list(L), g)",
        "L, M = [], []\nfor x in G:\n    L.append(x**a)\n    M.append(x)\nL.extend(M)",
        "L = []\nfor i in range(n):\n    if i == 0: L.append(g)\n    else: L.append(g**a)",
        "L = []\nfor i in range(n): L.append(g**a)\nfor i in range(3): L.append(h**a)",
        "M = [g]\nL = list(M)\nL.append(h)\nL += M",
    ],
)
def test_lists_that_grow_in_closed_form(body):
    assert_counts_as_python(HELPERS + function_of(body + PAIRED))


@pytest.mark.parametrize(
    "body",
    [
        "L = [g]\nfor x in G: _add(L, x)",
        "L = [g, h]\nfor i in range(len(L)): _add(L, g)\nfor i in range(len(L)): L.append(g)",
        "L = [g]\nfor i in range(n): L.append(L[-1]**a)",
        "L = []\nfor i in range(n):\n    if i % 2: L.append(g**a)",
        "L = []\nif n > 3: L.append(g)",
        "L = []\nfor i in range(n):\n    for j in range(i + 1): L.append(g**a)",
        "L = []\nfor i in range(n):\n    L.append(g)\n    y = [x**a for x in L[1:]]",
        "L = []\nwhile len(L) < n: L.append(g**a)",
        "M = [[g], [h]]\n_add(M[1], g)\nL = M[1]",
    ],
)
def test_lists_that_grow_trip_by_trip(body):
    assert_counts_as_python(HELPERS + function_of(body + PAIRED), closed=False)


@pytest.mark.parametrize(
    "body",
    [
        "k = int(sqrt(n))\nreturn [g**a for i in range(ceil(n / k))]",
        "return [g**a for i in range(10 * int(0.3 * n) + int(n / 3 * 2) + int((3 - n) / 3))]",
        "i = 0\nwhile i < 2 * n / 3:\n    y = g**a\n    i += 1",
        "for i in range(n):\n    if i < n / 3: y = g**a\n    if i >= n / 2: y = e(g, v)",
        "for i in range(n):\n    if -i > -n / 3: y = g**a\n    if 0 < n / 3 <= i: y = e(g, v)",
        "for i in range(n):\n    if i < sqrt(n): y = g**a\n    if i < log2(n): y = e(g, v)",
        "for i in range(n):\n    if i < 0.3 * n: y = g**a\n    if i < min(n / 2, 3): y = e(g, v)",
        "return [g**int(a) for i in range(max([n, 3]))]",
    ],
)
def test_sizes_round_as_in_python(body):
    assert_counts_as_python(body, sizes=range(1, 10), closed=False)
