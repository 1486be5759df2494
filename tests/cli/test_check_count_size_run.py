import json

from support.round_numbers import EACH, FLAT, SLOW

SWAPPED = "target f(group1 a, group2 b) {\n    return e(b, a);\n}\n"


def test_check_reports_on_every_file(cli, tmp_path):
    (tmp_path / "bad.csdl").write_text("f( {")
    outcome = cli("check", tmp_path / "bad.csdl", "-", FLAT, "--format", "json", stdin=SWAPPED)
    assert outcome.status == 1
    assert [(row["line"], row["severity"]) for row in outcome.rows] == [(1, "error"), (2, "warning")]
    assert outcome.rows[0].keys() >= {"file", "column", "message"}


def test_a_warning_fails_only_a_strict_check(cli):
    assert cli("check", FLAT).out == "no problems\n"
    assert cli("check", "-", stdin=SWAPPED).status == 0
    assert cli("check", "-", "--strict", stdin=SWAPPED).status == 1


def test_counts_are_symbolic_until_set(cli):
    arguments = ("count", EACH, "-f", "verify", "--format", "json")
    assert cli(*arguments).rows[0]["summary"]["pairings"] == "2*n"
    assert cli(*arguments, "--set", "n=1e9").rows[0]["summary"]["pairings"] == 2 * 10**9


def test_counts_in_latex_use_and_explain_the_notation_of_papers(cli):
    text = cli("count", FLAT, "--format", "latex").out
    assert r"$100\,P + F$" in text and "P: a pairing" in text


def test_sizes_of_each_returned_value(cli):
    result = json.loads(cli("size", EACH, "--pdb", SLOW, "--format", "json").out)
    keys = ("name", "group1", "group2", "integer", "bytes", "default_bytes")
    assert [tuple(row[key] for key in keys) for row in result["results"]] == [
        ("x", 0, 0, 1, 32, 32),
        ("pk", 0, 1, 0, 96, 96),
        ("s", "n", 0, 0, "48*n", 480),
    ]
    assert result["totals"][0]["bytes"] == 128


def test_uncompressed_points_double_and_scalars_do_not(cli):
    rows = cli("size", EACH, "--pdb", SLOW, "--set", "n=3", "--uncompressed", "--format", "json").rows
    assert [row["bytes"] for row in rows] == [32, 192, 288]


def test_an_encoded_element_has_the_size_of_the_element(cli):
    scheme = "f(group a) { return compress(a); }"
    [row] = cli("size", "-", "--pdb", SLOW, "--format", "json", stdin=scheme).rows
    assert (row["group"], row["other_bits"], row["bytes"]) == (1, 0, 48)


def test_a_halved_target_element_is_noted_and_can_be_had_in_full(cli, tmp_path):
    (tmp_path / "half.yaml").write_text(f"extends: '{SLOW}'\nconstants: {{EmbDeg: 12, TARGET_bytes: 288}}")
    arguments, scheme = ("size", "-", "--pdb", tmp_path / "half.yaml"), "f(target t) { return t; }"
    assert "GT are compressed" in cli(*arguments, stdin=scheme).out
    assert cli(*arguments, "--uncompressed", "--format", "json", stdin=scheme).rows[0]["bytes"] == 12 * 48


def test_an_unknown_element_size_is_not_zero(cli):
    outcome = cli("size", "-", "--pdb", SLOW, "--format", "json", stdin="f(residue c) { return c; }")
    assert outcome.rows[0]["bytes"] is None and "RESIDUE_bytes" in outcome.err


def test_run_passes_a_correct_scheme(cli):
    outcome = cli("run", EACH, "--curve", "bn254", "--set", "n=2", "--format", "json")
    assert outcome.status == 0
    assert [(row["test"], row["passed"]) for row in outcome.rows] == [("test_signatures", True)]


def test_run_fails_a_wrong_scheme_and_names_the_seed(cli):
    wrong = EACH.read_text().replace("m[i]^x", "m[i]^(x + 1)")
    outcome = cli("run", "-", "--curve", "bn254", "--seed", 5, stdin=wrong)
    assert outcome.status == 1
    assert "<stdin>:30:" in outcome.err and "seed 5" in outcome.out
