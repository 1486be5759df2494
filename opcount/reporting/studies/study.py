"""A study as read from its file, before anything is computed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from opcount.errors import Position
from opcount.files.yaml import Node
from opcount.reporting.studies.expressions import Expression

_MOST_SAMPLES = 200


@dataclass(frozen=True)
class Choice:
    """The value of a setting, or the several values that it spreads over."""

    values: tuple[Any, ...]
    position: Position | None = None


# A setting with names of its own is flattened, as in `set.n`, so that settings cascade by `|`.
Settings = dict[str, Choice]


def named(settings: Settings, family: str) -> Settings:
    """The members of `set`, `price`, `where` or `host`, by their own names."""
    prefix = f"{family}."
    return {key.removeprefix(prefix): choice for key, choice in settings.items() if key.startswith(prefix)}


@dataclass(frozen=True)
class Entry:
    """One or more rows, columns or lines. The shape of `published` is known only once they are spread."""

    settings: Settings = field(default_factory=dict)
    label: str = ""
    note: str = ""
    published: Node | None = None
    cells: Mapping[str, tuple[Node, Settings]] = field(default_factory=dict)


@dataclass(frozen=True)
class TablePlan:
    name: str
    title: str
    settings: Settings
    position: Position
    rows: tuple[Entry, ...] = (Entry(),)
    columns: tuple[Entry, ...] = (Entry(),)
    best: str | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Range:
    size: str
    points: tuple[int, ...]

    def sampled(self) -> Range:
        """Enough evenly spaced points to draw a smooth line. Bisection finds what lies between."""
        stride = -(-len(self.points) // _MOST_SAMPLES)
        return Range(self.size, (*self.points[:-1:stride], self.points[-1]))


@dataclass(frozen=True)
class PlotPlan:
    title: str
    settings: Settings
    position: Position
    over: Range
    lines: tuple[Entry, ...]
    x_label: str
    y_label: str
    scale: str | None
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Claim:
    text: str
    check: Expression
    settings: Settings
    position: Position
    over: Range | None
    note: str


@dataclass(frozen=True)
class Study:
    """`inputs` are the files that it was read from, its schemes and databases included."""

    title: str
    description: str
    source: str
    notes: tuple[str, ...]
    tables: tuple[TablePlan, ...]
    plots: tuple[PlotPlan, ...]
    claims: tuple[Claim, ...]
    inputs: tuple[Path, ...]
