"""A study's plot: each line computed, and its crossovers located."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import combinations

from opcount.errors import OpcountError
from opcount.reporting.crossovers import find_crossovers
from opcount.reporting.plots import Line, Plot
from opcount.reporting.selection import distinct_labels
from opcount.reporting.studies.axes import Heading, needs, spread
from opcount.reporting.studies.calculator import Calculator, Figure
from opcount.reporting.studies.expressions import located
from opcount.reporting.studies.published import published_amount
from opcount.reporting.studies.study import PlotPlan
from opcount.reporting.tables import Cost

MAX_LINES = 40


def chart(plan: PlotPlan, calculator: Calculator) -> Plot:
    over = plan.over if plan.scale in ("log", "log-x") else plan.over.sampled()
    outer = {key: choice for key, choice in plan.settings.items() if key != f"set.{over.size}"}
    headings = [
        heading
        for entry in plan.lines
        for heading in spread(outer, entry, needs(outer | entry.settings), calculator, ("scheme", "function"))
    ]
    if len(headings) > MAX_LINES:
        raise OpcountError(f"the plot has over {MAX_LINES} lines", remedy="split it")
    drawn, notes = [], list(plan.notes)
    for heading, label in zip(headings, distinct_labels(heading.shown for heading in headings), strict=True):
        figure = Figure(calculator, outer | heading.settings)
        remarks = (heading.entry.note, figure.one("missing"))
        notes += [f"{label}: {remark}" for remark in remarks if remark]
        if not figure.one("missing"):
            drawn.append((heading, figure, figure.series(label, figure.expression, over)))
    if not drawn:
        raise OpcountError("every line of this plot is missing", remedy="remove the plot")
    # Lines compete if they show the same function, or if no two do.
    kinds = [_kind(figure) for _, figure, _ in drawn]
    rivals = [
        (drawn[one][2], drawn[other][2])
        for one, other in combinations(range(len(drawn)), 2)
        if kinds[one] == kinds[other] or len(set(kinds)) == len(kinds)
    ]
    shows = {figure.expression.text for _, figure, _ in drawn}
    return Plot(
        over.size,
        over.points,
        [
            Line(series.label, series.costs, _dots(heading, figure, series.costs[0].unit))
            for heading, figure, series in drawn
        ],
        find_crossovers(over.points, rivals),
        plan.title,
        plan.x_label,
        plan.y_label or (shows.pop() if len(shows) == 1 else ""),
        plan.scale,
        keep_units="unit" in outer and not calculator.host,
        notes=(*notes, *calculator.assumptions()),
    )


def _kind(figure: Figure) -> Hashable:
    function = figure.settings.get("function")
    return function and function.values, figure.expression.text


def _dots(heading: Heading, figure: Figure, unit: str) -> dict[int, Cost]:
    """Published costs are not drawn among another machine's."""
    if heading.entry.published is None or (figure.calculator.host and unit):
        return {}
    dots = {}
    for node in heading.entry.published.mapping().values():
        with located(node.position):
            dots[(node.key or node).integer(0, 10**300)] = published_amount(node, figure, unit).cost()
    return dots
