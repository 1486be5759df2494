"""What `size` says of declared lengths, repeated values and doubtful schemes."""

import pytest
from support.counts import counted, scheme_of, tallied

import opcount
from opcount.cli import main
from opcount.reporting.studies.reports import report

HEAD = "param n = 8; group1 g, h, G[n]; integer x;\n"
DATABASE = "bd17-bls12-128"
POINT, SCALAR = 58, 39  # their bytes on that database
HALVING = "list _r(int m) { if (m == 1) return (random(),); return (g, h, _r(m/2)); } f() { return _r(n); }"


def measured(text, name="scheme.csdl", **sizes):
    scheme = opcount.parse_scheme(text if name.endswith("psdl") else HEAD + text, name)
    result = opcount.size(scheme, DATABASE, "f", sizes)
    return result.groups[0][-1], [warning.message for warning in result.warnings]


@pytest.mark.parametrize(
    ("text", "integers", "expected"),
    [
        ("f() { integer<128> c = hash(g); integer s = c * x; return (c, s); }", 2, 16 + SCALAR),
        ("f() { integer<3000> v = random_bits(3000); return v; }", 1, 375),
        ("f(integer<9> a, integer<9> b) { return (a, b); }", 2, 4),
        ("f() { integer<64> c[n]; for (int i = 0; i < n; i++) c[i] = random(); return c; }", 8, 64),
        ("integer<128> f() { return random(); }", 1, 16),
        ("_same(integer<128> c) { return c; } f() { return _same(random_bits(64)); }", 1, 16),
        ("f() { integer c = 5; return c; }", 1, SCALAR),
        ("f() { integer c = random_bits(128); return c; }", 1, SCALAR),
        ("f(integer<128> c) { integer d = c; return (d, c + 1, -c); }", 3, 3 * SCALAR),
        ("f() { bytes<16> t = hash(g); return t; }", 0, 16),
        ("f() { char t[16] = hash(g); return t; }", 0, 16),
        ("bytes<16> H(group1 p) { return hash(p); } f() { return H(g); }", 0, 16),
        ("f(bytes m) { bytes<1000> t = m xor hash(g); return t; }", 0, 1000),
        ("bytes<64> hash(bytes); f() { return hash(g); }", 0, 64),
        ("bytes<16> random(); f() { return random(); }", 0, 16),
        ("f(uint8_t m[20]) { return m; }", 0, 20),
        ("f() { bigint<100> a = Repeat(n, random_bits(100)); return a; }", 0, 100),
        ("f() { integer a = Repeat(n, hash(g)); return a; }", 8, 8 * SCALAR),
        ("f() { group1 a = Repeat(n, g^x); return compress(a); }", 0, 8 * POINT),
        ("f() { return decompress_group1(compress(Repeat(n, g^x))); }", 0, 8 * POINT),
        (
            "f() { group1 a; integer b; (a, b) = Repeat(n, (g^x, x)); return (a, b); }",
            8,
            8 * (POINT + SCALAR),
        ),
        ("f() { bytes a = Repeat(n, hash(g)); return a + hash(h); }", 0, 9 * 32),
        ("f() { list l = Repeat(n, (g^x, x)); return l[0]; }", 0, 8 * POINT),
        ("_same(group1 a) { return a; } f() { return (_same(g), _same(Repeat(n, g))); }", 0, 9 * POINT),
    ],
)
def test_bytes_of_a_result(text, integers, expected):
    for sizes in ({}, {"n": 8}):
        total, warnings = measured(text, **sizes)
        assert total.counts["integer"].evaluate({"n": 8}) == integers
        assert (total.default_bytes, warnings) == (expected, [])


def test_a_psdl_variable_takes_the_length_of_its_new_string():
    total, warnings = measured("def f(m=bytes(20), c=Integer(bits=128)):\n m = m + m\n return m, c", "a.psdl")
    assert (total.bytes, warnings) == (40 + 16, [])


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        (HALVING, 6 * POINT + SCALAR, "counted at n = 8"),
        ("group1 f() { return (g^random(), g^random()); }", POINT, "a list is given to a group1"),
        ("group1 f() { group1 a[n]; return a; }", POINT, "a list is given to a group1"),
        ("f() { if (g == h) return (g,); else return (g, h); }", 2 * POINT, "lists of different lengths"),
        ("f(bytes<9> a, bytes<5> b) { return g == h ? a : b; }", 9, "values of different lengths"),
        ("f() { return g == h ? g : Repeat(3, g); }", 3 * POINT, "values of different lengths"),
        ("f() { if (n > 4) return (g,); return (g, h); }", POINT, "counted at n = 8"),
        ("f(integer<8> c) { if (n > 4) return c; return random(); }", 1, "counted at n = 8"),
        ("f() { bytes<32> b = compress(g); return b; }", 32, "is given to one of 32"),
    ],
)
def test_a_doubtful_size_is_never_silent(text, expected, warning):
    total, warnings = measured(text)
    assert total.default_bytes == expected
    assert len(warnings) == 1 and warning in warnings[0]


def test_strict_refuses_a_doubtful_size(tmp_path):
    path = tmp_path / "pair.csdl"
    path.write_text(HEAD + "group1 f() { return (g, h); }")
    assert (main(["size", str(path)]), main(["size", str(path), "--strict"])) == (0, 1)


def test_a_study_of_bytes_carries_the_warnings(tmp_path):
    (tmp_path / "halving.csdl").write_text(HEAD + HALVING)
    (tmp_path / "study.yaml").write_text(
        f"scheme: halving.csdl\ndatabase: {DATABASE}\nfunction: f\ntables:\n- {{show: bytes}}\n"
    )
    warnings = report(tmp_path / "study.yaml").table().warnings
    assert any("counted at n = 8" in warning.message for warning in warnings)


@pytest.mark.parametrize("body", ["hash(Repeat(n, h^a));", "hash(compress(Repeat(n, h^a)));"])
def test_every_copy_is_hashed(body):
    expected = {"GROUP1_batch(1,0)": 10, "GROUP1_compress": 10, "hash(480)": 1}
    assert counted(scheme_of(body).count("f"), {"n": 10, "GROUP1_bytes": 48}) == expected


def test_a_run_cuts_and_extends_strings_as_they_are_counted():
    scheme = opcount.parse_scheme(
        """bytes<64> hash(bytes); integer<128> random();
        test_masks() {
            bytes<16> m = random_bytes(16), key = hash(m);
            bytes<100> long_m = random_bytes(100), long_key = hash(key);
            assert(((m xor key) xor key) == m && ((long_m xor long_key) xor long_key) == long_m);
            assert(hash(long_key) != hash(m));
            random_group1()^random();
        }"""
    )
    (result,) = scheme.run("bn254", seed=1)
    assert result.passed, result.failure
    performed = tallied((*operation, times) for operation, times in result.operations.items())
    assert performed == counted(scheme.count("test_masks"), {})
    assert (performed["hash(16)"], performed["hash(100)"], performed["GROUP1_bitexp(128,1,0)"]) == (3, 1, 1)
