"""What `run` computes, and how it reports a failure."""

import hashlib

import pytest

import opcount
from opcount.curves.catalogue import find_curve
from opcount.execution import record_calls
from opcount.kernel.machine import Machine

GLOBALS = "param n = 4; group1 g; fixed group1 G; group2 v; fixed group2 V;"


def run(body, before="", curve="bn254", head=GLOBALS):
    (result,) = opcount.parse_scheme(f"{head}\n{before}\ntest_it() {{\n{body}\n}}", "s.csdl").run(
        curve, seed=1
    )
    return result


@pytest.mark.parametrize(
    "body",
    [
        "int x = random(), y = random(); assert(e(g^x, v^y) == e(g, v)^(x*y) && e(G^x, V) == e(G, V^x));",
        "integer x = random(); assert((g^x)^(1 / x) == g && g^x * g^-x == 1 && g / g^x == g^(1 - x));",
        "assert((g^(1 / 3))^3 == g && g^2 == g * g && G^-5 * G^(n + 1) == 1 && 1 / (1 / G) == G);",
        "integer<128> r = random(); integer x = random(); assert(g^(r * x) == (g^r)^x && G^-r * G^r == 1);",
        "assert(1 == e(g, v) / e(g, v) * e(G, V)^-1 * e(G, V) && 1 == e(1, v) && e(g, v) != 1);",
        "assert(in_subgroup(g) && decompress_group2(compress(v)) == v && in_subgroup(hash_to_target(1)));",
        'assert(hash_to_group1("a") == hash_to_group1("a") && hash_to_group2("a") != hash_to_group2("b"));',
        "integer a[n] = {1, 2, 3, 4}; assert(fft(a)[0] == 10 && fft(a)[2] == -2 && ifft(fft(a)) == a);",
        "bigint x = 10^20 + 1; assert(isqrt(x) == 10^10 && x / 7 * 7 + x % 7 == x && -x < 0);",
        "bigint x = 4 * random_bits(60) + 1; list s = three_squares(x); assert(sum(i, 0, 3, s[i]^2) == x);",
        "bigint x = random_bits(60); list s = four_squares(x); assert(sum(i, 0, 4, s[i]^2) == x);",
        "bytes a = random_bytes(8), b = random_bytes(8); assert((a xor b xor a) == b && a + b != b + a);",
        "integer x = random(); assert(x^5 * x^-4 == x && x^n == x * x * x * x && max(x, 0) == x);",
        "integer a[2] = {1, 2}, b[2]; b = a; b[0] = 5; assert(a[0] == 1); fill(a); assert(a[1] == 7);",
        "int c = 0, i = 0; while (1) { if (++i % 2) continue; if (i > 6) break; c += i; } assert(c == 12);",
        "group1 P = g; integer x = 3; ((P, x), g) = ((g^2, 4), G); assert(x == 4 && g == G && P != g);",
    ],
)
def test_identities_hold(body):
    result = run(body, "fill(integer a[2]) { a[1] = 7; }")
    assert result.passed, result.failure


def test_hashing_is_sha256():
    leading = int.from_bytes(hashlib.sha256(b"abc").digest()[:8])
    assert run(f'assert(hash_to_bits(64, "a", "bc") == {leading});').passed


@pytest.mark.parametrize(
    ("curve", "head", "body"),
    [
        ("ed25519", "fixed group g;", "integer x = random(); assert(g^x * g^(1 - x) == g);"),
        ("ss1536", "group g;", "integer x = random(); assert(e(g^x, g) == e(g, g^x) && e(g, g) != 1);"),
        (
            "rsa-1024",
            "residue g;",
            "bigint x = random_bits(2000); assert(g^(2 * x) / g^x * g^-x == 1 && g^x != 1);",
        ),
        (
            "rsa-1024",
            "residue g;",
            "integer x = random(), y = random(); assert((g^x)^y == g^(x * y) && g^x * g^y == g^(x + y));",
        ),
        (
            "rsa-1024",
            "residue g;",
            "bigint<17> y = 65537; assert((g^(1/y))^y == g && g^(1/65537) == g^(y^-1));",
        ),
        (
            "composite-1024",
            "group g;",
            "list p = order_factors(); assert(1 == e(g^p[0], g^p[1]) && g^p[0] != 1);",
        ),
    ],
)
def test_other_groups(curve, head, body):
    result = run(body, curve=curve, head=head)
    assert result.passed, result.failure


@pytest.mark.parametrize(
    ("body", "message", "remedy"),
    [
        ("group1 P; g = P * g;", "'P' is read before it is set", "assign"),
        ("group1 A[n]; A[0] = g; g = A[1];", "entry 1 is read before it is set", "assign"),
        ("group1 A[n]; for (integer i = 0; i <= n; i++) A[i] = g;", "index 4 is out of range", "from 0"),
        ("list a = (g, g); g = a[-1];", "index -1 is out of range", "from 0"),
        ("g = product(n, g);", "counted but not run", "product(i, 0, n, x[i])"),
        ("g = Repeat(n, g^2);", "counted but not run", "for ("),
        ("g = H(1);", "only declared", "give it a body"),
        ("bigint<10> x = 1024;", "11 bits does not fit", "longer"),
        ("v = g;", "is given to a group2", "declaration"),
        ("integer x = random(); x = 1 / (x - x);", "", ""),
        ("group P = random_group(); e(P, P);", "not symmetric", "ss1536"),
        ("for (integer i = 0; i < n; i--) e(g, v);", "never ends", "step"),
        ("for (integer i = 0; i < 10^9; i++) ;", "over the limit", "smaller"),
        ("assert(!(g == g));", "what should be rejected is accepted", ""),
    ],
)
def test_errors_are_at_their_line(body, message, remedy):
    result = run(body, "group1 H(integer);")
    assert (result.passed, result.failure.position.line) == (False, 4)
    assert message in result.failure.message
    assert remedy in result.failure.remedy


def test_a_failed_assertion_names_the_equation():
    verifier = "bool verify(group1 P) { return 1 == e(P, v) / e(P, v) && P != 1\n && e(P, v) == e(g, v); }"
    result = run("assert(verify(g));\nassert(verify(G));", verifier)
    assert (result.failure.position.line, result.cause.position.line) == (6, 3)
    assert result.cause.message == "equation 3 of 'verify' does not hold"


@pytest.mark.parametrize(
    "checks",
    [
        "bool same = e(P, v) == e(g, v);\n bool other = P != 1; return other && same;",
        "bool both = P != 1 && e(P, v) == e(g, v);\n bool other = P != 1; return other && both;",
        "bool ok = true; if (e(P, v) != e(g, v)) ok = false;\n if (P == 1) return false; return ok;",
    ],
)
def test_a_check_that_passed_is_not_blamed_for_an_earlier_one(checks):
    result = run("assert(verify(G));", f"bool verify(group1 P) {{ {checks} }}")
    assert result.cause.position.text[result.cause.position.column - 1 :].startswith("e(P, v)")


def test_fresh_numbers_are_cut_to_the_length_of_an_array_entry():
    fresh = "integer<8> r[2][9] = array(j, 0, 2, array(i, 0, 9, random())); assert(r[1][8] < 256);"
    hashed = (
        "integer<8> c = hash_to_integer(1), d[2] = array(i, 0, 2, hash_to_integer(i)); assert(c == d[1]);"
    )
    assert run(fresh + hashed).passed
    kept = "auto x = array(i, 0, 2, random()); integer<8> y[2] = x;"
    assert "does not fit" in run(kept).failure.message


def test_a_loop_that_data_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr("opcount.execution.executor.MAX_OPEN_LOOP_SECONDS", 0)
    assert "no known bound" in run("while (g != G) g = g * g;").failure.message


def test_a_seed_repeats_a_run():
    scheme = opcount.parse_scheme("test_coin() { assert(random_bits(1) == 1); }")
    outcomes = [[scheme.run("ed25519", seed=seed)[0].passed for seed in range(12)] for _ in range(2)]
    assert outcomes[0] == outcomes[1]
    assert set(outcomes[0]) == {True, False}


def test_a_scheme_with_no_test_says_how_to_write_one():
    with pytest.raises(opcount.OpcountError, match="no test_"):
        opcount.parse_scheme("f() {}").run("bn254")


def test_a_call_is_recorded_as_its_parameters_declare_it_and_not_under_a_negation():
    text = (
        GLOBALS
        + """
        bool same(group1 P, group1 Q) { return P == Q && P^random() != 1; }
        test_it() { assert(!same(g, G)); assert(same(G, G)); }"""
    )
    (call,) = record_calls(opcount.parse_scheme(text).program, Machine(find_curve("bn254")), {})
    assert call.tape.instructions() == ("GROUP1_eq", "INTEGER_random", "GROUP1_batch", "GROUP1_eq")
