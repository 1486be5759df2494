"""A study's table: each cell computed, and set above its published figure."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from opcount.files.yaml import Node
from opcount.reporting.counts import formula_cell
from opcount.reporting.studies.amounts import Amount
from opcount.reporting.studies.axes import ANY_FUNCTION, Heading, table_axes
from opcount.reporting.studies.calculator import Calculator, Figure, NoCrossover
from opcount.reporting.studies.expressions import located
from opcount.reporting.studies.published import distance, index_of, placed, published_amount
from opcount.reporting.studies.study import Settings, TablePlan, named
from opcount.reporting.tables import Cell, Math, Percent, Remarked, Table, mark_best

_PUBLISHED_ROW = "  published"


@dataclass(frozen=True)
class _Outcome:
    """One cell. `rivals` is equal for figures that differ only in scheme, database or batch."""

    cell: Cell = None
    ours: Amount | None = None
    published: Amount | None = None
    distance: float | None = None
    calibration: bool = False
    missing: str | None = None
    rivals: Hashable = None


def tabulate(plan: TablePlan, calculator: Calculator, on_paper: Calculator) -> Table:
    """`on_paper` uses the study's own databases. It differs from `calculator` under --host."""
    rows, columns = table_axes(plan, calculator)
    published = {(row, column): node for column, row, node in placed(columns, rows)}
    published |= {(row, column): node for row, column, node in placed(rows, columns)}
    settings = [list(_cell_settings(plan, row, columns)) for row in rows]
    grid = [
        [
            _outcome(Figure(calculator, each), on_paper, published.get((row, column)))
            for column, each in enumerate(line)
        ]
        for row, line in enumerate(settings)
    ]
    lines: list[Sequence[Cell]] = []
    for heading, cells, outcomes in zip(rows, _marked(grid, plan.best), grid, strict=True):
        lines.append((heading.shown, *cells))
        if any(outcome.published for outcome in outcomes):
            lines.append((_PUBLISHED_ROW, *map(_published_cell, outcomes)))
    records = [
        _record(plan.name, row, column, outcome)
        for row, outcomes in zip(rows, grid, strict=True)
        for column, outcome in zip(columns, outcomes, strict=True)
        if outcome.cell is not None
    ]
    return Table(
        ("", *(column.shown or "cost" for column in columns)),
        lines,
        records,
        plan.title,
        (*plan.notes, *_notes(rows, columns, grid), *calculator.assumptions()),
        keep_units=any("unit" in each for line in settings for each in line) and not calculator.host,
    )


def _cell_settings(plan: TablePlan, row: Heading, columns: Sequence[Heading]) -> Iterator[Settings]:
    labels = [column.label for column in columns]
    own = {index_of(label, labels, node): settings for label, (node, settings) in row.entry.cells.items()}
    for index, column in enumerate(columns):
        later = column.settings | own.get(index, {})
        settings = plan.settings | row.settings | later
        if "function" in later:
            settings.pop(ANY_FUNCTION, None)
        yield settings


def _outcome(figure: Figure, on_paper: Calculator, published: Node | None) -> _Outcome:
    outcome = _computed(figure)
    if published is None:
        return outcome
    # Another machine's figure keeps its own unit, and is no measure of our accuracy here.
    paper_figure = replace(figure, calculator=on_paper)
    reference = outcome.ours if figure.calculator is on_paper else _computed(paper_figure).ours
    theirs = published_amount(published, figure, reference.unit if reference else _unit_of(paper_figure))
    comparable = reference == outcome.ours
    return replace(
        outcome,
        published=theirs,
        distance=distance(outcome.ours, theirs) if outcome.ours and comparable else None,
        calibration=comparable and figure.one("calibration", False),
    )


def _computed(figure: Figure) -> _Outcome:
    if reason := figure.one("missing"):
        return _Outcome("missing", missing=reason)
    if figure.one(ANY_FUNCTION) and "scheme" in figure.settings:
        schemes = figure.settings["scheme"].values
        if not any(figure.one("function") in scheme.functions for scheme in schemes):
            return _Outcome()
    if figure.expression.text == "formula":
        with located(figure.expression.position):
            return _Outcome(formula_cell(figure.formula()))
    try:
        ours = figure.amount()
    except NoCrossover as absence:
        return _Outcome("none", missing=absence.diagnostic.message)
    compared = [
        *named(figure.settings, "set").items(),
        *((key, figure.settings.get(key)) for key in ("function", "instances")),
    ]
    rivals = figure.expression.text, frozenset((key, choice.values) for key, choice in compared if choice)
    return _Outcome(ours.cell(), ours, rivals=rivals)


def _unit_of(figure: Figure) -> str:
    """The unit that a cost would have had, in a cell that could not be computed."""
    databases = figure.settings["database"].values if "database" in figure.settings else ()
    if figure.expression.text != "cost" or not databases:
        return ""
    return str(figure.one("unit", databases[0].unit))


def _marked(grid: list[list[_Outcome]], best: str | None) -> list[list[Cell]]:
    cells = [[outcome.cell for outcome in row] for row in grid]
    for group in _rival_groups(grid, best):
        for (row, column), cell in zip(
            group, mark_best([cells[row][column] for row, column in group]), strict=True
        ):
            cells[row][column] = cell
    return cells


def _rival_groups(grid: list[list[_Outcome]], best: str | None) -> list[list[tuple[int, int]]]:
    for direction in [best] if best else ["row", "column"]:
        groups = defaultdict(list)
        for row, outcomes in enumerate(grid):
            for column, outcome in enumerate(outcomes):
                if outcome.ours and outcome.ours.unit and direction != "none":
                    line = row if direction == "row" else column
                    groups[line, None if best else outcome.rivals].append((row, column))
        if any(len(group) > 1 for group in groups.values()):
            return list(groups.values())
    return []


def _published_cell(outcome: _Outcome) -> Cell:
    if not outcome.published:
        return None
    if outcome.calibration:
        return Remarked(outcome.published.cell(), "(calibration)")
    if outcome.distance is None:
        return outcome.published.cell()
    return Remarked(outcome.published.cell(), f"({Percent(outcome.distance, signed=True)})")


def _record(table: str, row: Heading, column: Heading, outcome: _Outcome) -> dict[str, object]:
    ours = outcome.ours or Amount(None)
    formula = outcome.cell.text if isinstance(outcome.cell, Math) else None
    return {
        "table": table,
        "row": row.shown,
        "column": column.shown or "cost",
        "value": outcome.ours.to_json() if outcome.ours else formula,
        "published": outcome.published.to_json() if outcome.published else None,
        "calibration": outcome.calibration,
        "unit": ours.unit or None,
        "published_unit": outcome.published.unit or None if outcome.published else None,
        "distance": outcome.distance,
        "lower_bound": ours.lower_bound,
        "extrapolated": ours.extrapolated,
        "missing": outcome.missing,
    }


def _notes(rows: Sequence[Heading], columns: Sequence[Heading], grid: list[list[_Outcome]]) -> Iterator[str]:
    for heading in (*rows, *columns):
        if heading.entry.note:
            yield f"{heading.entry.label or heading.shown}: {heading.entry.note}"
    absent = defaultdict(list)
    for row, outcomes in zip(rows, grid, strict=True):
        for reason in dict.fromkeys(outcome.missing for outcome in outcomes if outcome.missing):
            absent[reason].append(row.shown)
    yield from (f"Missing in {', '.join(labels)}: {reason}" for reason, labels in absent.items())
    if any(outcome.distance is not None and not outcome.calibration for row in grid for outcome in row):
        yield "In brackets: how far our figure is from the published one."
    if any(outcome.calibration for row in grid for outcome in row):
        yield "A calibration figure went into the database, and so is no evidence of accuracy."
