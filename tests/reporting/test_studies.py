import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.round_numbers import EACH, FAST, FLAT, HASHING, SLOW, STUDY
from support.typesetting import compile_latex

from opcount.errors import OpcountError
from opcount.reporting.studies.reports import report

HEAD = f"scheme: '{EACH}'\ndatabase: '{SLOW}'\nfunction: verify\n"


@pytest.fixture(scope="module")
def sample():
    return report(STUDY)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    (folder / "hashing.csdl").write_text(HASHING)

    def run(text):
        (folder / "study.yaml").write_text(text)
        return report(folder / "study.yaml")

    return run


def cells(result, *keys):
    records = result.table().records
    return {(each["row"], each["column"]): tuple(each[key] for key in keys) for each in records}


def test_version_1_figures(sample):
    found = cells(sample, "value", "published", "calibration")
    assert "pairing_batch(1)" in found.pop(("each", "formula"))[0]
    assert found == {
        ("n=1", "slow"): (20, 20, False),
        ("n=1", "fast"): (10, None, False),
        ("n=10", "slow"): (200, 250, False),
        ("n=10", "fast"): (100, 80, False),
        ("flat", "slow"): (406, 406, True),
        ("flat", "fast"): (203, None, False),
        ("rival", "slow"): (None, 1.5, False),
        ("rival", "fast"): (None, 1000, False),
        ("each", "pairings"): ("2*n", "2*n + 5", False),
        ("each", "key bytes"): (96, None, False),
        ("each", "signature"): ("n", None, False),
        ("each", "everything"): (pytest.approx(0.212), None, False),
        ("each", "ratio"): (pytest.approx(2.03), None, False),
        ("each", "entries"): (1 + 16 + 192, None, False),
        ("each", "crossover"): (21, None, False),
    }


def test_the_median_leaves_out_calibration(sample):
    assert sorted(sample.distances) == pytest.approx([0, 0.2, 0.2, 0.25])
    assert sample.median_distance == pytest.approx(0.2)


def test_findings_are_checked(sample):
    assert [finding.holds for finding in sample.findings] == [True, False]
    assert "false in 10 of 30 cases, first at n=21, where cost is 420.0 ms and flat is 406.0 ms" in str(
        sample.findings[1]
    )


def test_text_shows_published_figures_missing_rows_and_crossovers(sample):
    text = sample.table().render()
    for part in (
        "250.0 ms (-20.0 %)",
        "406.0 ms (calibration)",
        "the scheme is not written",
        "21  one by one",
        "Miller_Loop = 1",
    ):
        assert part in text


def test_host_replaces_databases_and_claims_no_accuracy():
    records = report(STUDY, host=True).tables[0].records
    replaced, kept = [
        (each["column"], each["value"], each["published"], each["distance"]) for each in records[2:4]
    ]
    assert replaced == ("fast", 100, 250, None)
    assert kept[:2] == ("fast", 100)


def test_a_median_over_counts_alone_says_so(study):
    result = study(HEAD + "tables: {set: {n: 10}, rows: {show: pairings, published: 20}}")
    assert "none is a cost" in result.accuracy[0]


def test_host_says_which_databases_it_kept(tmp_path):
    path = tmp_path / "study.yaml"
    path.write_text(HEAD + "host: {slow: slow}")
    assert "Not measured on this machine: slow." in report(path, host=True).tables[0].notes


def test_the_page_is_self_contained_and_escaped(study):
    page = study(
        HEAD + "title: <script>x</script>\nplots: {over: n=1..3, lines: {label: <img src=x>}}"
    ).html()
    assert "<svg" in page and "&lt;script&gt;" in page
    assert not re.search(r'<script|<img|href="(?!#|data:)|url\((?!#)', page)


def test_the_latex_compiles_with_its_figures(cli, tmp_path):
    assert cli("report", STUDY, "-o", tmp_path / "my report.tex").status == 0
    assert (tmp_path / "my-report-1.pdf").read_bytes().startswith(b"%PDF")
    assert compile_latex(tmp_path / "my report.tex").exists()


def test_json_has_the_documented_keys(cli):
    result = json.loads(cli("report", STUDY, "--format", "json").out)
    assert list(result["results"][0])[:6] == ["table", "row", "column", "value", "published", "calibration"]
    assert result["crossovers"][0]["at"] == 21


def test_two_lines_are_a_study(study):
    result = study(f"schemes: ['{EACH}', '{FLAT}']\ndatabases: ['{SLOW}', '{FAST}']")
    assert [row[0] for row in result.tables[0].rows] == [
        "each keygen",
        "each sign",
        "each verify",
        "flat verify",
    ]
    assert cells(result, "value")["flat verify", "fast"] == (203,)


def test_schemes_across_leave_gaps_for_functions_that_they_lack(study):
    result = study(f"database: '{SLOW}'\ntables: {{columns: {{scheme: ['{EACH}', '{FLAT}']}}}}")
    assert list(cells(result)) == [
        ("keygen", "each"),
        ("sign", "each"),
        ("verify", "each"),
        ("verify", "flat"),
    ]


def test_a_count_is_not_repeated_for_each_database(study):
    result = study(
        HEAD + f"tables: {{databases: ['{SLOW}', '{FAST}'], columns: [show: pairings, label: time]}}"
    )
    assert result.tables[0].headings == ("", "pairings", "time slow", "time fast")


def test_cells_may_name_the_function_of_a_row(study):
    row = "{label: work, cells: {a: {function: sign}, b: {function: verify}}}"
    result = study(
        f"scheme: '{EACH}'\ndatabase: '{SLOW}'\ntables: {{columns: [label: a, label: b], rows: {row}}}"
    )
    assert cells(result, "value") == {("work", "a"): (10,), ("work", "b"): (200,)}


def test_a_long_range_is_sampled_and_its_crossover_stays_exact(study):
    [plot] = study(HEAD + f"plots: {{over: n=1..9999, scheme: ['{EACH}', '{FLAT}']}}").plots
    assert len(plot.points) <= 201 and plot.points[-1] == 9999
    assert [crossover.at for crossover in plot.crossovers] == [21]


def test_batch_strategies(study):
    result = study(HEAD + "tables: {rows: {batch: [none, full]}, columns: {show: pairings}, set: {n: 10}}")
    assert cells(result, "value") == {("none", "pairings"): (20,), ("full", "pairings"): (2,)}


def test_counts_of_many_instances_are_numbers(study):
    result = study(HEAD + "tables: {instances: 7, show: [pairings, cost / pairings], set: {n: 10}}")
    assert result.table().records[0]["value"] == 7 * 20
    assert "instances = 7" in result.table().render("text")


def test_a_function_that_cannot_be_batched_says_so(study):
    [warning] = study(HEAD + "tables: {function: sign, batch: full}").warnings
    assert "batched" in warning.message


def test_a_size_may_be_called_lambda(study, tmp_path):
    (tmp_path / "sized.csdl").write_text("param lambda = 128; f() {}")
    result = study(f"scheme: '{tmp_path}/sized.csdl'\nset: {{lambda: 128}}\nshow: 2 * lambda^2")
    assert list(cells(result, "value").values()) == [(32768,)]


@pytest.mark.parametrize(
    ("check", "holds"), [("cost > 0.5", True), ("cost < 0.5", False), ("cost < 2", None)]
)
def test_a_lower_bound_settles_only_what_it_can(study, check, holds):
    result = study(HEAD + f"findings: {{claim: c, check: {check}, scheme: hashing.csdl, function: sign}}")
    assert result.findings[0].holds is holds


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 2\nnovelty: 1", "format version 2"),
        ("tabels: []", "did you mean 'tables'"),
        ("tables: {scheme: nowhere.csdl}", "nowhere.csdl"),
        ("tables: {function: verfy}", "did you mean 'verify'"),
        ("tables: {set: {N: 5}}", "did you mean 'n'"),
        ("tables: {show: pairngs}", "did you mean 'pairings'"),
        ("tables: {show: __import__('os').getcwd()}", "not a figure"),
        ("tables: {show: cost * cost}", "multiplies two costs"),
        ("tables: {show: 9^9^9}", "power"),
        ("tables: {show: cost / 0}", "divides by zero"),
        ("tables: {show: cost + other, where: {other: {database: bd17-bn-128}}}", "cannot be combined"),
        ("tables: {show: 1 - cost, scheme: hashing.csdl, function: sign}", "needs an exact cost"),
        ("tables: {show: a, where: {a: {show: a}}}", "means nothing"),
        ("tables: {rows: {published: [1,500]}}", "2 figures for 1 places"),
        ("tables: {rows: {published: '1,5'}}", "comma"),
        ("tables: {rows: {cells: {slwo: {unit: s}}}}", "did you mean 'slow'"),
        ("tables: {set: {n: 1..50000}}", "cells"),
        ("plots: {over: m=1..5}", "size 'm'"),
        ("findings: {claim: c, check: cost}", "not a comparison"),
    ],
)
def test_mistakes_are_located(study, text, message):
    with pytest.raises(OpcountError, match=message) as caught:
        study(HEAD + text)
    assert caught.value.diagnostic.position.line == 4


WORDS = "cost pairings n formula bytes 0 2 .5 1e308 + - * / ^ ( ) , < and min abs crossover 'n=1..3' hash"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=7), st.sampled_from(["show", "published", "check"]))
def test_any_expression_gives_a_report_or_an_error(study, words, key):
    entry = f'{key}: "{" ".join(words)}"'
    with suppress(OpcountError):
        result = study(
            HEAD
            + (f"findings: {{claim: c, {entry}}}" if key == "check" else f"tables: {{rows: {{{entry}}}}}")
        )
        assert json.loads(result.table().render("json"))


def test_the_examples_of_the_manual_run(study):
    examples = re.findall(
        r"```yaml\n(.*?)```", (Path(__file__).parents[2] / "docs/study-format.md").read_text(), re.S
    )
    results = [study(example) for example in examples]
    assert results[0].plots and results[1].median_distance < 0.15 and results[2].findings[0].holds


def test_a_call_price_that_no_scheme_declares_is_warned_of(study):
    [warning] = study(HEAD + "price: {call_verfy: 5}").warnings
    assert "call_verfy is not used" in warning.message


def test_dividing_by_next_to_nothing_is_refused(study):
    with pytest.raises(OpcountError, match="too large"):
        study(HEAD + "show: cost / 1e-320")
