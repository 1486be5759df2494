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


@pytest.mark.parametrize("text", ['("ok:", f())', " e(g, v)", "(g^a)", "(g**a)", '(f"is {hash(g)}")'])
def test_work_in_a_print_draws_a_warning(text):
    assert "print is skipped" in count(f"print{text}")[1][0]


def test_a_plain_print_draws_none():
    assert count('print("-" * 40, "e(g, v)", len(G), 2^n, g.hash(), f"{g}", f"{")') == ({}, [])
    assert count("print (a - n)/n\nprint(*G, **options)") == ({}, [])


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
    ],
)
def test_a_change_at_the_top_level_is_refused(change):
    with pytest.raises(opcount.OpcountError, match="'H' is changed at the top level"):
        count(f"H = [g]\n{POWERS}{change}\n")


@pytest.mark.parametrize(
    "change",
    [
        MAIN + "H = G",
        "for H in (G, G): f()",
        "def _add(x, t): t.append(x)\n_add(g, H)",
        "def _add(x, t): t.append(x)\n_add(t=H, x=g)",
        "def _set():\n    global H\n    H = G\n_set()",
    ],
)
def test_a_change_by_test_code_draws_a_warning(change):
    done, (warning,) = count(f"H = [g]\n{POWERS}{change}\n")
    assert done == {"GROUP1_batch(1,0)": 1}
    assert "the count uses '[g]', from line 5" in warning


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        (f"def f(t=H): return t[0]\n{MAIN}H = G", 0),
        (f"def f(t=H): return t[0]\n{MAIN}H.append(g)", 1),
        ("for H in (G, G): pass\ndef f(t=H): return t[0]", 1),
        ("def f(): return H[0]\ndef _mac(t, x): x += 1\nprint _mac(H, 3)", 0),
    ],
)
def test_only_a_change_that_is_seen_draws_a_warning(text, warnings):
    assert len(count(f"H = [g, Group1(), g^Integer()]\n{text}\n")[1]) == warnings


@pytest.mark.parametrize("later", ["n = Param(8)", "n = 3", "n, x = 3, 4\nn = n + 1"])
def test_a_size_keeps_its_name(later):
    text = f"def f(G=G, k=n): return [G[i]^a for i in range(k)]\n{later}"
    assert count(text, n=100) == ({"GROUP1_batch(1,0)": 100}, [])


def test_a_value_assigned_over_a_size_is_what_later_code_reads():
    text = "k = Integer()\ndef f(j=k): return [g^a for i in range(j + k)]\nk = 3"
    assert count('inline("k = 20;")\n' + text) == ({"GROUP1_batch(1,0)": 23}, [])
    assert count('def _k(x=a): pass\na = M\ndef f(): return hash(f"{a}")')[0] == {"hash(1000)": 1}
    assert "replaces the size 'n'" in count("def f(): return G\nn = Param(9)")[1][0]


@pytest.mark.parametrize(("bound", "trips"), [(1, 3), (0, 4)])
def test_a_halved_size_rounds_down(bound, trips):
    loop = f"k = n\nwhile k > {bound}:\n    y = g^a\n    k = k/2"
    assert count(loop, n=10) == ({"GROUP1_batch(1,0)": trips}, [])


def test_a_default_that_is_also_an_exponent_is_only_a_type():
    assert count("def f(x=3): return g^x * g^(2^x)")[0] == {"GROUP1_batch(2,0)": 1, "INTEGER_pow": 1}


@pytest.mark.parametrize("helper", ["(t=Target()): return ZZ(t)", "(P=h): return ZZ(P[0]) % 7"])
def test_zz_of_an_element_calls_into_sage(helper):
    assert count(f"def _H{helper}\ndef f(): return g^_H()")[0]["call__H"] == 1
    assert not count("def f(P=g): return P^ZZ(hash_to_integer(P))")[1]


@pytest.mark.parametrize(("default", "powers"), [("(g, h)", 2), ("PAIR", 2), ("[g, h]", 3)])
def test_a_tuple_does_not_grow_for_the_caller(default, powers):
    text = f"PAIR = (g, h)\ndef _ext(t={default}, u=(g,)): t += u\n"
    done, _ = count(text + "def f():\n    t = (g, h)\n    _ext(t, (g,))\n    return [x^a for x in t]")
    assert done == {"GROUP1_batch(1,0)": powers}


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
