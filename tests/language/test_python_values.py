"""Filters, strings, defaults, prints and globals in PSDL, against counts made by hand."""

import textwrap
from fractions import Fraction

import pytest
from support.counts import counted

import opcount

HEADING = """
n = Param(8)
g, h, v, a = Group1(), Group1(), Group2(), Integer()
G, B, M = Array(Group1(), n), Array(bool(), n), bytes(1000)
"""
LENGTHS = {"GROUP1_bytes": 48, "INTEGER_bytes": 32}


def count(body, **sizes):
    """The operations, and the warnings."""
    text = body if "def f(" in body else f"def f():\n{textwrap.indent(body, '    ')}\n"
    scheme = opcount.parse_scheme(HEADING + text, "case.psdl")
    result = opcount.count(scheme, "f")
    values = LENGTHS | scheme.values(sizes)
    return counted(scheme.count_at("f", sizes), values), [warning.message for warning in result.warnings]


def test_a_filter_on_data_counts_as_a_loop_with_a_branch():
    loop = count("r = g\nfor i in range(n):\n    if probability(1/4, B[i]): r *= G[i]")
    assert count("return g * prod(G[i] for i in range(n) if probability(1/4, B[i]))") == loop
    assert loop == ({"GROUP1_mul": 2}, [])


def test_a_filter_with_no_probability_draws_a_warning():
    done, (warning,) = count("return g * prod(G[i] for i in range(n) if B[i] if i > 1)")
    assert done == {"GROUP1_mul": 3}
    assert "half the time" in warning
    assert "filter" in count("return prod(a for i in range(n) if B[i])")[1][0]


def test_a_rare_factor_never_counts_below_zero():
    assert count("return prod(G[i] for i in range(n) if probability(1/4, B[i]))", n=1)[0] == {}
    done, _ = count("return prod(G[i]^a for i in range(n) if probability(1/4, B[i]))", n=6)
    assert done == {"GROUP1_batch(1,0)": Fraction(3, 2), "GROUP1_mul": Fraction(1, 2)}


@pytest.mark.parametrize(
    ("message", "length", "others"),
    [
        ("M + str(a)", 1032, {}),
        ('"%s" % M', 1000, {}),
        ('"id%d|%s%%" % (a, M)', 1036, {}),
        (r'b"\xff" * 1000 + 3 * "ab" + 2 * n * "c"', 1022, {}),
        ("str(g) + str(h)", 96, {"GROUP1_compress": 2}),
        ("str(G)", 384, {"GROUP1_compress": 8}),
        ('f"{M}|{g^a!r}{{" "}"', 1051, {"GROUP1_compress": 1, "GROUP1_batch(1,0)": 1}),
    ],
)
def test_the_length_of_a_string(message, length, others):
    assert count(f"return hash({message})") == ({f"hash({length})": 1, **others}, [])


def test_a_variable_that_is_repeated_or_filled_in_draws_a_warning():
    assert all("one scalar" in count(f"return hash({text})")[1][0] for text in ("M * 3", "M % M"))


def test_strings_run():
    text = 'def test_f():\n    x = random()\n    assert f"{g}|{x}" == str(g) + "|%s" % x != "ab" * n\n'
    (result,) = opcount.parse_scheme("n = Param(2)\ng = Group()\n" + text).run("ed25519", seed=1)
    assert result.passed, str(result.failure)


@pytest.mark.parametrize("text", ['("ok:", f())', " e(g, v)", "(g^a)", "(g == h)", '(f"is {hash(g)}")'])
def test_work_in_a_print_draws_a_warning(text):
    assert "print is skipped" in count(f"print{text}")[1][0]


def test_a_plain_print_draws_none():
    assert count('print("-" * 40, "e(g, v)", len(G), 2^n, g.hash(), f"{g}", f"{")') == ({}, [])


@pytest.mark.parametrize("exponent", ["2^k", "1 << k", "a % 2^(k + 1)"])
def test_a_default_that_is_a_length(exponent):
    assert count(f"def f(k=128): return g^({exponent})")[0]["GROUP1_bitexp(129,1,0)"] == 1


def test_a_number_as_a_default_does_not_convert_an_argument():
    assert count("def _H(msg=0): return hash(msg)\ndef f(): return _H(M)") == ({"hash(1000)": 1}, [])


def test_zz_is_integer_unless_it_reads_digits():
    assert count("return g^ZZ(a)") == ({"GROUP1_batch(1,0)": 1}, [])
    assert count("def _H(m): return ZZ(m, 16)\ndef f(): return g^_H(M)")[0]["call__H"] == 1


POWERS = "def f(): return [x^a for x in H]\n"
MAIN = 'if __name__ == "__main__":\n    '


@pytest.mark.parametrize(
    "change",
    [
        "H.extend(G)",
        "H.insert(0, g)",
        "del H[0]",
        MAIN + "H = G",
        "for H in (G, G): f()",
        "def _add(t): t.append(g)\n_add(H)",
        "def _set():\n    global H\n    H = G\n_set()",
    ],
)
def test_a_change_at_the_top_level_is_refused(change):
    with pytest.raises(opcount.OpcountError, match="'H' is changed at the top level"):
        count(f"H = [g]\n{POWERS}{change}\n")


def test_a_demonstration_may_fill_in_a_type():
    done, (warning,) = count(f"def f(): return g^a\n{MAIN}g = E.random_point()\n    h = g\n")
    assert done == {"GROUP1_batch(1,0)": 1}
    assert "'g' is changed" in warning


@pytest.mark.parametrize(
    ("text", "powers"),
    [
        ("N = 4\ndef f(k=N): return [g^a for i in range(k + N)]\nN = 9", 13),
        ("N = 4\ndef f(N=N): return [g^a for i in range(N)]\nN = 9", 4),
        ("N = 4\nK = 2 * N\nN = N + 1\ndef f(): return [g^a for i in range(K + N)]", 13),
        ("x = Group1()\ndef f(y=x): return y^a\nx = Group2()", 1),
    ],
)
def test_a_global_is_read_as_it_was_at_the_time(text, powers):
    assert count(text) == ({"GROUP1_batch(1,0)": powers}, [])
