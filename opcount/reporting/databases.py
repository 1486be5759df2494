"""Databases as tables: the catalogue, one database's prices, and two side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from opcount.databases.database import Database, contents
from opcount.databases.pricelist import Definition, spell
from opcount.databases.units import UNITS
from opcount.errors import Diagnostic, OpcountError
from opcount.operations import OPERATIONS
from opcount.reporting.tables import Cell, Cost, Table

# The arguments at which a price with parameters is shown.
_SAMPLES: dict[tuple[str, ...], list[tuple[int, ...]]] = {
    ("n", "m"): [(10, 0), (1000, 0)],
    ("k", "n", "m"): [(128, 1, 0), (128, 10, 0)],
    ("n",): [(10,)],
    ("n", "f"): [(10, 10)],
    ("bytes",): [(1024,)],
    ("k",): [(2048,)],
    ("k", "l"): [(2048, 2048)],
}


def catalogue_table(databases: Sequence[Database], warnings: Sequence[Diagnostic] = ()) -> Table:
    records = [
        {
            "name": database.name,
            "kind": database.provenance.kind,
            "security": _plain(database.security),
            "unit": database.unit,
            "description": database.provenance.description,
            "curve": database.provenance.curve,
            "source": database.provenance.source,
            "path": str(database.paths[0]),
        }
        for database in databases
    ]
    return Table.of(records, ("name", "kind", "security", "unit", "description"), warnings=warnings)


def description(database: Database) -> dict[str, Any]:
    """Everything about a database, for programs."""
    provenance, (prices, _) = database.provenance, contents(database)
    return {
        "name": database.name,
        "unit": database.unit,
        "source": provenance.source,
        "host": dict(provenance.host) or None,
        "costs": database.costs(),
        "spreads": {name: spread for name in database.costs() if (spread := database.quote(name).spread)},
        "functions": {name: entry.text for name, entry in prices.given.items() if entry.parameters},
        "kind": provenance.kind,
        "description": provenance.description,
        "curve": provenance.curve,
        "security": _plain(database.security),
        "symmetric": database.symmetric,
        "constants": {name: _plain(value) for name, value in database.constants.items()},
        "calibration": list(provenance.calibration),
        "notes": list(provenance.notes),
    }


def price_table(database: Database, keep_units: bool = False) -> Table:
    prices, _ = contents(database)
    rows, records = [], []
    for name, arguments in _sampled(database):
        label, cost, definition = (
            spell(name, arguments),
            _cost(database, name, arguments),
            prices.definition(name),
        )
        basis = _basis(definition) if definition else ""
        rows.append((label, cost, basis))
        records.append({"operation": label, "cost": cost.value, "unit": cost.unit, "basis": basis})
    title = ": ".join(filter(None, (database.name, database.provenance.description)))
    headings, notes = ("operation", "cost", "basis"), tuple(_provenance_notes(database))
    return Table(headings, rows, records, title, notes, database.warnings, keep_units=keep_units)


def difference_table(first: Database, second: Database, keep_units: bool = False) -> Table:
    """Each operation that either prices, with the second's cost over the first's where units allow."""
    if second.converts_to(first.unit):
        second = second.in_unit(first.unit)
    elif first.converts_to(second.unit):
        first = first.in_unit(second.unit)
    samples = [set(_sampled(first)), set(_sampled(second))]
    rows: list[Sequence[Cell]] = []
    records = []
    for name, arguments in dict.fromkeys([*_sampled(first), *_sampled(second)]):
        a, b = (
            _cost(database, name, arguments) if _prices(database, name, arguments, own) else None
            for database, own in zip((first, second), samples, strict=True)
        )
        ratio = b.value / a.value if a and b and a.value and first.unit == second.unit else None
        rows.append((spell(name, arguments), a, b, ratio))
        records.append(
            {"operation": spell(name, arguments), "a": a and a.value, "b": b and b.value, "ratio": ratio}
            | {"unit_a": first.unit, "unit_b": second.unit}
        )
    notes = [f"The ratio is {second.name} over {first.name}."]
    if first.unit != second.unit:
        hint = ": neither has a clock rate" if {first.unit, second.unit} <= {*UNITS} else ""
        notes = [f"There are no ratios, since {first.unit} and {second.unit} do not convert{hint}."]
    return Table(
        ("operation", first.name, second.name, "ratio"),
        rows,
        records,
        notes=notes,
        warnings=(*first.warnings, *second.warnings),
        extra={"a": first.name, "b": second.name},
        keep_units=keep_units,
    )


def _sampled(database: Database) -> Iterator[tuple[str, tuple[int, ...]]]:
    prices, _ = contents(database)
    yield from ((name, ()) for name in database.costs())
    for name, operation in OPERATIONS.items():
        if name in prices.given and operation.parameters:
            samples = [(1024,)] if name == "fft" else _SAMPLES[operation.parameters]
            yield from ((name, arguments) for arguments in samples)


def _prices(database: Database, name: str, arguments: tuple[int, ...], own: set[Any]) -> bool:
    """Whether there is a figure to compare: one of its own, or a product derived from those."""
    if (name, arguments) in own or not arguments:
        return (name, arguments) in own
    try:
        return bool(database.cost(name, *arguments))
    except OpcountError:
        return False


def _cost(database: Database, name: str, arguments: tuple[int, ...]) -> Cost:
    quote = database.quote(name, arguments)
    return Cost(quote.cost, database.unit, quote.spread, bool(quote.missing), quote.extrapolated)


def _basis(definition: Definition) -> str:
    if definition.rule:
        return f"rule {definition.rule}"
    is_number = not definition.parameters and not definition.body.prices()
    return "calibration" if definition.calibrated else "" if is_number else definition.text


def _provenance_notes(database: Database) -> Iterator[str]:
    provenance = database.provenance
    facts = {
        "kind": provenance.kind,
        "curve": provenance.curve + (" (symmetric)" if database.symmetric else ""),
        "source": provenance.source,
        **provenance.host,
        "constants": ", ".join(f"{name} = {value}" for name, value in database.constants.items()),
    }
    yield from (f"{name}: {text.strip()}" for name, text in facts.items() if text)
    yield from provenance.notes


def _plain(value: Any) -> int | float | None:
    return value if value is None or isinstance(value, int) else float(value)
