"""Units, digits and marks: the decisions that every format for people shares."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import floor, log10
from typing import NamedTuple

from opcount.reporting.tables.cells import SECONDS, Cell, Cost, Math, Percent, Remarked, base_unit, magnitude
from opcount.reporting.tables.table import Table

SIGNIFICANT_DIGITS = 4
EXTRAPOLATED = "†"
BEST_LEGEND = "the cheapest"

# Costs further apart than this do not read well in one unit.
_WIDEST_SHARED_RANGE = 1e4
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029], " ")


class Entry(NamedTuple):
    content: str
    numeric: bool = False
    best: bool = False
    math: Math | None = None
    remark: str = ""

    @property
    def text(self) -> str:
        return self.content + self.remark


class Layout(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[Entry]]
    right_aligned: list[bool]
    notes: list[str]
    has_best: bool


class Scale(NamedTuple):
    """A unit for display, and its size in the base unit."""

    label: str
    size: float


def lay_out(table: Table) -> Layout:
    cells = (cell.cell if isinstance(cell, Remarked) else cell for row in table.rows for cell in row)
    costs = [cell for cell in cells if isinstance(cell, Cost)]
    scales = {} if table.keep_units else _shared_scales(costs)
    rows = [[_entry(cell, scales, table.keep_units) for cell in row] for row in table.rows]
    columns = range(len(table.headings))
    legend = []
    if any(cost.lower_bound for cost in costs):
        legend.append("≥ a lower bound: some operations have no price.")
    if any(cost.extrapolated for cost in costs):
        legend.append(f"{EXTRAPOLATED} extrapolated beyond the database's measured points.")
    return Layout(
        one_line(table.title),
        [one_line(heading) for heading in table.headings],
        rows,
        [any(row[column].numeric for row in rows) for column in columns],
        legend + [one_line(note) for note in dict.fromkeys(table.notes)],
        any(cost.best for cost in costs),
    )


def one_line(text: str) -> str:
    """Names come from users' files, and must not break a row or steer a terminal."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def format_number(value: float, digits: int = SIGNIFICANT_DIGITS) -> str:
    if value == 0 or value - value != 0:  # zero, an infinity or NaN
        return f"{value:g}"
    mantissa, _, power = f"{value:.{digits - 1}e}".partition("e")
    if -5 <= int(power) < 12:
        return f"{value:,.{max(0, digits - 1 - int(power))}f}"
    return f"{mantissa}×10{superscript(int(power))}"


def format_cost(cost: Cost, scale: Scale | None = None) -> str:
    """A cost with its unit and marks, such as `≥ 12.30 ms ± 2 %`."""
    scale = scale or readable_scale(cost.unit, magnitude(cost))
    text = format_number(magnitude(cost) / scale.size) + _suffix(scale.label)
    if not scale.label and float(cost.value).is_integer():  # a count that carries a mark
        text = f"{cost.value:.0f}" if abs(cost.value) < 1e15 else text
    if cost.lower_bound:
        text = f"≥ {text}"
    if cost.spread:
        text += f" ± {max(100 * cost.spread, 0.1):.{1 if cost.spread < 0.0995 else 0}f} %"
    if cost.extrapolated:
        text += f" {EXTRAPOLATED}"
    return text


def readable_scale(unit: str, typical: float) -> Scale:
    """The unit in which `typical`, given in the base unit, has few digits before the point."""
    base, _ = base_unit(unit)
    if typical <= 0:
        return own_scale(unit)
    if base == "s":
        return own_scale(next((name for name in reversed(SECONDS) if typical >= SECONDS[name]), "ns"))
    if base == "cycles":
        return own_scale("Mclk" if unit == "Mclk" or typical >= 1e6 else "cycles")
    if 1e6 <= typical < 1e12:
        power = 3 * floor(log10(typical) / 3)
        return Scale(f"×10{superscript(power)} {unit}".strip(), 10.0**power)
    return own_scale(unit)


@cache
def own_scale(unit: str) -> Scale:
    return Scale("µs" if unit == "us" else unit, base_unit(unit)[1])


def _suffix(label: str) -> str:
    return label if label.startswith("×") or not label else f" {label}"


def _shared_scales(costs: Iterable[Cost]) -> dict[str, Scale]:
    """One unit for all related costs, so that they compare at a glance, unless they lie too far apart."""
    families = defaultdict(list)
    for cost in costs:
        if cost.value > 0:
            families[base_unit(cost.unit)[0]].append(cost)
    scales = {}
    for base, family in families.items():
        least, greatest = min(map(magnitude, family)), max(map(magnitude, family))
        if greatest <= least * _WIDEST_SHARED_RANGE:
            scales[base] = readable_scale(family[0].unit, min(greatest, 10 * least))
    return scales


def _entry(cell: Cell, scales: dict[str, Scale], keep_units: bool) -> Entry:
    match cell:
        case None:
            return Entry("")
        case Cost():
            scale = own_scale(cell.unit) if keep_units else scales.get(base_unit(cell.unit)[0])
            return Entry(one_line(format_cost(cell, scale)), numeric=True, best=cell.best)
        case Math():
            return Entry(one_line(cell.text), math=cell)
        case Remarked():
            return _entry(cell.cell, scales, keep_units)._replace(remark=f" {cell.remark}")
        case Percent():
            return Entry(str(cell), numeric=True)
        case bool():
            return Entry("yes" if cell else "no")
        case int():
            return Entry(str(cell), numeric=True)
        case Fraction() if cell.denominator == 1:
            return _entry(cell.numerator, scales, keep_units)
        case float() | Fraction():
            return Entry(format_number(float(cell)), numeric=True)
    return Entry(one_line(str(cell)))
