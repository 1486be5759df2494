"""Evaluating a size many times over, as a sweep does."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from opcount.symbolic.numbers import FUNCTIONS
from opcount.symbolic.size import Atom, Rational, Size, SizeError, conditions_first, simplest

MAX_SUMMED_TERMS = 200_000

Compiled: TypeAlias = Callable[[Mapping[str, Rational]], Rational]


class Scope(dict[str, Rational]):
    """Values of symbols, with one budget for all the sums that are taken term by term under it."""

    remaining = MAX_SUMMED_TERMS

    def spend(self, terms: int) -> None:
        self.remaining -= terms
        if self.remaining < 0:
            raise SizeError(
                f"a sum with no closed form is over the limit of {MAX_SUMMED_TERMS} terms",
                remedy="use smaller sizes, or make each trip of the loop cost the same",
            )

    def run(self, index: Atom) -> Iterator[int]:
        """Bind `index` to each of its values in turn."""
        trips = max(0, int(index.arguments[0].evaluate(self)))
        self.spend(trips)
        outer = self.get(index.name, 0)
        for trip in range(trips):
            self[index.name] = trip
            yield trip
        self[index.name] = outer


def compile_size(size: Size) -> Compiled:
    terms = [
        (factor, [_compile_atom(atom) for atom in conditions_first(monomial)])
        for monomial, factor in size.terms.items()
    ]

    def evaluate(values: Mapping[str, Rational]) -> Rational:
        total: Rational = 0
        for product, atoms in terms:
            for atom in atoms:
                product *= atom(values)
                if not product:
                    break
            total += product
        return simplest(total)

    return evaluate


def _compile_atom(atom: Atom) -> Compiled:
    if atom.name:
        return lambda values: values[atom.name] if atom.name in values else _missing(atom.name)
    if atom.kind == "sum":
        return lambda values: _sum(atom, values)
    function = FUNCTIONS[atom.kind]
    return lambda values: function(*[argument.evaluate(values) for argument in atom.arguments])


def _sum(atom: Atom, values: Mapping[str, Rational]) -> Rational:
    index, body = atom.arguments
    scope = values if isinstance(values, Scope) else Scope(values)
    return sum(body.evaluate(scope) for _ in scope.run(index.atom_or_fail()))


def _missing(name: str) -> Rational:
    raise SizeError(f"the size '{name}' has no value", remedy=f"add --set {name}=VALUE")
