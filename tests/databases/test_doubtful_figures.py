"""Input that could give a plausible wrong figure: it is priced rightly, warned of, or refused."""

import pytest
from pytest import approx
from support.databases import failure, from_text, with_prices

import opcount
from opcount.databases.gp.export import export_gp

SCHEME = """
a(group1 g, integer x) { return g^x; }
d(group1 g, group2 h) { return e(g, h); }
"""
OURS = "GROUP1_pow = 52; GROUP2_pow = 87;"
PAPERS = "GROUP0_pow = 52; GROUP1_pow = 87;"
FIVE = "unit: us\nconstants: {Order: 256, Sep: 128}\nprices: {GROUP1_pow: 52, GROUP2_pow: 87, FM: 1}"


def calling(inline, group="group1"):
    return f'inline "{inline}"; {group} prf(integer x); p(integer x) {{ return prf(x); }}'


def estimated(scheme, database, **prices):
    result = opcount.estimate(opcount.parse_scheme(scheme), database, prices=prices)
    return result.rows[0].estimate.cost, " ".join(warning.message for warning in result.warnings)


def test_multiplications_in_different_fields_do_not_compete():
    result = opcount.estimate(opcount.parse_scheme(SCHEME), ["eg20-bls12-377", "eg20-bw6-761"], "d")
    cells = result.table().rows[0][2:]
    assert [(cell.value, cell.unit, cell.best) for cell in cells] == [
        (6705 + 7063, "FM377", False),
        (7911 + 5081, "FM761", False),
    ]


def test_the_unit_has_no_price(tmp_path):
    database = from_text(tmp_path, "GROUP1_pow = 3000*FM;", "one.pdb")
    assert "FM is the unit" in failure(database.with_prices, {"FM": 2}).message
    timed = from_text(tmp_path, "FM = 40*ns; GROUP1_pow = 3000*FM;", "two.pdb")
    assert (timed.cost("GROUP1_pow"), timed.unit) == (120_000, "ns")


@pytest.mark.parametrize(
    ("inline", "prices", "cost"),
    [
        ("call_prf = 3*GROUP1_mul;", {"GROUP1_mul": "1"}, 3),
        ("GROUP1_mul = 5; call_prf = 3*GROUP1_mul;", {"GROUP1_mul": "1"}, 3),
        ("call_prf = 3*GROUP1_mul;", {"call_prf": "7"}, 7),
        ("call_prf = 2*GROUP1_batch(1, 0);", {"GROUP1_pow": "4"}, 8),
        ("call_prf = 2*GROUP1_hash;", {"GROUP1_hash": "4"}, 8),
    ],
)
def test_a_supplied_price_reaches_inline_text(inline, prices, cost):
    assert estimated(calling(inline), "bd17-bn-128", **prices) == (approx(cost), "")


def test_inline_text_runs_once(tmp_path):
    inlines = opcount.parse_scheme(calling("GROUP1_pow = 2*GROUP1_pow;")).program.inlines
    assert from_text(tmp_path, FIVE).with_inline(inlines).with_inline(inlines).cost("GROUP1_pow") == 104


def test_gp_files_in_both_numberings_are_warned_of(tmp_path):
    (warning,) = from_text(tmp_path, f"{PAPERS} GROUP2_hash = 1;", "mixed.pdb").warnings
    assert "both GROUP0_pow and GROUP2_hash" in warning.message


@pytest.mark.parametrize(
    ("preamble", "group", "warns"),
    [
        (PAPERS, "group1", True),
        (OURS, "group0", True),
        (PAPERS, "group0", False),
        (f"{OURS} /* GROUP0_pow = 1; */ \\\\ GROUP0_mul = 1;", "group1", False),
    ],
)
def test_the_filter_warns_of_a_preamble_in_the_other_numbering(cli, tmp_path, preamble, group, warns):
    (tmp_path / "a.pdb").write_text(preamble)
    scheme = f"a({group} g, integer x) {{ return g^x; }}"
    outcome = cli(tmp_path / "a.pdb", stdin=scheme)
    assert (outcome.status, "a preamble defines" in outcome.err) == (0, warns)
    assert outcome.out == f"{preamble}\n{cli(stdin=scheme).out}"


def test_inline_text_has_the_numbering_of_its_scheme_or_a_warning(tmp_path):
    scheme = calling("call_prf = GROUP1_pow;", "group0")
    assert estimated(scheme, from_text(tmp_path, FIVE)) == (87, "")
    assert estimated(scheme, from_text(tmp_path, PAPERS, "a.pdb")) == (87, "")
    cost, warnings = estimated(scheme, from_text(tmp_path, OURS, "b.pdb"))
    assert (cost, "GROUP1_pow here is in its first source group" in warnings) == (52, True)


@pytest.mark.parametrize(("text", "warns"), [(OURS, True), (PAPERS, False)])
def test_an_export_says_that_gp_is_not_renumbered(cli, tmp_path, text, warns):
    (tmp_path / "a.pdb").write_text(text)
    assert ("no effect" in cli("pdb", "export", tmp_path / "a.pdb", "--paper-numbering").err) == warns


@pytest.mark.parametrize(
    ("price", "fall"),
    [
        ("GROUP1_batch: {table: {2: 80, 8: 250, 64: 1.2}}", "250 us at n = 8 to 1.2 us at n = 64"),
        ("GROUP1_bitexp: {table: {64: {1: 20, 8: 0.09}}}", "20 us at n = 1 to 0.09 us at n = 8"),
        ("pairing_fixed_batch: {table: {1: {0: 9, 1: 8}, 2: {0: 12, 2: 1}}}", "8 us at n = 1 to 1 us"),
        ("pairing_fixed_batch: {table: {1: {0: 9, 1: 2}, 2: {0: 12, 2: 3}}}", None),
        ("GROUP1_batch: {table: {2: 80, 3: 79, 64: 1.2 ms}}", None),
    ],
)
def test_a_table_that_falls_is_warned_of(tmp_path, price, fall):
    warnings = with_prices(tmp_path, price).warnings
    assert [fall in warning.message for warning in warnings] == [True] * bool(fall)


@pytest.mark.parametrize(
    ("rows", "eight"),
    [
        ("64: {1: 20, 8: 90}, 256: {1: 50, 8: 250}", 250),
        ("64: {1: 20, 8: 90}", 8 * 50 + 7),
        ("64: {1: 20}, 256: {1: 50}", 8 * 50 + 7),
    ],
)
def test_a_full_length_row_prices_products(tmp_path, rows, eight):
    database = with_prices(
        tmp_path, "GROUP1_pow: 50", "GROUP1_mul: 1", f"GROUP1_bitexp: {{table: {{{rows}}}}}"
    )
    for each in (database, from_text(tmp_path, export_gp(database), "back.gp")):
        assert (each.cost("GROUP1_batch", 8, 2), each.cost("GROUP1_batch", 1, 0)) == (eight + 2, 50)


def test_a_supplied_price_that_nothing_uses_is_warned_of(tmp_path):
    scheme = "a(group1 g, integer x) { return g^x; }"
    for database in (from_text(tmp_path, FIVE), from_text(tmp_path, f"FM = 1; {OURS}", "a.pdb")):
        cost, warnings = estimated(scheme, database, FM="2")
        assert (cost, "from FM, so that price changes nothing" in warnings) == (52, True)
        assert estimated(calling("call_prf = 3*FM;"), database, FM="2") == (6, "")
    assert estimated(scheme, from_text(tmp_path, "FM = 1; GROUP1_pow = 9*FM;", "b.pdb"), FM="2") == (18, "")
    assert estimated(scheme, with_prices(tmp_path, "FM: 1", "GROUP1_pow: 9*FM"), FM="2") == (18, "")


@pytest.mark.parametrize(
    ("inline", "words"),
    [
        ("Order = 512;", "keeps its own Order"),
        ("GROUP1_pow = 1;", "already prices GROUP1_pow"),
        ("Order = 256; Sep = 80; GROUP1_hash = 1; GROUP1_assign = 0;", ""),
    ],
)
def test_inline_text_that_reassigns_part_of_a_yaml_database_is_warned_of(tmp_path, inline, words):
    cost, warnings = estimated(calling(f"{inline} call_prf = 5;"), from_text(tmp_path, FIVE))
    assert (cost, words in warnings, bool(warnings)) == (5, True, bool(words))
