"""Names that real libraries give their benchmarks, against what those benchmarks time."""

import json

import pytest

from opcount.errors import OpcountError
from opcount.importing import import_benchmarks


@pytest.fixture
def read(tmp_path):
    def read(text, curve="bls12-381", **options):
        path = tmp_path / "bench.txt"
        path.write_text(text)
        return import_benchmarks(path, curve, **options)

    return read


def costs(result):
    return {row.operation: row.cost for row in result.rows}


def criterion(times):
    return "".join(f"{name}\n    time: [{ns} ns {ns} ns {ns} ns]\n" for name, ns in times.items())


@pytest.mark.parametrize(
    ("curve", "times", "expected"),
    [
        ("bn254", {"BN256 arithmetic/BN256 check on curve": 90, "pairing": 1e6}, {"pairing": 1e6}),
        (
            "bls12-381",
            {"ec::gt::bench_gt_add_assign": 2500, "ec::gt::bench_gt_mul_assign": 9e5},
            {"TARGET_mul": 2500, "TARGET_pow": 9e5},
        ),
        ("bls12-381", {"GT mul": 6e5, "pairing": 1e6}, {"TARGET_pow": 6e5, "pairing": 1e6}),
        ("bls12-381", {"GT mul": 3e3, "pairing": 1e6}, {"TARGET_mul": 3e3, "pairing": 1e6}),
        (
            "bls12-381",
            {"Pairing for Bls12_381/Multi Pairing for Bls12_381 with 3 pairs": 2e6},
            {"pairing_batch(3)": 2e6},
        ),
        (
            "custom:jubjub",
            {"bench_add_assign": 4, "bench_mul_assign": 25, "bench_point_addition": 250},
            {"GROUP_mul": 250},
        ),
        ("p256", {"Exponentiation": 3e6, "Point multiplication": 4e5}, {"GROUP_pow": 4e5}),
        ("p256", {"add": 300, "mul": 5e4}, {"GROUP_mul": 300, "GROUP_pow": 5e4}),
        ("bn254", {"hash 256 bits": 90, "G1 MSM 128 bits": 5e6, "hash 64 bytes": 200}, {"hash(64)": 200}),
        ("bn254", {"G1 MSM/8/8": 1e5, "G1 MSM/16": 9e5}, {"GROUP1_batch(16,0)": 9e5}),
        (
            "rsa-2048",
            {"Modular multiplication (1024)": 400, "Modular exponentiation (2048 bits)": 3e6},
            {"RESIDUE_pow": 3e6},
        ),
    ],
)
def test_a_row_is_what_it_times_or_is_unused(read, curve, times, expected):
    assert costs(read(criterion(times), curve)) == expected


def test_go_packages_are_kept_apart(read):
    packages = {
        "x/fourq": "Curve/Add 9 70",
        "a/bls12381": "Pairing 9 1000000",
        "b/bls12381": "Pairing 9 1200000",
    }
    result = read("".join(f"pkg: {name}\nBenchmark{row} ns/op\n" for name, row in packages.items()))
    assert costs(result) == {"pairing": 1e6}
    assert "the first is used" in result.warnings[0].message


def test_bn256_names_two_curves(read):
    text = "pkg: github.com/cloudflare/bn256\nBenchmarkPairing-2 9 1500000 ns/op\n"
    assert "256-bit" in read(text, None).warnings[0].message
    assert not read(text, "bn254").warnings
    assert not read(text, "custom:bn256").record.constants


@pytest.mark.parametrize("real_time", [25_000, 100_000])
def test_google_threads_each_do_whole_operations(read, real_time):
    run = {"name": "BM_G1Mul/threads:4", "threads": 4, "real_time": real_time, "cpu_time": 100_000}
    assert costs(read(json.dumps({"benchmarks": [run | {"time_unit": "ns"}]}))) == {"GROUP1_pow": 100_000}


def test_a_relic_name_may_hold_an_equals_sign(read):
    text = "BENCH: ep_add_projc (z2 = 1)      = 812 cycles\n"
    assert costs(read(text, mapping={"ep_add_projc*": "GROUP1_mul"})) == {"GROUP1_mul": 812}


def test_mcl_numbers_its_variants(read):
    result = read("G1::add(1) 700.00 clk\nG1::add 680.00 clk\n")
    assert costs(result) == {"GROUP1_mul": 680}
    assert not result.warnings


def test_fft_sizes_that_are_logarithms_are_warned_of(read):
    assert "powers of 2" in read(criterion({"fft/10": 1e5, "fft/12": 5e5})).warnings[0].message
    assert not read(criterion({"fft/2": 20, "fft/16": 700})).warnings


@pytest.mark.parametrize(
    "table", ["op,time (ms),kcycles\npairing,1.2,3600\n", "op,time,cycles (10^3)\npairing,1.2 ms,3600\n"]
)
def test_unit_chooses_among_columns(read, table):
    with pytest.raises(OpcountError, match="--unit"):
        read(table)
    for unit, cost in [("ms", 1.2e6), ("ns", 1.2e6), ("cycles", 3.6e6)]:
        result = read(table, unit=unit)
        assert costs(result) == {"pairing": cost}
        assert not result.warnings


def test_each_curve_may_have_its_own_unit(read):
    assert costs(read("op,BN254 (us),BLS12-381 (ms)\npairing,700,1.2\n")) == {"pairing": 1.2e6}


def test_the_average_is_taken_beside_extremes(read):
    assert costs(read("op,max (ms),min (ms),average (ms)\npairing,8,4,4.5\n")) == {"pairing": 4.5e6}
