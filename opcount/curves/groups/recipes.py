"""Subgroup tests and cofactor clearing, as short polynomials in an endomorphism.

The polynomials that do either job lie in a lattice. We try its short vectors from the cheapest up, and keep
the first that can be proved right on the whole curve. That follows Fuentes-Castañeda, Knapp and
Rodríguez-Henríquez, but needs no family. On BLS curves it finds the tests of Scott.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import gcd
from typing import Any

from opcount.curves.groups.endomorphisms import Endomorphism
from opcount.curves.groups.lattices import Vector, kernel_basis
from opcount.curves.groups.subgroup import Subgroup
from opcount.curves.pari import pari
from opcount.curves.spec import CurveSpec

# In multiplications of the group.
_SQUARING_COST = 0.6
_ROW_COST = 4


@dataclass(frozen=True, slots=True)
class Recipe:
    """The `struct recipe` of native/power/power.h: the rows are digits in base `seed`, highest first."""

    rows: tuple[Vector, ...]
    seed: int = 0

    @property
    def cost(self) -> float:
        steps = [self.rows[0], *((self.seed, *row) for row in self.rows[1:])]
        return sum(
            _ROW_COST + _SQUARING_COST * max(map(int.bit_length, step)) + sum(map(_additions, step))
            for step in steps
        )


def _additions(number: int) -> float:
    return min((abs(number) ^ 3 * abs(number)).bit_count(), number.bit_length() / 5 + 4)


def cheapest_recipe(vector: Vector, seed: int | None) -> Recipe:
    """The polynomial as it is, or in base `seed`."""
    while not vector[-1]:
        vector = vector[:-1]
    whole = Recipe((vector,))
    if seed is None or abs(seed) < 3:
        return whole
    rows: list[Vector] = []
    while any(vector):
        digits = tuple((entry + abs(seed) // 2) % abs(seed) - abs(seed) // 2 for entry in vector)
        vector = tuple((entry - digit) // seed for entry, digit in zip(vector, digits, strict=True))
        rows.insert(0, digits)
    return min(whole, Recipe(tuple(rows), seed), key=lambda recipe: recipe.cost)


def _short_vectors(basis: Sequence[Vector]) -> Iterator[Vector]:
    weights: Iterable[Sequence[int]]
    if len(basis) <= 4:
        reach = 3 if len(basis) <= 2 else 1
        weights = filter(any, product(range(-reach, reach + 1), repeat=len(basis)))
    else:
        units = [[int(i == j) for j in range(len(basis))] for i in range(len(basis))]
        pairs = product(combinations(units[:6], 2), (1, -1))
        weights = units + [[x + sign * y for x, y in zip(*pair, strict=True)] for pair, sign in pairs]
    for weight in weights:
        yield tuple(
            sum(w * entry for w, entry in zip(weight, column, strict=True))
            for column in zip(*basis, strict=True)
        )


def _search(
    basis: Sequence[Vector], is_right: Callable[[Vector], bool], plain: int, seed: int | None
) -> Recipe:
    """The cheapest right polynomial. The constant `plain` is known to be one."""
    recipes = {vector: cheapest_recipe(vector, seed) for vector in (*_short_vectors(basis), (plain,))}
    by_cost = sorted(recipes, key=lambda vector: recipes[vector].cost)
    return next(recipes[vector] for vector in by_cost if vector == (plain,) or is_right(vector))


def _evaluate(vector: Vector, point: Any) -> Any:
    return sum(entry * point**power for power, entry in enumerate(vector))


def _coordinates(element: Any) -> Vector:
    """In the basis 1, x of a quadratic ring."""
    return tuple(int(entry) for entry in element.lift().Vecrev(2))


def _ideal_index(generators: Sequence[Any]) -> int:
    """The index of an ideal in its quadratic ring, which kills the generators' common kernel."""
    spanning = [_coordinates(each * x) for each in generators for x in (1, pari().Pol([1, 0]))]
    return gcd(*(a * d - b * c for (a, b), (c, d) in combinations(spanning, 2)))


def curve_membership(group: Subgroup, map_: Endomorphism | None, basis: Sequence[Vector]) -> Recipe | None:
    """A polynomial whose kernel among the curve's points is just the subgroup."""
    r = group.spec.r
    if group.cofactor == 1:
        return None
    if map_ is None:
        return cheapest_recipe((r,), group.spec.seed)
    return _search(
        basis,
        lambda vector: _ideal_index([_evaluate(vector, map_.action), map_.annihilator]) == r,
        r,
        group.spec.seed,
    )


def cofactor_clearing(group: Subgroup, map_: Endomorphism | None) -> Recipe | None:
    """A polynomial c that maps the curve onto the subgroup: the annihilator divides r*c, but not c."""
    spec = group.spec
    if group.cofactor == 1:
        return None
    if map_ is None:
        return cheapest_recipe((group.cofactor,), spec.seed)
    conjugate = map_.annihilator.trace() - map_.annihilator
    images = [_coordinates(map_.action**power * conjugate) for power in range(map_.dimension)]
    return _search(
        kernel_basis(images, group.cofactor),
        lambda vector: _evaluate(vector, map_.eigenvalue) % spec.r != 0,
        group.cofactor,
        spec.seed,
    )


def target_membership(spec: CurveSpec, embedding_degree: int, basis: Sequence[Vector]) -> Recipe:
    """A polynomial in the Frobenius map whose kernel in the cyclotomic subgroup is just GT."""
    cyclotomic_order = int(pari().polcyclo(embedding_degree, spec.p))
    return _search(
        basis, lambda vector: gcd(_evaluate(vector, spec.p), cyclotomic_order) == spec.r, spec.r, spec.seed
    )
