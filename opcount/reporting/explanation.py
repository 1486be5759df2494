"""`estimate --explain`: a cost split by operation and by source line."""

from collections.abc import Iterable, Sequence

from opcount.estimating import Estimate, Share
from opcount.reporting.tables import Cell, Cost, Percent, Record, Table

_EXCERPT_WIDTH = 60


def explanation_record(estimate: Estimate) -> dict[str, object]:
    return {
        "by_operation": [
            {"operation": share.label, "count": share.count, **_figures(share), "rules": list(share.rules)}
            for share in estimate.by_operation()
        ],
        "by_line": [
            {"file": share.position.file, "line": share.position.line, **_figures(share)}
            for share in estimate.by_line()
            if share.position
        ],
        "rules": [{"rule": name, "meaning": meaning} for name, meaning in estimate.rules.items()],
    }


def flat_records(records: Iterable[Record]) -> list[Record]:
    """For CSV, which cannot nest: a row for each part of each explained cost."""
    return [
        {**{key: record[key] for key in ("scheme", "function", "database", "unit")}, "by": split, **part}
        for record in records
        for split in ("operation", "line")
        for part in record[f"by_{split}"]
    ]


def explanation_tables(scheme: str, estimate: Estimate, keep_units: bool) -> list[Table]:
    subject = f"{scheme} {estimate.function} on {estimate.database}"
    operations = [
        (share.label, share.count, *_cells(share, estimate.unit), ", ".join(share.rules))
        for share in _costly(estimate.by_operation())
    ]
    lines = [
        (share.position.line, *_cells(share, estimate.unit), _excerpt(share.position.text))
        for share in _costly(estimate.by_line())
        if share.position
    ]
    columns = 5 if estimate.rules else 4
    return [
        Table(
            ("operation", "count", "cost", "share", "rules")[:columns],
            [row[:columns] for row in operations],
            title=f"{subject}, by operation",
            notes=[f"{name}: {meaning}" for name, meaning in estimate.rules.items()],
            keep_units=keep_units,
        ),
        Table(("line", "cost", "share", "source"), lines, title=f"{subject}, by line", keep_units=keep_units),
    ]


def _costly(shares: Sequence[Share]) -> list[Share]:
    return [share for share in shares if share.cost or share.unpriced]


def _figures(share: Share) -> dict[str, object]:
    return {
        "cost": share.cost,
        "share": share.fraction,
        "lower_bound": bool(share.unpriced),
        "extrapolated": share.extrapolated,
    }


def _cells(share: Share, unit: str) -> tuple[Cell, Cell]:
    cost = Cost(share.cost, unit, lower_bound=bool(share.unpriced), extrapolated=share.extrapolated)
    return cost, Percent(share.fraction)


def _excerpt(line: str) -> str:
    line = " ".join(line.split())
    return line if len(line) <= _EXCERPT_WIDTH else line[: _EXCERPT_WIDTH - 3] + "..."
