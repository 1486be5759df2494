"""A running count of operations, and the paths through the code that it was taken on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from opcount.counting.formula import Formula, Hook, Term
from opcount.errors import Diagnostic, Position
from opcount.operations import OPERATIONS
from opcount.semantics.values import NOTHING, Value
from opcount.symbolic import ONE, ZERO, Size, functions
from opcount.symbolic.size import Atom
from opcount.symbolic.sums import sum_over

_MAX_WRITTEN_OUT = 32


class Key(NamedTuple):
    """What is counted. A `Diagnostic` counts the times that its error would occur, and None the
    times that the formula's assumptions fail, so that loops and calls sum these like any operation."""

    what: str | Hook | Diagnostic | None
    position: Position
    arguments: tuple[Size, ...] = ()
    ranges: tuple[Atom, ...] = ()

    def mentions(self, name: str) -> bool:
        return any(name in size.symbols for size in (*self.arguments, *map(Size.of, self.ranges)))

    def substitute(self, name: str, value: Size) -> Key:
        if not self.mentions(name):
            return self
        ranges = [
            functions.index(index.name, index.arguments[0].substitute({name: value})) for index in self.ranges
        ]
        return self._replace(
            arguments=tuple(argument.substitute({name: value}) for argument in self.arguments),
            ranges=tuple(index.atom_or_fail() for index in ranges),
        )


class Tally(dict[Key, Size]):
    def add(self, key: Key, count: Size) -> None:
        total = self[key] + count if key in self else count
        if total == 0:
            self.pop(key, None)
        else:
            self[key] = total

    def include(self, other: Tally, times: Size = ONE) -> None:
        if times != 0:
            for key, count in other.items():
                self.add(key, count * times)

    def at(self, name: str, value: Size) -> Tally:
        """This tally with the index `name` at one value."""
        result = Tally()
        for key, count in self.items():
            if (there := count.substitute({name: value})) != 0:
                result.add(key.substitute(name, value), there)
        return result

    def summed(self, name: str, trips: Size) -> Tally:
        """The total over 0 <= index < trips."""
        index = functions.index(name, trips)
        result = Tally()
        for key, count in self.items():
            if not key.mentions(name):
                result.add(key, sum_over(index.atom_or_fail(), count.substitute({name: index})))
            elif isinstance(trips.constant, int) and trips.constant <= _MAX_WRITTEN_OUT:
                for trip in range(trips.constant):
                    result.include(Tally({key: count}).at(name, Size.of(trip)))
            else:
                bounded = key.substitute(name, index)
                ranged = bounded._replace(ranges=(index.atom_or_fail(), *bounded.ranges))
                result.add(ranged, count.substitute({name: index}))
        return result

    def costly(self) -> Tally:
        """The operations that are never free."""
        return self.only(
            lambda what: not (isinstance(what, str) and what in OPERATIONS and OPERATIONS[what].free)
        )

    def only(self, is_wanted: Callable[[str | Hook], bool]) -> Tally:
        """Some of the operations, whatever their source line."""
        result = Tally()
        for key, count in self.items():
            if isinstance(key.what, str | Hook) and is_wanted(key.what):
                result.add(key._replace(position=Position("")), count)
        return result

    def formula(self, function: str) -> Formula:
        items = self.items()
        return Formula(
            function,
            terms=tuple(
                Term(key.what, key.arguments, count, key.position, key.ranges)
                for key, count in items
                if isinstance(key.what, str)
            ),
            hooks=tuple(replace(key.what, count=count) for key, count in items if isinstance(key.what, Hook)),
            exceptions=tuple({count: None for key, count in items if not isinstance(key.what, str | Hook)}),
        )


@dataclass(frozen=True)
class Path:
    """One way through some code: how often it is taken, and the variables at its end.

    Unless it is `by_data`, its weight is a condition on sizes.
    """

    weight: Size
    locals: dict[str, Value]
    globals: dict[str, Value]
    by_data: bool = False
    result: Value = NOTHING

    def scaled(self, factor: Size, by_data: bool = False) -> Path:
        return replace(self, weight=self.weight * factor, by_data=self.by_data or by_data)


@dataclass
class Scope:
    """What one pass through some code does: its operations, and the paths by which it is left."""

    tally: Tally = field(default_factory=Tally)
    returns: list[Path] = field(default_factory=list)
    breaks: list[Path] = field(default_factory=list)
    continues: list[Path] = field(default_factory=list)
    end: Path | None = None

    @property
    def survival(self) -> Size:
        return self.end.weight if self.end else ZERO
