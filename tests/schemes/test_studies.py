from functools import cache

import pytest

import opcount


@cache
def report(name):
    return opcount.report(name)


def records(study, table):
    return [record for each in report(study).tables for record in each.records if record["table"] == table]


@pytest.mark.parametrize(
    "name", ["composite-order", "opcount-2019", "pedersen", "proof-composition", "range-proofs"]
)
def test_a_study_meets_its_paper(name):
    assert report(name).median_distance <= 0.15
    assert report(name).findings and all(finding.holds for finding in report(name).findings)
    assert not report(name).warnings


def test_the_papers_hand_made_batches_are_priced_as_it_priced_them():
    rows = [record for record in records("opcount-2019", "table3") if "derived" not in record["row"]]
    assert len(rows) == 12 and all(abs(record["distance"]) < 0.015 for record in rows)


def test_rows_that_need_a_missing_scheme_have_no_figure():
    assert {record["value"] for record in records("opcount-2019", "table4")} == {None}


def test_the_range_proofs_cross_near_where_the_paper_says():
    (crossover,) = records("range-proofs", "crossover")
    assert crossover["value"] == pytest.approx(1410, rel=0.05)


@pytest.mark.parametrize("layout", ["affine", "extended"])
def test_pedersen_predicts_ten_and_twenty_five_bases_from_two(layout):
    compared = [record for record in records("pedersen", f"commit-{layout}") if record["published"]]
    assert len(compared) == 12
    for record in compared:
        assert record["calibration"] == (record["row"] == "2 bases")
        assert record["value"] == pytest.approx(
            record["published"], rel=1e-6 if record["calibration"] else 0.15
        )


@pytest.mark.slow
@pytest.mark.parametrize("curve", ["mnt4-298", "mnt6-298", "mnt4-753", "mnt6-753"])
def test_the_bundled_counts_are_the_kernels(cli, tmp_path, curve):
    path = tmp_path / "counts.yaml"
    assert cli("measure", curve, "--counts", "-o", path).status == 0
    counted, bundled = opcount.load_database(path), opcount.load_database(f"counted-{curve}")
    for pairings in (1, 3):
        assert bundled.cost("pairing_batch", pairings) == pytest.approx(
            counted.cost("pairing_batch", pairings), rel=0.02
        )
