"""Turning a `switch` into a chain of branches, each holding what that case executes."""

from dataclasses import dataclass, replace

from opcount.errors import OpcountError, Position
from opcount.language import tree
from opcount.language.limits import MAX_NESTING, too_deep

# Falling through copies statements, so nested switches could grow without bound.
_MAX_NODES = 100_000

Block = tuple[tree.Statement, ...]


@dataclass(frozen=True)
class Label:
    """`case value:`, or `default:` with no value, before statement number `start`."""

    value: tree.Expression | None
    start: int
    position: Position


def as_branches(subject: tree.Expression, labels: list[Label], body: Block, depth: int) -> Block:
    """The branches for a `switch` whose last case is `depth` levels deep."""
    if not labels:
        return ()
    budget = _Budget(labels[0].position)
    tests: dict[int, list[tree.Expression]] = {}
    for label in labels:
        if label.value is not None:
            test = tree.Compare("==", subject, label.value, position=label.position)
            tests.setdefault(label.start, []).append(test)
    default = next((label.start for label in labels if label.value is None), len(body))
    chain = _until_break(body[default:], budget, depth)
    for start, alternatives in reversed(tests.items()):
        position = alternatives[0].position
        condition = tree.Logical("||", tuple(alternatives), position=position)
        arm = _until_break(body[start:], budget, depth)
        chain = (tree.If(condition if alternatives[1:] else alternatives[0], arm, chain, position=position),)
    declarations = [item for item in body[: labels[0].start] if isinstance(item, tree.Declare)]
    return (*(replace(declaration, value=None) for declaration in declarations), *chain)


@dataclass
class _Budget:
    position: Position
    nodes: int = _MAX_NODES

    def spend(self, statement: tree.Statement) -> None:
        self.nodes -= sum(1 for _ in tree.walk(statement))
        if self.nodes < 0:
            raise OpcountError(
                "this switch falls through too much code", self.position, "move each case into a function"
            )


def _until_break(statements: Block, budget: _Budget, depth: int) -> Block:
    if depth > MAX_NESTING:
        raise too_deep(budget.position)
    for at, statement in enumerate(statements):
        budget.spend(statement)
        if isinstance(statement, tree.Break):
            return statements[:at]
        if isinstance(statement, tree.Return | tree.Continue):
            return statements[: at + 1]
        if isinstance(statement, tree.If) and _may_break(statement):
            rest = statements[at + 1 :]
            then = _until_break(statement.then + rest, budget, depth + 1)
            otherwise = _until_break(statement.otherwise + rest, budget, depth + 1)
            return (*statements[:at], replace(statement, then=then, otherwise=otherwise))
    return statements


def _may_break(statement: tree.Statement) -> bool:
    if isinstance(statement, tree.If):
        return any(map(_may_break, statement.then + statement.otherwise))
    return isinstance(statement, tree.Break)
