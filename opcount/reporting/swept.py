"""The cost of one function on one database, as a fast function of one size."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import filterfalse

from opcount.counting.formula import Formula, Term
from opcount.databases import Database
from opcount.errors import Diagnostic, OpcountError
from opcount.estimating import Estimate, price
from opcount.reporting.comparison import price_subject
from opcount.reporting.selection import Sizes, Subject
from opcount.reporting.tables import Cost


@dataclass(frozen=True)
class _Split:
    """A formula counted once, with `bound` for its other sizes: its constant part priced, and the rest."""

    bound: Sizes
    constant: Estimate
    varying: Formula


class SweptCost:
    """Counts once with the size symbolic, and again only at points where that formula does not hold."""

    def __init__(
        self,
        subject: Subject,
        database: Database,
        size: str,
        points: Sequence[int],
        warnings: list[Diagnostic],
    ) -> None:
        self._subject = subject
        self._database = database.for_program(subject.scheme.program)
        self._size = size
        self._known: dict[int, tuple[Cost, tuple[str, ...]]] = {}
        self._split: _Split | None = None
        self._warned: set[tuple[bool, tuple[str, ...]]] = set()
        self._warnings = warnings
        with suppress(OpcountError):  # a scheme that needs the size's value is counted point by point
            self._split = self._count_once(points[0], points[-1])

    @property
    def is_quick(self) -> bool:
        """Whether a further point needs no new count."""
        return self._split is not None

    def cost_at(self, point: int) -> Cost:
        return self.at(point)[0]

    def at(self, point: int) -> tuple[Cost, tuple[str, ...]]:
        """The cost, and the operations that have no price."""
        if point not in self._known:
            self._known[point] = self._total(point, self._parts(point))
        return self._known[point]

    def _sizes(self, point: int) -> Sizes:
        if self._size not in self._subject.scheme.sizes:
            return self._subject.sizes
        return {**self._subject.sizes, self._size: point}

    def _values(self, point: int) -> Sizes:
        return self._subject.scheme.values(self._sizes(point), self._database.constants)

    def _count_once(self, first: int, last: int) -> _Split | None:
        scheme, at_first, at_last = self._subject.scheme, self._values(first), self._values(last)
        bound = {
            name: value
            for name, value in at_first.items()
            if name != self._size and name in scheme.sizes and at_last[name] == value
        }
        formula = scheme.count(self._subject.function, **bound).merged()
        if self._size in scheme.sizes and self._size not in formula.assumed_whole | formula.pinned.keys():
            return None  # the count took its value from elsewhere, such as the other sizes that define it
        constant, varying = _partition([term for term in formula.terms if not self._costs_nothing(term)])
        priced = price(replace(formula, terms=constant), self._database, at_first)
        return _Split(bound, priced, replace(formula, terms=varying))

    def _costs_nothing(self, term: Term) -> bool:
        if term.arguments:
            return False
        quote = self._database.quote(term.operation)
        return not (quote.cost or quote.missing or quote.rules)

    def _parts(self, point: int) -> tuple[Estimate, ...]:
        split, values = self._split, self._values(point)
        if split and split.bound.items() <= values.items() and split.varying.holds_at(values):
            if not split.varying.terms:
                return (split.constant,)
            return split.constant, price(split.varying, self._database, values)
        return (self._recount(point, []),)

    def _recount(self, point: int, warnings: list[Diagnostic]) -> Estimate:
        return price_subject(
            replace(self._subject, sizes=self._sizes(point)), self._database, warnings
        ).estimate

    def _total(self, point: int, parts: tuple[Estimate, ...]) -> tuple[Cost, tuple[str, ...]]:
        cost, spread, extrapolated = 0.0, 0.0, False
        unpriced: tuple[str, ...] = ()
        for part in parts:
            cost += part.cost
            spread += part.cost * (part.spread or 0)
            extrapolated |= part.extrapolated
            if part.unpriced:
                unpriced = tuple(sorted({*unpriced, *part.unpriced}))
        # Warnings come from the first point of each kind, so that a sweep does not repeat them.
        if (extrapolated, unpriced) not in self._warned:
            self._warned.add((extrapolated, unpriced))
            self._recount(point, self._warnings)
        relative = spread / cost if cost else None
        return Cost(cost, parts[0].unit, relative, bool(unpriced), extrapolated), unpriced


def _partition(terms: Sequence[Term]) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The terms that can be priced once, and the others."""
    # Whether `group` elements have a price depends on whether anything is paired, so those stay together.
    linked = ("GROUP_", "pairing") if any(term.operation.startswith("GROUP_") for term in terms) else ()

    def varies(term: Term) -> bool:
        return bool(term.symbols) or term.operation.startswith(linked)

    return tuple(filterfalse(varies, terms)), tuple(filter(varies, terms))
