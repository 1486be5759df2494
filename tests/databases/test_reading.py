import pytest
import yaml
from pytest import approx
from support.databases import FIXTURES, failure, from_text, with_prices

from opcount.databases import load_database
from opcount.databases.records import DatabaseRecord, Measured, MeasuredTable, Provenance
from opcount.databases.writing import write_database


@pytest.mark.parametrize(
    ("operation", "arguments", "microseconds"),
    [
        ("FM", (), 0.025),
        ("GROUP1_mul", (), 12 * 0.025 + 0.1),  # the parent's bare 100 is in the parent's unit
        ("Miller_Loop", (), 200),
        ("pairing", (), 500),
        ("GROUP1_batch", (1, 0), 50),
        ("GROUP1_batch", (64, 1), 1200.4),
        ("GROUP1_bitexp", (160, 16, 0), 260),
        ("GROUP1_bitexp", (1000, 4, 0), 130),
        ("GROUP1_fixed_batch", (3, 0), 3 * 64 * 7 * 0.025 + 4 * 0.2),
        ("GROUP2_batch", (1, 0), (64 + 256 / 5 + 4 * 4) * 1.2),
        ("GROUP2_bitexp", (128, 1, 0), (128 + 128 / 6 + 8) * 1.2),
        ("TARGET_batch", (1000, 0), (32 * 1256 + 256) * 2),
        ("pairing_fixed_batch", (2, 1), 350 + 2 * 150 - 50),
        ("hash", (56,), 0.5),
        ("three_squares", (3200,), 720_000),
        ("BIGINT_mul", (4096, 64), 0.064),
        ("call_prf", (), 0.5),
    ],
)
def test_the_version_1_sample_keeps_its_meaning(operation, arguments, microseconds):
    assert load_database(FIXTURES / "version-1.yaml").cost(operation, *arguments) == approx(microseconds)


def test_a_host_database_of_version_1_gives_the_figures_in_its_file():
    path = FIXTURES / "version-1-host.yaml"
    database, written = load_database(path), yaml.safe_load(path.read_text())["prices"]
    assert database.cost("GROUP2_hash") == approx(float(written["GROUP2_hash"].split()[0]))
    assert database.cost("pairing_batch", 8) == approx(written["pairing_batch"]["table"][8])
    assert database.cost("GROUP1_bitexp", 128, 4, 0) == approx(written["GROUP1_bitexp"]["table"][128][4])


def test_provenance_and_constants_are_read():
    database = load_database(FIXTURES / "version-1.yaml")
    assert (database.provenance.kind, database.provenance.calibration) == ("measured", ("Miller_Loop",))
    assert (database.security, database.element_bytes("GROUP2"), database.element_bytes("INTEGER")) == (
        128,
        96,
        32,
    )
    assert database.element_bytes("TARGET") is None
    assert database.quote("GROUP1_mul").spread == approx(0.02)
    assert database.warnings == ()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e6", 1e6),
        ("'2.5'", 2.5),
        ("010", 10),
        ("3 µs", 3),
        ("2ms", 2000),
        ("2 × 3 − 1", 5),
        ("-2^2 + 5", 1),
    ],
)
def test_numbers_as_people_write_them(tmp_path, text, value):
    assert with_prices(tmp_path, f"FM: {text}").cost("FM") == approx(value)


@pytest.mark.parametrize(
    ("price", "words"),
    [
        ("GROUP1_pwo: 5", "did you mean 'GROUP1_pow'"),
        ("G1_pow: 5", "did you mean 'GROUP1_pow'"),
        ("GROUP0_pow: 5", "GROUP0 is GROUP1"),
        ("Order: 5", "constant"),
        ("FS: 2*FMM", "did you mean 'FM'"),
        ("FS: 2*FI", "FI, which has no price"),
        ("FS: 1,5", "comma"),
        ("FS: -1", "not negative"),
        ("FS: FM - 3", "not negative"),
        ("FS: .nan", "cannot read"),
        ("FS: 1e999", "no meaning"),
        ("FS: 1/0", "undefined"),
        ("FS: 9^9^9^9", "too large"),
        ("FS: FM*FM", "multiplies two costs"),
        ("FS: 2^FM", "plain number"),
        ("FS: 5 cycles", "no clock rate"),
        ("FS: 8M", "2*M"),
        ("FS: FS + 1", "depends on itself"),
        ("FS: 5 +- 1", "percentage"),
        ("FS:", "no value"),
        ("FS: [1, 2]", "is a list"),
        ("FS: __import__('os')", "no meaning"),
        ("FS: FM.real", "no meaning"),
        ("FS: FM(2)", "1 arguments"),
        ("FS: {model: wnaf}", "not one"),
        ("GROUP1_batch(m, n): n", "GROUP1_batch(n, m)"),
        ("GROUP1_batch: {model: wnfa}", "did you mean 'wnaf'"),
        ("GROUP1_batch: {model: wnaf}", "-> GROUP1_mul"),
        ("GROUP1_batch: {1: 5, 2: 9}", "under 'table:'"),
        ("GROUP1_batch: {table: {}}", "no point"),
        ("GROUP1_batch: {table: {1: -5}}", "not negative"),
        ("GROUP1_batch: {table: {1: 5, 1.0: 6}}", "twice"),
        ("pairing_fixed_batch: {table: {2: {1: 5}}}", "f = 0"),
        ("hash(b): hash(b + 1)", "closed form"),
        ("FS: " + "-" * 5000 + "1", "formula"),
    ],
)
def test_a_bad_price_is_refused_at_its_line(tmp_path, price, words):
    problem = failure(with_prices, tmp_path, "FM: 2", price)
    assert words in f"{problem.message} {problem.remedy}"
    assert problem.position.line == 5


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format: 2\nnovelty: 1", "format version 2"),
        ("prices: {FM: 1}", "no unit"),
        ("unit: ns", "no prices"),
        ("unit: ns\nFM: 1", "outside 'prices'"),
        ("unit: ns\nprice: {FM: 1}", "did you mean 'prices'"),
        ("extends: own.yaml", "circle"),
        ("extends: bd17-bn-129", "did you mean 'bd17-bn-128'"),
        ("unit: ns\nconstants: {order: 5}\nprices: {FM: 1}", "did you mean 'Order'"),
        ("unit: ns\nconstants: {Order: 0}\nprices: {FM: 1}", "above 0"),
        ("unit: ns\nconstants: {a: b, b: a}\nprices: {FM: 1}", "depends on itself"),
        ("unit: ns\nclock: fast\nprices: {FM: 1}", "clock rate"),
        ("unit: ns\ncalibration: FS\nprices: {FM: 1}", "no price 'FS'"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, text, words):
    problem = failure(from_text, tmp_path, text)
    assert words in f"{problem.message} {problem.remedy}"
    assert problem.position.file.endswith("own.yaml")


def test_one_measured_multiplication_turns_a_theoretical_database_into_times(tmp_path):
    database = from_text(tmp_path, "extends: bd17-bn-128\nunit: ns\nprices: {FM: 40}")
    assert database.cost("Miller_Loop") == 12068 * 40


def test_a_single_price_that_estimates_would_ignore_is_warned_of(tmp_path):
    [warning] = with_prices(tmp_path, "GROUP1_pow: 40", "GROUP1_batch: {table: {1: 50, 2: 80}}").warnings
    assert "GROUP1_pow differs" in warning.message


def test_a_written_database_reads_back(tmp_path):
    prices = {
        "GROUP1_pow": Measured(1.5e-7, 0.012),
        "GROUP1_bitexp": MeasuredTable({8: {1: 2.0, 2: 3.0}, 64: {1: 9.0}}, 0.02, {"k": "constant"}),
        "hash(bytes)": "3*bytes",
    }
    provenance = Provenance("measured", source="a: b", host={"date": "2020-01-01"})
    write_database(DatabaseRecord("ns", provenance, prices, {"Order": 64}, True, 3e9), tmp_path / "out.pdb")
    database = load_database(tmp_path / "out.pdb")
    assert (database.provenance, database.symmetric) == (provenance, True)
    assert database.quote("GROUP1_pow")[:2] == approx((1.5e-7, 0.012))
    assert database.cost("GROUP1_bitexp", 8, 2, 0) == 3
    assert database.in_unit("cycles").cost("hash", 2) == approx(18)


def test_a_database_past_the_limit_is_refused_before_it_is_evaluated(tmp_path):
    prices = [f"call_f{index}: 1/0" for index in range(5001)]
    assert "over 5000 prices" in failure(with_prices, tmp_path, *prices).message
