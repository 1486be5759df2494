"""What a count has learnt about a function. Counting starts again each time that it learns more.

The counter first tries for a closed formula. Where that fails it unrolls the loop at fault, and
where unrolling needs a number it pins the size to its default.
"""

from __future__ import annotations

from dataclasses import dataclass

from opcount.errors import Position
from opcount.language.tree import Kind
from opcount.semantics.values import Value
from opcount.symbolic import Rational


@dataclass(frozen=True)
class Decisions:
    size_names: frozenset[str] = frozenset()  # valueless variables that are used as sizes
    elements: tuple[tuple[str, Kind], ...] = ()  # untyped variables whose use shows their group
    unrolled: frozenset[Position] = frozenset()
    hooked: frozenset[Position] = frozenset()  # loops left to the 2019 `for_statement`
    pinned: tuple[tuple[str, Rational], ...] = ()
    shapes: tuple[Value | None, ...] | None = None  # the arguments, as callers give them
    spied: str | None = None  # the function whose arguments are sought


class Restart(Exception):
    def __init__(self, decisions: Decisions) -> None:
        self.decisions = decisions


class ShapesWanted(Exception):
    """A parameter with no declared shape is used in a way that needs one."""


class ShapesFound(Exception):
    def __init__(self, arguments: list[Value | None]) -> None:
        self.arguments = arguments
