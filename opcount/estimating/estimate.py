"""The cost of one function on one database."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import fsum
from typing import TYPE_CHECKING, NamedTuple

from opcount.databases.pricelist import Quote, is_free, spell
from opcount.databases.rules import ROUGH_RULES, RULES
from opcount.errors import Diagnostic, Position

if TYPE_CHECKING:
    from opcount.counting.formula import Use


class Item(NamedTuple):
    """A use of an operation, the price of doing it once, and what all its repetitions cost."""

    use: Use
    quote: Quote
    cost: float


@dataclass(frozen=True, slots=True)
class Share:
    """What one operation, or one source line, adds to an estimate. `fraction` is of the whole."""

    label: str
    count: int | Fraction
    cost: float
    fraction: float
    rules: tuple[str, ...]
    extrapolated: bool
    unpriced: bool
    position: Position


@dataclass(frozen=True)
class Estimate:
    """A cost in `unit`. It is only a lower bound if `unpriced` names any operation.

    `spread` is relative. `calibrated` says that a price used was solved from a published result.
    """

    function: str
    database: str
    cost: float
    unit: str
    unpriced: tuple[str, ...] = ()
    extrapolated: bool = False
    spread: float = 0.0
    calibrated: bool = False
    warnings: tuple[Diagnostic, ...] = field(default=(), repr=False)
    _items: Sequence[Item] = field(default=(), repr=False, compare=False)

    def by_operation(self) -> tuple[Share, ...]:
        """The cost of each operation, the dearest first. Those that are free are left out."""
        return self._shares(lambda use: (use.operation, use.arguments), _operation_label)

    def by_line(self) -> tuple[Share, ...]:
        """The cost of each source line, the dearest first."""
        return self._shares(lambda use: (use.position.file, use.position.line), _line_label)

    @property
    def rules(self) -> dict[str, str]:
        """The rules that supplied missing prices, each with its meaning."""
        used = frozenset[str]().union(*(item.quote.rules for item in self._items))
        return {name: meaning for name, meaning in (RULES | ROUGH_RULES).items() if name in used}

    def _shares(self, key: Callable[[Use], Hashable], label: Callable[[Use], str]) -> tuple[Share, ...]:
        groups: dict[Hashable, list[Item]] = {}
        for item in self._items:
            if item.cost or item.quote.rules or item.quote.missing or not is_free(item.use.operation):
                groups.setdefault(key(item.use), []).append(item)
        shares = (self._share(label(items[0].use), items) for items in groups.values())
        return tuple(sorted(shares, key=lambda share: -share.cost))

    def _share(self, label: str, items: Sequence[Item]) -> Share:
        cost = fsum(item.cost for item in items)
        return Share(
            label,
            sum(item.use.count for item in items),
            cost,
            cost / self.cost if self.cost else 0.0,
            tuple(sorted({rule for item in items for rule in item.quote.rules})),
            any(item.quote.extrapolated for item in items),
            any(item.quote.missing for item in items),
            items[0].use.position,
        )

    def __str__(self) -> str:
        from opcount.reporting.tables import Cost
        from opcount.reporting.tables.layout import format_cost

        return format_cost(Cost(self.cost, self.unit, self.spread, bool(self.unpriced), self.extrapolated))

    def _repr_html_(self) -> str:
        from opcount.reporting.explanation import explanation_tables

        by_operation = explanation_tables("", self, keep_units=False)[0]
        return replace(by_operation, title=f"{self.function} on {self.database}: {self}")._repr_html_()


def _operation_label(use: Use) -> str:
    return spell(use.operation, use.arguments)


def _line_label(use: Use) -> str:
    return f"{use.position.file}:{use.position.line}"
