"""A YAML database, with the files that it extends, as one price list."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from math import isclose, isfinite
from pathlib import Path
from typing import NamedTuple

from opcount.databases.database import Database
from opcount.databases.entries import entry_text, read_entry, read_head, unknown_operation
from opcount.databases.expressions import Expression, compile_expression
from opcount.databases.formulas import names_in, read_number
from opcount.databases.overrides import SINGLE_OF_PRODUCT
from opcount.databases.pricelist import Definition, Definitions, PriceList
from opcount.databases.records import FORMAT_VERSION, Provenance
from opcount.databases.tables import Table
from opcount.databases.units import parse_clock, standard_unit
from opcount.errors import Diagnostic, OpcountError, suggest
from opcount.files.reading import Source, read_source
from opcount.files.yaml import Node, check_format, parse_yaml
from opcount.operations import CALL_PREFIX, CONSTANTS, OPERATIONS

MAX_ANCESTORS = 16
MAX_PRICES = 5000

_KINDS = ("measured", "theoretical")
_TEXTS = ("description", "source", "curve")
_KEYS = (
    *("format", "extends", "kind", *_TEXTS, "host", "notes", "calibration"),
    *("unit", "clock", "symmetric", "constants", "prices"),
)
# A single exponentiation and a product of one are the same operation, within rounding.
_AGREEMENT = 0.01
_PAIRING_PARTS = ("Miller_Loop", "Final_Exponentiation")

_Layer = Mapping[str, Node]
FindParent = Callable[[Node], Path]


class _Entry(NamedTuple):
    parameters: tuple[str, ...]
    node: Node
    unit: str


def read_database(name: str, source: Source, find_parent: FindParent, check: bool) -> Database:
    """With `check`, every price is evaluated now, so that no fault lies in wait for a later estimate."""
    layers, paths = _lineage(source, find_parent)
    merged = {key: node for layer in layers for key, node in layer.items()}
    if "unit" not in merged or not merged["unit"].text():
        raise OpcountError("the database has no unit", source.position(), "add a line such as 'unit: ns'")
    entries, used = _entries(layers)
    if not entries:
        raise OpcountError("the database has no prices", source.position(), "list them under 'prices:'")
    clock = merged.get("clock")
    blank = PriceList(
        {},
        _constants(layers, used),
        standard_unit(merged["unit"].text()),
        parse_clock(clock.text(), clock.position) if clock else None,
        "symmetric" in merged and merged["symmetric"].boolean(),
    )
    calibration = _calibration(layers, entries)
    prices = blank.updated(_definitions(entries, blank, calibration))
    if check:
        prices.check(list(entries))
    prices = _anchor_tables(prices, entries)
    provenance = _provenance(layers, merged, calibration)
    warnings = (*_disagreements(prices), *_falling_tables(prices)) if check else ()
    return Database(name, provenance, prices, paths, warnings)


@lru_cache(maxsize=32)
def _layer(source: Source) -> _Layer:
    root = parse_yaml(source)
    check_format(root, "database", FORMAT_VERSION)
    for key, node in root.mapping().items():
        if key in OPERATIONS or key in CONSTANTS:
            section = "prices" if key in OPERATIONS else "constants"
            raise (node.key or node).error(f"{key} is outside '{section}'", f"indent it under '{section}:'")
    return root.fields((), _KEYS)


def _lineage(source: Source, find_parent: FindParent) -> tuple[list[_Layer], tuple[Path, ...]]:
    """The file and those it extends, the oldest first."""
    layers, paths = [_layer(source)], [Path(source.name)]
    while parent := layers[0].get("extends"):
        path = find_parent(parent)
        if len(layers) > MAX_ANCESTORS or any(path.resolve() == earlier.resolve() for earlier in paths):
            raise parent.error(
                f"'extends' goes round in a circle, or through over {MAX_ANCESTORS} files", "remove one link"
            )
        layers.insert(0, _layer(read_source(path)))
        paths.append(path)
    return layers, tuple(paths)


def _entries(layers: Sequence[_Layer]) -> tuple[dict[str, _Entry], set[str]]:
    """The prices that remain once each file has overridden its parent, and every name that one mentions."""
    entries: dict[str, _Entry] = {}
    used: set[str] = set()
    unit = next(layer["unit"] for layer in layers if "unit" in layer)
    for layer in layers:
        unit, own = layer.get("unit", unit), set()
        for head, node in layer["prices"].mapping().items() if "prices" in layer else ():
            name, parameters = read_head(head, (node.key or node).position)
            if name in own:
                raise (node.key or node).error(f"{name} is priced twice", "keep one of them")
            if len(entries) == MAX_PRICES:
                raise node.error(f"the database has over {MAX_PRICES} prices", "use tables or formulas")
            own.add(name)
            entries[name] = _Entry(parameters, node, standard_unit(unit.text()))
            used |= names_in(entry_text(name, node)) - {name}
    for name, entry in entries.items():
        if name in CONSTANTS or not (name in OPERATIONS or name in used or name.startswith(CALL_PREFIX)):
            raise unknown_operation(name, (entry.node.key or entry.node).position, sorted(used))
    return entries, used


def _definitions(entries: Mapping[str, _Entry], blank: PriceList, calibration: Sequence[str]) -> Definitions:
    def make(name: str) -> Definition:
        parameters, node, unit = entries[name]
        if name in blank.constants:
            raise (node.key or node).error(f"{name} is both a constant and a price", "rename one of them")
        definition = read_entry(name, node, blank.scope(parameters, unit))
        return definition._replace(calibrated=name in calibration)

    return Definitions(entries, make)


def _constants(layers: Sequence[_Layer], used: set[str]) -> dict[str, int | Fraction]:
    sections = (layer["constants"].mapping() for layer in layers if "constants" in layer)
    nodes = {name: node for section in sections for name, node in section.items()}
    needs = {name: names_in(node.text()) & nodes.keys() for name, node in nodes.items()}
    used = used.union(*needs.values())
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        name = error.args[1][0]
        raise nodes[name].error(f"the constant {name} depends on itself", "give it as a number") from error
    constants: dict[str, int | Fraction] = {}
    for name in order:
        _check_constant_name(name, nodes[name], used)
        constants[name] = _constant(name, nodes[name], constants)
    return {name: constants[name] for name in nodes}


def _check_constant_name(name: str, node: Node, used: set[str]) -> None:
    key = node.key or node
    if name in OPERATIONS:
        raise key.error(f"{name} is an operation, not a constant", "move it under 'prices'")
    if not name.isidentifier():
        raise key.error(f"'{name[:60]}' is not a name", "use letters, digits and underscores")
    if name not in CONSTANTS and name not in used:
        misspelt = [known for known in CONSTANTS if known.casefold() == name.casefold()]
        if name.casefold() in ("security", "security_bits"):
            misspelt = ["Sep"]
        if misspelt:
            raise key.error(f"there is no constant '{name}'", f"did you mean '{misspelt[0]}'?")


def _constant(name: str, node: Node, constants: Mapping[str, int | Fraction]) -> int | Fraction:
    blank = PriceList({}, constants, "")
    tree = read_number(node.text(), node.position, blank.scope((), ""))
    try:
        value = float(compile_expression(tree, (), blank)(()))
    except (ArithmeticError, ValueError) as error:
        raise node.error(f"the constant {name} is undefined ({error})", "check its formula") from error
    if not isfinite(value) or (name in CONSTANTS and value <= 0):
        raise node.error(f"the constant {name} comes to {value:g}", "give it a finite value above 0")
    return int(value) if value.is_integer() else Fraction(repr(value))


def _calibration(layers: Sequence[_Layer], entries: Mapping[str, _Entry]) -> tuple[str, ...]:
    nodes = [node for layer in layers if "calibration" in layer for node in layer["calibration"].sequence()]
    for node in nodes:
        if node.text() not in entries:
            remedy = suggest(node.text(), entries, "name an entry of 'prices'")
            raise node.error(f"the database gives no price '{node.text()}'", remedy)
    return tuple(dict.fromkeys(node.text() for node in nodes))


def _provenance(layers: Sequence[_Layer], merged: _Layer, calibration: tuple[str, ...]) -> Provenance:
    host = merged.get("host")
    if host and isinstance(host.value, str):
        machine = {"cpu": host.value} if host.value else {}
    else:
        machine = {key: node.text() for key, node in host.mapping().items()} if host else {}
    description, source, curve = (merged[key].text().strip() if key in merged else "" for key in _TEXTS)
    notes = tuple(note.text() for layer in layers if "notes" in layer for note in layer["notes"].sequence())
    kind = merged["kind"].choice(_KINDS) if "kind" in merged else ""
    return Provenance(kind, description, source, curve, machine, notes, calibration)


def _anchor_tables(prices: PriceList, entries: Mapping[str, _Entry]) -> PriceList:
    """Starts each table over n at the price of a single exponentiation or pairing."""

    def anchored(tree: Expression, single: float) -> Expression:
        if tree.kind == "table" and tree.value.points[0] > 1:
            table: Table = tree.value
            points, costs = (1.0, *table.points), (single, *table.entries)
            return tree._replace(value=table._replace(points=points, entries=costs))
        return tree._replace(operands=tuple(anchored(operand, single) for operand in tree.operands))

    parts = {product: [single] for product, single in _products_with_singles(prices)}
    if all(name in prices.given for name in ("pairing_batch", *_PAIRING_PARTS)):
        parts.setdefault("pairing_batch", [*_PAIRING_PARTS])
    changes = {}
    for product, names in parts.items():
        if isinstance(settings := entries[product].node.value, dict) and "table" in settings:
            definition, single = prices.given[product], sum(prices.quote(name).cost for name in names)
            changes[product] = definition._replace(body=anchored(definition.body, single))
    return prices.updated(changes) if changes else prices


def _products_with_singles(prices: PriceList) -> list[tuple[str, str]]:
    return [pair for pair in SINGLE_OF_PRODUCT.items() if all(name in prices.given for name in pair)]


def _disagreements(prices: PriceList) -> Iterator[Diagnostic]:
    for product, single in _products_with_singles(prices):
        of_one = prices.quote(product, (1.0, 0.0)[: len(OPERATIONS[product].parameters)]).cost
        if not isclose(of_one, prices.quote(single).cost, rel_tol=_AGREEMENT):
            yield Diagnostic(
                "warning",
                f"{single} differs from {product} at n = 1, which is {of_one:.6g} {prices.unit} and is the "
                "figure that estimates use",
                prices.given[single].position,
                f"make them agree, or leave {single} out",
            )


def _falling_tables(prices: PriceList) -> Iterator[Diagnostic]:
    """Noise does not halve a cost as n grows, but a forgotten unit does."""
    for name, definition in prices.given.items():
        axes = OPERATIONS[name].parameters if name in OPERATIONS else definition.parameters
        tables = (part.value for part in definition.body.walk() if part.kind == "table")
        falls = (
            f"from {high:g} {prices.unit} at n = {start:g} to {low:g} {prices.unit} at n = {end:g}"
            for table in tables
            for row in _along_n(table, axes)
            for (start, high), (end, low) in pairwise(row)
            if low < high / 2
        )
        if fall := next(falls, ""):
            message = f"the table of {name} falls {fall}"
            yield Diagnostic("warning", message, definition.position, "check the units of these points")


def _along_n(table: Table, axes: Sequence[str]) -> list[list[tuple[float, float]]]:
    """Each run of (n, cost). Where n is the first of two arguments, both ends of the rows make one."""
    if axes[0] != "n":
        return [run for row in table.entries if isinstance(row, Table) for run in _along_n(row, axes[1:])]
    points = list(zip(table.points, table.entries, strict=True))
    return [
        [(n, row.read((row.points[end],)).cost if isinstance(row, Table) else row) for n, row in points]
        for end in (0, -1)
    ]
