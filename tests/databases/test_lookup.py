import shutil

import pytest
import yaml
from pytest import approx
from support.databases import failure

from opcount.databases import list_databases, load_database, load_databases
from opcount.databases.lookup import host_database_path
from opcount.files.locations import bundled


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setenv("OPCOUNT_DATA_DIR", str(tmp_path))
    path = host_database_path("bn254")
    path.parent.mkdir()
    return path


def test_globs_match_names_but_not_families():
    assert [len(load_databases(glob)) for glob in ("bd17-*", "kiyo17-*", "rv15-*", "BD17-*-128")] == [
        6,
        5,
        3,
        4,
    ]
    assert not {"bd17", "wnaf", "sizes"} & set(list_databases())


@pytest.mark.parametrize("path", sorted(bundled("pdb").glob("*.yaml")), ids=lambda path: path.stem)
def test_a_bundled_database_passes_the_checks_that_a_user_s_file_gets(path, tmp_path):
    database = load_database(shutil.copy(path, tmp_path))
    assert database.warnings == ()
    assert database.provenance.source
    assert database.costs() == load_database(path.stem).costs()


def test_the_measured_figures_are_the_published_ones(shared):
    published = yaml.safe_load((shared / "data" / "published-costs.yaml").read_text())
    for family in ("kiyo17", "rv15"):
        for column, name in enumerate(published[family]["curves"]):
            costs = load_database(name).costs()
            rows = {key: row[column] for key, row in published[family]["rows"].items() if key in costs}
            assert len(rows) >= 10
            assert {key: costs[key] for key in rows} == approx(rows)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("bd17-bn128", "did you mean 'bd17-bn-128'"),
        ("bls12-381", "host-bls12-381"),
        ("bd18-*", "no database matches"),
        ("bd17-*", "several"),
        ("missing.pdb", "no database file"),
        ("bd17-bn-128,bd17-bls12-128", "repeat --pdb"),
        ("host-bls12-318", "bls12-381"),
    ],
)
def test_a_wrong_name_gets_a_remedy(spec, words):
    assert words in str(failure(load_database, spec))


def test_a_host_database_from_another_cpu_says_so(saved):
    saved.write_text("unit: ns\nhost:\n  cpu: Z80\nprices: {FM: 1}")
    [warning] = load_database("HOST-BN254").warnings
    assert ("another CPU: Z80" in warning.message, warning.position.line) == (True, 3)


def test_a_damaged_host_database_is_kept_and_reported(saved, cli):
    saved.write_text("unit: ns\nprices: {FM: 1")
    assert "opcount measure bn254" in failure(load_database, "host-bn254").remedy
    listing = cli("pdb", "list", "--format", "json")
    assert (listing.status, len(listing.rows) >= 14, "host-bn254" in listing.err) == (0, True, True)
    assert saved.read_text() == "unit: ns\nprices: {FM: 1"
