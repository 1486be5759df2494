"""An error if the count would be a guess; a warning if the scheme is suspicious but the count is certain."""

import pytest
from support.counts import counts, scheme_of
from support.ill_typed import ill_typed_program

import opcount
from opcount.counting.filter_counts import count_for_filter


@pytest.mark.parametrize(
    ("body", "message", "remedy"),
    [
        ("while (g != h) g = g * k;", "depends on data", "expected"),
        ("integer x = random(); while (x > 0) x = x / 2;", "depends on data", "expected"),
        ("while (!a) u = g^b;", "depends on data", "expected"),
        ("while (a != 0) a = a / 2;", "needs a value", "expected"),
        ("for (integer i = 0; i < n; i++) { u = g^a; if (u == h) break; }", "depends on data", "expected"),
        ("while (true) { u = g^a; if (u == h) return u; }", "nothing but data", "expected"),
        ("for (integer i = 0; i < n; i--) u = g^a;", "never ends", "step"),
        ("u = product(-3, h);", "negative", "at least 0"),
        ("u = Repeat(2 - 5, h^a);", "negative", "at least 0"),
        ("u = product(random(), h);", "depends on data", "param"),
        ("return f();", "no size that shrinks", "base case"),
        ("u = g * v;", "cannot multiply a group1 by a group2", "e(P, Q)"),
        ("u = a * g;", "cannot multiply", "P^x"),
        ("u = g + h;", "does not apply", "multiplicatively"),
        ("u = g^h;", "a number is needed", "hash_to_integer"),
        ("bigint x = H(); residue c = random_residue()^x;", "length of this bigint", "bigint<k>"),
        ("list key = H(); return key[0]^a;", "type of this value is not known", "declare"),
        ("if (probability(2, g == h)) u = g^a;", "between 0 and 1", "1/4"),
        ("u = product(n^(1/3), h);", "square roots", "param"),
        ("group1 x[n]; t = e(x, v);", "array cannot be paired", "product"),
        ("u = product(1 / 0, h);", "division by zero", "divisor"),
        ("integer x = 3; for (integer i = 0; i < 40; i++) x = x * x;", "limit", "smaller"),
    ],
)
def test_errors(body, message, remedy):
    scheme = scheme_of(body, "H();")
    with pytest.raises(opcount.OpcountError) as caught:
        scheme.count("f")
    diagnostic = caught.value.diagnostic
    assert message in diagnostic.message
    assert remedy in diagnostic.remedy
    assert (diagnostic.position.file, diagnostic.position.text) == ("test.csdl", body)
    assert diagnostic in scheme.check()


def test_a_count_that_is_negative_only_at_some_sizes():
    scheme = scheme_of("u = product(n - 5, h^a);")
    assert (scheme.count("f").holds_at({"n": 6}), scheme.count("f").holds_at({"n": 4})) == (True, False)
    with pytest.raises(opcount.OpcountError, match="negative"):
        scheme.count("f", n=4)


@pytest.mark.parametrize(
    ("body", "warning", "expected"),
    [
        ("t = e(v, g);", "swapped", {"pairing_batch(1)": 1}),
        ("t = e(g, h);", "paired in place of", {"pairing_batch(1)": 1}),
        ("t = e(nowhere, v);", "not declared", {"pairing_batch(1)": 1}),
        ("v = g^a;", "is given to a group2", {"GROUP1_batch(1,0)": 1}),
        ("u = g^nowhere;", "not declared", {"GROUP1_batch(1,0)": 1}),
        ("u = nowhere^a * h;", "not declared", {"GROUP1_batch(1,1)": 1}),
        ("return A^a * B * h;", "not declared", {"GROUP1_batch(1,1)": 1, "GROUP1_mul": 1}),
        ("y = z^a; t = e(g, y);", "not declared", {"GROUP2_batch(1,0)": 1, "pairing_batch(1)": 1}),
        ("return z^a == g;", "not declared", {"GROUP1_batch(1,0)": 1, "GROUP1_eq": 1}),
        ("return z^a;", "counted as an integer", {"INTEGER_pow": 1}),
        ('return "m" xor t^a;', "used as bytes", {"TARGET_batch(1,0)": 1}),
        ('return "m" * t^a;', "byte string is multiplied", {"TARGET_batch(1,1)": 1}),
        ("group2 x; v = x^a;", "never assigned", {"GROUP2_batch(1,0)": 1}),
        (
            "integer x = g^a; u = x^b * x;",
            "given to an integer",
            {"GROUP1_batch(1,0)": 1, "GROUP1_batch(1,1)": 1},
        ),
        ("return a^b % 7;", "modular power", {"INTEGER_pow": 1, "INTEGER_bitwise": 1}),
        (
            "residue c = 1; bigint<9> y = random_bits(9); return c^(y / y);",
            "quotient rounds down",
            {"RESIDUE_bitexp(9,1,0)": 1, "BIGINT_div(9,9)": 1, "random_bytes(2)": 1},
        ),
        (
            "auto r = array(n, 0); for (integer i = 0; i < n; i++) r[i] = random_bits(8); return g^r[0];",
            "full length",
            {"GROUP1_batch(1,0)": 1, "random_bytes(1)": 10},
        ),
        (
            "auto x = random_bits(8); auto y = x / x;",
            "quotient of bigints",
            {"BIGINT_div(8,8)": 1, "random_bytes(1)": 1},
        ),
        (
            "bigint z = random_bits(8) * (a * b);",
            "not a longer bigint",
            {"INTEGER_mul": 2, "random_bytes(1)": 1},
        ),
        ("fixed group1 x = g; x = x^a;", "computed from itself", {"GROUP1_fixed_batch(1,0)": 1}),
        ("if (a) { u = g^a; return; } u = g * h;", "never taken", {"GROUP1_mul": 1}),
        ("if (g == h) return true; return g * h == u;", "never taken", {"GROUP1_mul": 1, "GROUP1_eq": 2}),
        ("for (integer i = 0; i < n; i++) if (g == h) return i;", "never taken", {"GROUP1_eq": 10}),
        ("u = product(3/2*n, g^a);", "rounded down before", {"GROUP1_batch(10,0)": 1}),
        ("for (integer i = 0; i < 1/2*n; i++) u = g^a;", "rounded down before", {}),
        ("if (a) b = b / a;", "half the time", {"INTEGER_div": 0.5}),
        ("(g, h) = (k, u, g^a);", "unpacked into 2", {"GROUP1_batch(1,0)": 1}),
        ("(g, h, v) = (k, u); w = v^a;", "unpacked into 3", {"GROUP2_batch(1,0)": 1}),
    ],
)
def test_sloppy_schemes_count_with_warnings(body, warning, expected):
    assert counts(body) == expected
    diagnostics = scheme_of(body).check()
    assert any(warning in found.message for found in diagnostics)
    assert all(found.severity == "warning" for found in diagnostics)


def test_check_notes_a_loop_that_could_be_one_product():
    (note,) = scheme_of("for (integer i = 0; i < n; i++) u *= g^a;").check()
    assert (note.severity, note.remedy.startswith("product(")) == ("note", True)


def test_unknown_functions_and_sizes_name_the_nearest():
    scheme = opcount.load_scheme("ahnop")
    with pytest.raises(opcount.OpcountError, match="did you mean 'verify'"):
        scheme.count("verfy")
    with pytest.raises(opcount.OpcountError, match="no size 'N'"):
        scheme.count("verify", N=3)
    with pytest.raises(opcount.OpcountError, match="negative"):
        scheme.count("verify", n=-1)


def test_every_function_knows_that_its_scheme_pairs_symmetrically():
    scheme = opcount.parse_scheme("group g; keygen(integer x) { return g^x; }\nverify() { return e(g, g); }")
    assert scheme.count("keygen").symmetric_pairing.line == 2
    assert opcount.load_scheme("schnorr").count("sign").symmetric_pairing is None


def test_the_filter_leaves_a_loop_over_an_unknown_list_to_the_hook():
    scheme = opcount.parse_scheme(
        "def f(items=list(), s=Group1()):\n    for j in items:\n        s = s * s\n"
    )
    (hook,) = count_for_filter(scheme.program, {})["f"].hooks
    assert (hook.texts, [str(body) for body in hook.bodies]) == (("j", "items"), ["GROUP1_mul", "0"])


def test_the_filter_leaves_inline_numbers_to_gp():
    scheme = scheme_of("if (L > 5) u = g^a; h = a ? k^a : k;", 'inline "L = 7;";')
    formula = count_for_filter(scheme.program, {})["f"]
    assert (str(formula), [hook.name for hook in formula.hooks]) == (
        "(L >= 6)*GROUP1_batch(1,0)",
        ["if_statement"],
    )


def test_the_filter_keeps_calls_and_leaves_hooks():
    before = """
        same(integer x) { return g^x; }
        sized(integer c) { return product(c, g^a); }"""
    body = "same(a); same(b); sized(4); while (g != h) g = g * k; if (g == h) u = k^a;"
    formulas = count_for_filter(scheme_of(body, before).program, {})
    assert list(formulas) == ["same", "sized", "f"]
    assert str(formulas["f"]) == "GROUP1_batch(4,0) + 2*call_same + GROUP1_eq"
    loop, branch = formulas["f"].hooks
    assert (loop.name, loop.texts[1], str(loop.bodies[0])) == ("for_statement", "g != h", "GROUP1_mul")
    assert (branch.name, [str(body) for body in branch.bodies]) == (
        "if_statement",
        ["GROUP1_batch(1,0)", "0"],
    )


@pytest.mark.parametrize("seed", range(40))
def test_an_ill_typed_scheme_gives_a_count_or_an_error_with_a_position(seed):
    scheme = opcount.parse_scheme(ill_typed_program(seed))
    try:
        uses = scheme.count("test_f").uses({"n": 3, "m": 2, "Order": 255})
    except opcount.OpcountError as error:
        assert error.diagnostic.position is not None
    else:
        assert all(use.count > 0 for use in uses)


@pytest.mark.parametrize(
    "text",
    [
        "group1 g; _short(integer<128> c) { return g^c; } f(integer x, integer y) { return _short(x * y); }",
        "def f(g=Group1(), c=Integer(bits=128), x=Integer()):\n    c = c * x\n    return g^c\n",
    ],
)
def test_a_length_declared_elsewhere_does_not_shorten_a_scalar_in_silence(text):
    (warning,) = opcount.parse_scheme(text).count("f").warnings
    assert "given to one of 128 bits" in warning.message
