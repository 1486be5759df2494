"""Towers and curves as PARI objects, for building new curves and for checking users' files."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, islice
from math import isqrt, prod
from typing import Any

from opcount.curves.pari import pari
from opcount.curves.spec import CurveSpec, Element, TowerLevel

_COUNTABLE_BITS = 64
_WITNESSES = 3


def absolute_polynomial(p: int, tower: Sequence[TowerLevel]) -> Any:
    """The polynomial over the prime field that has the top generator as a root."""
    x, one = pari().Pol([1, 0]), pari().Mod(1, p)
    polynomial = x * one
    for height, level in enumerate(tower):
        below = (x**level.degree - level.c0) * one / (level.c1 if height else 1)
        polynomial = polynomial.subst("x", below)
    return polynomial / polynomial.pollead()


def is_field(p: int, tower: Sequence[TowerLevel]) -> bool:
    return bool(absolute_polynomial(p, tower).polisirreducible())


class TowerField:
    """The field that `tower` builds over p. Its `basis` is in the order of flat elements."""

    def __init__(self, p: int, tower: Sequence[TowerLevel]) -> None:
        self.p = p
        self.degree = prod(level.degree for level in tower)
        self.top = pari().ffgen(absolute_polynomial(p, tower))
        generators = [self.top]
        for level in reversed(tower[1:]):
            generators.insert(0, (generators[0] ** level.degree - level.c0) / level.c1)
        self.basis = [self.top**0]
        for level, generator in zip(tower, generators, strict=False):
            self.basis = [lower * generator**power for power in range(level.degree) for lower in self.basis]

    def element(self, flat: Element) -> Any:
        """A shorter list gives an element of a lower level."""
        return sum(coefficient * monomial for coefficient, monomial in zip(flat, self.basis, strict=False))

    def flat(self, element: Any) -> Element:
        return tuple(int(c.lift()) for c in self._to_flat * self._column(element))

    @cached_property
    def _to_flat(self) -> Any:
        return pari().matconcat([self._column(monomial) for monomial in self.basis]) ** -1

    def _column(self, element: Any) -> Any:
        return pari()("element -> element.pol")(element).Colrev(self.degree) * pari().Mod(1, self.p)

    def curve(self, a: Element, b: Element) -> Any:
        """y^2 = x^3 + a*x + b, or an empty vector when that is singular."""
        return pari().ellinit([self.element(a), self.element(b)], self.top)

    def points(self, curve: Any) -> Iterator[Any]:
        """Points with x = generator + 1, + 2, ..., each with its lesser y: the same on every run."""
        for step in count(1):
            x = self.top + step + step // self.p * self.top**2
            if ordinates := list(curve.ellordinate(x)):
                yield pari()([x, min(ordinates, key=self.flat)])

    def has_order(self, curve: Any, order: int) -> bool:
        """Exact on a small field. On a large one, a wrong order that kills several points is negligible."""
        size = self.p**self.degree
        if (size + 1 - order) ** 2 > 4 * size:
            return False
        if size.bit_length() <= _COUNTABLE_BITS:
            return bool(curve.ellcard() == order)
        return all(
            is_identity(curve.ellmul(point, order)) for point in islice(self.points(curve), _WITNESSES)
        )

    def generator(self, curve: Any, cofactor: int, factors: Sequence[int]) -> tuple[Element, Element]:
        """The first multiple of a point by `cofactor` whose order is the product of `factors`."""
        multiples = (curve.ellmul(point, cofactor) for point in self.points(curve))
        x, y = next(point for point in multiples if has_no_smaller_order(curve, point, factors))
        return self.flat(x), self.flat(y)


def is_identity(point: Any) -> bool:
    return len(point) == 1


def has_no_smaller_order(curve: Any, point: Any, factors: Sequence[int]) -> bool:
    return not any(is_identity(curve.ellmul(point, prod(factors) // factor)) for factor in factors)


def twist_field_tower(tower: Sequence[TowerLevel], degree: int) -> Sequence[TowerLevel] | None:
    """The lower levels whose degrees multiply to `degree`."""
    prefixes = (tower[:height] for height in range(len(tower) + 1))
    return next((lower for lower in prefixes if prod(level.degree for level in lower) == degree), None)


def twist_orders(curve: CurveSpec, degree: int, field_degree: int) -> list[int]:
    """The possible orders of the twists: Hess, Smart and Vercauteren, The Eta Pairing Revisited."""
    previous, trace = 2, curve.t
    for _ in range(field_degree - 1):
        previous, trace = trace, curve.t * trace - curve.p * previous
    size = curve.p**field_degree
    if degree == 2:
        return [size + 1 + trace]
    gap = 4 * size - trace**2
    if degree == 4:
        return [size + 1 + sign * isqrt(gap) for sign in (1, -1)]
    return [size + 1 - (trace + sign * isqrt(3 * gap)) // 2 for sign in (1, -1)]


def is_pairing_relation(relation: Sequence[int], p: int, r: int, k: int) -> bool:
    """Whether the relation gives a non-degenerate pairing (Vercauteren, Optimal Pairings, Theorem 1)."""
    multiple, remainder = divmod(sum(c * p**i for i, c in enumerate(relation)), r)
    derivative = sum(i * c * p ** (i - 1) for i, c in enumerate(relation) if i)
    return remainder == 0 and (multiple * k * p ** (k - 1) - (p**k - 1) // r * derivative) % r != 0
