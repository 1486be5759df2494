"""One entry under `prices`: its name, and its number, formula, table or model."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from opcount.databases.expressions import Expression, parameter, with_plain_factors
from opcount.databases.formulas import Scope, read_cost, split_spread
from opcount.databases.models import model_formula
from opcount.databases.pricelist import Definition, PriceList
from opcount.databases.tables import GROWTH, Table, usual_growth
from opcount.errors import OpcountError, Position, suggest
from opcount.files.yaml import Node
from opcount.operations import CALL_PREFIX, CONSTANTS, OPERATIONS

_HEAD = re.compile(r"(\w+)\s*(?:\(([\w\s,]*)\))?")
_PLAIN_NUMBER = re.compile(r"[0-9]{1,30}\.?[0-9]*")
_LARGEST_ARGUMENT = 10**15


def read_head(text: str, position: Position) -> tuple[str, tuple[str, ...]]:
    """The name and parameters in `GROUP1_batch(n, m)`. An operation's own parameters may be left out."""
    match = _HEAD.fullmatch(text.strip())
    parameters = tuple(name.strip() for name in match[2].split(",")) if match and match[2] else ()
    if not match or not all(map(str.isidentifier, (match[1], *parameters))):
        remedy = "write a name such as GROUP1_pow, or one with parameters such as hash(bytes)"
        raise OpcountError(f"'{text[:60]}' is not the name of a price", position, remedy)
    name = match[1]
    if name not in OPERATIONS and not name.startswith(CALL_PREFIX):
        return name, parameters
    expected = OPERATIONS[name].parameters if name in OPERATIONS else ()
    swapped = any(own in expected and own != usual for own, usual in zip(parameters, expected, strict=False))
    if parameters and (swapped or not len(parameters) == len(set(parameters)) == len(expected)):
        remedy = f"write {name}({', '.join(expected)})" if expected else f"write {name}"
        raise OpcountError(f"these are not the parameters of {name}", position, remedy)
    return name, parameters or expected


def unknown_operation(name: str, position: Position | None, others: Sequence[str] = ()) -> OpcountError:
    if name in CONSTANTS:
        remedy = "it is a constant: it goes under 'constants' in a database, and takes --set in a scheme"
    elif name.startswith("GROUP0_"):
        remedy = "here the source groups are GROUP1 and GROUP2; the 2019 paper's GROUP0 is GROUP1"
    else:
        otherwise = f"a function that a scheme declares is {CALL_PREFIX}{name}"
        remedy = suggest(re.sub(r"^(?i:g)([12])_", r"GROUP\1_", name), [*OPERATIONS, *others], otherwise)
    return OpcountError(f"there is no operation '{name}'", position, remedy)


def formula_definition(text: str, position: Position, scope: Scope) -> Definition:
    formula, spread = split_spread(text, position)
    body = read_cost(formula, position, scope)
    return Definition(tuple(scope.parameters), body, " ".join(formula.split()), position, spread)


def entry_text(name: str, node: Node) -> str:
    """The formula that an entry stands for, or nothing for a table."""
    if isinstance(node.value, list):
        raise node.error(f"the price of {name} is a list", "give a number, a formula, a table or a model")
    if isinstance(node.value, str):
        return node.value
    if "model" in node.value:
        return model_formula(name, node)
    if "table" not in node.value and any(key[:1].isdigit() for key in node.value):
        raise node.error("these points need a heading", "put them under 'table:'")
    if "table" not in node.value:
        node.fields(("table",), ("model", "growth", "spread"))
    return ""


def read_entry(name: str, node: Node, scope: Scope) -> Definition:
    if isinstance(node.value, str):
        return formula_definition(node.value, node.position, scope)
    settings, position = node.mapping(), (node.key or node).position
    spread = split_spread(f"± {settings['spread'].text()}", position)[1] if "spread" in settings else 0.0
    if "model" in settings:
        body = read_cost(entry_text(name, node), position, scope)
        text = ", ".join(f"{key} {value.text()}" for key, value in settings.items() if key != "spread")
    else:
        body, text = _table_body(name, node, scope)
    return Definition(tuple(scope.parameters), body, text, position, spread)


def _table_body(name: str, node: Node, scope: Scope) -> tuple[Expression, str]:
    settings = node.fields(("table",), ("growth", "spread"))
    usual = OPERATIONS[name].parameters if name in OPERATIONS else tuple(scope.parameters)
    has_factors = name in OPERATIONS and "m" in usual
    axes = usual[:-1] if has_factors else usual
    if not 1 <= len(axes) <= 2:
        raise node.error(f"a table has one argument or two, and {name} has {len(axes)}", "give a number")
    growth = {axis: usual_growth(name, axis) for axis in axes} | _growth(settings.get("growth"), axes)
    table = _TableReader(scope, growth, name in OPERATIONS).read(settings["table"], axes)
    body = Expression("table", table, tuple(map(parameter, scope.parameters[: len(axes)])))
    if has_factors:
        body = with_plain_factors(body, name, parameter(scope.parameters[-1]))
    return body, f"table of {table.size()} points, {axes[0]} up to {table.points[-1]:.15g}"


def _growth(node: Node | None, axes: Sequence[str]) -> dict[str, str]:
    if node is None:
        return {}
    by_axis = {axes[0]: node} if len(axes) == 1 and isinstance(node.value, str) else node.fields((), axes)
    return {axis: choice.choice(GROWTH) for axis, choice in by_axis.items()}


class _TableReader:
    def __init__(self, scope: Scope, growth: Mapping[str, str], is_operation: bool) -> None:
        self._scope = scope._replace(parameters=())
        self._growth = growth
        self._is_operation = is_operation
        self._factor: float | None = None

    def read(self, node: Node, axes: Sequence[str]) -> Table:
        triangular = self._is_operation and tuple(axes) == ("n", "f")
        entries: dict[float, float | Table] = {}
        for value in node.mapping().values():
            key = value.key or value
            point = float(key.integer(1 if axes[0] == "n" else 0, _LARGEST_ARGUMENT))
            if point in entries:
                raise key.error(f"the table has {axes[0]} = {point:g} twice", "keep one of them")
            entries[point] = row = self.read(value, axes[1:]) if axes[1:] else self._cost(value)
            if triangular and isinstance(row, Table) and (row.points[0], row.points[-1]) != (0, point):
                raise key.error(f"this row must run from f = 0 to f = {point:g}", "give both of those points")
        if not any(entries):
            raise node.error("this table has no point above 0", "give costs, as in {2: 95 us, 4: 160 us}")
        points = tuple(sorted(entries))
        return Table(points, tuple(entries[point] for point in points), self._growth[axes[0]], triangular)

    def _cost(self, node: Node) -> float:
        if _PLAIN_NUMBER.fullmatch(node.text()):
            self._factor = self._factor or self._scope.convert(self._scope.unit, node.position)
            return float(node.text()) * self._factor
        definition = formula_definition(node.text(), node.position, self._scope)
        if definition.body.prices() or definition.spread:
            raise node.error("a point of a table is a number", "give one, with or without a unit")
        return PriceList({"this point": definition}, {}, self._scope.unit).quote("this point").cost
