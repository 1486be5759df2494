"""The notes under a table: the sizes that were assumed, and where the prices came from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from opcount.reporting.selection import Sizes, Subject
from opcount.reporting.tables.cells import base_unit

if TYPE_CHECKING:
    from opcount.databases import Database

_NO_UNIT = "units"


def size_notes(assumed: Iterable[tuple[str, Sizes]]) -> list[str]:
    """A line for each set of sizes, after the schemes that share it."""
    owners = defaultdict(list)
    for label, sizes in assumed:
        if sizes:
            owners[", ".join(f"{name} = {value}" for name, value in sizes.items())].append(label)
    return [f"Sizes in {', '.join(dict.fromkeys(labels))}: {text}." for text, labels in owners.items()]


def assumed_sizes(subjects: Iterable[Subject], but: str = "") -> list[str]:
    """The given and default sizes of each scheme, without those that vary among its subjects."""
    assumed: dict[str, Sizes] = {}
    for subject in subjects:
        sizes = {**subject.scheme.sizes, **subject.sizes, but: None, "security_loss": None}
        earlier = assumed.get(subject.label, sizes)
        assumed[subject.label] = {
            name: value for name, value in sizes.items() if value is not None and earlier.get(name) == value
        }
    return size_notes(assumed.items())


def source_notes(databases: Iterable[Database]) -> list[str]:
    """A line for each source, after the databases that share it."""
    owners: dict[str, dict[str, None]] = defaultdict(dict)
    unitless, machines = set(), defaultdict(set)
    for database in databases:
        provenance = database.provenance
        facts = (provenance.kind, provenance.source, provenance.host.get("cpu"))
        if any(facts[1:]):
            owners["; ".join(str(fact).rstrip(".") for fact in facts if fact)][database.name] = None
        if provenance.kind == "theoretical" or facts[2]:
            machines[base_unit(database.unit)[0]].add(provenance.kind == "theoretical" or facts[2])
        if database.unit == _NO_UNIT:
            unitless.add(database.name)
    notes = [f"{', '.join(names)}: {text}." for text, names in owners.items()]
    if any(len(kinds) > 1 for kinds in machines.values()):
        notes.append("The databases do not all describe one machine, though they share a unit.")
    if len(unitless) > 1:
        notes.append(f"{', '.join(sorted(unitless))} name no unit, and are compared as if they shared one.")
    return notes


def price_notes(prices: Mapping[str, str] | None) -> list[str]:
    supplied = ", ".join(f"{operation} = {price}" for operation, price in (prices or {}).items())
    return [f"Prices supplied: {supplied}."] if supplied else []
