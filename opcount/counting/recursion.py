"""Counting a function that calls itself on a smaller size, as a sum over the levels of the recursion."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from opcount.counting.tally import Key, Scope, Tally
from opcount.counting.trips import stepped
from opcount.language import tree
from opcount.semantics.joining import in_doubt, join, summary
from opcount.semantics.values import (
    Constant,
    Items,
    Scalar,
    Unknown,
    Value,
    Verdict,
    constant,
    map_sizes,
    symbols_in,
)
from opcount.symbolic import ZERO, Size, functions
from opcount.symbolic.sums import trips_while

if TYPE_CHECKING:
    from opcount.counting.counter import Counter

Arguments = dict[str, Value]

_SELF = "call of itself"
_LEVELS_BEFORE_SOLVING = 32
_MAX_ATTEMPTS = 3


@dataclass
class Level:
    """One level of a recursion that is being solved: the calls that it makes, and what it returns."""

    assumed: Value | None = None  # what the inner calls are taken to return
    calls: list[Arguments] = field(default_factory=list)
    results: list[Value] = field(default_factory=list)


def reenter(counter: Counter, function: tree.Function, outer: list[Arguments]) -> Value | None:
    """The result of a call made within a call of the same function, or None to count it like any other."""
    arguments = counter.frame.values
    if level := counter.levels.get(function.name):
        level.calls.append(dict(arguments))
        level.assumed = (
            level.assumed or _any_of(level.results) or counter.declared_type(function.result) or Unknown()
        )
        counter.perform(_SELF)
        return level.assumed
    counter.treat_as_sizes(_tested_names(counter, function, arguments))
    if arguments in outer[-_LEVELS_BEFORE_SOLVING:]:
        raise counter.error(
            f"'{function.name}' calls itself with no size that shrinks, so its count would be a guess",
            "let a size argument shrink to a base case, or write a loop with expected(3, CONDITION)",
        )
    changed = {name: value for name, value in arguments.items() if value != outer[-1].get(name)}
    moved = {name: value for name, value in changed.items() if isinstance(value, Constant)}
    lengths = [value.length for value in changed.values() if isinstance(value, Items) and value.length]
    culprits = counter.culprits(*(value.size for value in moved.values()), *lengths)
    may_solve = len(moved) == 1 and function.position not in counter.decisions.unrolled
    if may_solve and (culprits or len(outer) == _LEVELS_BEFORE_SOLVING):
        return _solve(counter, function, *moved.popitem())
    counter.insist(culprits)
    return None


def _tested_names(counter: Counter, function: tree.Function, arguments: Arguments) -> frozenset[str]:
    """The valueless names behind the arguments that the function's conditions look at."""
    conditions = [
        node.condition for node in tree.walk(function.body) if isinstance(node, tree.If | tree.Conditional)
    ]
    tested = {node.name for node in tree.walk(*conditions) if isinstance(node, tree.Name)}
    return frozenset().union(
        *(
            value.names
            for name, value in arguments.items()
            if name in tested and isinstance(value, Scalar | Unknown)
        )
    )


def _any_of(results: list[Value]) -> Value | None:
    result = summary(results)
    return Scalar() if isinstance(result, Constant) else Verdict() if isinstance(result, Verdict) else result


def _solve(counter: Counter, function: tree.Function, name: str, start: Constant) -> Value:
    entry = dict(counter.frame.values)

    def at_size(size: Constant) -> Arguments:
        """The arguments at another level. An array as long as the size shrinks with it."""
        shrunk = {
            other: replace(value, length=size.size)
            for other, value in entry.items()
            if isinstance(value, Items) and value.length == start.size
        }
        return entry | shrunk | {name: size}

    with counter.open_index(function.position) as index:
        level_name = index.atom_or_fail().name
        probe = constant(index, start.origin, full_length=start.full_length)
        _, level = _run_level(counter, function, at_size(probe))
        size = _size_at_level(start, index, level.calls[0].get(name)) if level.calls else None
        if size is None:
            counter.unroll(function.position)
        scope, level = _run_level(counter, function, at_size(size))
        following = at_size(map_sizes(size, lambda part: part.substitute({level_name: index + 1})))
        calls = Size.total(count for key, count in scope.tally.items() if key.what == _SELF)
        branching = Size.of(max((max(factor, -factor) for factor in calls.terms.values()), default=1))
        depth = ZERO if calls == 0 else trips_while(functions.divide(calls, branching), level_name)
        result = level.assumed or _any_of(level.results) or Unknown()
        if (
            depth is None
            or any(call != following for call in level.calls)
            or level_name in symbols_in(result)
        ):
            counter.unroll(function.position)
        each = functions.power(branching, index)
        work: dict[Key, Size] = {key: count * each for key, count in scope.tally.items() if key.what != _SELF}
        counter.scope.tally.include(
            Tally(work).summed(level_name, functions.maximum(ZERO, depth) + 1), counter.weight
        )
    return in_doubt(result, frozenset({function.position})) if isinstance(result, Scalar) else result


def _run_level(counter: Counter, function: tree.Function, arguments: Arguments) -> tuple[Scope, Level]:
    """Run the body until what it returns fits what its inner calls were taken to return."""
    assumed = None
    for _ in range(_MAX_ATTEMPTS):
        counter.levels[function.name] = level = Level(assumed)
        start = replace(counter.snapshot(), locals=arguments)
        scope = counter.explore(lambda: counter.block(function.body or ()), start)
        del counter.levels[function.name]
        before = counter.globals.types | start.globals
        ends = [path.globals for path in (*scope.returns, scope.end) if path]
        if any(value != before.get(name) for end in ends for name, value in end.items()):
            break
        assumed = _any_of(level.results)
        if (
            level.assumed is None
            or assumed is None
            or join(assumed, level.assumed) == level.assumed != Unknown()
        ):
            return scope, level
    return counter.unroll(function.position)


def _size_at_level(start: Constant, index: Size, following: Value | None) -> Constant | None:
    """The size at level `index`, given what the size `index` itself would shrink to."""
    if not isinstance(following, Constant):
        return None
    if (step := (index - following.size).constant) is not None:
        return stepped(start, "-", Size.of(step), index)
    rounded = following.size.as_atom()
    if rounded is None or rounded.kind != "floor":
        return None
    slope, rest = rounded.arguments[0].split(index.atom_or_fail())
    if rest != 0 or not slope.constant:
        return None
    return stepped(start, "/" if following.full_length else "//", functions.inverse(slope), index)
