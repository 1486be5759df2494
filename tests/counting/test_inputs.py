"""What a function may not assume of the values that reach it from outside."""

import pytest
from support.counts import counted, counts, scheme_of

import opcount

HEAD = "param n = 8; group1 g, G[n]; fixed group1 F; residue R;"
PRODUCT = "return product(i, 0, n, G[i]^a[i]);"


def powers(text):
    scheme = opcount.parse_scheme(HEAD + text)
    symbolic = scheme.count("f")
    found = counted(scheme.count_at("f", {}), {"n": 8})
    assert not symbolic.pinned and counted(symbolic, {"n": 8}) == found
    return {name: count for name, count in found.items() if "batch" in name or "bitexp" in name}


@pytest.mark.parametrize(
    "text",
    [
        f"f(integer a[n]) {{ a[0] = 1; {PRODUCT} }}",
        f"f(integer a[n]) {{ a[n - 1] = random_bits(64); {PRODUCT} }}",
        f"f(integer a[n], group1 G[n]) {{ G[0] = F; {PRODUCT} }}",
        f"integer a[n]; f() {{ a[0] = 0; {PRODUCT} }}",
        f"f(list key) {{ integer a[n], b; (a, b) = key; a[0] = 1; {PRODUCT} }}",
        "f(integer a[2][n]) { a[0][0] = 1; return product(i, 0, n, G[i]^a[1][i]); }",
    ],
)
def test_one_store_leaves_the_other_entries_of_an_input(text):
    assert powers(text) == {"GROUP1_batch(8,0)": 1}


def test_a_loop_refills_an_input():
    text = f"integer a[n]; f() {{ for (integer i = 0; i < n; i++) a[i] = random_bits(64); {PRODUCT} }}"
    assert powers(text) == {"GROUP1_bitexp(64,8,0)": 1}


FILL = "_fill(integer x[n]) { for (integer i = 0; i < n; i++) x[i] = random(); }"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"integer a[n] = {{0}}; setup() {{ a[1] = random(); }} f() {{ {PRODUCT} }}", "GROUP1_batch(8,0)"),
        (f"integer a[n] = {{0}}; {FILL} s() {{ _fill(a); }} f() {{ s(); {PRODUCT} }}", "GROUP1_batch(8,0)"),
        ("group1 total = F; add() { total *= g; } f(integer x) { return total^x; }", "GROUP1_batch(1,0)"),
        ("void draw(integer *k); f() { integer k = 0; draw(&k); return g^k; }", "GROUP1_batch(1,0)"),
    ],
)
def test_what_other_code_changes_loses_its_first_value(text, expected):
    assert powers(text) == {expected: 1}


@pytest.mark.parametrize(
    ("body", "bits"),
    [("return R^hash(m);", 256), ("bigint c = hash(m); return R^c;", 256), ("return R^(hash(m) * x);", 356)],
)
def test_a_digest_keeps_its_length_as_the_exponent_of_a_residue(body, bits):
    assert powers(f"f(bigint<100> x, bytes m) {{ {body} }}") == {f"RESIDUE_bitexp({bits},1,0)": 1}


@pytest.mark.parametrize(
    ("loops", "final"),
    [
        ("for (int i = 0; i < 8; i++) for (int j = 0; j < 3; j++) { if (1) break; c++; }", 0),
        (
            "for (int i = 0; i < n; i++) for (int j = i + 1; j < n; j++) { c = 0; "
            "for (int k = 0; k < 3; k++) c++; }",
            3,
        ),
    ],
)
def test_a_counter_that_inner_loops_change(loops, final):
    found = counts(f"int c = 0; {loops} for (int z = 0; z < c; z++) u = g * h;")
    assert found.get("GROUP1_mul", 0) == final


def test_rounding_a_variable_that_was_given_a_fraction_draws_a_warning():
    (warning,) = scheme_of("int w = log2(n); return product(ceil(256 / w), g);").count("f").warnings
    assert "unrounded" in warning.message


def test_a_list_keeps_its_sizes_through_a_declared_function():
    body = "list pp = (g, n); integer c = H(pp), size; (h, size) = pp; return product(size, h^c);"
    assert counts(body, "integer H(list);") == {"call_H": 1, "GROUP1_batch(10,0)": 1}


def test_a_global_that_is_drawn_again_keeps_its_length():
    text = "integer r = random_bits(128); setup() { r = random_bits(128); } f() { return g^r; }"
    assert powers(text) == {"GROUP1_bitexp(128,1,0)": 1}
