import json
from xml.etree import ElementTree

import pytest
from support.round_numbers import EACH, FAST, FLAT, HASHING, SLOW

from opcount.databases import load_database
from opcount.errors import OpcountError
from opcount.reporting.sweeps import sweep
from opcount.scheme import parse_scheme

RACE = ("sweep", EACH, FLAT, "-f", "verify", "--pdb", SLOW, "--over", "n=1..1024:x2")


def test_the_crossover_is_exact_between_points(cli):
    result = json.loads(cli(*RACE, "--format", "json").out)
    assert [(row["at"], row["cost"]) for row in result["results"][:4]] == [
        (1, 20),
        (1, 406),
        (2, 40),
        (2, 406),
    ]
    [crossover] = result["crossovers"]
    assert (crossover["at"], crossover["before"], crossover["after"]) == (21, "each", "flat")  # 20 n > 406


def test_csv_reports_crossovers_on_standard_error(cli):
    assert "flat overtakes each at n = 21" in cli(*RACE, "--format", "csv").err


def test_only_namesakes_compete_between_schemes():
    result = sweep([EACH, FLAT], [SLOW], "n=1..1000:x2")
    assert [(each.before, each.after) for each in result.crossovers] == [("each verify", "flat verify")]


@pytest.mark.parametrize(
    "text",
    [
        "param n; param m = n * n + 1; f(group1 a, integer x) { return product(m, a^x); }",
        "param n; f(group h, integer x, group1 a, group2 b) { return (product(n, h^x), e(a, b)); }",
        "param k = 3; param n = 2 * k; f(group1 a, integer x) { return product(n, a^x); }",
        'inline "n = 5;"; integer n; f(group1 a, integer x) { return product(n, a^x); }',
        "param n; f(group1 a, integer x) { if (n > 5) a = a^x; return product(n, a^x); }",
        "param n; f(group1 a, integer x) { for (integer i = 1; i < n; i *= 2) a = a^x; return a; }",
        "param n; f(group1 a, integer x) { return bitexp(n + 1, a^x) * bitexp(4, a^x); }",
        "param n; g(group1 a, int k) { if (k > 1) g(a, k / 2); return a^random(); } f(group1 a) { g(a, n); }",
    ],
)
def test_a_sweep_agrees_with_an_estimate_at_every_point(text):
    scheme, database = parse_scheme(text), load_database("bd17-bn-128")
    [line] = sweep(scheme, database, "n=0..12", "f").lines
    expected = [scheme.estimate("f", database, n=n).cost for n in range(13)]
    assert [cost.value for cost in line.costs] == pytest.approx(expected)


def test_a_missing_price_is_reported_once():
    result = sweep(parse_scheme("param n;" + HASHING), SLOW, "n=1..50")
    assert len(result.warnings) == 1 and all(cost.lower_bound for cost in result.lines[0].costs)


@pytest.mark.parametrize(("over", "message"), [("m=1..5", "no size 'm'"), ("n=1..100000", "limit")])
def test_refusals(over, message):
    with pytest.raises(OpcountError, match=message):
        sweep(EACH, [SLOW, FAST], over)


def test_the_plot_names_its_axes_lines_and_crossover(cli, tmp_path):
    assert cli(*RACE, "--unit", "ms", "--plot", tmp_path / "race.SVG").status == 0
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "race.SVG").getroot().itertext()}
    assert texts >= {"n", "cost (ms)", "each", "flat", "n = 21", "verify on slow"}


@pytest.mark.parametrize(("format", "magic"), [("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_other_image_formats(format, magic):
    assert sweep(EACH, SLOW, "n=5").plot().image(format).startswith(magic)


def test_a_plot_refuses_figures_that_it_cannot_draw():
    with pytest.raises(OpcountError, match="too large"):
        sweep(EACH, SLOW, "n=1,2^900", "sign").plot().image()


def test_an_unknown_image_format_is_refused(cli, tmp_path):
    outcome = cli(*RACE, "--plot", tmp_path / "race.gif")
    assert outcome.status == 1 and ".svg" in outcome.err


def test_two_crossovers_between_neighbouring_points_are_both_found():
    costs = {"square": lambda n: n * n + 1000, "line": lambda n: 110 * n + 1}
    schemes = [
        parse_scheme(f"param n; f(group1 a, integer x) {{ for (integer i = 0; i < {count}; i++) a = a^x; }}")
        for count in ("n * n + 1000", "110 * n + 1")
    ]
    cheaper = [min(costs, key=lambda name: costs[name](n)) for n in range(1, 5001)]
    expected = [n for n in range(2, 5001) if cheaper[n - 1] != cheaper[n - 2]]
    assert len(expected) == 2
    assert [each.at for each in sweep(schemes, [SLOW], "n=1,5000").crossovers] == expected
