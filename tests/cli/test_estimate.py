import json

import pytest
from support.round_numbers import EACH, FAST, FLAT, HASHING, SLOW


def test_costs_match_a_count_by_hand(cli):
    rows = cli("estimate", EACH, "--pdb", SLOW, "--pdb", FAST, "--set", "n=7", "--format", "json").rows
    assert [(row["function"], row["database"], row["cost"]) for row in rows] == [
        ("keygen", "slow", 2),
        ("keygen", "fast", 2),
        ("sign", "slow", 7),
        ("sign", "fast", 7),
        ("verify", "slow", 14 * (4 + 6)),
        ("verify", "fast", 14 * (2 + 3)),
    ]
    assert rows[0].items() >= {"scheme": "each", "unit": "ms", "unpriced": [], "extrapolated": False}.items()


def test_the_best_database_is_marked_and_the_assumptions_are_stated(cli):
    text = cli("estimate", EACH, "-f", "verify", "--pdb", SLOW, "--pdb", FAST, "--format", "markdown").out
    assert "| each | verify | 200.0 ms | **100.0 ms** |" in text
    assert "n = 10" in text and "round numbers" in text


def test_the_best_scheme_is_marked_on_each_database(cli):
    arguments = (EACH, FLAT, "-f", "verify", "--set", "n=30", "--pdb", SLOW, "--pdb", FAST)
    text = cli("estimate", *arguments, "--format", "markdown", "--no-notes").out
    assert "| flat | verify | **406.0 ms** | **203.0 ms** |" in text
    assert "round numbers" not in text


@pytest.mark.parametrize(("option", "remedy"), [(("-f", "verfy"), "'verify'"), (("--set", "N=3"), "'n'")])
def test_an_unknown_name_is_an_error(cli, option, remedy):
    outcome = cli("estimate", EACH, FLAT, "--pdb", SLOW, *option)
    assert outcome.status == 1 and remedy in outcome.err


def test_a_missing_price_gives_a_lower_bound_and_a_warning(cli):
    outcome = cli("estimate", "-", "--pdb", SLOW, stdin=HASHING)
    assert outcome.status == 0 and "≥ 1.000 ms" in outcome.out
    assert outcome.err.count("<stdin>:2:") == 1 and "--price" in outcome.err
    assert (
        ",GROUP1_hash,false,true,"
        in cli("estimate", "-", "--pdb", SLOW, "--format", "csv", stdin=HASHING).out
    )


def test_databases_that_lack_the_same_price_share_a_warning(cli):
    error = cli("estimate", "-", "--pdb", SLOW, "--pdb", FAST, stdin=HASHING).err
    assert error.count("warning:") == 1 and "no price for GROUP1_hash" in error


def test_strict_refuses_a_lower_bound(cli):
    outcome = cli("estimate", "-", "--pdb", SLOW, "--strict", stdin=HASHING)
    assert (outcome.status, outcome.out) == (1, "") and "error:" in outcome.err


@pytest.mark.parametrize(
    ("declaration", "price", "cost", "warning"),
    [("H();", "call_H=7", 7, ""), ("H() {}", "call_H=7", 0, "has a body"), ("H() {}", "call_h=7", 0, "'H'?")],
)
def test_a_price_for_a_call_that_changes_nothing_is_reported(cli, declaration, price, cost, warning):
    arguments = ("-f", "f", "--pdb", SLOW, "--price", price, "--format", "json")
    outcome = cli("estimate", "-", *arguments, stdin=f"void {declaration} void f() {{ H(); }}")
    assert outcome.rows[0]["cost"] == cost
    assert warning in outcome.err if warning else not outcome.err


def test_price_and_unit(cli):
    options = ("--price", "GROUP1_hash=500us", "--unit", "us", "--strict", "--format", "json")
    [row] = cli("estimate", "-", "--pdb", SLOW, *options, stdin=HASHING).rows
    assert (row["cost"], row["unit"]) == (pytest.approx(1500), "us")


def test_an_unsuitable_pair_fails_but_spares_the_others(cli):
    outcome = cli("estimate", "-", FLAT, "--pdb", SLOW, stdin="target f(group a) { return e(a, a); }")
    assert outcome.status == 1 and "symmetric" in outcome.err
    assert "n/a" in outcome.out and "406.0 ms" in outcome.out


def test_explain_adds_up(cli):
    arguments = ("estimate", EACH, "-f", "verify", "--pdb", SLOW, "--explain")
    [row] = cli(*arguments, "--format", "json").rows
    assert (
        sum(part["cost"] for part in row["by_operation"])
        == sum(part["cost"] for part in row["by_line"])
        == 200
    )
    assert row["by_line"][0]["line"] == 21
    assert cli(*arguments, "--format", "csv").out.count(",200.0,1.0,") == 2
    assert "if (e(s[i], g) != e(m[i], pk))" in cli(*arguments).out


def test_security_adds_the_loss_and_ranks_what_is_left(cli):
    arguments = (EACH, FLAT, "-f", "verify", "--pdb", SLOW, "--pdb", FAST, "--security", 128)
    result = json.loads(cli("estimate", *arguments, "--format", "json").out)
    assert [(row["scheme"], row["rank"], row["database"], row["required"]) for row in result["results"]] == [
        ("each", 1, "slow", 158),
        ("flat", 1, "fast", 128),
        ("flat", 2, "slow", 128),
    ]
    reason = "it offers 128 bits, and 158 are needed"
    assert result["excluded"] == [{"scheme": "each", "database": "fast", "reason": reason}]
    assert reason in cli("estimate", *arguments).out


def test_security_says_when_nothing_is_strong_enough(cli):
    outcome = cli("estimate", EACH, "--pdb", SLOW, "--security", 192, "--format", "json")
    assert outcome.rows == [] and outcome.err.count("no database is strong enough") == 1


@pytest.mark.parametrize("command", [("count",), ("estimate", "--pdb", SLOW)])
def test_a_helper_that_needs_its_argument_is_left_out_unless_asked_for(cli, command):
    scheme = """
        group1 g; integer x;
        void halve(int k) { if (k > 1) { g^x; halve(k / 2); halve(k - k / 2); } }
        void f() { halve(8); }
    """
    outcome = cli(*command, "-", "--format", "json", "--strict", stdin=scheme)
    assert (outcome.status, [row["function"] for row in outcome.rows]) == (0, ["f"])
    assert "'halve' is left out" in outcome.err
    assert cli(*command, "-", "-f", "halve", stdin=scheme).status == 1


def test_a_lead_within_the_spread_and_another_machine_are_noted(cli, tmp_path):
    def notes(price, cpu):
        for name, cost, host in (("a", 100, "one"), ("b", price, cpu)):
            (tmp_path / f"{name}.yaml").write_text(
                f"unit: us\nhost: {host}\nprices: {{pairing: {cost} +- 3%}}"
            )
        return cli(
            "estimate", "-", "--pdb", tmp_path / "*.yaml", stdin="f(group1 a, group2 b) { e(a, b); }"
        ).out

    close, apart = notes(105, "one"), notes(110, "two")
    assert "less than the spread" in close and "less than the spread" not in apart
    assert "one machine" in apart and "one machine" not in close


def test_a_ranking_repeats_a_databases_doubt_of_its_security(cli):
    assert "too high today" in cli("estimate", "kpw", "--pdb", "rv15-*", "--security", "128").out


def test_a_bare_price_beside_another_unit_is_warned_of(cli):
    arguments = ("estimate", "bls", "-f", "verify", "--pdb", "rv15-bn254", "--price")
    assert "in its own unit, cycles" in cli(*arguments, "GROUP1_hash=0.3", "--unit", "ms").err
    assert "in its own unit, Mclk" in cli(*arguments, "GROUP1_hash=0.3", "--pdb", "bd17-bn-128").err
    assert cli(*arguments, "GROUP1_hash=0.3ms", "--unit", "ms").err == ""
    assert cli(*arguments, "GROUP1_hash=3e5").err == ""


def test_rankings_and_sweeps_leave_out_a_helper_too(cli):
    scheme = """param n = 4;
        loop(integer k, group1 a, integer x) { for (integer i = 0; i < k; i++) a = a^x; }
        f(group1 a, integer x) { loop(n, a, x); }"""
    for command, *options in (("estimate", "--security", "128"), ("sweep", "--over", "n=4")):
        outcome = cli(command, "-", "--pdb", "bd17-bn-128", *options, "--format", "json", stdin=scheme)
        assert [row["function"] for row in outcome.rows] == ["f"]


@pytest.mark.parametrize(
    ("power", "warns"), [("g^(x^7)", True), ("g^(x^2)", False), ("bitexp(Order, g^(x^7))", False)]
)
def test_an_exponent_longer_than_the_order_is_reported(cli, power, warns):
    scheme = f"f(group1 g, integer<128> x) {{ return {power}; }}"
    outcome = cli("estimate", "-", "--pdb", "bd17-kss16-128", stdin=scheme)
    assert (outcome.status, "longer than the group's order" in outcome.err) == (0, warns)
