"""What C programmers and papers write, and how CSDL counts it."""

import pytest
from support.counts import counted, counts, formula, scheme_of
from support.parsing import body, csdl, refusal, warnings

from opcount.errors import OpcountError

LENGTHS = {"n": 10, "m": 3, "INTEGER_bytes": 32, "GROUP1_bytes": 48}


def operations(text, before=""):
    scheme = scheme_of(text, before)
    assert not [found for found in scheme.check() if found.severity != "note"]
    return counted(scheme.count("f"), LENGTHS)


@pytest.mark.parametrize(
    ("prototype", "call", "expected"),
    [
        ("integer<128> random();", "random()", {"random_bytes(16)": 1, "GROUP1_bitexp(128,1,0)": 1}),
        ("bigint<256> random(void);", "random()", {"random_bytes(32)": 1, "GROUP1_bitexp(256,1,0)": 1}),
        ("integer<128> hash(bytes);", 'hash("abc")', {"hash(3)": 1, "GROUP1_bitexp(128,1,0)": 1}),
        ("typedef bigint<8 * n> c; c hash();", 'hash("abc")', {"hash(3)": 1, "GROUP1_bitexp(80,1,0)": 1}),
    ],
)
def test_a_prototype_keeps_its_length(prototype, call, expected):
    assert operations(f"integer n = 1; return g^{call};", prototype) == expected


def test_the_length_of_a_digest():
    assert operations('hash(hash("abc"));', "bytes<64> hash(bytes);") == {"hash(3)": 1, "hash(64)": 1}
    assert operations('hash(hash("abc"));', "bytes hash(bytes);") == {"hash(3)": 1, "hash(32)": 1}


def test_a_length_that_cannot_be_kept():
    assert "not used" in warnings(csdl("bytes<48> compress(group1); f() {}"))[0]
    assert "hash_to_bits" in refusal(csdl, "bigint<k> hash(int k, bytes m); f() {}").remedy
    assert not warnings(csdl("bigint<k> random_bits(int k); f() {}"))


@pytest.mark.parametrize(
    ("call", "length"),
    [
        ("hash(x || y)", 200),
        ("hash(a || b)", 64),
        ("hash((x || a) || y, b)", 264),
        ("hash((x || y, a))", 232),
        ("hash_to_bits(8, x || y)", 200),
    ],
)
def test_two_bars_join_numbers_in_a_hash(call, length):
    assert operations(f"{call};", "bigint<800> x, y;") == {f"hash({length})": 1}


def test_two_bars_stay_logical_between_comparisons():
    assert "||" in body(csdl("f(int a) { hash(a == 1 || a == 2); }"))


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("integer *p = s; p[1] = random();", True),
        ("integer *p; p = s; *p = random();", True),
        ("integer *p = s; s[1] = random();", True),
        ("integer *p = M[0]; p[1] = random();", True),
        ("integer *p = s; refill(p);", True),
        ("shared[0] = random();", True),
        ("s[1] = random(); integer *p = s; return p[1];", False),
        ("integer p[4] = s; p[1] = random();", False),
        ("integer p[] = {s[0], 1}; p[1] = random();", False),
    ],
)
def test_a_store_through_an_alias_warns(text, warns):
    program = csdl(
        f"""integer all[4], *shared = all, M[4][4];
        void refill(integer *v) {{ fill(v); }} void fill(integer *v) {{ v[0] = random(); }}
        f() {{ integer s[4] = {{0}}; {text} }}"""
    )
    assert ["holds a copy" in message for message in warnings(program)] == [True] * warns


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("*k = *k ^ x", "k[0] = k[0]^x"),
        ("*k^*x", "k[0]^x[0]"),
        ("**k^x", "k[0][0]^x"),
        ("*(k^x)", "(k^x)[0]"),
    ],
)
def test_a_star_binds_tighter_than_a_power(written, meant):
    assert body(csdl(f"f(k, x) {{ {written}; }}")) == body(csdl(f"f(k, x) {{ {meant}; }}"))


@pytest.mark.parametrize("word", ["uint8_t", "uint32_t", "int64_t", "uint_fast16_t", "size_t", "ptrdiff_t"])
def test_c_library_types_count_loops(word):
    text = f"const {word} last = ({word}) n; for ({word} i = 0; i < last; i++) g^a;"
    assert operations(text) == {"GROUP1_batch(1,0)": 10}
    assert formula("g^x;", f"typedef unsigned long {word}; {word} x;") == "GROUP1_batch(1,0)"


def test_an_array_of_uint8_t_is_a_string():
    assert operations("hash(s, r);", "uint8_t s[20]; typedef uint8_t u8; u8 r[5];") == {"hash(25)": 1}


@pytest.mark.parametrize(
    "text", ["f(group1 g) { uint64_t r = random(); return g^r; }", "f(uint64_t c) { return hash(c); }"]
)
def test_a_width_that_is_not_used_warns(text):
    (warning,) = csdl(text).warnings
    assert "integer<64>" in warning.remedy


def test_recursion_on_halves_is_shown_a_spelling_that_works():
    moved = (
        "group1 _t(group1 *p, int m) { if (m == 1) return *p^a; return _t(p, m/2) * _t(p + m/2, m - m/2); }"
    )
    with pytest.raises(OpcountError) as caught:
        formula("_t(G, n);", "group1 G[n];" + moved)
    call = "_t(a, lo + m/2, m - m/2)"
    assert call in caught.value.diagnostic.remedy
    offset = f"""group1 _t(group1 *a, int lo, int m) {{
        if (m == 1) return a[lo]^b;
        return _t(a, lo, m/2) * {call};
    }}"""
    assert counts("_t(G, 0, n);", "group1 G[n];" + offset) == {"GROUP1_batch(1,0)": 10, "GROUP1_mul": 9}
