"""Where Python would share a list between two names, PSDL follows it or says that it cannot."""

import textwrap

import pytest

import opcount

HEADING = """
n = Param(4)
g, a = Group1(), Integer()
T = [g]
def _add(t, x): t.append(x)
def _rebinding(t):
    t.append(g)
    t = [g]
def _aliasing(t):
    u = t
    u[0] = g
def _recursive(t, k):
    t.append(g)
    if k > 0: _recursive(t, k - 1)
"""


def scheme_of(body):
    return opcount.parse_scheme(f"{HEADING}def f():\n{textwrap.indent(body, '    ')}\n", "case.psdl")


@pytest.mark.parametrize(
    "body",
    [
        "L = [g]\nM = L\nM.append(g)\nreturn L",
        "L = [g]\nM = L\nL += [g]\nreturn M",
        "L = [g]\nM = L\nM.append(g)\nM[0] = g\nreturn L",
        "L = [g]\nM = L\nif n > 2: M.append(g)\nelse: M[0] = g\nreturn L",
        "L = M = []\nfor i in range(n): L.append(g)\nreturn M",
        "row = []\nM = [row]\n_add(row, g)\nreturn M",
        "M = [[g], [g]]\nfor row in M: row.append(g)\nreturn M",
        "L = [g]\nM = L\nfor i in range(n):\n    hash(M)\n    L.append(g)",
        "L = [g]\nfor x in L: L.append(x)",
        "L = [g]\n_rebinding(L)\nreturn L",
        "L = [g]\n_recursive(L, n)\nreturn L",
    ],
)
def test_growth_under_another_name_is_refused(body):
    with pytest.raises(opcount.OpcountError, match="changed under another name"):
        scheme_of(body)


@pytest.mark.parametrize(
    "body",
    [
        "L = [g]\nM = L\nN = L\nM[0] = g\nreturn N",
        "M = [[0, 0], [0, 0]]\nrow = M[1]\nrow[0] = a\nreturn M",
        "L = [[g]]\nx, = L\nx[0] = g\nreturn L",
        "L = [g]\n_aliasing(L)\nreturn L",
        "M, row = [], [g]\nM.append(row)\nrow[0] = g^a\nreturn M",
        "L = [g]\nkey = (g, L)\nL[0] = g^a\nreturn key",
    ],
)
def test_a_store_under_another_name_draws_a_warning(body):
    (warning,) = scheme_of(body).warnings
    assert "changed under another name" in warning.message


@pytest.mark.parametrize(
    ("body", "words"),
    [("L = [g, g]\ndel L[0]", "deleting"), ("_add(T, g)", "global"), ("T.append(g)", "local")],
)
def test_other_changes_that_are_refused(body, words):
    with pytest.raises(opcount.OpcountError, match=words):
        scheme_of(body)


@pytest.mark.parametrize(
    "body",
    [
        "L = [g]\nM = L\nM.append(g)\nreturn M",
        "L = [g]\nM = list(L)\nM[0] = g\nreturn L",
        "L = [a, a]\nx = L[0]\nL[0] = L[1]\nx += 1\nL[1] = x\nreturn L",
        "L, M = [g], [g]\nfor i in range(n):\n    M[0] = L[0]^a\n    L, M = M, L",
        "M = []\nfor i in range(n):\n r = []\n for j in range(n): r.append(g)\n M.append(r)\nreturn M",
        "L, M = [g, g], [g, g]\nM[0] = L[1]\nM[1] = g\nM.append(L[0])\nM.append(g)\nreturn L",
        "L, M = [[g], [g]], [g]\nx, y = L\nx[0] = g\nreturn y",
        "L = (g,)\nM = L\nM += (g,)\nreturn L",
        "L = [g]\n_aliasing(L)",
    ],
)
def test_what_no_one_sees_is_accepted(body):
    assert not scheme_of(body).warnings


def test_a_row_that_may_have_changed_draws_a_warning():
    (warning,) = scheme_of("M = [[a], [a]]\nrow = M[0]\nM[1][0] = a\nreturn row").warnings
    assert "'row' may be changed" in warning.message


def test_a_store_into_a_loops_row_changes_the_matrix():
    scheme = scheme_of(
        "M = [[random_bits(8) for j in range(2)] for i in range(n)]\n"
        "for row in M:\n    for j in range(2): row[j] = row[j] * a\nreturn g^M[0][0]"
    )
    assert "GROUP1_batch(1,0)" in str(scheme.count("f"))


def test_a_transcript_is_hashed_whole_and_runs():
    scheme = opcount.parse_scheme(
        f"{HEADING}def f():\n t = []\n _add(t, random_bytes(10))\n _add(t, random_bytes(20))\n"
        " hash(t)\n return t\ndef test_f(): assert len(f()) == 2\n"
    )
    assert "hash(30)" in str(scheme.count("f"))
    assert [result.passed for result in scheme.run("ed25519", seed=1)] == [True]
