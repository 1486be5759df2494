"""The counter's state: the current path, its weight, and the joining of paths that meet."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NoReturn

from opcount.counting.decisions import Decisions, Restart
from opcount.counting.notation import is_bookkeeping
from opcount.counting.tally import Key, Path, Scope
from opcount.errors import Diagnostic, OpcountError, Position
from opcount.language import tree
from opcount.semantics.expressions import Evaluator
from opcount.semantics.joining import join, select
from opcount.semantics.values import NOTHING, Constant, Culprits, Scalar, Unknown, Value, kind_of
from opcount.semantics.variables import Frame
from opcount.symbolic import ONE, ZERO, Rational, Size, functions
from opcount.symbolic.rewriting import assuming

EXPECTED_REMEDY = "state the mean number of trips in the loop's condition: while (expected(3, CONDITION))"


@dataclass
class Watch:
    """Which variables a loop's body reads before it has assigned them."""

    frame: Frame
    inherited: dict[tuple[str, int], Value]  # entry values, and those merged from them, by name and id
    live: set[str] = field(default_factory=set)


class Paths(Evaluator):
    max_steps = 400_000

    def __init__(self, program: tree.Program, sizes: Mapping[str, Rational], decisions: Decisions) -> None:
        super().__init__(program, {**sizes, **dict(decisions.pinned)})
        self.decisions = decisions
        self.scope = Scope()
        self.weight = ONE
        self.alive = True
        self.by_data = False
        self.defaults: dict[str, Rational] = {}
        self.indices: dict[str, Position] = {}  # the loops now being summed
        self.watches: list[Watch] = []
        self.loop: tree.Loop | None = None  # the innermost one of this function
        self.trips_are_stated = False
        self.leaves_hooks = False
        self.counts_headers = False

    # Tallying

    def perform(
        self, operation: str, *operands: Any, arguments: tuple[Size, ...] = (), times: Size = ONE
    ) -> None:
        if times.constant is None:
            arguments = tuple(assuming(argument, times) for argument in arguments)
        if self.counts_headers or not (self.in_header and is_bookkeeping(operation)):
            self.scope.tally.add(Key(operation, self.position, arguments), self.weight * times)

    def compute(self, step: str, *operands: Any) -> None:
        return None

    @contextmanager
    def repeated(self, times: Size) -> Iterator[None]:
        outer, self.weight = self.weight, self.weight * times
        yield
        self.weight = outer

    def require(self, condition: Size, message: str, remedy: str) -> None:
        fault = Diagnostic("error", message, self.position, remedy)
        self.scope.tally.add(Key(fault, self.position), self.weight * (1 - condition))

    def assume_never(self, condition: Size) -> bool:
        if condition.constant is None and condition.symbols.isdisjoint(self.indices):
            self.scope.tally.add(Key(None, self.position), self.weight * condition)
            return True
        return condition == 0

    # Starting again

    def culprits(self, *sizes: Size) -> Culprits:
        return frozenset(self.indices.get(name, name) for size in sizes for name in size.symbols)

    def insist(self, culprits: Culprits) -> None:
        if not culprits:
            return
        if loops := frozenset(culprit for culprit in culprits if isinstance(culprit, Position)):
            self.unroll(*loops)
        names = sorted(map(str, culprits))
        missing = next((name for name in names if name not in self.defaults), None)
        if missing is not None:
            self.give_up(
                f"there is no formula in '{missing}' for this, so it needs a value",
                f"add --set {missing}=VALUE; if it depends on data, {EXPECTED_REMEDY}",
            )
        pinned = (*self.decisions.pinned, *((name, self.defaults[name]) for name in names))
        raise Restart(replace(self.decisions, pinned=pinned, unrolled=frozenset()))

    def unroll(self, *loops: Position) -> NoReturn:
        assert not self.decisions.unrolled.issuperset(loops)
        raise Restart(replace(self.decisions, unrolled=self.decisions.unrolled.union(loops)))

    def treat_as_sizes(self, names: frozenset[str]) -> None:
        if not names <= self.decisions.size_names:
            raise Restart(replace(self.decisions, size_names=self.decisions.size_names | names))

    def treat_as_elements(self, value: Value, kind: tree.Kind) -> None:
        names = value.factors - dict(self.decisions.elements).keys() if isinstance(value, Scalar) else ()
        if names:
            elements = (*self.decisions.elements, *((name, kind) for name in sorted(names)))
            raise Restart(replace(self.decisions, elements=elements))

    def give_up(self, message: str, remedy: str) -> NoReturn:
        """Leave the current loop to the file's own hook where that is allowed, else fail."""
        if self.leaves_hooks and self.loop and self.loop.position not in self.decisions.hooked:
            raise Restart(replace(self.decisions, hooked=self.decisions.hooked | {self.loop.position}))
        raise OpcountError(message, self.position, remedy)

    @contextmanager
    def open_index(self, owner: Position) -> Iterator[Size]:
        """An index with no upper bound yet, for the loop or indexed form at `owner`."""
        names = (f"_{'ijkl'[depth]}" if depth < 4 else f"_i{depth}" for depth in count())
        name = next(name for name in names if name not in self.indices)
        self.indices[name] = owner
        yield functions.index(name, None)
        del self.indices[name]

    # Paths

    def read(self, name: str) -> Value:
        self.note_read(name)
        return super().read(name)

    def note_read(self, name: str) -> None:
        frame = self.frame_of(name)
        value = frame.values.get(name)
        for watch in self.watches:
            if frame in (watch.frame, self.globals) and (
                value is None or (name, id(value)) in watch.inherited
            ):
                watch.live.add(name)

    def redescribe(self, name: str, value: Value) -> None:
        self.inherit(name, value, self.peek(name))
        super().redescribe(name, value)

    def inherit(self, name: str, value: Value, *sources: Value | None) -> None:
        """Reading `value` will be reading whichever entry values it was made from."""
        for watch in self.watches:
            if any(source is None or (name, id(source)) in watch.inherited for source in sources):
                watch.inherited[name, id(value)] = value

    def snapshot(self, result: Value = NOTHING) -> Path:
        return Path(self.weight, dict(self.frame.values), dict(self.globals.values), self.by_data, result)

    def resume(self, path: Path | None) -> None:
        self.alive = path is not None
        self.weight = path.weight if path else ZERO
        if path:
            self.frame.values, self.by_data = dict(path.locals), path.by_data
            self.globals.values = dict(path.globals)

    def explore(self, run: Callable[[], object], start: Path | None = None) -> Scope:
        """Run some code once, apart, and come back to the present state."""
        here, outer = self.snapshot(), self.scope
        self.scope = scope = Scope()
        self.resume(replace(start or here, weight=ONE, by_data=False))
        run()
        scope.end = self.snapshot() if self.alive else None
        self.scope = outer
        self.resume(here)
        return scope

    def absorb(self, scope: Scope, times: Size, by_data: bool = False) -> Path | None:
        """Count an explored scope `times` times from here, and give the path at its end."""
        factor, by_data = self.weight * times, by_data or self.by_data
        self.scope.tally.include(scope.tally, factor)
        self.scope.returns += [path.scaled(factor, by_data) for path in scope.returns]
        self.scope.breaks += [path.scaled(factor, by_data) for path in scope.breaks]
        self.scope.continues += [path.scaled(factor, by_data) for path in scope.continues]
        return scope.end and scope.end.scaled(factor, by_data)

    def meet(self, paths: Sequence[Path | None]) -> Path | None:
        """One path for several that arrive at the same place."""
        met: Path | None = None
        for path in paths:
            if path and met:
                met = self.merge(path, met, None if path.by_data or met.by_data else path.weight)
            met = met or path
        return met

    def merge(self, first: Path, second: Path, condition: Size | None) -> Path:
        """`first` where `condition` holds and `second` elsewhere; without one, the data decides."""
        return Path(
            first.weight + second.weight,
            self._merge_variables(first.locals, second.locals, condition, None),
            self._merge_variables(first.globals, second.globals, condition, self.globals),
            first.by_data or second.by_data,
            self._merge_results(first, second, condition),
        )

    def either(self, first: Value, second: Value, condition: Size | None) -> Value:
        if condition is None:
            return join(first, second)
        return select(condition, first, second, self.culprits(condition))

    def _merge_results(self, first: Path, second: Path, condition: Size | None) -> Value:
        """A failure reported as 0 or as nothing does not change the type of the real result."""
        result = self.either(first.result, second.result, condition)
        if isinstance(result, Unknown) or NOTHING in (first.result, second.result):
            for failure, real in ((first, second), (second, first)):
                is_marker = isinstance(failure.result, Constant) or kind_of(failure.result) == tree.Kind.BOOL
                if failure.weight == 0 or failure.result == NOTHING or is_marker:
                    return real.result
        return result

    def _merge_variables(
        self, first: dict[str, Value], second: dict[str, Value], condition: Size | None, outer: Frame | None
    ) -> dict[str, Value]:
        merged = second | first
        for name in merged:
            one, other = first.get(name), second.get(name)
            if one is other:
                continue
            if outer:  # a global that was never assigned here still holds something
                one, other = (side or self.unset(name, outer.types.get(name)) for side in (one, other))
            if one and other:
                merged[name] = self.either(one, other, condition)
            self.inherit(name, merged[name], first.get(name), second.get(name))
        return merged
