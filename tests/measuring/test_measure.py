import shutil

import pytest
from support.measuring import TOY_CURVE, hurried  # noqa: F401

import opcount
from opcount.kernel.groups import Pairings
from opcount.measuring.cpu import cpu_name
from opcount.operations import OPERATIONS

UNTIMED = ("_assign", "_logical_and", "_logical_or", "_bitwise")


def measured(curve, **options):
    return opcount.load_database(opcount.measure(curve, **options).path)


@pytest.mark.parametrize(
    ("curve", "absent"),
    [
        (TOY_CURVE, ("RESIDUE",)),
        ("composite-96", ("RESIDUE", "INTEGER_div")),
        ("te127", ("RESIDUE", "GROUP2", "TARGET", "eF", "pairing", "Miller", "Final")),
        ("rsa-128", ("GROUP", "TARGET", "F", "eF", "pairing", "Miller", "INTEGER_div")),
    ],
)
def test_every_operation_that_the_curve_has_is_priced(curve, absent):
    database = measured(curve)
    for name, operation in OPERATIONS.items():
        if not name.startswith(absent) and not name.endswith(UNTIMED):
            assert database.cost(name, *[2] * len(operation.parameters)) > 0, name


def test_the_database_says_where_it_came_from(cli):
    (row,) = cli("measure", TOY_CURVE, "--quick", "--backend", "portable", "--format", "json").rows
    database = opcount.load_database(row["database"])
    host = database.provenance.host
    assert (row["database"], str(database.paths[0]), database.unit) == ("host-toy-bn", row["path"], "ns")
    assert (host["cpu"], host["backend"], host["threads"]) == (cpu_name(), "portable", "1")
    assert host["command"].endswith("--quick --backend portable")
    assert database.provenance.source.endswith("portable back end")
    expected = {"Sep": 32, "Order": 64, "EmbDeg": 12, "ExtDeg": 2, "INTEGER_bytes": 8}
    assert expected.items() <= database.constants.items()


def test_tables_agree_where_they_meet():
    cost = measured(TOY_CURVE).cost
    assert cost("GROUP2_pow") == cost("GROUP2_batch", 1, 0) == cost("GROUP2_bitexp", 64, 1, 0)
    assert cost("pairing") == cost("pairing_batch", 1) == cost("pairing_fixed_batch", 1, 0)
    assert cost("GROUP1_bitexp", 640, 2, 0) == cost("GROUP1_batch", 2, 0)


def test_a_host_database_is_measured_once():
    (path,) = opcount.load_database("host-TE127").paths
    path.write_text(path.read_text().replace(cpu_name(), "Some Other CPU"))
    (warning,) = opcount.load_database("host-te127").warnings
    assert "Some Other CPU" in warning.message


@pytest.mark.parametrize(("curve", "published"), [("bls12-377", 13_768), ("bw6-761", 12_992)])
def test_counts_are_close_to_el_housni_and_guillevic(curve, published):
    database = measured(curve, counts=True, quick=True)
    assert 0.8 * published < database.cost("pairing") <= 1.15 * published
    assert (database.name, database.provenance.kind) == (f"counts-{curve}", "theoretical")
    assert (database.cost("FM"), database.cost("FI"), database.cost("FA")) == (1, 25, 0)


def test_counts_repeat_exactly():
    assert measured(TOY_CURVE, counts=True).costs() == measured(TOY_CURVE, counts=True).costs()


def test_a_table_layout_sets_the_size_and_the_cost():
    def with_entries_of(coordinates):
        return measured("te127", counts=True, table=opcount.TableLayout(4, 2, coordinates))

    small, large = with_entries_of(2), with_entries_of(3)
    # 16 stored positions of 8 multiples, at 16 bytes a coordinate.
    assert large.constants["GROUP1_table_bytes"] - small.constants["GROUP1_table_bytes"] == 16 * 8 * 16
    assert large.cost("GROUP1_fixed_pow") < small.cost("GROUP1_fixed_pow")


def test_a_wrong_kernel_is_not_timed(monkeypatch, tmp_path):
    product = Pairings.product
    monkeypatch.setattr(Pairings, "product", lambda self, pairs, prepared=(): product(self, pairs))
    with pytest.raises(opcount.OpcountError, match="a product of pairings is wrong"):
        opcount.measure(TOY_CURVE, output=tmp_path / "out.yaml")
    assert not (tmp_path / "out.yaml").exists()


def test_an_interrupted_run_leaves_the_old_database(monkeypatch):
    path = opcount.measure("te127", quick=True).path
    before = path.read_bytes()

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("opcount.measuring.timing.Stopwatch.sample", interrupt)
    with pytest.raises(KeyboardInterrupt):
        opcount.measure("te127", quick=True)
    assert path.read_bytes() == before


def test_the_output_is_checked_before_the_work(cli, tmp_path):
    curve = shutil.copy(TOY_CURVE, tmp_path)
    for output, reason in ((curve, "overwrite"), (tmp_path, "cannot write"), (f"{curve}/x", "cannot write")):
        outcome = cli("measure", curve, "-o", output)
        assert (outcome.status, reason in outcome.err) == (1, True)


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("", 2),
        ("bn254 te127 -o x.yaml", 2),
        ("te127 --counts --backend portable", 2),
        ("te127 --table width=4", 2),
        ("te127 --table window=99", 1),
        ("te127 no-such-curve", 1),
    ],
)
def test_bad_usage_measures_nothing(cli, tmp_path, words, status):
    assert cli("measure", *words.split()).status == status
    assert not (tmp_path / "data").exists()


def test_a_database_warns_once_its_curve_file_has_changed(tmp_path):
    curve = tmp_path / "curve.yaml"
    shutil.copy(TOY_CURVE, curve)
    path = opcount.measure(curve, output=tmp_path / "host.yaml", quick=True).path
    assert not opcount.load_database(path).warnings
    curve.write_text(curve.read_text() + "# written again\n")
    (warning,) = opcount.load_database(path).warnings
    assert f"{curve}, which has changed" in warning.message
    curve.unlink()
    assert not opcount.load_database(path).warnings
