"""`estimate --security`: the databases that are strong enough for a scheme's loss, cheapest first."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import SupportsFloat

from opcount.databases import Database
from opcount.errors import Diagnostic
from opcount.reporting.assumptions import assumed_sizes, price_notes, source_notes
from opcount.reporting.comparison import Priced, as_cost, merged_warnings, price_subject
from opcount.reporting.selection import (
    Databases,
    Names,
    Schemes,
    Sizes,
    Subject,
    as_databases,
    idle_prices,
    select,
    without_helpers,
)
from opcount.reporting.tables import Table, Tabular
from opcount.reporting.tables.cells import base_unit, magnitude


@dataclass(frozen=True)
class Ranked:
    """`rank` counts within one function and one family of units. A lower bound has none."""

    priced: Priced
    rank: int | None
    security: float
    required: float


@dataclass(frozen=True)
class Excluded:
    scheme: str
    database: str
    reason: str


@dataclass(frozen=True, repr=False)
class Ranking(Tabular):
    rows: Sequence[Ranked]
    excluded: Sequence[Excluded]
    notes: Sequence[str]
    warnings: Sequence[Diagnostic]
    keep_units: bool

    def table(self) -> Table:
        grid, records = [], []
        for row in self.rows:
            result = row.priced.estimate
            grid.append(
                (row.priced.scheme, result.function, row.rank, result.database, row.security, as_cost(result))
            )
            records.append(
                {**row.priced.record(), "rank": row.rank, "security": row.security, "required": row.required}
            )
        excluded = [asdict(each) for each in self.excluded]
        reasons = Table.of(excluded, ("scheme", "database", "reason"), title="Left out")
        return Table(
            ("scheme", "function", "rank", "database", "security", "cost"),
            grid,
            records,
            notes=self.notes,
            warnings=self.warnings,
            extra={"excluded": excluded},
            keep_units=self.keep_units,
            appendices=[reasons] if excluded else [],
        )


def rank(
    schemes: Schemes,
    databases: Databases,
    security: int,
    functions: Names = (),
    sizes: Sizes | None = None,
    *,
    prices: Mapping[str, str] | None = None,
    unit: str | None = None,
) -> Ranking:
    """Rank the databases that offer `security` bits plus the scheme's `security_loss`."""
    subjects, warnings = select(schemes, functions, sizes)
    loaded = as_databases(databases, prices, unit)
    warnings += idle_prices(prices, subjects, loaded)
    warnings += [warning for database in loaded for warning in database.warnings]
    if not functions:
        subjects = without_helpers(subjects, lambda each: price_subject(each, loaded[0], []), warnings)
    rows, excluded, notes, used = [], [], [], []
    for subject in subjects:
        loss = subject.scheme.security_loss(**subject.sizes)
        required = _tidy(security + (loss or 0))
        stated = "it states no security_loss" if loss is None else f"{security} and a loss of {float(loss):g}"
        notes.append(f"{subject.label} needs {required:g} bits: {stated}.")
        reasons = [(database, _objection(subject, database, required)) for database in loaded]
        excluded += [Excluded(subject.scheme.name, database.name, why) for database, why in reasons if why]
        strong = [database for database, why in reasons if not why]
        if not strong:
            message = f"no database is strong enough for {subject.label}, which needs {required:g} bits"
            warnings.append(
                Diagnostic("warning", message, remedy="add a stronger one from 'opcount pdb list'")
            )
        rows += _ranked(
            [(price_subject(subject, database, warnings), database) for database in strong], required
        )
        used += strong
    if len({base_unit(database.unit)[0] for database in used}) > 1:
        notes.append("Databases in unrelated units are ranked apart.")
    if any(row.rank is None for row in rows):
        notes.append("A lower bound has no rank: its true cost may be anything higher.")
    notes += _security_caveats(used)
    notes += (*assumed_sizes(subjects), *price_notes(prices), *source_notes(used))
    return Ranking(
        tuple(rows),
        tuple(dict.fromkeys(excluded)),
        tuple(notes),
        merged_warnings(warnings, loaded),
        unit is not None,
    )


def _security_caveats(databases: Sequence[Database]) -> list[str]:
    """What the databases themselves say of the levels that admitted them."""
    owners: dict[str, dict[str, None]] = defaultdict(dict)
    for database in databases:
        for note in database.provenance.notes:
            if "security" in note.lower():
                owners[note][database.name] = None
    return [f"{', '.join(names)}: {note}" for note, names in owners.items()]


def _objection(subject: Subject, database: Database, required: float) -> str:
    if database.security is None:
        return "it states no security level (Sep)"
    if database.security < required:
        return f"it offers {float(database.security):g} bits, and {required:g} are needed"
    constants = database.for_program(subject.scheme.program).constants
    if (
        subject.scheme.count_at(subject.function, subject.sizes, constants).symmetric_pairing
        and not database.symmetric
    ):
        return f"{subject.function} needs a symmetric pairing"
    return ""


def _ranked(entries: list[tuple[Priced, Database]], required: float) -> list[Ranked]:
    families = defaultdict(list)
    for priced, database in entries:
        families[base_unit(priced.estimate.unit)[0]].append((priced, _tidy(database.security or 0)))
    rows = []
    for family in families.values():
        family.sort(
            key=lambda entry: (bool(entry[0].estimate.unpriced), magnitude(as_cost(entry[0].estimate)))
        )
        for place, (priced, security) in enumerate(family, 1):
            rows.append(Ranked(priced, None if priced.estimate.unpriced else place, security, required))
    return rows


def _tidy(bits: SupportsFloat) -> float:
    return int(float(bits)) if float(bits).is_integer() else float(bits)
