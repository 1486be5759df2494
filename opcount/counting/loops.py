"""Counting a loop: as a closed sum over its trips, else trip by trip, else through the 2019 hook."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from opcount.counting.formula import Hook
from opcount.counting.paths import EXPECTED_REMEDY
from opcount.counting.tally import Key, Path, Scope, Tally
from opcount.counting.trips import SteadyState, Trip, at, map_path, run_body, run_trip, test
from opcount.errors import OpcountError
from opcount.language import tree
from opcount.semantics.loops import names_in
from opcount.semantics.values import Constant, Scalar, Unknown, Value, Verdict, symbols_in
from opcount.symbolic import ONE, ZERO, Size, functions
from opcount.symbolic.bounds import always_grows
from opcount.symbolic.functions import maximum, minimum, positive, zero
from opcount.symbolic.rewriting import assuming
from opcount.symbolic.sums import sum_over, trips_while

if TYPE_CHECKING:
    from opcount.counting.counter import Counter


_STEPS_PER_TRIP = 10  # what following one trip costs, beside its expressions


class EndlessLoop(OpcountError):
    """Unlike the counter's other refusals, this one also stops a run."""


def count_loop(counter: Counter, loop: tree.Loop) -> None:
    outer = counter.loop, counter.trips_are_stated, counter.scope.breaks
    counter.loop, counter.trips_are_stated, counter.scope.breaks = loop, False, []
    if loop.position in counter.decisions.hooked:
        _leave_to_hook(counter, loop)
    else:
        with counter.header():
            counter.block(loop.setup)
        counter.start_loop(loop)
        if not loop.tests_first:
            counter.trips_are_stated = any(
                isinstance(node, tree.Builtin) and node.name == "expected"
                for node in tree.walk(loop.condition)
            )
            run_body(counter, loop)
        if counter.alive:
            (_unroll if loop.position in counter.decisions.unrolled else _sum)(counter, loop)
    paths = [counter.snapshot() if counter.alive else None, *counter.scope.breaks]
    counter.loop, counter.trips_are_stated, counter.scope.breaks = outer
    counter.resume(counter.meet(paths))


def _gate(verdict: Verdict) -> Size:
    """The condition on sizes under which the loop may go on."""
    return verdict.sure + verdict.maybe


def _stated_trips(loop: tree.Loop, verdict: Verdict) -> Size | None:
    return verdict.trips and maximum(ZERO, verdict.trips - int(not loop.tests_first))


def _check_decidable(counter: Counter, verdict: Verdict, is_bounded: bool) -> None:
    if verdict.is_decided or verdict.trips or verdict.chance:
        return
    assert counter.loop is not None
    for name in counter.updates(counter.loop).recurrences.keys() & names_in(counter.loop.condition):
        if isinstance(start := counter.read(name), Scalar | Unknown):
            counter.treat_as_sizes(start.names)  # it counts from a name that has no value
    counter.insist(verdict.doubts)
    if not is_bounded:
        counter.give_up("the number of trips depends on data, so the count would be a guess", EXPECTED_REMEDY)
    counter.warn("this loop is counted to its bound, as if its check on data always passed", EXPECTED_REMEDY)


def _endless(counter: Counter, loop: tree.Loop) -> NoReturn:
    counter.position = loop.position
    has_exit = any(isinstance(node, tree.Break | tree.Return) for node in tree.walk(loop.body))
    if has_exit or counter.leaves_hooks:
        counter.give_up(
            "nothing but data could end this loop, so its count would be a guess", EXPECTED_REMEDY
        )
    raise EndlessLoop("this loop never ends", loop.position, "check its condition and its step")


def _unroll(counter: Counter, loop: tree.Loop) -> None:
    done = 0
    while counter.alive:
        verdict = test(counter, loop)
        gate, stated = _gate(verdict), _stated_trips(loop, verdict)
        counter.insist(counter.culprits(gate, stated or ZERO, counter.weight if done else ZERO))
        if gate == 0 or (stated and stated.evaluate({}) <= done):
            return
        _check_decidable(counter, verdict, isinstance(loop.condition, tree.Logical))
        if stated and stated.evaluate({}) < done + 1:
            counter.give_up(
                "the trips of this loop differ, so a fraction of one has no cost", "state a whole number"
            )
        scope = counter.explore(partial(run_trip, counter, loop, verdict))
        counter.insist(counter.culprits(scope.survival))
        counter.resume(counter.absorb(scope, ONE))
        done += 1
        counter.steps += _STEPS_PER_TRIP


def _sum(counter: Counter, loop: tree.Loop) -> None:
    verdicts: list[Verdict] = []
    counter.explore(lambda: verdicts.append(test(counter, loop)))
    if _gate(verdicts[0]) != 0:
        with counter.open_index(loop.position) as index:
            _Summary(counter, loop, SteadyState(counter, loop, index)).count()
    if counter.alive:
        test(counter, loop)  # the one that fails


class _Summary:
    def __init__(self, counter: Counter, loop: tree.Loop, state: SteadyState) -> None:
        self.counter, self.loop, self.state = counter, loop, state
        self.name, self.index = state.name, state.index
        *self.irregular, self.steady = state.trips

    def count(self) -> None:
        counter, steady = self.counter, self.steady
        counter.position = self.loop.position
        if not all(
            self._leaves_like_steady(trip, Size.of(number)) for number, trip in enumerate(self.irregular)
        ):
            counter.unroll(self.loop.position)
        trips, survival = self._trips(), steady.scope.survival
        exits = Scope()
        if survival == 1:
            exits.returns = [at(path, self.name, ZERO) for path in steady.scope.returns]
            exits.breaks = [at(path, self.name, ZERO) for path in steady.scope.breaks]
            exits.tally = self._tally(trips or _endless(counter, self.loop))
            exits.end = self._after(trips or ZERO)
        elif survival.constant:
            self._leave_by_chance(exits, trips, survival)
        else:
            self._leave_at_a_trip(exits, trips, survival)
        counter.resume(counter.absorb(exits, ONE))

    def _leaves_like_steady(self, trip: Trip, number: Size) -> bool:
        def control(trip: Trip) -> list[Size]:
            sizes = (trip.verdict.sure + trip.verdict.maybe, trip.scope.survival)
            return [size.substitute({self.name: number}) for size in sizes]

        return control(trip) == control(self.steady) and control(trip)[1].constant not in (0, None)

    def _trips(self) -> Size | None:
        """How many trips the condition allows; None if it never fails."""
        gate, stated = _gate(self.steady.verdict), _stated_trips(self.loop, self.steady.verdict)
        _check_decidable(self.counter, self.steady.verdict, self.name in gate.symbols)
        if stated and self.name in stated.symbols:
            self.counter.unroll(self.loop.position)
        if gate == 1:
            return stated
        trips = ZERO if gate == 0 else trips_while(gate, self.name)
        if trips is None:
            self.counter.unroll(self.loop.position)
        return minimum(maximum(ZERO, trips), stated) if stated else maximum(ZERO, trips)

    def _each_trip(self) -> Tally:
        tally = Tally(self.steady.scope.tally)
        for number, trip in enumerate(self.irregular):
            difference = trip.scope.tally.at(self.name, Size.of(number))
            difference.include(self.steady.scope.tally.at(self.name, Size.of(number)), -ONE)
            for key in [key for key in tally if key.mentions(self.name) and difference]:
                # A term whose arguments change is left out of this trip, rather than subtracted.
                difference.include(Tally({key: tally[key]}).at(self.name, Size.of(number)))
                tally[key] *= 1 - zero(self.index - number)
            tally.include(difference, zero(self.index - number))
        gate = _gate(self.steady.verdict)
        return Tally({key: assuming(count, gate) for key, count in tally.items()})

    def _tally(self, trips: Size) -> Tally:
        return self._each_trip().summed(self.name, trips)

    def _after(self, trips: Size) -> Path:
        """The variables after this many trips."""
        path = self._after_regular(trips)
        for number, trip in enumerate(self.state.trips):
            stops_here = zero(trips - number)
            if stops_here == 0:
                continue
            entry = at(trip.entry, self.name, Size.of(number))
            exception = _with_changes(path, entry, entry, self._after_regular(Size.of(number)))
            merged = self.counter.merge(exception, path, stops_here)
            is_awkward = _doubted(merged) != _doubted(path) and always_grows(trips)
            if not (is_awkward and self.counter.assume_never(stops_here)):
                path = merged
        return replace(path, weight=ONE, by_data=False)

    def _after_regular(self, trips: Size) -> Path:
        """What a trip leaves behind is undefined at 0 trips, except where the first guess foresaw it."""
        later, first = self.state.later, self.state.trips[0].entry
        assert later is not None
        foreseen = at(first, self.name, trips)
        return _with_changes(foreseen, at(later, self.name, maximum(ONE, trips)), later, first)

    def _leave_at_a_trip(self, exits: Scope, trips: Size | None, survival: Size) -> None:
        last = ZERO if survival == 0 else trips_while(survival, self.name)
        if last is None or self.irregular:
            self.counter.unroll(self.loop.position)
        last = maximum(ZERO, last)
        leaves = ONE if trips is None else positive(trips - last)
        exits.tally = self._tally(last + 1 if trips is None else minimum(trips, last + 1))
        if leaves != 0:
            exits.returns = [at(path, self.name, last).scaled(leaves) for path in self.steady.scope.returns]
            exits.breaks = [self._left_at(path, last).scaled(leaves) for path in self.steady.scope.breaks]
        if trips is not None and leaves != 1:
            exits.end = self._after(trips).scaled(1 - leaves)

    def _left_at(self, path: Path, last: Size) -> Path:
        """The variables that the last trip did not reach are as the trip before left them."""
        left = at(path, self.name, last)
        return replace(
            _with_changes(self._after(last), left, path, self.steady.entry),
            weight=left.weight,
            by_data=left.by_data,
        )

    def _leave_by_chance(self, exits: Scope, trips: Size | None, survival: Size) -> None:
        """Trip t is reached with probability q^t, where q is the chance of going on."""
        tally, reach = self._each_trip(), functions.power(survival, self.index)
        if trips is not None:
            reached = sum_over(functions.index(self.name, trips).atom_or_fail(), reach)
            exits.tally = Tally({key: count * reach for key, count in tally.items()}).summed(self.name, trips)
            exits.end = self._after(trips).scaled(functions.power(survival, trips), by_data=True)
        elif any(key.mentions(self.name) or self.name in count.symbols for key, count in tally.items()):
            self.counter.give_up("the trips of this loop differ in cost and have no bound", EXPECTED_REMEDY)
        else:
            reached = functions.inverse(1 - survival)
            exits.tally.include(tally, reached)

        def at_any_trip(value: Value) -> Value:
            return Scalar() if self.name in symbols_in(value) else value

        for source, target in (
            (self.steady.scope.returns, exits.returns),
            (self.steady.scope.breaks, exits.breaks),
        ):
            target += [map_path(path, at_any_trip).scaled(reached, by_data=True) for path in source]


def _doubted(path: Path) -> set[str]:
    variables = path.globals | path.locals
    return {name for name, value in variables.items() if value.doubts and not isinstance(value, Constant)}


def _with_changes(base: Path, source: Path, new: Path, old: Path) -> Path:
    """`base`, with the values of `source` for the variables in which `new` differs from `old`."""
    local_changes = {
        name: source.locals[name] for name in new.locals if new.locals[name] != old.locals.get(name)
    }
    global_changes = {
        name: source.globals[name] for name in new.globals if new.globals[name] != old.globals.get(name)
    }
    return replace(base, locals=base.locals | local_changes, globals=base.globals | global_changes)


def _leave_to_hook(counter: Counter, loop: tree.Loop) -> None:
    for name in counter.updates(loop).assigned:
        if isinstance(counter.peek(name), Constant) or name in names_in(loop.step):
            counter.frame_of(name).values[name] = Scalar()
    counter.trips_are_stated = True
    scope = counter.explore(partial(counter.block, loop.body))
    counter.position = loop.position
    bodies = (counter.hook_body(scope.tally), *[Tally().formula("")] * (len(loop.texts) == 2))
    counter.scope.tally.add(Key(Hook("for_statement", loop.texts, bodies), loop.position), counter.weight)
    if scope.end:
        counter.resume(replace(scope.end, weight=counter.weight, by_data=counter.by_data))
