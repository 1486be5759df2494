"""What a table's cell can hold, and which of several costs is the best."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isclose

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
CYCLES = {"cycles": 1.0, "Mclk": 1e6}

# Sums of the same prices in another order differ in their last bits.
TIE = 1e-12


@dataclass(frozen=True, slots=True)
class Cost:
    """A figure with its unit. `spread` is relative: 0.02 prints as ± 2 %."""

    value: float
    unit: str = ""
    spread: float | None = None
    lower_bound: bool = False
    extrapolated: bool = False
    best: bool = False


@dataclass(frozen=True, slots=True)
class Math:
    """A formula. Its LaTeX is made on demand, since that may be slow; `notation` explains its letters."""

    text: str
    latex: Callable[[], str]
    notation: str = ""


@dataclass(frozen=True, slots=True)
class Percent:
    """A share or a relative difference: 0.123 prints as 12.3 %."""

    fraction: float
    signed: bool = False

    def __str__(self) -> str:
        return f"{100 * self.fraction:{'+' * self.signed}z.1f} %"


@dataclass(frozen=True, slots=True)
class Remarked:
    """A cell with a few words after it."""

    cell: Cell
    remark: str


Cell = str | int | float | Fraction | bool | Cost | Math | Percent | Remarked | None


def base_unit(unit: str) -> tuple[str, float]:
    """The unit in which this one can be compared with its relatives, and the factor to it."""
    if unit in SECONDS:
        return "s", SECONDS[unit]
    return ("cycles", CYCLES[unit]) if unit in CYCLES else (unit, 1.0)


def magnitude(cost: Cost) -> float:
    return cost.value * base_unit(cost.unit)[1]


def cheapest(costs: Sequence[Cost]) -> list[int]:
    """The indices of the costs that are surely the least: none if units differ or a lower bound is least."""
    if len({base_unit(cost.unit)[0] for cost in costs}) != 1:
        return []
    least = min(map(magnitude, costs))
    return [
        index
        for index, cost in enumerate(costs)
        if not cost.lower_bound and isclose(magnitude(cost), least, rel_tol=TIE)
    ]


def mark_best(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """The same cells with the surely cheapest costs marked, unless all of the costs tie."""
    costs = [(place, cell) for place, cell in enumerate(cells) if isinstance(cell, Cost)]
    winners = cheapest([cost for _, cost in costs])
    marked = list(cells)
    if len(winners) < len(costs):
        for place, cost in (costs[index] for index in winners):
            marked[place] = replace(cost, best=True)
    return tuple(marked)
