import pytest
from support.measuring import TOY_CURVE, hurried  # noqa: F401

import opcount
from opcount.curves.catalogue import find_curve
from opcount.kernel.machine import Machine
from opcount.measuring.timing import pieces_of

SCHEME = """
param n = 3;
group1 g;
group2 h;
group1 commit(integer x[n]) { return product(i, 0, n, g^x[i]); }
bool verify(group1 c) { return e(c, h) == e(c, h); }
bool refuse(group1 c) { return c == g; }
integer idle(integer x) { return x; }
group1 unused() { return g^random(); }
test_all() {
    integer x[n];
    for (i = 0; i < n; i++) x[i] = random();
    group1 c = commit(x);
    assert(verify(c));
    assert(!refuse(c));
    idle(x[0]);
}
"""


@pytest.fixture
def scheme(tmp_path):
    (path := tmp_path / "toy.csdl").write_text(SCHEME)
    return path


def test_the_estimate_is_the_one_that_estimate_gives(cli, scheme, tmp_path):
    common = (scheme, "--set", "n=5", "--format", "json", "--unit", "us")
    rows = cli("validate", *common, "--curve", TOY_CURVE, "--save", tmp_path / "db.yaml").rows
    costs = {
        row["function"]: row["cost"] for row in cli("estimate", *common, "--pdb", tmp_path / "db.yaml").rows
    }
    assert [row["function"] for row in rows] == ["commit", "verify", "idle"]
    for row in rows[:2]:
        assert (row["scheme"], row["unit"]) == ("toy", "us")
        assert row["estimated"] == pytest.approx(costs[row["function"]])
        assert row["error"] == pytest.approx((row["measured"] - row["estimated"]) / row["measured"])
    assert (rows[2]["measured"], rows[2]["error"]) == (0, None)
    assert not (tmp_path / "data").exists()


def test_the_real_time_owes_nothing_to_the_formula(tmp_path):
    """A false promise of 1000 trips raises the estimate alone."""
    text = """group1 g;
    f(integer x) { group1 y = g; while (expected(1000, y == g)) y = g^x; return y; }
    test_f() { f(random()); }"""
    (row,) = opcount.validate(opcount.parse_scheme(text), "te127").rows
    assert row.estimated > 50 * row.measured


def test_the_pieces_of_a_tape_cover_every_step_once():
    machine = Machine(find_curve("bn254"))
    with machine.recording(tape := machine.tape()):
        for _ in range(20):
            machine.group("GROUP2").random()
    spans = [span for piece in pieces_of(tape) for span in piece.spans]
    assert [step for span in spans for step in range(*span)] == list(range(len(tape)))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("-f unused", "has a test that calls 'unused'"),
        ("--set m=3", "has a size 'm'"),
        ("--save SCHEME", "overwrite"),
        ("--curve te127", "TE127 has no"),
    ],
)
def test_mistakes_are_reported(cli, scheme, words, reason):
    outcome = cli(
        "validate", scheme, "--curve", TOY_CURVE, *(scheme if w == "SCHEME" else w for w in words.split())
    )
    assert (outcome.status, reason in outcome.err) == (1, True), outcome.err


def test_a_failed_test_is_not_timed(cli, scheme):
    scheme.write_text(SCHEME.replace("!refuse", "refuse"))
    outcome = cli("validate", scheme, "--curve", TOY_CURVE)
    assert (outcome.status, outcome.out) == (1, "")
    assert "toy.csdl:15" in outcome.err
