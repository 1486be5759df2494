"""The bundled schemes, against published counts and against their own plain verifiers."""

from functools import cache
from statistics import mean

import pytest
from support.batches import assert_equivalent, database, plan

from opcount import load_scheme, parse_scheme
from opcount.batching import BatchOptions, compare_batches, derive_batch
from opcount.language.library import bundled_schemes

SMALL = {"n": 2, "m": 2}
VERIFIERS = {
    "ahnop": "pk",
    "ghkp": "pk",
    "kpw": "pk",
    "jr": "pk",
    "bls": "pk",
    "bls-psdl": "pk",
    "boneh-boyen": "pk",
    "bbs-plus": "pk",
    "ps": "pk",
    "groth16": "vk",
    "kzg": "vk",
    "groth-sahai": "crs",
}
scheme = cache(load_scheme)


def small(name):
    return {size: value for size, value in SMALL.items() if size in scheme(name).sizes}


def slow_but(names, quick):
    return [pytest.param(name, marks=() if name in quick else pytest.mark.slow) for name in names]


def pairings(name, strategy, **options):
    derived = derive_batch(scheme(name), "verify", strategy, options=BatchOptions(**options))
    sizes = {"M" if "M" in derived.sizes else "N": options["instances"]} if options else {}
    return derived.count("verify", **sizes).summary()["pairings"]


@pytest.mark.parametrize(
    ("name", "g2", "cover", "one_key", "many_keys"),
    [
        ("ahnop", 21, 14, 2 * 50 + 32, 22 * 50 + 2),
        ("ghkp", 14, 8, 2 * 50 + 16, 16 * 50 + 2),
        ("kpw", 8, 7, 50 + 17, 15 * 50 + 2),
        ("jr", 8, 6, 50 + 16, 15 * 50 + 1),
    ],
)
def test_structure_preserving_pairing_counts(name, g2, cover, one_key, many_keys):
    assert str(pairings(name, "g2")) == f"n + {g2}"
    assert str(pairings(name, "full")) == f"n + {cover}"
    assert pairings(name, "full", instances=50, shared=("pk",)).evaluate({"n": 10}) == one_key
    assert pairings(name, "full", instances=50).evaluate({"n": 10}) == many_keys


@pytest.mark.parametrize(
    ("name", "expected"),
    [("bls", "2"), ("groth16", "M + 2"), ("kzg", "2"), ("bbs-plus", "2"), ("boneh-boyen", "3")],
)
def test_pairings_of_many_instances_under_one_key(name, expected):
    options = BatchOptions(instances=20, shared=(VERIFIERS[name],))
    comparison = compare_batches(scheme(name), "verify", [database("bd17-bn-128")], {}, options, ["full"])
    assert str(comparison.rows[0].formulas["pairings"]) == expected


# The paper's hand-made batches: their pairings, and the bases of each 128-bit multi-exponentiation.
HAND_MADE = [
    (34, [13, 6, 4, 3, *[2] * 12, *[1] * 6], []),
    (26, [13, 6, 4, 3, *[2] * 6], [8, 4, 2, 2, 2]),
]


def hand_made_cost(prices):
    return min(
        prices.cost("pairing_batch", pairings)
        + sum(prices.cost("GROUP1_bitexp", 128, bases, 0) for bases in in_g1)
        + sum(prices.cost("GROUP2_bitexp", 128, bases, 0) for bases in in_g2)
        for pairings, in_g1, in_g2 in HAND_MADE
    )


def test_best_beats_the_papers_hand_made_batches():
    names = [f"bd17-{curve}-128" for curve in ("bn", "bls12", "kss16", "kss18")]
    names += [f"kiyo17-{curve}" for curve in ("bls24", "kss32", "kss36", "bls42", "bls48")]
    rows = compare_batches(scheme("ahnop"), "verify", [database(name) for name in names]).rows
    savings = []
    for name in names:
        costs = {row.strategy: row.cost for row in rows if row.database == name}
        assert costs["best"] == min(costs.values())
        savings.append(1 - costs["best"] / hand_made_cost(database(name)))
    assert min(savings) > 0.05
    assert mean(savings) > 0.11


@pytest.mark.parametrize("name", slow_but(VERIFIERS, set(VERIFIERS) - {"ahnop", "ghkp", "groth-sahai"}))
def test_emitted_verifiers_agree_with_the_plain_one(name):
    assert_equivalent(scheme(name), sizes=small(name))


@pytest.mark.parametrize("name", ["ahnop", "ghkp"])
def test_folded_verifiers_agree_with_the_plain_one(name):
    comparison = assert_equivalent(
        scheme(name),
        sizes=small(name),
        on="kiyo17-bls48",
        strategies=["best"],
        related=lambda a, b: a[:-1] == b[:-1] and (a[-1], b[-1]) == (0, 1),
    )
    assert plan(comparison, "best").error_bound > 2**-128


@pytest.mark.parametrize("name", slow_but(VERIFIERS, {"bls", "groth16", "ps"}))
def test_verifiers_of_many_agree_with_the_plain_one(name):
    assert_equivalent(scheme(name), sizes=small(name), instances=3, shared=(VERIFIERS[name],))


@pytest.mark.parametrize("name", slow_but([*VERIFIERS, "ahnop-psdl"], {"bls-psdl", "groth16"}))
@pytest.mark.parametrize("instances", [None, 3])
def test_the_emitted_scheme_passes_its_tests(cli, name, instances):
    many = ["--instances", instances, "--shared", VERIFIERS.get(name, "pk")] if instances else []
    text = cli("batch", name, "--pdb", "kiyo17-bls48", "--emit", "best", "--subgroup-checks", *many).out
    derived = parse_scheme(text, "emitted.csdl")
    assert [found for found in derived.check() if found.severity != "note"] == []
    assert set(derived.tests) == {*scheme(name).tests, *["test_verify_instances"] * bool(instances)}
    assert [result.failure for result in derived.run("bn254", **small(name)) if not result.passed] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_schemes())
def test_every_function_of_the_library_survives(name):
    for function in scheme(name).functions:
        derived = derive_batch(scheme(name), function, "full")
        assert derived.count(function).summary()["pairings"].evaluate(scheme(name).values({})) <= scheme(
            name
        ).count(function).summary()["pairings"].evaluate(scheme(name).values({}))
