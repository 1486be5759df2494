import csv
import io
import json
from fractions import Fraction
from html.parser import HTMLParser

import pytest
from support.typesetting import compile_latex

from opcount.reporting.tables import Cost, Math, Table, mark_best
from opcount.reporting.tables.layout import format_cost

FOR_PEOPLE = ("text", "markdown", "latex", "html")
AWKWARD = [
    "a_b & 50% $x$ #1 {y} ~^\\input",
    "<script>alert(1)</script>",
    "x|y *z* [l](u)",
    "[1] λΣ é 漢 `",
    "(a)",
]


def best(*costs):
    return [cost.best for cost in mark_best(costs)]


def test_best_is_found_across_related_units():
    assert best(Cost(2, "ms"), Cost(1500, "us"), Cost(1, "s")) == [False, True, False]


def test_unrelated_units_have_no_best():
    assert best(Cost(2, "ms"), Cost(3, "ms"), Cost(1, "Mclk")) == [False] * 3


def test_a_lower_bound_never_wins_and_blocks_what_it_might_beat():
    assert best(Cost(1, "ms", lower_bound=True), Cost(2, "ms"), Cost(3, "ms")) == [False] * 3
    assert best(Cost(3, "ms", lower_bound=True), Cost(2, "ms")) == [False, True]


def test_a_lone_cost_or_a_complete_tie_is_not_marked():
    assert best(Cost(1, "ms")) == [False]
    assert best(Cost(0.1 + 0.2, "ms"), Cost(0.3, "ms")) == [False, False]


@pytest.mark.parametrize(
    ("cost", "text"),
    [
        (Cost(12_345_678, "ns"), "12.35 ms"),
        (Cost(0.00045, "s"), "450.0 µs"),
        (Cost(71_158, "cycles"), "71,158 cycles"),
        (Cost(3_892_328, "cycles"), "3.892 Mclk"),
        (Cost(2.5e7, "FM"), "25.00×10⁶ FM"),
        (Cost(1e30, "Mclk"), "1.000×10³⁰ Mclk"),
        (Cost(0, "ms"), "0 ms"),
        (Cost(12.3, "ms", 0.021, lower_bound=True, extrapolated=True), "≥ 12.30 ms ± 2.1 % †"),
    ],
)
def test_costs_get_a_readable_unit(cost, text):
    assert format_cost(cost) == text


def test_related_costs_share_a_unit_unless_one_was_asked_for():
    rows = [[Cost(450_000, "ns"), Cost(12e6, "ns")]]
    assert "0.4500 ms  12.00 ms" in Table(["a", "b"], rows).render()
    assert "450,000 ns  12,000,000 ns" in Table(["a", "b"], rows, keep_units=True).render()


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_every_format_explains_its_marks_and_states_its_notes(format):
    row = [Cost(1, "ms", lower_bound=True), Cost(2, "ms", extrapolated=True)]
    text = Table(["a", "b"], [row], notes=["Source: a paper."]).render(format)
    assert "a lower bound" in text and "extrapolated" in text and "Source: a paper." in text


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_a_table_may_be_only_a_title_and_notes(format):
    text = Table([], [], title="Crossovers", notes=["None."]).render(format)
    assert "Crossovers" in text and "None." in text


def test_html_keeps_names_as_text():
    class Collector(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

        def handle_data(self, data):
            texts.append(data)

    tags, texts = set(), []
    Collector().feed(Table(AWKWARD, [AWKWARD], title=AWKWARD[1], notes=AWKWARD).render("html"))
    assert "script" not in tags
    assert set(AWKWARD) <= set(texts)


def test_markdown_keeps_names_as_text():
    lines = Table(["name"], [["x|y *z* _w_ a_b <i>\nnext"]]).render("markdown").splitlines()
    assert lines[2] == r"| x\|y \*z\* \_w\_ a_b &lt;i&gt; next |"


def test_a_name_cannot_steer_the_terminal():
    assert "\x1b" not in Table(["\x1b[2J"], [["\x1b[31m"]], title="\x1b[0m").render()


def test_latex_with_awkward_names_compiles(tmp_path):
    formula = Math("n + 1", lambda: r"(n+1)\,P")
    rows = [
        [name, formula, *mark_best([Cost(1e9, "FM", 0.02), Cost(2e9, "FM", None, True, True)])]
        for name in AWKWARD
    ]
    table = Table(AWKWARD[:4], rows[::-1], title=AWKWARD[0], notes=AWKWARD).render("latex")
    document = tmp_path / "table.tex"
    document.write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{table}\end{{document}}"
    )
    assert r"$(n+1)\,P$" in table and r"\toprule" in table
    assert compile_latex(document).exists()


def test_latex_prints_an_appendix_under_its_title_and_notes_as_typed():
    appendix = Table((), (), title="Crossovers", notes=["See --strict, and 2^-128."])
    text = Table(("a",), [(1,)], title="Costs", appendices=[appendix]).render("latex")
    printed = "".join(line for line in text.splitlines() if not line.startswith("%"))
    assert "Crossovers" in printed
    assert "Costs" not in printed
    assert "-{}-strict, and 2$^{-128}$" in printed


def test_csv_never_holds_a_spreadsheet_formula():
    names = ["=1+1", "+x", "-x", "@SUM(A1)", " =x", "\tx"]
    text = Table.of([{"name": name, "cost": -1.5} for name in names], ["name"]).render("csv")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["name"] for row in rows] == [f"'{name}" for name in names]
    assert {row["cost"] for row in rows} == {"-1.5"}


def test_csv_flattens_records():
    record = {"unpriced": ["a", "b"], "summary": {"pairings": 3}, "extrapolated": False}
    assert Table.of([record], []).render("csv") == "unpriced,pairings,extrapolated\na b,3,false\n"


def test_json_is_at_full_precision():
    table = Table.of([{"cost": 1 / 3, "count": Fraction(6, 3)}], ["cost"], extra={"crossovers": []})
    assert json.loads(table.render("json")) == {"results": [{"cost": 1 / 3, "count": 2}], "crossovers": []}
    assert json.loads(Table([], []).render("json")) == {"results": []}
