import json
import shutil

from pytest import approx
from support.databases import FIXTURES


def test_show_gives_one_object(cli):
    shown = json.loads(cli("pdb", "show", "kiyo17-bls48", "--format", "json").out)
    assert (shown["name"], shown["unit"], "Xeon" in shown["host"]["cpu"]) == ("kiyo17-bls48", "Mclk", True)
    assert "Kiyomura" in shown["source"]
    assert shown["costs"]["pairing"] == approx(16.784921 + 77.594998)


def test_show_says_how_each_price_is_obtained(cli):
    text = cli("pdb", "show", FIXTURES / "version-1.yaml").out
    for words in (
        "12*FM + 100",
        "rule div-from-mul",
        "model comb",
        "table of 4 points",
        "calibration",
        "± 2.0 %",
    ):
        assert words in text


def test_diff_converts_units_before_it_divides(cli):
    rows = cli("pdb", "diff", "kiyo17-bls48", "rv15-bn254", "--format", "json").rows
    by_name = {row["operation"]: row for row in rows}
    assert by_name["Miller_Loop"]["ratio"] == approx(3.82 / 16.784921)
    assert (by_name["TARGET_inv"]["b"], by_name["TARGET_inv"]["ratio"]) == (None, None)


def test_diff_gives_no_ratio_across_unrelated_units(cli, tmp_path):
    (tmp_path / "timed.yaml").write_text("unit: ns\nprices: {FM: 20}")
    rows = cli("pdb", "diff", "bd17-bn-128", tmp_path / "timed.yaml", "--format", "json").rows
    assert {row["ratio"] for row in rows} == {None}


def test_export_never_overwrites_a_file_that_the_database_extends(cli, tmp_path):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    parent = tmp_path / "version-1-parent.yaml"
    assert cli("pdb", "export", tmp_path / "version-1.yaml", "-o", parent).status == 1
    assert parent.read_text() == (FIXTURES / parent.name).read_text()
