"""One trip of a loop at a symbolic index, and the search for a state that every later trip repeats."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from opcount.counting.paths import Watch
from opcount.counting.tally import Path, Scope
from opcount.language import tree
from opcount.semantics.joining import in_doubt
from opcount.semantics.loops import is_size_arithmetic, names_in
from opcount.semantics.values import Constant, Value, Verdict, constant, map_sizes, symbols_in
from opcount.symbolic import Size, functions
from opcount.symbolic.functions import divide, floor, power
from opcount.symbolic.sums import sum_over

if TYPE_CHECKING:
    from opcount.counting.counter import Counter

_MAX_IRREGULAR_TRIPS = 3
_MAX_GUESS_CHARACTERS = 600  # a guess that grows like this will never repeat


@dataclass(frozen=True)
class Trip:
    """`scope` holds the test and the body, given that the sizes let the trip happen."""

    entry: Path
    verdict: Verdict
    scope: Scope


def run_body(counter: Counter, loop: tree.Loop) -> None:
    """The body and the step. The paths that `continue` rejoin between them."""
    outer, counter.scope.continues = counter.scope.continues, []
    counter.block(loop.body)
    if counter.scope.continues:
        counter.resume(
            counter.meet([counter.snapshot() if counter.alive else None, *counter.scope.continues])
        )
    counter.scope.continues = outer
    with counter.header():
        counter.block(loop.step)
    if counter.alive:
        counter.end_trip(loop)


def test(counter: Counter, loop: tree.Loop) -> Verdict:
    with counter.header():
        verdict = counter.tested(loop.condition)
    counter.position = loop.position
    counter.trips_are_stated = verdict.trips is not None
    return verdict


def run_trip(counter: Counter, loop: tree.Loop, verdict: Verdict) -> None:
    """A trip after its test. Under `while (probability(p, c))` it happens with probability p."""
    if verdict.chance is not None:
        counter.scope.breaks.append(counter.snapshot().scaled(1 - verdict.chance, by_data=True))
        counter.resume(counter.snapshot().scaled(verdict.chance, by_data=True))
    run_body(counter, loop)


def map_path(path: Path, change: Callable[[Value], Value]) -> Path:
    return replace(
        path,
        locals={name: change(value) for name, value in path.locals.items()},
        globals={name: change(value) for name, value in path.globals.items()},
        result=change(path.result),
    )


def at(path: Path, name: str, index: Size) -> Path:
    """The path with the loop index `name` replaced. Values that do not mention it stay the same objects."""

    def substituted(value: Value) -> Value:
        changed = map_sizes(value, lambda size: size.substitute({name: index}))
        return value if changed == value else changed

    return replace(map_path(path, substituted), weight=path.weight.substitute({name: index}))


def stepped(start: Constant, symbol: str, step: Size, index: Size) -> Constant | None:
    """The value after `index` updates of the form `x = x symbol step`."""
    if symbol in ("<<", ">>"):
        symbol, step = "*" if symbol == "<<" else "//", power(Size.of(2), step)
    if symbol in ("+", "-"):
        change = step * index * (1 if symbol == "+" else -1)
        return constant(
            start.size + change, start.origin, exact=start.exact + change, full_length=start.full_length
        )
    if symbol not in ("*", "/", "//") or step == 0:
        return None
    ratio = power(step, index)
    if symbol == "*":
        return constant(
            start.size * ratio, start.origin, exact=start.exact * ratio, full_length=start.full_length
        )
    exact = divide(start.exact, ratio) if symbol == "/" else None
    return constant(
        floor(divide(start.size, ratio)), start.origin, exact=exact, full_length=start.full_length
    )


class SteadyState:
    """Finds the first trips of a loop, up to one that every later trip repeats.

    Each is evaluated from a guess at the variables as functions of the index. The guess is right
    for all later trips once a trip ends as the guess says that the next one begins.
    """

    def __init__(self, counter: Counter, loop: tree.Loop, index: Size) -> None:
        self.counter, self.loop, self.index = counter, loop, index
        self.name = index.atom_or_fail().name
        self.updates = counter.updates(loop)
        self.trips: list[Trip] = []
        self.later: Path | None = None  # the variables before any trip after those in `trips`
        entry = self._first_guess()
        while not self._is_steady(entry):
            entry = self._next_guess()
            sizes = [
                value.size for value in (entry.globals | entry.locals).values() if isinstance(value, Constant)
            ]
            if len(self.trips) > _MAX_IRREGULAR_TRIPS or any(
                len(size.key) > _MAX_GUESS_CHARACTERS for size in sizes
            ):
                counter.unroll(loop.position)

    def _first_guess(self) -> Path:
        entry = self.counter.snapshot()
        for name, start in self.updates.counters(self.counter.peek).items():
            match self.updates.recurrences[name]:
                case [tree.Chain(first=tree.Name(name=first), rest=[(symbol, step)])] if first == name:
                    pass
                case [tree.Chain(first=step, rest=[("+" | "*" as symbol, tree.Name(name=last))])] if (
                    last == name
                ):
                    pass
                case _:
                    continue
            if names_in(step).isdisjoint(self.updates.assigned) and is_size_arithmetic(
                step, self.counter.peek
            ):
                amount = self.counter.value(step)
                if isinstance(amount, Constant) and (
                    guess := stepped(start, symbol, amount.size, self.index)
                ):
                    self.counter.note_read(name)  # an enclosing loop must then check its own guess
                    (entry.locals if name in entry.locals else entry.globals)[name] = guess
        return entry

    def _is_steady(self, entry: Path) -> bool:
        counter = self.counter
        variables = entry.globals | entry.locals
        watch = Watch(counter.frame, {(name, id(value)): value for name, value in variables.items()})
        for name, value in variables.items():
            counter.inherit(name, value, counter.peek(name))
        verdicts: list[Verdict] = []

        def run() -> None:
            verdicts.append(test(counter, self.loop))
            run_trip(counter, self.loop, verdicts[0])

        counter.watches.append(watch)
        scope = counter.explore(run, entry)
        counter.watches.pop()
        self.trips.append(Trip(entry, verdicts[0], scope))
        if scope.end is None:
            self.later = entry
            return True
        self.later = at(scope.end, self.name, self.index - 1)
        expected = at(entry, self.name, self.index + 1)
        for wanted, found in ((expected.locals, scope.end.locals), (expected.globals, scope.end.globals)):
            # A guess that the trip did not overwrite must be right even if nothing read it.
            kept = {name for name, value in found.items() if (name, id(value)) in watch.inherited}
            guessed = {name for name in kept & wanted.keys() if self.name in symbols_in(wanted[name])}
            if any(found.get(name) != wanted.get(name) for name in watch.live | guessed):
                return False
        for later, found in ((self.later.locals, scope.end.locals), (self.later.globals, scope.end.globals)):
            for name, value in found.items():
                # A variable that only some trips assign ends with a value that no one trip shows.
                if (
                    (name, id(value)) in watch.inherited
                    and name not in watch.live
                    and value is not variables.get(name)
                ):
                    later[name] = in_doubt(later[name], frozenset({self.loop.position}))
        return True

    def _next_guess(self) -> Path:
        """What the last trip left; for a constant that it moved, the sum of such moves."""
        trip = self.trips[-1]
        assert self.later is not None and trip.scope.end is not None
        guess = map_path(self.later, lambda value: value)
        expected = at(trip.entry, self.name, self.index + 1)
        for name in self.updates.recurrences:
            values = guess.locals if name in guess.locals else guess.globals
            before, after, wanted = (
                (path.globals | path.locals).get(name) for path in (trip.entry, trip.scope.end, expected)
            )
            if isinstance(before, Constant) and isinstance(after, Constant) and isinstance(wanted, Constant):
                if after.size == wanted.size:
                    values[name] = replace(after, size=before.size, exact=before.exact)
                else:
                    values[name] = self._accumulated(before, after)
        return guess

    def _accumulated(self, before: Constant, after: Constant) -> Constant:
        done = len(self.trips)
        # The guess is only used from trip `done` on, so the number of moves since then is not negative.
        move = functions.index(f"{self.name}_move", functions.index("_moves", None))
        total = sum_over(move.atom_or_fail(), (after.size - before.size).substitute({self.name: move + done}))
        start = after.size.substitute({self.name: done - 1})
        moved = total.substitute({"_moves": self.index - done})
        return constant(start + moved, after.origin, full_length=after.full_length)
