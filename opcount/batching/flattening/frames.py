"""The state of one function while it is being flattened."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby

from opcount.batching import expressions as make
from opcount.batching.effects import exposed_reads
from opcount.batching.expressions import GENERATED, whole
from opcount.language import tree
from opcount.language.tree import Expression, Statement, Type

# What a function "returns" when an `assert` fails, and when it returns no value.
ABORT = tree.Text("#abort", position=GENERATED)
NOTHING = tree.Text("#nothing", position=GENERATED)


class UnsupportedError(Exception):
    """The statement at hand has to stay as it is. The argument is the reason."""


@dataclass(frozen=True, slots=True)
class Exit:
    """The function goes on only if `condition` holds; otherwise it returns the constant `value`."""

    condition: Expression
    value: Expression
    is_returned: bool = False  # the source returns the condition itself, and does not branch on it


@dataclass
class Frame:
    function: tree.Function
    values: dict[str, Expression] = field(default_factory=dict)
    declared: dict[str, Type | None] = field(default_factory=dict)  # as written
    types: dict[str, Type | None] = field(default_factory=dict)  # with their sizes worked out
    exits: list[Exit] = field(default_factory=list)
    following: list[deque[Statement]] = field(default_factory=list)  # outermost block first

    def is_local(self, name: str) -> bool:
        return name in self.function.local_names or name in self.declared

    def live(self) -> dict[str, None]:
        """The variables whose present values may still be read."""
        return exposed_reads(chain.from_iterable(reversed(self.following)))

    def snapshot(self, variables: Iterable[str]) -> dict[str, Expression | None]:
        return {variable: self.values.get(variable) for variable in variables}

    def restore(self, snapshot: dict[str, Expression | None]) -> None:
        for variable, value in snapshot.items():
            if value is None:
                self.values.pop(variable, None)
            else:
                self.values[variable] = value

    def take_exits(self, start: int) -> list[Exit]:
        taken, self.exits = self.exits[start:], self.exits[:start]
        return taken


def is_constant(expression: Expression) -> bool:
    if isinstance(expression, tree.ListOf):
        return all(map(is_constant, expression.items))
    return isinstance(expression, tree.Text) or whole(expression) is not None


def outcome(value: Expression) -> object:
    """Equal for constants that a caller cannot tell apart, such as 0 and false."""
    return value if whole(value) is None else whole(value)


def runs_of(exits: Sequence[Exit]) -> list[list[Exit]]:
    """Neighbours with one outcome. Within a run, the order of the conditions does not matter."""
    return [list(run) for _, run in groupby(exits, lambda exit: outcome(exit.value))]


def as_value(exits: Sequence[Exit], final: Expression) -> Expression:
    for run in reversed(runs_of(exits)):
        passes = make.all_of([exit.condition for exit in run])
        final = tree.Conditional(passes, final, run[0].value, position=passes.position)
    return final
