"""Loops, branches and calls, against counts by hand or by the same loop in Python."""

from fractions import Fraction

import pytest
from support.counts import counts, formula, scheme_of

import opcount

POW = "GROUP1_batch(1,0)"
WORK = "u = g^a;"


def halvings(n, stop):
    return 0 if n <= stop else 1 + halvings(n // 2, stop)


@pytest.mark.parametrize(
    ("loop", "trips"),
    [
        ("for (i = 0; i < n; i++) @", lambda n: n),
        ("for (i = 1; i <= n; ++i) @", lambda n: n),
        ("for (i = 5; i < n; i++) @", lambda n: len(range(5, n))),
        ("for (i = n; i > 0; i--) @", lambda n: n),
        ("for (i = n - 1; i >= 0; i -= 2) @", lambda n: len(range(n - 1, -1, -2))),
        ("for (i = 0; i < n; i += m) @", lambda n: len(range(0, n, 3))),
        ("for (i = 0; i != n; i++) @", lambda n: n),
        ("for (i = 0; 2 * i < n && i < 7; i++) @", lambda n: min(7, (n + 1) // 2)),
        ("for (i = 1; i < n; i *= 2) @", lambda n: max(0, n - 1).bit_length()),
        ("for (i = 1; i <= n; i <<= 1) @", lambda n: n.bit_length()),
        ("for (i = n; i > 1; i /= 2) @", lambda n: halvings(n, 1)),
        ("for (i = n; i > 0; i >>= 1) @", lambda n: halvings(n, 0)),
        ("i = 0; while (i < n) { @ i++; }", lambda n: n),
        ("i = 0; while (i++ < n) @", lambda n: n),
        ("i = n; while (i--) @", lambda n: n),
        ("i = 0; while (i < n) { i++; @ i++; }", lambda n: (n + 1) // 2),
        ("i = 0; do { @ i++; } while (i < n);", lambda n: max(n, 1)),
        ("for (i = 0; ; i++) { if (i >= n) break; @ }", lambda n: n),
        ("for (i = 0; i < n; i++) { @ if (i == 5) break; }", lambda n: min(n, 6)),
        ("for (i = 0; i < n; i++) { if (i > 3) return; @ }", lambda n: min(n, 4)),
        (
            "for (i = 0; i < n; i++) { if (i % 3 == 0) continue; @ }",
            lambda n: sum(i % 3 != 0 for i in range(n)),
        ),
        ("for (i = 0; i < n; i++) if (i == 0 || i == n - 1) @", lambda n: min(n, 2)),
        ("for (i = 0; i < n; i++) for (j = 0; j < i; j++) @", lambda n: n * (n - 1) // 2),
        (
            "for (i = 0; i < n; i++) for (j = i + 2; j < n; j++) @",
            lambda n: sum(len(range(i + 2, n)) for i in range(n)),
        ),
        (
            "for (i = 0; i < n; i++) for (j = i; j < 4; j++) @",
            lambda n: sum(len(range(i, 4)) for i in range(n)),
        ),
        ("for (i = 0; i < n; i++) for (j = 0; j < n; j++) if (i != j) @", lambda n: n * (n - 1)),
        ("for (i = 0; i < n; i++) for (j = 0; j < i / 2; j++) @", lambda n: sum(i // 2 for i in range(n))),
        ("for (i = n; i > 1; i /= 2) for (j = 0; j < i / 2; j++) @", lambda n: n - n.bit_count()),
        (
            "c = 0; for (i = 0; i < n; i++) for (j = 0; j <= i; j++) c++; for (i = 0; i < c; i++) @",
            lambda n: n * (n + 1) // 2,
        ),
        ("c = 2; for (i = 0; i < n; i++) if (m > m) c++; for (i = 0; i < c; i++) @", lambda n: 2),
        ("for (i = 0; i < n; i++) ; for (j = 0; j < i; j++) @", lambda n: n),
        ("for (i = 0; i < log2(n + 1); i++) @", lambda n: (n + 1).bit_length() - 1),
    ],
)
def test_trip_counts_in_closed_form(loop, trips):
    body = "integer i, j, c; " + loop.replace("@", WORK)
    assert not scheme_of(body).count("f").pinned
    for n in (0, 1, 2, 3, 7, 8, 9, 100):
        assert counts(body, n=n).get(POW, 0) == trips(n), n


@pytest.mark.parametrize(
    ("loop", "trips"),
    [
        ("for (i = 0; i * i < n; i++) @", 4),
        ("for (i = 1; i < n; i *= 3) @", 3),
        ("for (i = n; i > 1; i = (i + 1) / 2) @", 4),
        ("i = n; while (i != 1) { @ if (i % 2) i = 3 * i + 1; else i = i / 2; }", 6),
    ],
)
def test_a_loop_with_no_closed_form_is_counted_at_the_default_and_says_so(loop, trips):
    body = "integer i; " + loop.replace("@", WORK)
    result = scheme_of(body).count("f")
    assert (result.pinned, result.holds_at({"n": 11})) == ({"n": 10}, False)
    assert "no closed formula in n" in result.warnings[0].message
    assert counts(body)[POW] == trips


@pytest.mark.parametrize(
    ("loop", "value"),
    [
        ("for (i = n - m; i > 0; i -= 2) x = 5;", lambda n, m: 5 if n > m else 4),
        ("for (i = 0; i < m - n; i++) x = x / 2;", lambda n, m: 4 >> max(0, m - n)),
    ],
)
def test_a_loop_that_may_not_run_leaves_its_variables_alone(loop, value):
    total = scheme_of(f"integer i, x = 4; {loop} Repeat(x, g^a);").count("f").summary()["exp_g1"]
    for n, m in ((7, 3), (3, 3), (3, 4), (1, 9)):
        assert total.evaluate({"n": n, "m": m}) == value(n, m)


def test_a_billion_trips():
    body = (
        "integer i, j; for (i = 0; i < n; i++) for (j = 0; j < i; j++) { if (j % 2 == 0) u = g^a; h = g^i; }"
    )
    n = 10**9
    assert scheme_of(body.replace("h = g^i;", "")).count("f", n=n).summary()["exp_g1"] == n * n // 4
    lengths = counts("integer i; for (i = 0; i < n; i++) h = g^i;", n=n)
    assert (sum(lengths.values()), lengths["GROUP1_bitexp(30,1,0)"]) == (n, n - 2**29)


def test_arguments_that_change_from_trip_to_trip():
    body = "for (integer i = 1; i <= n; i++) u = product(j, 0, i, g^a);"
    assert counts(body, n=40) == {f"GROUP1_batch({i},0)": 1 for i in range(1, 41)}
    assert scheme_of(body).count("f").summary()["exp_g1"].evaluate({"n": 40}) == 820


def test_a_first_trip_that_differs():
    assert formula("integer p = 1; for (integer i = 0; i < n; i++) { u = g^p; p = p * a; }") == (
        "(n - 1)*GROUP1_batch(1,0) + n*INTEGER_mul"
    )
    found = counts("group1 P = G; for (integer i = 0; i < n; i++) P = P^a;", "fixed group1 G;")
    assert found == {"GROUP1_fixed_batch(1,0)": 1, POW: 9}


def test_a_bigint_that_grows_is_priced_at_each_length():
    body = "bigint y = x; for (integer i = 0; i < 3; i++) { y = y * x; d = c^y; }"
    found = counts(body, "residue c, d; bigint<100> x;")
    assert [found[f"RESIDUE_bitexp({bits},1,0)"] for bits in (200, 300, 400)] == [1, 1, 1]


def test_bounds_read_from_a_table():
    body = "for (integer i = 0; i < 3; i++) for (integer j = 0; j < d[i]; j++) u = g^a;"
    assert counts(body, "integer d[3] = {2, 5, 1};") == {POW: 8}


def test_a_param_that_defaults_to_zero_is_not_assumed_positive():
    result = scheme_of(f"if (option) {WORK}", "param option = 0;").count("f")
    assert [result.summary()["exp_g1"].evaluate({"option": option}) for option in (0, 1)] == [0, 1]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("while (expected(3, g != h)) @", 3),
        ("do { @ } while (expected(5/2, g != h));", Fraction(5, 2)),
        ("while (expected(4, true)) { @ if (g == h) break; }", 4),
        ("while (probability(3/4, g != h)) @", 3),
        ("while (true) { @ if (probability(1/5, g == h)) break; }", 5),
        ("if (probability(1/4, g == h)) @", Fraction(1, 4)),
        ("if (!probability(0.25, g == h)) @", Fraction(3, 4)),
        ("u = probability(1/3, g == h) ? g^a : h;", Fraction(1, 3)),
        ("if (n > 5) @ else { @ @ }", 1),
        ("switch (m) { case 1: @ case 3: @ case 4: @ break; default: @ }", 2),
        ("u = n < 5 ? g^a : h;", 0),
        ("u ^= a;", 1),
        ("return; @", 0),
        ("if (g != h) return false; @", 1),
        ("if (g == h) return g; @", 1),
        ("if (g != h || h != k) { a = 0; return 0; } @", 1),
        ("if (g == h) { if (h == k) { @ return true; } } return false;", 1),
        ("for (integer i = 0; i < n; i++) { if (g == h^a) continue; return false; }", 10),
        ("return g == h && u == g^a && k == g^a;", 2),
        ("if (g == h) @ else u = h^b;", 1),
    ],
)
def test_branches_that_need_no_guess(body, expected):
    body = body.replace("@", WORK)
    assert counts(body).get(POW, 0) == expected
    assert not scheme_of(body).count("f").warnings


def test_any_other_branch_uses_if_prob_or_warns():
    scheme = scheme_of(f"if (e(g, v) == t) {WORK}")
    assert str(scheme.count("f")) == "pairing_batch(1) + (1/2)*GROUP1_batch(1,0) + TARGET_eq"
    assert "half the time" in scheme.count("f").warnings[0].message
    stated = scheme.count("f", if_prob=0.1)
    assert (stated.summary()["exp_g1"], stated.warnings) == (Fraction(1, 10), ())


def test_a_helpers_guard_does_not_decide_its_callers_branch():
    before = "integer same(group1 x, group1 y) { if (x != y) return 0; return 1; }"
    assert counts(f"if (same(g, h)) {WORK}", before)[POW] == Fraction(1, 2)


def test_arguments_and_local_constants_are_substituted():
    before = f"loop(integer count) {{ for (integer i = 0; i < count; i++) {WORK} }}"
    assert formula("integer c = 2; loop(c); loop(1000); loop(n);", before) == "(n + 1002)*GROUP1_batch(1,0)"
    assert str(scheme_of("", before).count("loop")) == "count*GROUP1_batch(1,0)"


def test_a_function_defined_further_down_is_counted():
    scheme = opcount.parse_scheme(
        "group1 g; f(integer x) { later(x); H(x); } later(integer x) { return g^x; } H();"
    )
    assert str(scheme.count("f")) == "GROUP1_batch(1,0) + call_H"


def test_an_empty_body_costs_nothing_and_gives_its_type():
    assert formula("return (H(a)^a, g^untyped(a));", "group2 H(integer x) {} untyped(integer x) {}") == (
        "GROUP1_batch(1,0) + GROUP2_batch(1,0)"
    )


def test_a_call_tree_that_doubles_200_times():
    levels = "".join(f"f{i}() {{ f{i - 1}(); f{i - 1}(); }}\n" for i in range(1, 201))
    assert scheme_of("f200();", f"f0() {{ {WORK} }}\n{levels}").count("f").summary()["exp_g1"] == 2**200


@pytest.mark.parametrize(
    ("function", "cost"),
    [
        ("r(integer c) { if (c == 0) return; @ r(c - 1); }", lambda n: n),
        ("r(integer c) { if (c <= 1) return; @ r(c / 2); }", lambda n: halvings(n, 1)),
        ("r(integer c) { if (c > 1) { r(c / 2); r(c / 2); } else @ }", lambda n: 2 ** halvings(n, 1)),
        ("group1 r(integer c) { if (c < 1) return g; return r(c - 1)^a; }", lambda n: n),
    ],
)
def test_recursion_on_a_shrinking_size(function, cost):
    before = function.replace("@", WORK)
    assert not scheme_of("r(n);", before).count("f").pinned
    assert scheme_of("", before).count("r").symbols == {"c"}
    for n in (1, 2, 5, 64, 10**9):
        assert counts("r(n);", before, n=n).get(POW, 0) == cost(n)


def test_recursion_on_a_shrinking_array():
    scheme = opcount.parse_scheme(
        "def fold(g=Array(Group1(), n), x=Integer()):\n"
        "    if len(g) == 1: return g[0]\n"
        "    half = len(g) // 2\n"
        "    return fold([a^x * b for a, b in zip(g[:half], g[half:])], x)\n"
        "n = Param(8)"
    )
    assert [scheme.count("fold", n=n).summary()["exp_g1"] for n in (1, 64)] == [0, 63]
    assert scheme.count("fold").pinned == {"n": 8}


def test_recursion_with_no_closed_form_is_followed():
    before = f"r(integer c) {{ if (c < 2) {{ {WORK} return; }} r(c - 1); r(c - 2); }}"
    assert counts("r(n);", before, n=90)[POW] == 4660046610375530309  # the 91st Fibonacci number
    mutual = (
        f"even(integer c) {{ if (c > 0) odd(c - 1); }} odd(integer c) {{ {WORK} if (c > 0) even(c - 1); }}"
    )
    assert counts("even(n);", mutual, n=101)[POW] == 51


@pytest.mark.parametrize(
    "coefficient",
    [
        "integer c = 1; for (integer j = 0; j < n; j++) if (j != i) c *= x[j] / (x[j] - x[i]);",
        "integer c = 1; for (integer j = 0; j < n; j++) { integer y = x[j]; if (j != i) c *= y / (y - a); }",
        "integer c = product(j, 0, n, j == i ? 1 : x[j] / (x[j] - x[i]));",
    ],
)
@pytest.mark.parametrize("n", [2, 10**6])
def test_lagrange_interpolation_has_a_closed_form(coefficient, n):
    body = f"integer x[n]; for (integer i = 0; i < n; i++) {{ {coefficient} u = g^c; }}"
    pairs = dict.fromkeys(("INTEGER_mul", "INTEGER_div", "INTEGER_sub"), n * (n - 1))
    assert counts(body, n=n) == {"GROUP1_batch(1,0)": n, **pairs}


def test_clearing_a_flag_and_breaking_is_a_guard():
    body = "bool ok = true; for (integer i = 0; i < n; i++) if (g^a != h) { ok = false; break; } return ok;"
    assert counts(body) == {"GROUP1_batch(1,0)": 10, "GROUP1_eq": 10}
