"""`estimate`: schemes priced on databases, with the cheapest marked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from opcount.databases import Database
from opcount.errors import Diagnostic, OpcountError
from opcount.estimating import Estimate, price
from opcount.reporting.assumptions import assumed_sizes, price_notes, source_notes
from opcount.reporting.selection import (
    Databases,
    Names,
    Schemes,
    Sizes,
    Subject,
    as_databases,
    distinct_labels,
    idle_prices,
    select,
    without_helpers,
)
from opcount.reporting.tables import Cell, Cost, Table, Tabular, mark_best
from opcount.reporting.tables.cells import magnitude


@dataclass(frozen=True)
class Priced:
    """The estimate of one function of `scheme`."""

    scheme: str
    estimate: Estimate

    def record(self) -> dict[str, object]:
        estimate = self.estimate
        return cost_record(
            self.scheme, estimate.function, estimate.database, as_cost(estimate), estimate.unpriced
        )


@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """`grid` has a row for each (scheme, function) in `subjects`, and a column for each database.

    A pair that cannot be priced is None there, and its reason is in `errors`.
    """

    subjects: Sequence[tuple[str, str]]
    databases: Sequence[str]
    grid: Sequence[Sequence[Priced | None]]
    notes: Sequence[str]
    warnings: Sequence[Diagnostic]
    errors: Sequence[Diagnostic]
    keep_units: bool
    explain: bool

    @property
    def rows(self) -> list[Priced]:
        return [priced for row in self.grid for priced in row if priced]

    def table(self) -> Table:
        cells: list[list[Cell]] = [
            [as_cost(each.estimate) if each else "n/a" for each in row] for row in self.grid
        ]
        notes = [*self._mark(cells), *self.notes]
        records, appendices = [priced.record() for priced in self.rows], []
        if self.explain:
            from opcount.reporting.explanation import explanation_record, explanation_tables

            for record, priced in zip(records, self.rows, strict=True):
                record |= explanation_record(priced.estimate)
                appendices += explanation_tables(priced.scheme, priced.estimate, self.keep_units)
        return Table(
            ("scheme", "function", *self.databases),
            [(*subject, *row) for subject, row in zip(self.subjects, cells, strict=True)],
            records,
            notes=notes,
            warnings=self.warnings,
            keep_units=self.keep_units,
            appendices=appendices,
        )

    def _mark(self, cells: list[list[Cell]]) -> list[str]:
        """Schemes compete where they share a function's name. If none do, databases compete."""
        rivals = defaultdict(list)
        for (_, function), row in zip(self.subjects, cells, strict=True):
            rivals[function].append(row)
        if len(rivals) == len(cells):
            cells[:] = [list(mark_best(row)) for row in cells]
            close = any(map(_lead_is_within_spread, cells))
            return ["A marked cost leads by less than the spread, so the order is uncertain."] * close
        for rows in rivals.values():
            for column in range(len(self.databases)):
                for row, cell in zip(rows, mark_best([row[column] for row in rows]), strict=True):
                    row[column] = cell
        return ["Schemes are compared function by function, on each database."]


def _lead_is_within_spread(row: Sequence[Cell]) -> bool:
    costs = [cell for cell in row if isinstance(cell, Cost)]
    return any(
        magnitude(best) * (1 + (best.spread or 0)) >= magnitude(other) * (1 - (other.spread or 0))
        for best in costs
        for other in costs
        if best.best and not other.best
    )


def estimate(
    schemes: Schemes,
    databases: Databases,
    functions: Names = (),
    sizes: Sizes | None = None,
    *,
    prices: Mapping[str, str] | None = None,
    unit: str | None = None,
    explain: bool = False,
    keep_going: bool = False,
) -> Comparison:
    """The cost of each function on each database. `explain` adds its split by operation and source line.

    With `keep_going`, a pair that cannot be priced goes into `errors` instead of raising.
    """
    subjects, warnings = select(schemes, functions, sizes)
    loaded = as_databases(databases, prices, unit)
    warnings += idle_prices(prices, subjects, loaded)
    warnings += [warning for database in loaded for warning in database.warnings]
    if not functions:
        subjects = without_helpers(subjects, lambda each: price_subject(each, loaded[0], []), warnings)
    errors = []

    def attempt(subject: Subject, database: Database) -> Priced | None:
        try:
            return price_subject(subject, database, warnings)
        except OpcountError as error:
            if not keep_going:
                raise
            errors.append(error.diagnostic)
            return None

    grid = tuple(tuple(attempt(subject, database) for database in loaded) for subject in subjects)
    return Comparison(
        tuple((subject.label, subject.function) for subject in subjects),
        tuple(distinct_labels(database.name for database in loaded)),
        grid,
        (*assumed_sizes(subjects), *price_notes(prices), *source_notes(loaded)),
        merged_warnings(warnings, loaded),
        tuple(dict.fromkeys(errors)),
        keep_units=unit is not None,
        explain=explain,
    )


def price_subject(subject: Subject, database: Database, warnings: list[Diagnostic]) -> Priced:
    """Also appends the warnings of counting and of pricing."""
    database = database.for_program(subject.scheme.program)
    formula = subject.scheme.count_at(subject.function, subject.sizes, database.constants)
    result = price(formula, database, subject.scheme.values(subject.sizes, database.constants))
    warnings += (*database.warnings, *formula.warnings, *result.warnings)
    return Priced(subject.scheme.name, result)


def merged_warnings(warnings: Iterable[Diagnostic], databases: Iterable[Database]) -> tuple[Diagnostic, ...]:
    """Each warning once. Those that differ only in the database that they start with become one."""
    names = {database.name for database in databases}
    owners: dict[Diagnostic, list[str]] = defaultdict(list)
    for warning in dict.fromkeys(warnings):
        name, _, rest = warning.message.partition(" ")
        if name in names:
            owners[replace(warning, message=rest)].append(name)
        else:
            owners[warning] = []

    def spell(warning: Diagnostic, first: str = "", *others: str) -> Diagnostic:
        also = f" (also on {', '.join(others)})" if others else ""
        return replace(warning, message=f"{first} {warning.message}{also}".lstrip())

    return tuple(spell(warning, *sharers) for warning, sharers in owners.items())


def as_cost(result: Estimate) -> Cost:
    return Cost(result.cost, result.unit, result.spread, bool(result.unpriced), result.extrapolated)


def cost_record(
    scheme: str, function: str, database: str, cost: Cost, unpriced: Iterable[str]
) -> dict[str, object]:
    return {
        "scheme": scheme,
        "function": function,
        "database": database,
        "cost": cost.value,
        "unit": cost.unit,
        "unpriced": list(unpriced),
        "extrapolated": cost.extrapolated,
        "lower_bound": cost.lower_bound,
        "spread": cost.spread or None,
    }
