"""Where one cost overtakes another, located exactly among the whole numbers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isclose, log2

from opcount.reporting.tables import Cost, Table
from opcount.reporting.tables.cells import TIE, base_unit, cheapest, magnitude

_MOST_LISTED = 20
_LARGEST_PROBE = 2**40  # below this, a float holds a size exactly enough


@dataclass(frozen=True, eq=False)
class Series:
    """A cost at each point of a range. `cost_at` gives it between the points too."""

    label: str
    costs: Sequence[Cost]
    cost_at: Callable[[int], Cost]


@dataclass(frozen=True)
class Crossover:
    """`before` was the cheaper of the two, and `at` is the first size at which `after` is strictly so.

    `overall` says that `after` is then the cheapest of all its rivals; `cost` is its cost there.
    """

    at: int
    before: str
    after: str
    cost: Cost
    overall: bool
    extrapolated: bool


def find_crossovers(points: Sequence[int], rivals: Iterable[tuple[Series, Series]]) -> tuple[Crossover, ...]:
    """The crossovers of each pair, in rising order. Lower bounds and unrelated units have none."""
    pairs = [pair for pair in rivals if len({base_unit(series.costs[0].unit)[0] for series in pair}) == 1]
    found = []
    for pair in pairs:
        for at, before, after in _overtakings(points, *pair):
            others = [one if other is after else other for one, other in pairs if after in (one, other)]
            costs = [after.cost_at(at), *(series.cost_at(at) for series in others)]
            extrapolated = costs[0].extrapolated or before.cost_at(at).extrapolated
            found.append(
                Crossover(at, before.label, after.label, costs[0], 0 in cheapest(costs), extrapolated)
            )
    return tuple(sorted(found, key=lambda crossover: crossover.at))


def points_between(points: Sequence[int], count: int) -> set[int]:
    """Up to `count` further sizes to compare at, since two crossovers in one gap would cancel."""
    steps = count // max(1, len(points) - 1)
    found: set[int] = set()
    for low, high in pairwise(points):
        if high - low <= steps:
            found.update(range(low + 1, high))
        elif high < _LARGEST_PROBE:
            start, end = log2(low + 1), log2(high)
            found.update(round(2 ** (start + (end - start) * step / steps)) for step in range(steps))
    return found


def _lead(first: Cost, second: Cost) -> int:
    """1 if the first is cheaper, -1 if the second is, and 0 for a tie."""
    one, other = magnitude(first), magnitude(second)
    return 0 if isclose(one, other, rel_tol=TIE) else 1 if one < other else -1


def _overtakings(
    points: Sequence[int], first: Series, second: Series
) -> Iterator[tuple[int, Series, Series]]:
    leader, previous = 0, 0
    for point, one, other in zip(points, first.costs, second.costs, strict=True):
        if one.lower_bound or other.lower_bound:
            leader = 0
        elif lead := _lead(one, other):
            if lead == -leader:
                before, after = (first, second) if leader == 1 else (second, first)
                yield _bisect(previous, point, before, after), before, after
            leader = lead
        previous = point


def _bisect(low: int, high: int, before: Series, after: Series) -> int:
    while high - low > 1:
        middle = (low + high) // 2
        if _lead(after.cost_at(middle), before.cost_at(middle)) == 1:
            high = middle
        else:
            low = middle
    return high


def crossover_records(crossovers: Iterable[Crossover]) -> list[dict[str, object]]:
    keys = ("at", "before", "after", "overall", "extrapolated")
    return [{key: getattr(crossover, key) for key in keys} for crossover in crossovers]


def crossover_table(
    crossovers: Sequence[Crossover], size: str, subject: str = "", keep_units: bool = False
) -> Table:
    title = f"Crossovers: {subject}" if subject else "Crossovers"
    if not crossovers:
        return Table((), (), title=title, notes=("None was found in this range.",))
    headings = (f"from {size}", "cheaper before", "cheaper after", "cost there", "then cheapest of all")
    rows = [(each.at, each.before, each.after, each.cost, each.overall) for each in crossovers[:_MOST_LISTED]]
    width = 4 if all(each.overall for each in crossovers) else 5
    notes = [f"JSON output lists all {len(crossovers)} crossovers."] * (len(crossovers) > _MOST_LISTED)
    return Table(
        headings[:width], [row[:width] for row in rows], title=title, notes=notes, keep_units=keep_units
    )
