"""The counting rules for expressions, against counts by hand."""

import math
import re
from pathlib import Path

import pytest
from support.counts import counts, formula, scheme_of

import opcount


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("u * h^(-a) * k^(-b)", "GROUP1_batch(2,1) + 2*INTEGER_uminus"),
        ("(h*k)^a", "GROUP1_batch(1,0) + GROUP1_mul"),
        ("h^a * k * u", "GROUP1_batch(1,1) + GROUP1_mul"),
        ("h / k^a", "GROUP1_batch(1,1)"),
        ("h / k", "GROUP1_div"),
        ("(h^(-1), 1/h, h^1, h^0, h^-1)", "0"),
        ("(h^a * k^b * u)^a", "GROUP1_batch(3,0) + 2*INTEGER_mul"),
        ("k * product(n, h^a)", "GROUP1_batch(n,1)"),
        ("product(n, h)", "(n - 1)*GROUP1_mul"),
        ("product(n, h^a * k)", "GROUP1_batch(n,1) + (n - 1)*GROUP1_mul"),
        ("product(n, product(m, h^a))", "GROUP1_batch(m*n,0)"),
        ("Repeat(n, h^a * k^b)", "n*GROUP1_batch(2,0)"),
        ("bitexp(128, h^a * k^b * u)", "GROUP1_bitexp(128,2,1)"),
        ("bitexp(128, h^a) * bitexp(128, k^b)", "2*GROUP1_bitexp(128,1,0) + GROUP1_mul"),
        ("bitexp(80, e(h^a, v)) * e(g, w)", "pairing_batch(2) + GROUP1_bitexp(80,1,0)"),
        ("e(g,v) * product(n, e(h,w))", "pairing_batch(n + 1)"),
        ("e(g,v) / e(h,w)^-1", "pairing_batch(2)"),
        ("e(g,v) * t", "pairing_batch(1) + TARGET_mul"),
        ("(e(g,v) * e(h,w))^a", "pairing_batch(2) + TARGET_batch(1,0)"),
        ("e(g,v)^a * e(h,w)^b", "2*pairing_batch(1) + TARGET_batch(2,0)"),
        ("e(g,v) == e(h,w)", "2*pairing_batch(1) + TARGET_eq"),
        ("g^2", "GROUP1_bitexp(2,1,0)"),
        ("g^(2^n)", "GROUP1_bitexp(n + 1,1,0)"),
        ("g^(2^n - 1)", "GROUP1_bitexp(n,1,0)"),
        ("g^(a % b) * h^(a % (2^255 - 19)) * k^(a xor b)", "GROUP1_batch(3,0) + 3*INTEGER_bitwise"),
        ("g^(a % 2^160)", "GROUP1_bitexp(160,1,0) + INTEGER_bitwise"),
        ("g^(1/2)", "GROUP1_batch(1,0)"),
        ("g^(1/a)", "GROUP1_batch(1,0) + INTEGER_div"),
        ("sum(i, 0, n, a * b)", "(n - 1)*INTEGER_add + n*INTEGER_mul"),
        ("product(i, 0, n, h^(2^i))", "GROUP1_bitexp(n,n,0)"),
        ("product(i, 0, n, i == 0 ? 1 : h^a)", "(n >= 2)*GROUP1_batch(n - 1,0)"),
        ('hash_to_group1("id")', "GROUP1_hash"),
        ('hash(g, a, "tag")', "hash(GROUP1_bytes + INTEGER_bytes + 3) + GROUP1_compress"),
    ],
)
def test_expression(expression, expected):
    assert sorted(formula(f"return {expression};").split(" + ")) == sorted(expected.split(" + "))


def test_the_papers_linear_decryption():
    scheme = opcount.parse_scheme("""
        dec(list sk, list c) {
            integer x1, x2; group0 u1, u2, u3, M;
            (x1, x2) = sk; (u1, u2, u3) = c;
            M = u3 * u1^(-x1) * u2^(-x2);
            return M;
        }""")
    terms = {(term.operation, term.arguments): term.count for term in scheme.count("dec").merged().terms}
    assert terms == {
        ("GROUP1_assign", ()): 1,
        ("GROUP1_batch", (2, 1)): 1,
        ("INTEGER_uminus", ()): 2,
        ("LIST_LITERAL_assign", ()): 2,
        ("LIST_VARIABLE_assign", ()): 1,
    }
    assert str(scheme.count("dec")) == "GROUP0_batch(2,1) + 2*INTEGER_uminus"


def test_terms_of_different_lengths_are_separate_operations():
    before = "residue c, d; bigint<n> x; bigint<m> y;"
    assert (
        formula("return c^x * d^y;", before) == "RESIDUE_bitexp(n,1,0) + RESIDUE_bitexp(m,1,0) + RESIDUE_mul"
    )
    assert counts("return c^x * d^y;", before, n=7, m=7) == {"RESIDUE_bitexp(7,2,0)": 1}


@pytest.mark.parametrize(
    ("exponent", "bits"),
    [
        ("x + y", 101),
        ("x * y", 140),
        ("x * y - x", 141),
        ("x % y", 40),
        ("x / 16", 96),
        ("isqrt(x)", 50),
        ("x^2", 200),
    ],
)
def test_lengths_propagate(exponent, bits):
    found = counts(f"return c^({exponent});", "residue c; bigint<100> x; bigint<40> y;")
    assert found[f"RESIDUE_bitexp({bits},1,0)"] == 1


@pytest.mark.parametrize("exponent", ["1/y", "1/65537", "-1/y", "y^-1", "x * (1/y)", "x/a"])
def test_a_root_of_a_residue_has_a_full_length_exponent(exponent):
    found = counts(f"return c^({exponent});", "residue c; bigint<100> x; bigint<40> y;")
    assert [name for name in found if name.startswith("RESIDUE")] == ["RESIDUE_batch(1,0)"]


@pytest.mark.parametrize("inverse", ["1/x", "x^-1"])
def test_the_inverse_of_a_short_challenge_is_full_length(inverse):
    found = counts(f"auto x = random_bits(128); auto y = {inverse}; return g^y;")
    assert found == {"GROUP1_batch(1,0)": 1, "INTEGER_div": 1, "random_bytes(16)": 1}


def test_a_total_drops_the_condition_that_its_product_is_not_empty():
    summary = scheme_of("return product(i, 1, n, g^a);").count("f").summary()
    assert str(summary["exp_g1"]) == "n - 1"


def test_assignment_narrows_and_arguments_keep_their_length():
    before = "residue c; bigint<100> x; raise(bigint y) { return c^y; }"
    found = counts("bigint<60> y = x * x; raise(y); raise(x * x);", before)
    assert (found["RESIDUE_bitexp(60,1,0)"], found["RESIDUE_bitexp(200,1,0)"]) == (1, 1)


def test_a_short_scalar_times_a_full_one_is_full():
    found = counts("integer<128> r = random_bits(128); return (g^r, g^(r * r), g^(r * a), g^-r);")
    assert (found["GROUP1_bitexp(128,1,0)"], found["GROUP1_bitexp(256,1,0)"], found["GROUP1_batch(1,0)"]) == (
        2,
        1,
        1,
    )


def test_fixed_bases_follow_arguments():
    before = "fixed group1 G, H[4]; fixed group2 Q; raise(group1 P) { return P^a; }"
    body = "return (raise(G), raise(g), G^a * H[2]^b * g^a, e(g, Q) * e(G, v));"
    assert counts(body, before) == {
        "GROUP1_fixed_batch(1,0)": 1,
        "GROUP1_fixed_batch(2,0)": 1,
        "GROUP1_batch(1,0)": 2,
        "GROUP1_mul": 1,
        "pairing_fixed_batch(2,1)": 1,
    }


def test_a_variable_that_holds_one_is_an_element_like_any_other():
    assert counts("group1 s = 1; s = s * g; s = 1 * s;") == {"GROUP1_mul": 1}


def test_what_division_does_depends_on_its_use():
    assert counts("product(n / 4, g^a); product(ceil(n / 4), h^a);") == {
        "GROUP1_batch(2,0)": 1,
        "GROUP1_batch(3,0)": 1,
    }
    assert counts("product(n / 4 * 4, g^a);") == {"GROUP1_batch(8,0)": 1}


def test_an_empty_product_costs_nothing():
    assert counts("return k * product(n, h) * product(n, g^a);", n=0) == {}
    assert counts("return product(i, 5, m, e(g, v));") == {}


def test_a_list_takes_the_shape_of_what_flows_into_it():
    scheme = opcount.parse_scheme("""
        group2 g;
        use(list key) { return key[1]^key[0]; }
        main() { integer x = random(); return use((x, g)); }""")
    assert str(scheme.count("use")) == "GROUP2_batch(1,0)"


def test_sizes_come_from_set_then_the_scheme_then_the_database():
    scheme = scheme_of("return bitexp(Sep, g^a);")
    assert str(scheme.count("f")) == "GROUP1_bitexp(Sep,1,0)"
    assert str(scheme.count_at("f", {}, {"Sep": 192})) == "GROUP1_bitexp(192,1,0)"
    assert str(scheme.count_at("f", {"Sep": 80}, {"Sep": 192})) == "GROUP1_bitexp(80,1,0)"
    own = scheme_of("return bitexp(Sep, g^a);", "integer Sep = 64;")
    assert str(own.count_at("f", {}, {"Sep": 192})) == "GROUP1_bitexp(64,1,0)"


def test_a_databases_constant_is_a_length_only_in_a_power_of_two():
    result = scheme_of("return (g^(a % Order), h^(2^Sep));").count_at("f", {}, {"Sep": 128, "Order": 256})
    assert str(result) == "GROUP1_batch(1,0) + GROUP1_bitexp(129,1,0) + INTEGER_bitwise"
    assert str(scheme_of("return h^(2^Sep);").count("f")) == "GROUP1_bitexp(Sep + 1,1,0)"
    assert formula("if (Sep == 128) u = g^a;") == "(Sep == 128)*GROUP1_batch(1,0)"


def test_a_valueless_name_is_a_full_scalar_where_no_size_is_needed():
    scheme = scheme_of("return (bitexp(quality, g^a), h^quality);", "integer quality;")
    assert str(scheme.count("f", quality=128)) == "GROUP1_batch(1,0) + GROUP1_bitexp(128,1,0)"


def test_a_param_defined_by_others_follows_them():
    scheme = scheme_of("return product(twice, g^a);", "param twice = 2 * n;")
    assert [str(scheme.count("f", **sizes)) for sizes in ({}, {"n": 4}, {"twice": 5})] == [
        "GROUP1_batch(2*n,0)",
        "GROUP1_batch(8,0)",
        "GROUP1_batch(5,0)",
    ]


def test_summary_and_notations():
    result = opcount.load_scheme("ahnop").count("verify")
    assert (str(result.summary()["pairings"]), result.summary()["final_exponentiations"]) == ("n + 59", 15)
    assert result.to_latex().startswith(r"\left(n + 59\right)\,P + 15\,F")
    assert "14*pairing_batch(4)" in str(result.to_sympy())


def test_a_repeated_value_is_returned_that_many_times():
    first, _ = scheme_of("return (Repeat(5, g^a), v);").returned("f")
    assert list(first.elements.values()) == [5]


def test_returned_values():
    scheme = scheme_of("group1 A[n]; bytes<16> d = random_bytes(16); return (A, v, a, d);")
    rows = [
        (row.name, {kind.name: str(size) for kind, size in row.elements.items()}, row.other_bits)
        for row in scheme.returned("f")
    ]
    assert rows == [
        ("A", {"GROUP1": "n"}, 0),
        ("v", {"GROUP2": "1"}, 0),
        ("a", {"INTEGER": "1"}, 0),
        ("d", {}, 128),
    ]


def test_the_manuals_table():
    text = (Path(__file__).parents[2] / "docs" / "counting.md").read_text()
    rows = re.findall(r"^\| `(.+)` \| `(.+)` \|$", text, re.MULTILINE)
    assert len(rows) > 10
    assert [formula(f"return {expression};") for expression, _ in rows] == [expected for _, expected in rows]


@pytest.mark.parametrize("n", [2, 9, 10, 81, 1000])
@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("n^(1/2)", math.isqrt),
        ("ceil(n^0.5)", lambda n: math.isqrt(n - 1) + 1),
        ("n^(3/2)", lambda n: math.isqrt(n**3)),
        ("log2(3*n)/log2(3)", lambda n: max(k for k in range(20) if 3**k <= 3 * n)),
        ("2^(5/2)", lambda n: 4),
    ],
)
def test_roots_and_logarithms_of_sizes(size, expected, n):
    assert counts(f"Repeat({size}, g^a);", n=n) == {"GROUP1_batch(1,0)": expected(n)}


@pytest.mark.parametrize("parts", ['"abc" || g^a || a', "x || x", "g^a * h || e(g, v)", "a || y[1]"])
def test_two_bars_concatenate_what_is_hashed(parts):
    def hashed(arguments):
        body = f"bytes<100> x = random_bytes(100); group1 y[2] = {{g, h}}; hash({arguments});"
        assert not scheme_of(body).check()
        return formula(body)

    assert hashed(parts) == hashed(parts.replace(" ||", ","))


@pytest.mark.parametrize("use", ["Repeat(n, compress(u))", "product(n, h^hash_to_integer(compress(u)))"])
def test_one_of_n_terms_sees_one_of_n_copies(use):
    formula = scheme_of(f"u = Repeat(n, g^a); return {use};").count("f")
    assert [str(term.count) for term in formula.terms if term.operation == "GROUP1_compress"] == ["n"]


def test_a_stub_hash_gives_a_scalar():
    found = counts("integer c = _H(t), z = c * c; return g^(c * z);", "integer _H(target x) { return x; }")
    assert found == {"GROUP1_batch(1,0)": 1, "INTEGER_mul": 2}


def test_a_psdl_local_that_is_declared_an_element_stays_one():
    text = "def f(x=Integer()):\n    h = Group1()\n    h = hash(x)\n    return h^x\n"
    formula = opcount.parse_scheme(text).count("f")
    assert formula.summary()["exp_g1"] == 1 and formula.warnings
