"""The derived constants, against results from the literature. The kernel's tests exercise them all."""

import pytest

from opcount.curves.catalogue import find_curve
from opcount.curves.group_parts import group_parts
from opcount.curves.groups.lattices import kernel_basis
from opcount.curves.groups.recipes import cheapest_recipe


def polynomial_of(recipe):
    rows, seed = recipe["rows"], recipe["seed"]
    return [sum(c * seed**i for i, c in enumerate(column[::-1])) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize("name", ["bls12-377", "bls24-315"])
def test_the_search_finds_scotts_test_for_bls_curves(name):
    spec = find_curve(name)
    parts = group_parts(spec)
    for group in ("GROUP2", "TARGET"):
        assert polynomial_of(parts[group]["membership"]) in ([spec.seed, -1], [-spec.seed, 1])


def test_clearing_on_a_bn_twist_takes_one_exponent_a_quarter_as_long_as_the_cofactor():
    spec = find_curve("bn254")
    clearing = polynomial_of(group_parts(spec)["GROUP2"]["clearing"])
    *small, longest = sorted(map(int.bit_length, clearing))
    assert max(small) <= 2
    assert longest <= spec.pairing.twist.cofactor.bit_length() / 4 + 2


@pytest.mark.parametrize(
    ("name", "group", "dimension"),
    [
        ("secp256k1", "GROUP1", 2),
        ("kss16-330", "GROUP1", 2),
        ("bn254", "GROUP2", 4),
        ("bw6-761", "GROUP2", 2),
        ("kss18-348", "TARGET", 6),
    ],
)
def test_parts_are_within_two_bits_of_an_even_split(name, group, dimension):
    spec = find_curve(name)
    lattice = group_parts(spec)[group]["lattice"]
    assert lattice["dimension"] == dimension
    assert lattice["part_bits"] <= spec.r.bit_length() / dimension + 2


def test_a_power_of_a_sparse_seed_is_taken_by_horners_rule():
    seed = 2**90 + 2**71 - 2**40 + 2**17 + 1
    assert cheapest_recipe((seed**4 - 1, 2, 0), seed).rows == ((1, 0), (0, 0), (0, 0), (0, 0), (-1, 2))


def test_a_kernel_has_the_index_of_its_congruences():
    (a, b), (c, d) = basis = kernel_basis([(1, 2), (7, 14)], 100)
    assert abs(a * d - b * c) == 100
    assert all((x + 7 * y) % 100 == 0 for x, y in basis)
