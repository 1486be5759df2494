"""`opcount batch`: its rows, its options and its refusals."""

# ruff: noqa: E501

import json
import re
import shlex
from pathlib import Path

import pytest
from support.batches import database
from support.typesetting import compile_latex

from opcount import load_scheme, parse_scheme

PRICES = ("--pdb", "bd17-bn-128")
KEYS = {"strategy", "database", "pairings", "exp_g1", "exp_g2", "exp_gt", "cost", "unit"}
CL = """
group1 g; group2 h;
bool verify(group2 X, group2 Y, integer m, group1 a, group1 b, group1 c) {
    if (a == 1 || !in_subgroup(a)) return false;
    return e(a, Y) == e(b, h) && e(a, X) * e(b, X)^m == e(c, h);
}"""
CHP = """
group2 h;
bool verify(bytes period, group2 pk, bytes m, group1 s) {
    group1 a = hash_to_group1(1, period), b = hash_to_group1(2, period);
    return e(s, h) == e(a, pk) * e(b, pk)^hash_to_integer(m, period);
}"""


def rows(cli, *arguments, **more):
    return {
        row["strategy"]: row for row in cli("batch", *arguments, *PRICES, "--format", "json", **more).rows
    }


def test_none_is_the_verifier_as_written(cli):
    found = rows(cli, "kpw", "-f", "verify", "--set", "n=4")
    assert list(found) == ["none", "g1", "g2", "full", "best"]
    assert all(row.keys() >= KEYS for row in found.values())
    assert (found["none"]["pairings"], found["g2"]["pairings"], found["g2"]["exp_g2"]) == (15, 12, 0)
    assert found["g1"]["exp_g1"] == 0
    assert found["none"]["cost"] == load_scheme("kpw").estimate("verify", database("bd17-bn-128"), n=4).cost


def test_a_batch_of_bls_costs_what_a_count_by_hand_says(cli):
    price = database("bd17-bn-128").cost
    found = rows(cli, "bls", "--instances", 50, "--shared", "pk", "--bits", 80, "--price", "GROUP1_hash=0")
    by_hand = price("pairing_batch", 2) + 2 * price("GROUP1_bitexp", 80, 50, 0)
    assert found["g2"]["cost"] == pytest.approx(by_hand)
    assert found["g2"]["cost_per_instance"] == pytest.approx(by_hand / 50)
    assert found["none"]["cost"] == pytest.approx(50 * price("pairing_batch", 2))
    assert (found["g2"]["pays_from"], found["none"]["pays_from"]) == (2, None)
    assert (found["g2"]["error_bound"], found["none"]["error_bound"]) == (2**-80, 0)


def test_batching_pays_from_the_stated_number_and_not_before(cli):
    def pays(instances):
        found = rows(cli, "groth16", "--instances", instances, "--shared", "vk")
        return found["g1"]["cost"] < found["none"]["cost"]

    start = rows(cli, "groth16", "--instances", 100, "--shared", "vk")["g1"]["pays_from"]
    assert start > 2
    assert pays(start)
    assert not pays(start - 1)


def test_a_letter_keeps_the_instances_symbolic(cli):
    many = ("groth16", "--instances", "M", "--shared", "vk")
    assert rows(cli, *many)["full"]["pairings"] == "M + 2"
    assert rows(cli, *many, "--set", "M=7")["full"]["pairings"] == 9


@pytest.mark.parametrize(("source", "shared", "before"), [(CL, "X,Y", "5*M"), (CHP, "period", "3*M")])
def test_the_counts_of_autobatch_are_met(cli, source, shared, before):
    found = rows(cli, "-", "--instances", "M", "--shared", shared, stdin=source)
    assert (found["none"]["pairings"], found["full"]["pairings"]) == (before, 3)


def test_subgroup_checks_are_listed_and_added_to_every_strategy(cli):
    arguments = (
        "-",
        "--instances",
        10,
        "--shared",
        "X,Y",
        "--price",
        "GROUP1_in_subgroup=1",
        "--price",
        "GROUP2_in_subgroup=100",
    )
    report = json.loads(cli("batch", *arguments, *PRICES, "--format", "json", stdin=CL).out)
    assert set(report["subgroup_inputs"]) == {"X", "Y", "b[*]", "c[*]"}
    assert [entry["reason"] for entry in report["not_batched"]] == ["it has no pairing"]
    checked = rows(cli, *arguments, "--subgroup-checks", stdin=CL)
    for row in report["results"]:
        assert checked[row["strategy"]]["cost"] == pytest.approx(row["cost"] + 2 * 10 + 2 * 100)


def test_a_decompressed_element_is_checked_but_not_decompressed_again(cli):
    source = "group1 g; group2 h; bool verify(bytes s, bytes m) { return e(decompress_group1(s), h) == e(hash_to_group1(m), h); }"
    text = cli("batch", "-", "--emit", "none", "--subgroup-checks", stdin=source).out
    count = str(parse_scheme(text).count("verify"))
    assert "+ GROUP1_in_subgroup" in count
    assert text.count("decompress_group1") == 1


def test_a_plan_is_not_best_for_want_of_a_price(cli, tmp_path):
    prices = tmp_path / "sparse.yaml"
    prices.write_text(
        "unit: ms\nconstants: {Order: 256}\nprices: {Miller_Loop: 1, Final_Exponentiation: 1, GROUP1_pow: 0.3, GROUP1_mul: 0, TARGET_mul: 0}\n"
    )
    found = {row["strategy"]: row for row in cli("batch", "kpw", "--pdb", prices, "--format", "json").rows}
    assert found["g1"]["unpriced"]
    assert (found["best"]["unpriced"], found["best"]["exp_g2"]) == ([], 0)


def test_a_verifier_without_equations_is_left_alone(cli):
    outcome = cli("batch", "schnorr", *PRICES)
    assert outcome.status == 0
    assert "no pairing-product equation" in outcome.err
    assert "it has no pairing" in outcome.out


def test_randomisers_as_long_as_the_order_do_not_improve_the_bound(cli):
    outcome = cli("batch", "jr", *PRICES, "--bits", 600, "--format", "json")
    assert "as long as the group order" in outcome.err
    assert outcome.rows[2]["error_bound"] == 2**-459
    assert "prime order above 2^600" in cli("batch", "jr", "--bits", 600, "--emit", "g2").out


def test_the_latex_tells_values_apart_and_keeps_their_arithmetic(cli):
    source = """param n = 20; group2 h;
    bool verify(group1 a, group1 a2, group1 u[n], group2 A1, group2 A_1, integer x[n], integer y) {
        group1 b = a, w = product(i, 0, n / 2, u[i]);
        a = a^(y * 2 * 3) * b^(1 / sum(i, 0, n, x[i] + y));
        return hash(a, w) != hash(b) && e(a, A1) * e(a2, h) == e(w, A_1);
    }"""
    latex = " ".join(cli("batch", "-", "--emit", "g2", "--format", "latex", stdin=source).out.split())
    assert r"e(w, A_{1}') = e(a', A_{1}) \cdot e(a_{2}, h)" in latex
    assert r"a' = a^{y \cdot 2 \cdot 3}" in latex
    assert r"a^{({\sum_{j < n}} (x_{j} + y))^{-1}}" in latex
    assert r"< \lfloor n / 2 \rfloor" in latex


def test_the_latex_compiles(cli, tmp_path):
    odd = 'group1 g; group2 h; bool verify(group1 a_prime, group1 x_1[2], group2 ω, integer m, integer k) { return e(a_prime^(m / k - 1), ω) == e(x_1[1], h)^(m % 3) && e(x_1[0] / g, h) == e(hash_to_group1("$}"), ω); }'
    parts = [cli("batch", "ghkp", "--pdb", "kiyo17-bls48", "--format", "latex").out]
    parts.append(cli("batch", "-", "--instances", 4, "--emit", "g2", "--format", "latex", stdin=odd).out)
    assert all(r"\begin{align*}" in part for part in parts)
    paper = tmp_path / "paper.tex"
    paper.write_text(
        r"\documentclass{article}\usepackage{amsmath,booktabs}\begin{document}"
        + "\n".join(parts)
        + r"\end{document}"
    )
    assert compile_latex(paper).exists()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("bls",), 2, "--pdb"),
        (("bls", "--emit", "best"), 2, "--pdb"),
        (("bls", "--emit", "best", "--pdb", "bd17-*"), 2, "just one"),
        (("bls", *PRICES, "--shared", "pk"), 2, "--instances"),
        (("bls", *PRICES, "--instances", 0), 2, "at least 1"),
        (("bls", *PRICES, "--instances", 2, "--shared", "pq"), 1, "no parameter 'pq'"),
        (("bls", *PRICES, "--instances", 2, "--shared", "pk,m,signature"), 1, "all be the same"),
        (("bls", *PRICES, "--instances", 2, "-f", "sign"), 1, "true or false"),
        (("bls", *PRICES, "-f", "verfy"), 1, "did you mean 'verify'"),
        (("bls", *PRICES, "--bits", 10**6), 1, "bits"),
        (("bls", "--emit", "none", "--format", "latex"), 1, "no combined equation"),
    ],
)
def test_refusals(cli, arguments, status, message):
    outcome = cli("batch", *arguments)
    assert outcome.status == status
    assert message in outcome.err


def test_too_many_pairings_are_refused(cli):
    source = "bool verify(group1 a, group2 b) { return 1 == " + " * ".join(["e(a, b)"] * 2001) + "; }"
    assert "limit of 2,000 pairings" in cli("batch", "-", "--emit", "g2", stdin=source).err


def test_emit_never_overwrites_its_source(cli, tmp_path):
    source = tmp_path / "cl.csdl"
    source.write_text(CL)
    assert cli("batch", source, "--emit", "g2", "-o", source).status == 1
    assert source.read_text() == CL


def test_the_manual_shows_what_the_command_prints(cli):
    manual = (Path(__file__).parents[2] / "docs" / "batching.md").read_text(encoding="utf-8")
    transcripts = re.findall(r"```console\n\$ opcount (.*)\n([^`]*)```", manual)
    assert transcripts
    for command, shown in transcripts:
        assert cli(*shlex.split(command)).out.startswith(shown)
    for name, listing in zip(("bn", "kss16"), re.findall(r"```c\n([^`]*)```", manual), strict=True):
        source = cli("batch", "kpw", "--pdb", f"bd17-{name}-128", "--emit", "best").out
        assert " ".join(listing.split()) in " ".join(source.split())


def test_exponentiations_in_a_symmetric_group_are_shown(cli, tmp_path):
    prices = tmp_path / "symmetric.yaml"
    prices.write_text(
        "unit: ms\nsymmetric: true\nconstants: {Order: 256}\nprices: {pairing: 5, GROUP1_pow: 1}\n"
    )
    source = "group g; bool verify(group pk, group h, group s) { return e(s, g) == e(h, pk); }"
    many = ("--instances", 7, "--shared", "pk", "--format", "json")
    full = cli("batch", "-", "--pdb", prices, *many, stdin=source).rows[3]
    assert (full["pairings"], full["exp_group"]) == (2, 7 + 7)


def test_a_signature_in_a_global_is_said_to_be_trusted_and_shared(cli):
    source = """group1 g, s; group2 h; sign(integer x) { s = g^x; }
    bool verify(group2 pk) { return e(s, h) == e(g, pk); }"""
    shown = cli("batch", "-", *PRICES, "--instances", 2, stdin=source).out
    assert "trusted, and common to all instances: s." in shown


def test_the_instances_have_one_letter_throughout(cli):
    message = "def verify(M=Array(Group1(), 20), s=Group1(), h=Group2()):\n    return prod(e(m, h) for m in M) == e(s, h)\n"
    found = rows(cli, "-", "--instances", "M", "--shared", "h", stdin=message)
    assert found["none"]["pairings"] == "21*M"
    size = "param M = 3; bool verify(group1 a[M], group1 s, group2 h) { return product(i, 0, M, e(a[i], h)) == e(s, h); }"
    shown = cli("batch", "-", *PRICES, "--instances", 10, stdin=size).out
    assert "M*N + N = 40" in shown
    assert "N = 10 instances" in shown
    assert re.findall(r"\bM = \d+", shown) == ["M = 3"]
    assert cli("batch", "-", *PRICES, "--instances", "M", stdin=size).status == 2


def test_a_missing_price_leaves_the_break_even_and_the_best_plan_in_doubt(cli):
    only_pairings = ("kpw", "--pdb", "eg20-bw6-761")
    assert cli("batch", *only_pairings, "--instances", 9).out.count("unknown") == 3
    assert "no price" in cli("batch", *only_pairings, "--emit", "best").err
    assert cli("batch", *only_pairings, "--emit", "best", "--strict").status == 1
    assert rows(cli, "bls", "--instances", 9, "--shared", "pk")["g2"]["pays_from"] == 2  # hashing cancels


def test_supplied_prices_are_stated_and_an_idle_one_is_warned_of(cli):
    outcome = cli("batch", "bls", *PRICES, "--price", "GROUP1_hash=1", "--price", "call_sign=2")
    assert "Prices supplied: GROUP1_hash = 1" in outcome.out
    assert "call_sign is not used" in outcome.err


def test_a_check_that_stays_is_told_from_the_equation_on_its_line(cli):
    source = "group2 h; bool verify(group1 a, group1 b, group2 X) { return a != 1 && e(a, X) == e(b, h); }"
    assert "its check a != 1 has no pairing" in cli("batch", "-", *PRICES, stdin=source).out
