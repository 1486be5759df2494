"""Each format in the shapes that its tool prints, and tables as people save them."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opcount.errors import OpcountError
from opcount.importing import import_benchmarks

GO = """pkg: github.com/consensys/gnark-crypto/ecc/bn254/fr
BenchmarkElementMul   \t100\t 14.0 ns/op
BenchmarkElementMul-4 \t100\t 15.0 ns/op
pkg: github.com/consensys/gnark-crypto/ecc/bn254/fp
BenchmarkElementMul   \t100\t 17.0 ns/op\t 0 B/op
BenchmarkElementMul   \t100\t 19.0 ns/op\t 0 B/op
BenchmarkElementMul   \t100\t 30.0 ns/op\t 0 B/op
pkg: github.com/consensys/gnark-crypto/ecc/bn254
BenchmarkG1JacScalarMultiplication/method=GLV/scalarwidth=128 \t10\t 30000 ns/op
BenchmarkG1JacScalarMultiplication/method=GLV/scalarwidth=248 \t10\t 50000 ns/op
BenchmarkG1AffineAdd \t10\t 2000 ns/op
BenchmarkG1JacAdd \t10\t 300 ns/op
BenchmarkMultiExpG1/32_points \t10\t 700000 ns/op
BenchmarkMultiExpG1/32_points-smallvalues \t10\t 600000 ns/op
BenchmarkExpGT/windowed_2-dim_GLV_Exp \t10\t 200000 ns/op
BenchmarkMSM/G2/size-64 \t10\t 3000000 ns/op
"""
ARKWORKS = """Arithmetic for Bls12_381::G1/Addition
                        time:   [500.0 ns 510.0 ns 520.0 ns]
                 change:
                        time:   [-1.0% +0.5% +2.0%] (p = 0.4 > 0.05)
Arithmetic for Bls12_381::G1/Scalar Multiplication
                        time:   [99.0 us 100.0 us 101.0 us]
Arithmetic for Bls12_381::Fr/Multiplication
                        time:   [19.0 ns \x1b[1m20.0 ns\x1b[0m 21.0 ns]
Arithmetic for Bls12_381::Fq/Multiplication
                        time:   [39.0 ns 40.0 ns 41.0 ns]
MSM for Bls12_381::G1   time:   [1.0 s 1.1 s 1.2 s]
Pairing for Bls12_381/G2 Preparation for Bls12_381
                        time:   [149 Âµs 150 Âµs 151 Âµs]
Pairing for Bls12_381/Miller Loop for Bls12_381
                        time:   [399 µs 400 µs 401 µs]
Pairing for Bls12_381/Full Pairing for Bls12_381
                        time:   [1.1 ms 1.2 ms 1.3 ms]
"""
LIBTEST = "test bls12_381::ec::g1::bench_g1_mul_assign ... bench:     101,500 ns/iter (+/- 1,200)\n"
MCL = """JIT 1
i=0 curve=BN254
G1::mul         60.5usec
i=1 curve=BLS12_381
G1::mulCT      130.0usec
G1::mul        110.5usec
Fr::mul         20.1nsec
Fp::mul         35.2nsec
Fp2::sqr        80.0nsec
GT::add         90.0nsec
GT::mul          2.1usec
pairing          0.7msec
"""
RELIC = """-- Curve BN-P254:
BENCH: ep_mul                 = 70 microsec
-- Curve B12-P381:
BENCH: ep_mul                 = 120 microsec
BENCH: ep2_mul_fix            = 150 microsec
BENCH: pp_map_k12             = 900 microsec
BENCH: pp_map_sim_oatep_k12 (2) = 1200 microsec
"""
OPENSSL = """OpenSSL 1.1.1w  11 Sep 2023
type             16 bytes     64 bytes
sha256           80000.00k   160000.00k
                   sign    verify    encrypt   decrypt   sign/s verify/s  encr./s  decr./s
rsa  2048 bits 0.000500s 0.000020s 0.000020s 0.000500s   2000.0  50000.0  50000.0   2000.0
                              op      op/s
 256 bit ecdh (nistp256)   0.0000s  20000.0
 384 bit ecdh (nistp384)   0.0010s   1000.0
"""
GOOGLE = json.dumps(
    {
        "benchmarks": [
            {"name": f"BM_Pairing/repeats:3{suffix}", "real_time": time, "time_unit": "us"}
            for suffix, time in [("_mean", 710), ("_median", 700), ("_stddev", 9), ("_cv", float("nan"))]
        ]
        + [{"name": "BM_G1Mul", "error_occurred": True}]
    }
)
DIGESTS = {"hash(16)": 200, "hash(64)": 400}


@pytest.fixture
def costs(tmp_path):
    def read(content, curve="bls12-381", **options):
        path = tmp_path / "bench mark.TXT"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return {row.operation: row.cost for row in import_benchmarks(path, curve, **options).rows}

    return read


@pytest.mark.parametrize(
    ("text", "curve", "expected"),
    [
        (
            GO,
            None,
            {
                "INTEGER_mul": 14,
                "FM": 19,
                "GROUP1_pow": 5e4,
                "GROUP1_mul": 300,
                "GROUP1_batch(32,0)": 7e5,
                "TARGET_pow": 2e5,
                "GROUP2_batch(64,0)": 3e6,
            },
        ),
        (
            ARKWORKS,
            None,
            {
                "GROUP1_mul": 510,
                "GROUP1_pow": 1e5,
                "INTEGER_mul": 20,
                "FM": 40,
                "pairing_setup": 15e4,
                "Miller_Loop_fixed": 4e5,
                "pairing": 12e5,
            },
        ),
        (LIBTEST, None, {"GROUP1_pow": 101500}),
        (MCL, "bn254", {"GROUP1_pow": 60500}),
        (
            MCL,
            "BLS12-381",
            {
                "GROUP1_pow": 110500,
                "INTEGER_mul": 20.1,
                "FM": 35.2,
                "eFS": 80,
                "TARGET_mul": 2100,
                "pairing": 7e5,
            },
        ),
        (
            RELIC,
            "bls12-381",
            {"GROUP1_pow": 12e4, "GROUP2_fixed_pow": 15e4, "pairing": 9e5, "pairing_batch(2)": 12e5},
        ),
        (OPENSSL, "p-256", {"GROUP_pow": 5e4, **DIGESTS}),
        (OPENSSL, "p-384", {"GROUP_pow": 1e6, **DIGESTS}),
        (OPENSSL, "rsa-2048", {"call_rsa_sign": 5e5, "call_rsa_verify": 2e4, **DIGESTS}),
        (GOOGLE, "bn254", {"pairing": 7e5}),
    ],
)
def test_tools_output(costs, text, curve, expected):
    assert costs(text, curve) == expected
    assert costs(text.replace("\n", "\r\n").encode("utf-16"), curve) == expected


@pytest.mark.parametrize(
    "table",
    [
        "operation,time,unit\npairing,1.5,ms\nG1 mul,120,us\n",
        "pairing,1.5 ms\nG1 scalar multiplication,120 µs\n",
        "Table 3: timings (ms)\n\nOperation;Time\nPairing;1,5\nExponentiation in G1;0,12\n;\n",
        "sep=;\nop;time [µs];std dev\npairing;1500;3\nG_1 exp.;120;2\n",
        'op,time_us\npairing,"1,500.0"\nGROUP1_pow,120 ± 3\nG2 mul,—\n',
        "\ufeffop\tBN254 (ms)\tBLS12-381 (ms)\npairing\t0.9\t1.5\nG1 mul\t0.07\t0.12\n",
        "curve,op,ms\nBN254,pairing,0.9\nBLS12-381,pairing,1.5\nBLS12-381,G1 mul,0.12\n",
        "op,ms\nBN254,\nG2 mul,0.2\nBLS12-381,\npairing,1.5\nG1 mul,0.12\n",
        "group,operation,ms\nGT,pairing,1.5\nG1,exp,0.12\n",
        "symbol,description,ms\nT_p,pairing,1.5\nT_e,G1 exponentiation,0.12\n",
        "unit,time,operation\nms,1.5,pairing\nus,120,G1 mul\n",
        "op,n,time\n,-,ms\npairing,1.0,1.5\nG1 MSM,1.0,0.12\n",
        "op,n,time (ms)\npairing,1,1.5\nG1 MSM,1,0.12\n",
        "| op | time |\n|---|---|\n| pairing | 1.5ms |\n| G₁ mul | 1.2e5 ns |\n",
        "pairing (ms),1.5\nG1 mul (µs),120\n".encode("cp1252"),
    ],
)
def test_tables_as_people_save_them(costs, table):
    assert costs(table) == {"pairing": 1.5e6, "GROUP1_pow": 1.2e5}


@pytest.mark.parametrize(
    ("heading", "factor"),
    [
        ("Cycles (x10^3)", 1e3),
        ("cycles (×10⁶)", 1e6),
        ("10^4 cycles", 1e4),
        ("$10^{5}$ clock cycles", 1e5),
        ("cycles (×10^3) on a Xeon", 1e3),
        ("cycles taken (in thousands)", 1e3),
        ("ms on an E5 2000", 1e6),
        ("cycles (M)", 1e6),
        ("1000s of cycles", 1e3),
        ("millions of CPU cycles", 1e6),
        ("time (10⁻³ s)", 1e6),
        ("time (10^3 us)", 1e6),
        ("cycles (average of 1000 runs)", 1),
        ("cycles at 4000 MHz", 1),
        ("ms (1000 runs)", 1e6),
    ],
)
def test_a_headings_multiplier(costs, heading, factor):
    assert costs(f"operation,{heading}\npairing,25\n") == {"pairing": 25 * factor}
    assert costs(f"Table 3: {heading}\noperation,cost\npairing,25\n") == {"pairing": 25 * factor}


@pytest.mark.parametrize("size", ["2¹⁰", "2^10", "$2^{10}$", "(n=1,024)", "1_024"])
def test_a_size_as_papers_write_it(costs, size):
    assert costs(f'"G1 MSM {size}",9 ms') == {"GROUP1_batch(1024,0)": 9e6}


def zkalc(**results):
    return json.dumps(
        {name: {"range": [1] * len(times), "results": times} for name, times in results.items()}
    )


def test_the_cost_shows_which_mul_is_meant(costs):
    assert costs(zkalc(add_Gt=[70], mul_Gt=[3e3], pairing=[8e5])) == {"TARGET_mul": 3e3, "pairing": 8e5}
    assert costs(zkalc(mul_Gt=[5e5], pairing=[8e5])) == {"TARGET_pow": 5e5, "pairing": 8e5}
    assert costs("Scalar mul,25 ns", "secp256k1") == {"INTEGER_mul": 25}
    assert costs("Scalar mul,25 us", "secp256k1") == {"GROUP_pow": 25e3}


def test_two_curves_merged_by_zkalc_are_not_averaged(costs, tmp_path):
    assert costs(zkalc(mul_G1=[12e4, 9e4]), mapping={"mul_G1": "none"}) == {"GROUP1_pow": 9e4}
    result = import_benchmarks(next(tmp_path.iterdir()), "bls12-381")
    assert [row.cost for row in result.rows] == [12e4]
    assert "both GROUP1_pow" in result.warnings[0].message


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        ("msm_g1/10,8 ms\nmsm_g1/11,15 ms", "powers of 2"),
        ("pairing,1.5 us\nG1 exp,0.1 us", "implausibly low"),
    ],
)
def test_a_whole_table_can_be_implausible(tmp_path, table, warning):
    (tmp_path / "table").write_text(table)
    assert warning in import_benchmarks(tmp_path / "table", "bn254").warnings[0].message


def test_an_edwards_curve_over_the_scalar_field_is_another_curve(costs):
    text = "ed_on_bls12_381/mul_G1 time: [1 us 2 us 3 us]\nbls12_381/mul_G1 time: [7 us 8 us 9 us]\n"
    assert costs(text) == {"GROUP1_pow": 8000}


def test_points_that_no_table_holds_are_left_out(costs):
    assert costs("fft(0),1 ms\npairing_fixed_batch(3,2),2 ms\nGROUP1_batch(2,1),1 ms\nfft(8),2 ms") == {
        "fft(8)": 2e6
    }


def test_mul_beside_exp_is_the_group_operation(costs):
    assert costs("G1 mul,1 us\nG1 exp,100 us\nGROUP2_batch(16,0),2 ms") == {
        "GROUP1_mul": 1e3,
        "GROUP1_pow": 1e5,
        "GROUP2_batch(16,0)": 2e6,
    }


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("pairing,1.5\n", "--unit"),
        ('op,us\npairing,"1,500"\n', "--decimal"),
        ("op;us\npairing;1.500\n", "--decimal"),
        ("op,ms\nG1 mul,0.1\npairing,1,5\n", "quotes"),
        ("pairing,1 ms\npairing,2 ms\n", "again"),
        ("pairing,-1 ms\n", "possible time"),
        ("pairing,1 ms\nG1 mul,100 Kclk\n", "cycles"),
        ("op,ops/s\npairing,700\n", "rate"),
        ("op,ops/ms\npairing,0.7\n", "rate"),
        ("op,time for 1000 runs (ms)\npairing,700\n", "total"),
        ("op,laptop (ms),phone (ms)\npairing,1,2\n", "keep one column"),
        ("frobnicate,1 ms\n", "--map"),
        ("", "known format"),
        ('{"pairing": {"range": [1], "results": [', "broken"),
        ('{"pairing": {"range": [1, 2], "results": [5]}}', "zkalc"),
        (GO, "bn254"),
    ],
)
def test_what_is_unclear_is_refused(costs, content, named):
    with pytest.raises(OpcountError, match=named):
        costs(content)


def test_flags_settle_what_is_unclear(costs):
    assert costs('op,time\npairing,"1,500"\n', unit="us", decimal_mark=".") == {"pairing": 1.5e6}
    assert costs(GO, "bn254", threads=4) == {"INTEGER_mul": 15}
    mapped = costs(
        "mine/8,1 ms\nmine/16,2 ms\npairing,1 ms", mapping={"mine": "GROUP1_batch", "pair*": "none"}
    )
    assert mapped == {"GROUP1_batch(8,0)": 1e6, "GROUP1_batch(16,0)": 2e6}
    assert costs("pairing,1 ms", "custom:toy") == {"pairing": 1e6}


def test_the_command_warns_lists_and_protects_its_input(cli, tmp_path):
    table, database = tmp_path / "paper.csv", tmp_path / "paper.yaml"
    table.write_text("pairing,1.5 us\nG1 mul,120 us\nkeygen,3 ms\n")
    outcome = cli("pdb", "import", table, "--curve", "bn254", "-o", database, "--format", "json")
    assert outcome.rows[0] == {"row": "pairing", "operation": "pairing", "cost": 1500, "unit": "ns"}
    assert json.loads(outcome.out)["unused"][0]["row"] == "keygen"
    assert "implausible" in outcome.err
    assert "pairing: 1500" in database.read_text()
    assert cli("pdb", "import", table, "--curve", "bn254", "-o", table).status == 1
    assert table.read_text().startswith("pairing")


SEEDS = [GO, ARKWORKS, MCL, RELIC, OPENSSL, GOOGLE, "op;n;time (ms)\npairing;1;1,5\nG1 msm;16;2 ± 1\n"]
SEEDS.append('{"msm_G1": {"range": [2, 4], "results": [1.5, 2], "stddev": [0, 1]}}')
SEEDS.append('{"reason":"benchmark-complete","id":"bn254/pairing","typical":{"estimate":5,"unit":"ns"}}')
PIECES = st.text(max_size=3) | st.sampled_from(
    [*'0,;"\n[]{}/-.()', "1e999", "NaN", "null", "9" * 5000, "hash"]
)


@settings(max_examples=150)
@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), PIECES), max_size=4),
    st.sampled_from([None, "bn254", "bls12-381", "p-256"]),
)
def test_damaged_files_give_a_result_or_a_diagnostic(tmp_path_factory, text, edits, curve):
    for place, length, piece in edits:
        start = int(place * len(text))
        text = text[:start] + piece + text[start + length :]
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_text(text)
    with suppress(OpcountError):
        result = import_benchmarks(path, curve)
        assert all(0 < row.cost < 1e40 for row in result.rows)
        assert result.table().render("json")
