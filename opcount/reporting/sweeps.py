"""`sweep`: costs over a range of one size, with their crossovers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from opcount.errors import Diagnostic, OpcountError
from opcount.reporting.assumptions import assumed_sizes, price_notes, source_notes
from opcount.reporting.comparison import cost_record, merged_warnings
from opcount.reporting.crossovers import (
    Crossover,
    Series,
    crossover_records,
    crossover_table,
    find_crossovers,
    points_between,
)
from opcount.reporting.plots import Line, Plot
from opcount.reporting.ranges import parse_over
from opcount.reporting.selection import (
    Databases,
    Names,
    Schemes,
    Sizes,
    as_databases,
    distinct_labels,
    idle_prices,
    require_size,
    select,
    without_helpers,
)
from opcount.reporting.swept import SweptCost
from opcount.reporting.tables import Cost, Table, Tabular, mark_best

MAX_SWEEP_COSTS = 300_000

# How many costs may be computed between the points, to find crossovers that the points hide.
_QUICK_PROBES = 2000
_RECOUNTED_PROBES = 64

# The labels of a scheme, a function and a database.
_Key = tuple[str, str, str]


@dataclass(frozen=True)
class SweepLine:
    """One function on one database. `costs` and `unpriced` have an item for each point."""

    label: str
    scheme: str
    function: str
    database: str
    costs: Sequence[Cost]
    unpriced: Sequence[tuple[str, ...]]


@dataclass(frozen=True, repr=False)
class Sweep(Tabular):
    size: str
    points: Sequence[int]
    lines: Sequence[SweepLine]
    crossovers: Sequence[Crossover]
    title: str
    notes: Sequence[str]
    warnings: Sequence[Diagnostic]
    keep_units: bool

    def plot(self, scale: str | None = None) -> Plot:
        """`scale` is linear, log, log-x or log-y. By default each axis follows its data."""
        lines = [Line(line.label, line.costs) for line in self.lines]
        return Plot(
            self.size,
            self.points,
            lines,
            self.crossovers,
            self.title,
            scale=scale,
            keep_units=self.keep_units,
        )

    def table(self) -> Table:
        rivals = len(self.lines) > len({line.function for line in self.lines}) == 1
        mark = mark_best if rivals else tuple
        columns = zip(*(line.costs for line in self.lines), strict=True)
        records = [
            {
                **cost_record(
                    line.scheme, line.function, line.database, line.costs[index], line.unpriced[index]
                ),
                "at": point,
            }
            for index, point in enumerate(self.points)
            for line in self.lines
        ]
        return Table(
            (self.size, *(line.label for line in self.lines)),
            [(point, *mark(costs)) for point, costs in zip(self.points, columns, strict=True)],
            records,
            self.title,
            self.notes,
            self.warnings,
            {"over": self.size, "crossovers": crossover_records(self.crossovers)},
            self.keep_units,
            [crossover_table(self.crossovers, self.size, keep_units=self.keep_units)] * (len(self.lines) > 1),
        )


def sweep(
    schemes: Schemes,
    databases: Databases,
    over: str,
    functions: Names = (),
    sizes: Sizes | None = None,
    *,
    prices: Mapping[str, str] | None = None,
    unit: str | None = None,
) -> Sweep:
    """Price each function on each database at every point of `over`, such as `n=1..1000:x2`."""
    size, points = parse_over(over)
    subjects, warnings = select(schemes, functions, sizes)
    require_size(list({subject.label: subject.scheme for subject in subjects}.values()), size)
    loaded = as_databases(databases, prices, unit)
    warnings += idle_prices(prices, subjects, loaded)
    if not functions:
        subjects = without_helpers(
            subjects, lambda each: SweptCost(each, loaded[0], size, points, []).at(points[0]), warnings
        )
    if (total := len(points) * len(subjects) * len(loaded)) > MAX_SWEEP_COSTS:
        raise OpcountError(
            f"this sweep has {total:,} costs, over the limit of {MAX_SWEEP_COSTS:,}",
            remedy="give the range a step, or pick functions with -f",
        )
    columns = list(zip(loaded, distinct_labels(database.name for database in loaded), strict=True))
    pairs = {
        (each.label, each.function, label): (each, database)
        for each in subjects
        for database, label in columns
    }
    title, labels = _labels(list(pairs))
    lines, curves = [], {}
    for key, (subject, database) in pairs.items():
        swept = curves[key] = SweptCost(subject, database, size, points, warnings)
        costs, unpriced = zip(*map(swept.at, points), strict=True)
        lines.append(
            SweepLine(labels[key], subject.scheme.name, subject.function, database.name, costs, unpriced)
        )
        warnings += database.warnings
    notes = [*assumed_sizes(subjects, but=size), *price_notes(prices), *source_notes(loaded)]
    if len(lines) > 1 and any(any(line.unpriced) for line in lines):
        notes.append("A lower bound has no crossovers.")
    crossovers = _crossovers(points, curves, labels, chosen=bool(functions))
    return Sweep(
        size,
        points,
        tuple(lines),
        crossovers,
        title,
        tuple(notes),
        merged_warnings(warnings, loaded),
        unit is not None,
    )


def _labels(keys: Sequence[_Key]) -> tuple[str, dict[_Key, str]]:
    """What all lines share is the title, and what varies labels each line."""
    varying = [len(set(parts)) > 1 for parts in zip(*keys, strict=True)]
    if not any(varying):
        varying[0] = True

    def spell(key: _Key, wanted: Iterable[bool]) -> str:
        scheme, function, database = (part * keep for part, keep in zip(key, wanted, strict=True))
        return " on ".join(filter(None, (f"{scheme} {function}".strip(), database)))

    return spell(keys[0], (not varies for varies in varying)), {key: spell(key, varying) for key in keys}


def _crossovers(
    points: Sequence[int], curves: Mapping[_Key, SweptCost], labels: Mapping[_Key, str], chosen: bool
) -> tuple[Crossover, ...]:
    pairs = list(_rivals(list(curves), chosen))
    rivals = {key: curves[key] for pair in pairs for key in pair}
    if not rivals:
        return ()
    budget = _QUICK_PROBES if all(curve.is_quick for curve in rivals.values()) else _RECOUNTED_PROBES
    compared = set(points)
    for point in sorted(points_between(points, budget // len(rivals))):
        with suppress(OpcountError):  # a scheme may refuse a size that nobody asked for
            for curve in rivals.values():
                curve.at(point)
            compared.add(point)
    sizes = sorted(compared)
    series = {
        key: Series(labels[key], list(map(curve.cost_at, sizes)), curve.cost_at)
        for key, curve in rivals.items()
    }
    return find_crossovers(sizes, ((series[one], series[other]) for one, other in pairs))


def _rivals(keys: Sequence[_Key], chosen: bool) -> Iterator[tuple[_Key, _Key]]:
    """Namesakes compete. On one database so do other functions, if they were chosen or have no namesakes."""
    functions = [function for _, function in {key[:2] for key in keys}]
    across_names = chosen or len(functions) == len(set(functions))
    for one, other in combinations(keys, 2):
        if one[1] == other[1] or (across_names and one[2] == other[2]):
            yield one, other
