"""Seeded random equation systems, and the minimum cut against exhaustive search."""

from itertools import product
from random import Random

import pytest
from support.batches import assert_equivalent, database, plan

from opcount import parse_scheme
from opcount.batching import BatchOptions, compare_batches
from opcount.batching.deriving import Deriver
from opcount.batching.graph import Plan
from opcount.batching.mincut import Charge, cheapest_sides
from opcount.batching.search import Variants, pairings_of

LEFT, RIGHT = 4, 3


def random_system(seed, equations=3, terms=3):
    """Each equation has a base z[k] that makes it hold. Some are parallel to the one before."""
    random = Random(seed)
    rows = []
    for _ in range(equations):
        if rows and random.random() < 0.4:
            side = random.randrange(2)
            rows.append(
                [
                    (random.randrange(LEFT) if side else x, y if side else random.randrange(RIGHT), c)
                    for x, y, c in rows[-1]
                ]
            )
        else:
            exponents = ["1", "1", "1", "(-1)", "(-1)", "2", "(-3)", "s", "(-s)"]
            rows.append(
                [
                    (random.randrange(LEFT), random.randrange(RIGHT), random.choice(exponents))
                    for _ in range(random.randint(1, terms))
                ]
            )
    spellings = ["e(X[{x}], Y[{y}])^{c}", "e(X[{x}]^{c}, Y[{y}])", "e(X[{x}], Y[{y}]^{c})"]
    checks = [
        " * ".join(random.choice(spellings).format(x=x, y=y, c=c) for x, y, c in row) + f" == e(z[{k}], h)"
        for k, row in enumerate(rows)
    ]
    solutions = ["g^(" + " + ".join(f"x[{x}] * y[{y}] * {c}" for x, y, c in row) + ")" for row in rows]
    return parse_scheme(f"""
        group1 g; group2 h;
        bool verify(group1 X[{LEFT}], group2 Y[{RIGHT}], group1 z[{equations}], integer s) {{
            return {" && ".join(checks)};
        }}
        test_honest() {{
            integer s = random(), x[] = array(i, 0, {LEFT}, random()), y[] = array(i, 0, {RIGHT}, random());
            list z = ({", ".join(solutions)});
            assert(verify(array(i, 0, {LEFT}, g^x[i]), array(i, 0, {RIGHT}, h^y[i]), z, s));
        }}""")


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 60))]
)
def test_random_systems_accept_and_reject_alike(seed):
    on = ["bd17-bn-128", "kiyo17-bls48"][seed % 2]
    many = {"instances": 2, "shared": ("Y",)} if seed % 3 == 2 else {}
    comparison = assert_equivalent(random_system(seed), on=on, **many)
    assert plan(comparison, "best").cost == min(row.cost for row in comparison.rows)


def test_the_cancelling_errors_would_pass_a_batch_without_randomisers():
    """With 1-bit randomisers, half of them do: so the other tests can tell."""
    scheme = parse_scheme("""
        group1 g; group2 h;
        bool verify(group1 z[2]) { return e(z[0], h) == e(g, h) && e(z[1], h) == e(g, h); }
        test_honest() { assert(verify((g, g))); }""")
    with pytest.raises(AssertionError, match=r"\(\(0, 0\), \(0, 1\)\)"):
        for _ in range(60):
            try:
                assert_equivalent(scheme, bits=1, strategies=["g2"])
            except AssertionError as error:
                if "((0, 0), (0, 1))" in str(error):
                    raise


@pytest.mark.parametrize("seed", range(100))
def test_the_cut_is_the_cheapest_assignment(seed):
    random = Random(seed)
    items = random.randint(1, 7)
    charges = [
        Charge(
            random.randrange(2),
            {item: random.randint(0, 9) for item in random.sample(range(items), random.randint(1, items))},
            random.randint(0, 20),
        )
        for _ in range(random.randint(1, 10))
    ]

    def cost(sides):
        return sum(
            min(c.cap, sum(w for item, w in c.weights.items() if sides[item] == c.side)) for c in charges
        )

    assert cost(cheapest_sides(items, charges)) == min(map(cost, product((0, 1), repeat=items)))


@pytest.mark.parametrize("on", ["bd17-bn-128", "kiyo17-bls48"])
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20))]
)
def test_no_plan_that_is_counted_beats_the_one_found(seed, on):
    """Exhaustive search over pivots and unit randomisers, each plan priced by counting its verifier."""
    scheme = random_system(seed, equations=2, terms=2)
    comparison = compare_batches(scheme, "verify", [database(on)])
    deriver = Deriver(scheme, "verify", BatchOptions())
    graph = Variants(deriver.analysis, 128).plain[-1]
    plans = [
        Plan(graph, unit, sides) for unit in (0, 1) for sides in product((0, 1), repeat=len(graph.edges))
    ]
    costs = [deriver.batched(each).scheme.estimate("verify", database(on)).cost for each in plans]
    assert (
        plan(comparison, "best").cost <= min(costs) * 1.001
    )  # the cut leaves out carries and single multiplications
    weights = deriver.weights(None, {})
    assert plan(comparison, "full").counts["pairings"].constant <= min(
        pairings_of(each, weights) for each in plans
    )
