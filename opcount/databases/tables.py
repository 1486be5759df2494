"""Measured tables over one or two arguments.

Between two points a cost is linear in the growth function of its argument. That is exact at the points,
monotone between them, and exact everywhere for a cost of the form a + b * growth(x).
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from math import log2
from typing import NamedTuple

from opcount.databases.expressions import Arguments

# Each is 0 at 0 and increases from there.
GROWTH: dict[str, Callable[[float], float]] = {
    "constant": lambda x: x,
    "linear": lambda x: x,
    "pippenger": lambda x: x / log2(x + 3),
    "nlogn": lambda x: x * log2(x + 1),
    "quadratic": lambda x: x**2,
    "cubic": lambda x: x**3,
    "quartic": lambda x: x**4,
}


class Reading(NamedTuple):
    cost: float
    extrapolated: bool = False
    missing: frozenset[str] = frozenset()


class Table(NamedTuple):
    """Costs, or rows of costs, at increasing `points` of one argument.

    In a `triangular` table the second argument is a part of the first, so rows are read at the same fraction.
    """

    points: tuple[float, ...]
    entries: tuple[float | Table, ...]
    growth: str
    triangular: bool = False

    def read(self, arguments: Arguments) -> Reading:
        x, grow = arguments[0], GROWTH[self.growth]
        above = bisect_left(self.points, x)
        if above == len(self.points):
            return Reading(self._beyond(arguments), extrapolated=True)
        high = self._entry(above, arguments)
        if x == self.points[above]:
            return high
        if above == 0:
            return Reading(high.cost * grow(x) / grow(self.points[0]), extrapolated=x > 0)
        low = self._entry(above - 1, arguments)
        start, end = grow(self.points[above - 1]), grow(self.points[above])
        cost = low.cost + (high.cost - low.cost) * (grow(x) - start) / (end - start)
        return Reading(cost, low.extrapolated or high.extrapolated)

    def _entry(self, index: int, arguments: Arguments) -> Reading:
        entry = self.entries[index]
        if not isinstance(entry, Table):
            return Reading(entry)
        x, y = arguments
        return entry.read((y * self.points[index] / x if self.triangular else y,))

    def _beyond(self, arguments: Arguments) -> float:
        x, last_point = arguments[0], self.points[-1]
        last = self._entry(-1, arguments).cost
        if self.growth == "constant":
            return last
        if self.growth == "linear" and (start := self.slope_start()) is not None:
            slope = (last - self._entry(start, arguments).cost) / (last_point - self.points[start])
            if slope > 0:
                return last + slope * (x - last_point)
        return last * GROWTH[self.growth](x) / GROWTH[self.growth](last_point)

    def slope_start(self) -> int | None:
        """The point from which the last slope is taken: far enough back that noise does not tilt it."""
        if len(self.points) < 2:
            return None
        return max(0, sum(2 * point <= self.points[-1] for point in self.points) - 1)

    def size(self) -> int:
        return sum(entry.size() if isinstance(entry, Table) else 1 for entry in self.entries)


def usual_growth(operation: str, parameter: str) -> str:
    if operation == "fft":
        return "nlogn"
    if operation.endswith("_squares"):
        return "cubic"
    is_variable_base = operation.partition("_")[2] in ("batch", "bitexp") and not operation.startswith(
        "pairing"
    )
    return "pippenger" if is_variable_base and parameter == "n" else "linear"
