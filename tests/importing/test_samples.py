"""Real output of other libraries, against the values that come with it."""

import re

import pytest

from opcount import import_benchmarks, load_database

ZKALC = "zkalc_bls12_381_blstrs_m5_2xlarge.json"
MESSAGES = "criterion_messages_zkcrypto_c5_9xlarge.jsonl"
GO = "gobench_gnark_bls12_381_c5_9xlarge.txt"
GOOGLE = "gbench_cbmpc_core_2026.json"
MCL = "mcl_bn254_bls12_381.txt"
OPENSSL = "openssl_speed_i5_7400.txt"
RELIC = "relic_bench_pc_bls12_381.txt"
CRITERION = "criterion_text_bls12_381.txt"

EXPECTED = [
    (
        ZKALC,
        "bls12-381",
        "ns",
        {"GROUP1_pow": 99609.74, "pairing": 785021.45, "GROUP1_batch(1024,0)": 5033328.93},
    ),
    (ZKALC, "bls12-381", "ns", {"pairing_batch(2)": 934771.69, "TARGET_mul": 2681.18, "INTEGER_mul": 23.88}),
    (
        MESSAGES,
        "bls12-381",
        "ns",
        {"GROUP1_pow": 423058.64, "pairing": 1624976.85, "pairing_batch(16)": 5231517},
    ),
    (GO, None, "ns", {"GROUP1_pow": 88035, "pairing": 726595, "GROUP1_batch(1024,0)": 1297646, "FM": 33.78}),
    (GO, None, "ns", {"GROUP2_in_subgroup": 84573, "TARGET_mul": 2852}),
    (GOOGLE, "secp256k1", "ns", {"GROUP_pow": 41254.60}),
    (GOOGLE, "ed25519", "ns", {"GROUP_fixed_pow": 13800.50}),
    (GOOGLE, "rsa-2048", "ns", {"RESIDUE_pow": 2265344.17}),
    (MCL, "bn254", "cycles", {"GROUP1_pow": 185863, "GROUP1_mul": 812.01}),
    (MCL, "bls12-381", "cycles", {"pairing": 2367000}),
    (OPENSSL, "p-256", "ns", {"GROUP_pow": 1e9 / 20195.4}),
    (OPENSSL, "ed25519", "ns", {"GROUP_pow": 1e9 / 29804.6, "call_eddsa_verify": 1e9 / 8301}),
    (RELIC, None, "cycles", {"GROUP1_pow": 542729, "pairing": 2863818}),
    (
        CRITERION,
        "bls12-381",
        "ns",
        {"INTEGER_mul": 20.823, "GROUP2_pow": 1048700, "pairing_batch(4)": 1785200},
    ),
]


@pytest.fixture
def samples(shared):
    return shared / "data" / "benchmark-samples"


@pytest.mark.parametrize(("file", "curve", "unit", "costs"), EXPECTED)
def test_published_values_come_through(samples, file, curve, unit, costs):
    result = import_benchmarks(samples / file, curve)
    found = {row.operation: row.cost for row in result.rows}
    assert {operation: found[operation] for operation in costs} == pytest.approx(costs, abs=0.006)
    assert result.record.unit == unit


@pytest.mark.parametrize("file", [MESSAGES, GOOGLE, MCL, OPENSSL, ZKALC, CRITERION])
def test_an_unclear_curve_is_asked_for(samples, cli, file):
    outcome = cli("pdb", "import", samples / file)
    assert outcome.status == 1
    assert "--curve" in outcome.err


def test_a_product_of_unstated_size_needs_a_map(samples):
    assert "pc_map_sim (AGGS)" in [row.row for row in import_benchmarks(samples / RELIC).unused]
    mapped = import_benchmarks(samples / RELIC, mapping={"pc_map_sim (AGGS)": "pairing_batch(10)"})
    assert mapped.record.prices["pairing_batch"].points == {10: 10044155}


def test_the_processor_count_is_recorded_and_warned_of(samples):
    result = import_benchmarks(samples / GO)
    assert result.record.provenance.host["threads"] == "36"
    assert "INTEGER_mul" not in result.record.prices
    assert any("36 threads" in warning.message for warning in result.warnings)


@pytest.mark.parametrize(("file", "curve", "unit", "costs"), EXPECTED)
def test_the_saved_database_gives_the_same_values(samples, tmp_path, file, curve, unit, costs):
    import_benchmarks(samples / file, curve).save(tmp_path / "imported.yaml")
    database = load_database(tmp_path / "imported.yaml")
    for spelling, cost in costs.items():
        operation, *arguments = re.findall(r"\w+", spelling)
        assert database.cost(operation, *map(int, arguments)) == pytest.approx(cost, abs=0.006)
