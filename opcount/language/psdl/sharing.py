"""Python's variables share a list where the tree's copy it. This finds where that would change a count."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from opcount.errors import OpcountError, Position
from opcount.language import tree
from opcount.language.psdl.context import Context
from opcount.language.psdl.iteration import element_at, number

_DEEPEST = 8  # of the levels of a list that are told apart, and of the loops that are followed twice
_CALLERS = "caller's "  # before a parameter's name, the list that was passed for it

Link = tuple[str, int, str, int]  # (x, i, y, j): x indexed i times is y indexed j times
Source = tuple[int, str, int]  # the same, where x is a value at hand


@dataclass(frozen=True)
class _Change:
    """A store into, or a growth of, what a variable gives when it is indexed `depth` times."""

    position: Position
    depth: int = 0
    grows: bool = False
    through: frozenset[str] = frozenset()  # the functions that hand it back to their callers
    is_lost: bool = False  # on the way back
    is_sure: bool = True

    @property
    def is_refused(self) -> bool:
        """A store seldom changes a count, where a new length does."""
        return self.grows and self.is_sure


@dataclass
class _State:
    links: set[Link] = field(default_factory=set)
    stale: dict[str, _Change] = field(default_factory=dict)  # Python changed these, and the tree did not

    def __or__(self, other: _State) -> _State:
        both = _State(self.links | other.links, dict(self.stale))
        for name, change in other.stale.items():
            both.outdate(name, change)
        return both

    def outdate(self, name: str, change: _Change) -> None:
        if change.is_refused or not self.stale.get(name, change).is_refused:
            self.stale[name] = change

    def forget(self, name: str) -> None:
        self.links = {link for link in self.links if name not in link}
        self.stale.pop(name, None)

    def link(self, name: str, source: Source) -> None:
        """Two entries of one list are taken to be different lists."""
        inner, shared, outer = source
        further = [
            (inner + i, y, j + outer) for x, i, y, j in self.links if x == shared and not (i and outer)
        ]
        for i, other, j in (source, *further):
            if other != name and max(i, j) <= _DEEPEST:
                self.links |= {(name, i, other, j), (other, j, name, i)}


def check_sharing(context: Context, functions: Sequence[tree.Function]) -> None:
    """Report a list that is read under one name after it was changed under another."""
    changes: dict[str, dict[int, _Change]] = {}
    is_settled = False
    for _ in functions:  # a change moves at least one call outwards in each round
        if is_settled:
            break
        before = dict(changes)
        for function in functions:
            if found := _Tracer(context, function, changes).changes_to_arguments():
                changes[function.name] = found
        is_settled = before == changes
    for function in () if is_settled else functions:
        _Tracer(context, function, changes).changes_to_arguments()


def _path(value: tree.Expression) -> tuple[tree.Expression, int]:
    depth = 0
    while isinstance(value, tree.Index):
        value, depth = value.sequence, depth + 1
    return value, depth


def _sources(value: tree.Expression | None) -> list[Source]:
    """The variables with which a value may share a list."""
    match value:
        case tree.Name(name):
            return [(0, name, 0)]
        case tree.Assign(target):
            return _sources(target)
        case tree.Index(sequence):
            return [(i - 1, name, j) if i else (0, name, j + 1) for i, name, j in _sources(sequence)]
        case tree.ListOf(items):
            return [(i + 1, name, j) for item in items for i, name, j in _sources(item)]
        case tree.Conditional(_, then, otherwise):
            return _sources(then) + _sources(otherwise)
        case tree.Chain(first, rest):
            operands = (first, *(operand for _, operand in rest))
            return [source for each in operands if isinstance(each, tree.ListOf) for source in _sources(each)]
    return []


def _parts(
    target: tree.Expression, value: tree.Expression | None
) -> Iterator[tuple[tree.Expression, list[Source]]]:
    """Each variable or entry that is assigned, with the lists that it then shares."""
    if not isinstance(target, tree.ListOf):
        yield target, _sources(value)
        return
    for at, item in enumerate(target.items):
        yield from _parts(item, value and element_at(value, number(at, item.position)))


class _Tracer:
    def __init__(
        self, context: Context, function: tree.Function, callees: dict[str, dict[int, _Change]]
    ) -> None:
        self.context, self.function, self.callees = context, function, callees
        self.nodes = list(tree.walk(function.body))
        self.indexed = {
            node.sequence.name
            for node in self.nodes
            if isinstance(node, tree.Index) and isinstance(node.sequence, tree.Name)
        }
        self.state = _State()
        self.jumps = _State()  # at each `break` and `continue` of the loop at hand
        self.loops = 0
        self.rebound: set[str] = set()
        self.passed: dict[str, _Change] = {}

    def changes_to_arguments(self) -> dict[int, _Change]:
        if not any(map(self._may_change, self.nodes)):
            return {}
        for parameter in self.function.parameters:
            self.state.link(parameter.name, (0, _CALLERS + parameter.name, 0))
        self._block(self.function.body or ())
        return {
            place: replace(change, is_lost=change.is_lost or parameter.name in self.rebound)
            for place, parameter in enumerate(self.function.parameters)
            if (change := self.passed.get(parameter.name))
        }

    def _may_change(self, node: tree.Node) -> bool:
        match node:
            case tree.Call(function):
                return function in self.callees
            case tree.Assign(target) if any(isinstance(part, tree.Index) for part in tree.walk(target)):
                return True
        return node.position in self.context.growths

    def _block(self, statements: Sequence[tree.Statement]) -> None:
        for statement in statements:
            match statement:
                case tree.Declare(name, _, value):
                    self._assign(tree.Name(name, position=statement.position), value, statement.position)
                case tree.Evaluate(value):
                    self._evaluate(value)
                case tree.If(condition, then, otherwise):
                    self._evaluate(condition)
                    before = self.state | _State()
                    self._block(then)
                    after, self.state = self.state, before
                    self._block(otherwise)
                    self.state |= after
                case tree.Loop():
                    self._loop(statement)
                case tree.Return(value):
                    self._evaluate(value)
                    self.state = _State()
                case tree.Break() | tree.Continue():
                    self.jumps, self.state = self.jumps | self.state, _State()

    def _loop(self, loop: tree.Loop) -> None:
        self._block(loop.setup)
        for name in self.context.growths.get(loop.position, ()):
            self._change(name, _Change(loop.position, grows=True))
        outer, self.jumps = self.jumps, _State()
        self.loops += 1
        for _ in range(2 if self.loops <= _DEEPEST else 1):
            self._evaluate(loop.condition)
            before = self.state | _State()
            self._block(loop.body)
            self.state |= before | self.jumps
        self.loops -= 1
        self.jumps = outer

    def _evaluate(self, value: tree.Expression | None) -> None:
        if isinstance(value, tree.Assign):
            self._assign(value.target, value.value, value.position)
            return
        nodes = list(tree.walk(value))
        for node in nodes:
            if isinstance(node, tree.Name) and node.name in self.state.stale:
                self._report(node, self.state.stale[node.name])
        for call in (node for node in nodes if isinstance(node, tree.Call)):
            for place, change in self.callees.get(call.function, {}).items():
                if place < len(call.arguments) and (argument := call.arguments[place]):
                    self._pass(argument, change)

    def _pass(self, argument: tree.Expression, change: _Change) -> None:
        root, depth = _path(argument)
        if not isinstance(root, tree.Name):
            return
        if change.grows and root.name not in self.function.local_names:
            remedy = "keep the list in a local variable, and pass that"
            raise OpcountError(f"a call cannot lengthen the global '{root.name}'", root.position, remedy)
        if change.grows:
            remedy = "let the function return t + [x], and assign its result"
            self.context.note_beyond_csdl("lengthen a caller's list", change.position, remedy)
        is_lost = change.is_lost or (change.grows and self.function.name in change.through)
        self._change(root.name, replace(change, depth=min(change.depth + depth, _DEEPEST), is_lost=is_lost))
        if is_lost:
            self.state.outdate(root.name, change)

    def _assign(self, target: tree.Expression, value: tree.Expression | None, position: Position) -> None:
        self._evaluate(value)
        grown = self.context.growths.get(position, {})
        if isinstance(target, tree.Name) and target.name in grown:
            if grown[target.name] or self._joins_lists(value):
                self._change(target.name, _Change(position, grows=True))
            for source in _sources(value):
                self.state.link(target.name, source)
            return
        parts = list(_parts(target, value))
        for at, (_, sources) in enumerate(parts):  # `a, b = b, a` reads both before it sets either
            for source in sources:
                self.state.link(str(at), source)
        for at, (part, _) in enumerate(parts):
            root, depth = _path(part)
            if isinstance(root, tree.Name):
                if depth:
                    self._change(root.name, _Change(part.position, depth - 1))
                else:
                    self.state.forget(root.name)
                    self.rebound.add(root.name)
                self.state.link(root.name, (depth, str(at), 0))
            self.state.forget(str(at))

    def _joins_lists(self, value: tree.Expression | None) -> bool:
        operands = (value.first, value.rest[0][1]) if isinstance(value, tree.Chain) else ()
        return any(
            isinstance(each, tree.ListOf)
            or (isinstance(each, tree.Over) and each.form == "array")
            or (isinstance(each, tree.Name) and each.name in self.indexed)
            for each in operands
        )

    def _change(self, name: str, change: _Change) -> None:
        for other, inner, changed, depth in sorted(self.state.links):
            if changed != name or change.depth < depth:
                continue
            if not other.startswith(_CALLERS):
                self.state.outdate(other, replace(change, is_sure=depth == 0))
                continue
            parameter = other.removeprefix(_CALLERS)
            earlier = self.passed.get(parameter, change)
            self.passed[parameter] = _Change(
                earlier.position,
                min(max(earlier.depth, change.depth - depth + inner), _DEEPEST),
                earlier.grows or change.grows,
                earlier.through | change.through | {self.function.name},
                earlier.is_lost or change.is_lost or parameter != name,
            )

    def _report(self, read: tree.Name, change: _Change) -> None:
        subject = f"'{read.name}'" if read.name in self.context.outline.words else "the list of this loop"
        verb = "is" if change.is_sure else "may be"
        message = f"{subject} {verb} changed under another name on line {change.position.line}"
        message += ", which the count cannot follow"
        remedy = "keep to one name, as in M[i][j] = x; or copy with list(L); or return the new list"
        if change.is_refused:
            raise OpcountError(message, read.position, remedy)
        self.context.warn(message, read.position, remedy)
