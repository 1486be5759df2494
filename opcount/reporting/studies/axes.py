"""Spreading the entries of a table or a plot into its rows, columns and lines."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from opcount.errors import OpcountError
from opcount.reporting.studies.calculator import COST, COUNT_NAMES, FUNCTION_NAMES, Calculator, entered
from opcount.reporting.studies.expressions import Expression
from opcount.reporting.studies.study import Choice, Entry, Settings, TablePlan

MAX_CELLS = 10_000
MAX_WHERE_DEPTH = 4

# The order in which settings vary, the last fastest. Only these can hold lists.
_ORDER = ("scheme", "function", "batch", "bits", "instances", "set", "database", "show")
_ACROSS = ("database", "show")
# Marks a row that stands for one of all the functions, which a scheme in some column may lack.
ANY_FUNCTION = "any function"


@dataclass(frozen=True)
class Heading:
    """One row, column or line. `label` is as the study spells it; `shown` names the databases really used."""

    label: str
    shown: str
    settings: Settings
    entry: Entry


def needs(settings: Settings, expressions: Iterable[Expression] | None = None, depth: int = 0) -> set[str]:
    """The settings that the figure depends on. A list that it does not depend on is not spread."""
    if depth > MAX_WHERE_DEPTH:
        raise OpcountError(
            f"'where' names refer to each other over {MAX_WHERE_DEPTH} deep", remedy="write some out"
        )
    common = {key for key in settings if _family(key) in ("scheme", "batch", "bits", "instances", "set")}
    needed = {"show"}
    for expression in expressions or (settings["show"].values if "show" in settings else [COST]):
        for name in expression.names:
            if f"where.{name}" in settings:
                needed |= needs(entered(settings, name), None, depth + 1) - set(
                    settings[f"where.{name}"].values[0]
                )
            elif name in COUNT_NAMES and "batch" not in settings:
                needed |= {*common, "function"}
            else:
                needed |= {*common, "database", *["function"] * (name in FUNCTION_NAMES)}
    return needed


def table_axes(plan: TablePlan, calculator: Calculator) -> tuple[list[Heading], list[Heading]]:
    _limit(len(plan.rows) * len(plan.columns))
    rows: list[Heading] = []
    for entry in plan.rows:
        loose = _loose(plan.settings, entry, plan.columns) - set(_ACROSS)
        schemes = [column.settings["scheme"] for column in plan.columns if "scheme" in column.settings]
        rows += spread(plan.settings, entry, loose, calculator, ("scheme", "function"), schemes)
        _limit(len(rows))
    columns: list[Heading] = []
    for entry in plan.columns:
        loose = _loose(plan.settings, entry, plan.rows) & set(_ACROSS)
        columns += spread(plan.settings, entry, loose, calculator, _ACROSS)
        _limit(len(rows) * len(columns))
    return rows, columns


def _loose(outer: Settings, entry: Entry, others: Sequence[Entry]) -> set[str]:
    """What some cell of this entry needs, and the other axis does not settle."""
    loose: set[str] = set()
    for other in others:
        cell = entry.cells.get(other.label) or other.cells.get(entry.label)
        settled = other.settings | (cell[1] if cell else {})
        loose |= needs(outer | entry.settings | settled) - set(settled)
    return loose


def spread(
    outer: Settings,
    entry: Entry,
    loose: Collection[str],
    calculator: Calculator,
    fallback: Sequence[str],
    other_schemes: Sequence[Choice] = (),
) -> list[Heading]:
    """A heading for each combination of the entry's lists and the `loose` ones that it inherits.

    If nothing else labels a heading, the settings in `fallback` do.
    """
    merged = outer | entry.settings
    keys = [key for key in merged if _family(key) in _ORDER and (key in entry.settings or key in loose)]
    keys.sort(key=lambda key: _ORDER.index(_family(key)))
    _limit(prod(len(merged[key].values) for key in keys))
    combinations = [
        {key: Choice((value,), merged[key].position) for key, value in zip(keys, values, strict=True)}
        for values in product(*(merged[key].values for key in keys))
    ]
    labelled = [
        key for key in keys if len(merged[key].values) > 1 or (key in entry.settings and not entry.label)
    ]
    if "function" in loose and "function" not in merged:
        combinations = list(_with_each_function(combinations, merged, other_schemes))
        labelled.insert("scheme" in labelled, "function")
    if not labelled and not entry.label:
        labelled = [key for key in fallback if key in keys]
    return [_heading(outer, entry, chosen, labelled, calculator) for chosen in combinations]


def _with_each_function(
    combinations: list[Settings], merged: Settings, other_schemes: Sequence[Choice]
) -> Iterator[Settings]:
    for chosen in combinations:
        own = (merged | chosen).get("scheme")
        choices = [*other_schemes, *([own] if own else [])]
        names = dict.fromkeys(
            name for choice in choices for scheme in choice.values for name in scheme.functions
        )
        if not names:
            raise OpcountError("there is no function to report", remedy="add 'schemes: [...]' to the study")
        for name in names:
            yield chosen | {"function": Choice((name,)), ANY_FUNCTION: Choice((True,))}


def _heading(
    outer: Settings, entry: Entry, chosen: Settings, keys: Sequence[str], calculator: Calculator
) -> Heading:
    values = {key: chosen[key].values[0] for key in keys}
    label = _label(entry, values)
    if "database" in values:
        values["database"] = calculator.stand_in(values["database"], outer | entry.settings)
    return Heading(label, _label(entry, values), entry.settings | chosen, entry)


def _label(entry: Entry, values: Mapping[str, object]) -> str:
    return " ".join(filter(None, [entry.label, *(_spell(key, value) for key, value in values.items())]))


def _spell(key: str, value: object) -> str:
    if isinstance(value, Expression):
        return value.text
    if _family(key) in ("set", "bits", "instances"):
        return f"{key.removeprefix('set.')}={value}"
    return str(getattr(value, "name", value))


def _family(key: str) -> str:
    return key.partition(".")[0]


def _limit(cells: int) -> None:
    if cells > MAX_CELLS:
        raise OpcountError(f"this has over {MAX_CELLS:,} cells", remedy="give its ranges a step, or split it")
