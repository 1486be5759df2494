"""What a loop does to its variables, as far as its text shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from opcount.language import tree
from opcount.language.names import SIZE_FUNCTIONS
from opcount.semantics.values import Constant, Items, Origin, Scalar, Value, kind_of

_SIZE_NODES = (tree.Number, tree.Name, tree.Chain, tree.Power, tree.Unary, tree.Builtin)
_SIZE_BUILTINS = frozenset(SIZE_FUNCTIONS) - {"len"}
_SCALARS = Scalar()  # marks, by identity, a variable that a loop sets to an array's entries


def roots(target: tree.Expression) -> Iterator[str]:
    """The variables that assigning to `target` changes."""
    if isinstance(target, tree.Name):
        yield target.name
    elif isinstance(target, tree.Index):
        yield from roots(target.sequence)
    elif isinstance(target, tree.ListOf):
        for item in target.items:
            yield from roots(item)


def names_in(*nodes: object) -> frozenset[str]:
    return frozenset(node.name for node in tree.walk(*nodes) if isinstance(node, tree.Name))


@dataclass(frozen=True)
class Updates:
    """The variables that a loop assigns, and the assignments `x = f(x)` among them, the step's first."""

    assigned: frozenset[str]
    recurrences: dict[str, list[tree.Expression]]
    definitions: dict[str, tree.Expression]  # of the variables that it sets in just one place

    @staticmethod
    def of(loop: tree.Loop) -> Updates:
        assigned: Counter[str] = Counter()
        values: dict[str, tree.Expression] = {}
        recurrences: dict[str, list[tree.Expression]] = {}
        for node in tree.walk(loop.step, loop.condition, loop.body):
            if isinstance(node, tree.Declare):
                assigned[node.name] += 1
                values |= {node.name: node.value} if node.value else {}
            elif isinstance(node, tree.Assign):
                assigned.update(roots(node.target))
                if isinstance(node.target, tree.Name) and node.target.name in names_in(node.value):
                    recurrences.setdefault(node.target.name, []).append(node.value)
                elif isinstance(node.target, tree.Name):
                    values[node.target.name] = node.value
        definitions = {name: value for name, value in values.items() if assigned[name] == 1}
        return Updates(frozenset(assigned), recurrences, definitions)

    def counters(self, value_of: Callable[[str], Value | None]) -> dict[str, Constant]:
        """The variables that step through constants, as they are on entry: varying from the first trip."""
        return {
            name: replace(value, origin=Origin.LOOP)
            for name, updates in self.recurrences.items()
            if isinstance(value := value_of(name), Constant) and is_size_arithmetic(updates[0], value_of)
        }

    def accumulators(self, value_of: Callable[[str], Value | None]) -> dict[str, Scalar]:
        """The constants that gather an array's scalars, as data from the first trip.

        Then no cost depends on which trips skip the update, and Lagrange's `if (j != i)` has a closed form.
        """

        def inside(name: str) -> Value | None:
            definition = self.definitions.get(name)
            return _SCALARS if definition and _is_entry(definition, value_of) else value_of(name)

        return {
            name: Scalar(data=value.data)
            for name, updates in self.recurrences.items()
            if isinstance(value := value_of(name), Constant) and _gathers_scalars(updates[0], inside)
        }

    def carried(self, name: str, value: Value | None) -> Value | None:
        """A variable as the next trip finds it. A short integer that accumulates becomes full-length."""
        if isinstance(value, Constant) and value.origin != Origin.LOOP:
            return replace(value, origin=Origin.LOOP)
        if isinstance(value, Scalar) and value.kind == tree.Kind.INTEGER and name in self.recurrences:
            return Scalar(data=value.data, names=value.names, doubts=value.doubts)
        return value


def is_size_arithmetic(expression: tree.Expression, value_of: Callable[[str], Value | None]) -> bool:
    return all(
        isinstance(node, _SIZE_NODES)
        and (not isinstance(node, tree.Name) or isinstance(value_of(node.name), Constant))
        and (not isinstance(node, tree.Builtin) or node.name in _SIZE_BUILTINS)
        for node in tree.walk(expression)
    )


def skips_scalars(term: tree.Expression, value_of: Callable[[str], Value | None]) -> bool:
    """Whether the term is like `j != i ? x[j] : 1`. Its literal is then data, like an accumulator."""
    match term:
        case tree.Conditional(_, tree.Number(), other) | tree.Conditional(_, other, tree.Number()):
            return _gathers_scalars(other, value_of)
    return False


def _is_entry(node: tree.Expression, value_of: Callable[[str], Value | None]) -> bool:
    """Whether this reads a full-length scalar from an array."""
    match node:
        case tree.Index(tree.Name(name)) if isinstance(array := value_of(name), Items):
            return (array.element or array.declared) == Scalar() and not array.known
    return isinstance(node, tree.Name) and value_of(node.name) is _SCALARS


def _gathers_scalars(expression: tree.Expression, value_of: Callable[[str], Value | None]) -> bool:
    """Whether this is arithmetic on numbers, among them an array's scalars, and so is full-length."""
    operands = list(_operands(expression))
    entries = [_is_entry(node, value_of) for node in operands]
    return any(entries) and all(
        is_entry
        or isinstance(node, tree.Number)
        or (isinstance(node, tree.Name) and kind_of(value_of(node.name)) == tree.Kind.INTEGER)
        for node, is_entry in zip(operands, entries, strict=True)
    )


def _operands(node: tree.Expression) -> Iterator[tree.Expression]:
    match node:
        case tree.Chain(first, rest) if all(symbol in ("+", "-", "*", "/") for symbol, _ in rest):
            for operand in (first, *(operand for _, operand in rest)):
                yield from _operands(operand)
        case tree.Unary("-", operand):
            yield from _operands(operand)
        case _:
            yield node
