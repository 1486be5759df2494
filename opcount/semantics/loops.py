"""What a loop does to its variables, as far as its text shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from opcount.language import tree
from opcount.semantics.values import Constant, Origin, Scalar, Value

_SIZE_NODES = (tree.Number, tree.Name, tree.Chain, tree.Power, tree.Unary, tree.Builtin)
_SIZE_BUILTINS = frozenset({"min", "max", "ceil", "floor", "log2", "sqrt"})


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

    @staticmethod
    def of(loop: tree.Loop) -> Updates:
        assigned: set[str] = set()
        recurrences: dict[str, list[tree.Expression]] = {}
        for node in tree.walk(loop.step, loop.condition, loop.body):
            if isinstance(node, tree.Declare):
                assigned.add(node.name)
            elif isinstance(node, tree.Assign):
                assigned.update(roots(node.target))
                if isinstance(node.target, tree.Name) and node.target.name in names_in(node.value):
                    recurrences.setdefault(node.target.name, []).append(node.value)
        return Updates(frozenset(assigned), recurrences)

    def counters(self, value_of: Callable[[str], Value | None]) -> dict[str, Constant]:
        """The variables that step through constants, as they are on entry: varying from the first trip."""
        return {
            name: replace(value, origin=Origin.LOOP)
            for name, updates in self.recurrences.items()
            if isinstance(value := value_of(name), Constant) and is_size_arithmetic(updates[0], value_of)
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
