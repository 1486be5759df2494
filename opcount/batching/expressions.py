"""Building, inspecting and rewriting pieces of the tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from opcount.errors import Position
from opcount.language import tree
from opcount.language.tree import Expression, Kind, Statement

_Piece = TypeVar("_Piece")

# The position of whatever batching itself writes.
GENERATED = Position("<batch>")

TRUE, FALSE = tree.Truth(True, position=GENERATED), tree.Truth(False, position=GENERATED)

Signed = tuple[int, Expression]


def name(text: str) -> tree.Name:
    return tree.Name(text, position=GENERATED)


def number(value: int) -> Expression:
    magnitude = tree.Number(abs(value), position=GENERATED)
    return magnitude if value >= 0 else tree.Unary("-", magnitude, position=GENERATED)


def builtin(function: str, *arguments: Expression) -> tree.Builtin:
    return tree.Builtin(function, arguments, position=GENERATED)


def call(function: str, arguments: Iterable[Expression]) -> tree.Call:
    return tree.Call(function, tuple(arguments), position=GENERATED)


def list_of(items: Iterable[Expression]) -> tree.ListOf:
    return tree.ListOf(tuple(items), position=GENERATED)


def subscript(sequence: Expression, *indices: Expression) -> Expression:
    for index in indices:
        sequence = tree.Index(sequence, index, position=GENERATED)
    return sequence


def power(base: Expression, exponent: Expression) -> tree.Power:
    return tree.Power(base, exponent, position=GENERATED)


def equal(left: Expression, right: Expression) -> tree.Compare:
    return tree.Compare("==", left, right, position=GENERATED)


def over(form: Any, index: str | None, count: Expression, body: Expression) -> tree.Over:
    return tree.Over(form, index, number(0), count, body, position=GENERATED)


def chain(first: Expression, *rest: tuple[tree.Operator, Expression]) -> Expression:
    return tree.Chain(first, rest, position=GENERATED) if rest else first


def product(factors: Sequence[Signed]) -> Expression:
    """The factors of positive sign over those of negative sign."""
    above = [factor for sign, factor in factors if sign > 0] or [number(1)]
    below = [factor for sign, factor in factors if sign < 0]
    return chain(above[0], *(("*", factor) for factor in above[1:]), *(("/", factor) for factor in below))


def total(terms: Sequence[Signed]) -> Expression:
    added = [term for sign, term in terms if sign > 0] or [number(0)]
    taken = [term for sign, term in terms if sign < 0]
    return chain(added[0], *(("+", term) for term in added[1:]), *(("-", term) for term in taken))


def signed_operands(expression: Expression, positive: str, negative: str = "") -> list[Signed] | None:
    """The operands of a chain that has only these two operators."""
    if not isinstance(expression, tree.Chain) or any(
        op not in (positive, negative) for op, _ in expression.rest
    ):
        return None
    return [(1, expression.first), *((1 if op == positive else -1, item) for op, item in expression.rest)]


def affine(*terms: tuple[int, Expression]) -> Expression:
    """A sum of multiples of whole numbers, with like terms joined."""
    multiples: dict[Expression, int] = {}
    constant, pending = 0, list(reversed(terms))
    while pending:
        factor, term = pending.pop()
        if (value := whole(term)) is not None:
            constant += factor * value
        elif operands := signed_operands(term, "+", "-"):
            pending += [(factor * sign, operand) for sign, operand in reversed(operands)]
        else:
            multiples[term] = multiples.get(term, 0) + factor
    parts = [
        (factor, term if abs(factor) == 1 else chain(number(abs(factor)), ("*", term)))
        for term, factor in multiples.items()
    ]
    if not any(multiples.values()):
        return number(constant)
    return total([*parts, (constant, number(abs(constant)))])


def whole(expression: Expression | None) -> int | None:
    """The value of a whole literal or a truth value."""
    match expression:
        case tree.Number(value=int(value)) | tree.Truth(value=value):
            return int(value)
        case tree.Unary("-", tree.Number(value=int(value))):
            return -value
    return None


def negation(condition: Expression) -> Expression:
    match condition:
        case tree.Unary("!", operand):
            return operand
        case tree.Compare("==" | "!=" as operator):
            return replace(condition, operator="!=" if operator == "==" else "==")
    return tree.Unary("!", condition, position=condition.position)


def all_of(conditions: Sequence[Expression]) -> Expression:
    if len(conditions) > 1:
        return tree.Logical("&&", tuple(conditions), position=conditions[0].position)
    return conditions[0] if conditions else TRUE


def path_of(expression: Expression) -> tuple[Expression, list[Expression]]:
    """`a[i][j]` as (a, [i, j])."""
    subscripts = []
    while isinstance(expression, tree.Index):
        subscripts.append(expression.index)
        expression = expression.sequence
    return expression, subscripts[::-1]


def is_reference(expression: Expression) -> bool:
    return isinstance(path_of(expression)[0], tree.Name)


def is_simple(expression: Expression) -> bool:
    """Whether writing it twice costs nothing."""
    if isinstance(expression, tree.ListOf):
        return all(map(is_simple, expression.items))
    return is_reference(expression) or isinstance(expression, tree.Text) or whole(expression) is not None


def is_pairing(node: object) -> bool:
    return isinstance(node, tree.Builtin) and node.name == "e"


def outer_names(program: tree.Program) -> set[str]:
    return {param.name for param in program.params} | {variable.name for variable in program.globals}


def names_in(*pieces: object) -> dict[str, None]:
    """The names that are read or assigned, in order, less the indices that the pieces bind."""
    found: dict[str, None] = {}
    pending = list(reversed(pieces))
    while pending:
        match piece := pending.pop():
            case tree.Name(variable):
                found[variable] = None
            case tree.Over(_, index, start, stop, body):
                found |= names_in(start, stop) | {inner: None for inner in names_in(body) if inner != index}
            case tree.Let(bound, value, body):
                found |= names_in(value) | {inner: None for inner in names_in(body) if inner != bound}
            case tuple():
                pending += reversed(piece)
            case tree.Node() | tree.Type():
                pending += [getattr(piece, part) for part in reversed(piece.__match_args__)]
    return found


def map_children(node: _Piece, change: Callable[[Any], Any]) -> _Piece:
    """`node` with `change` applied to each node directly under it."""

    def changed(part: Any) -> Any:
        if isinstance(part, tree.Node):
            return change(part)
        if isinstance(part, tree.Type):
            return map_children(part, change)
        return tuple(map(changed, part)) if isinstance(part, tuple) else part

    result: Any = node
    if isinstance(node, tuple):
        result = changed(node)
    elif isinstance(node, tree.Node | tree.Type):
        result = replace(result, **{part: changed(getattr(node, part)) for part in node.__match_args__})
    return result  # type: ignore[no-any-return]


def rewrite(piece: _Piece, replacement: Callable[[Any], Any]) -> _Piece:
    """`piece` with each outermost node replaced for which `replacement` returns something."""

    def visit(node: Any) -> Any:
        return replacement(node) or map_children(node, visit)

    return visit(piece) if isinstance(piece, tree.Node) else map_children(piece, visit)


def substitute(piece: _Piece, values: Mapping[str, Expression]) -> _Piece:
    """Replace free names. An index that would capture part of a value is renamed."""
    values = {key: value for key, value in values.items() if value != name(key)}
    if not values:
        return piece
    arriving = names_in(tuple(values.values()))

    def replacement(node: tree.Node) -> tree.Node | None:
        if isinstance(node, tree.Name):
            return values.get(node.name, node)
        if isinstance(node, tree.Over) and node.index and (node.index in values or node.index in arriving):
            index, used = node.index, names_in(node.body)
            while index in arriving or (index != node.index and index in used):
                index += "'"
            body = substitute(node.body, {**values, node.index: name(index)})
            return replace(node, index=index, stop=substitute(node.stop, values), body=body)
        return None

    return rewrite(piece, replacement)


def declare(variable: str, type: tree.Type | None, value: Expression | None = None) -> tree.Declare:
    return tree.Declare(variable, type, value, position=GENERATED)


def evaluate(expression: Expression) -> tree.Evaluate:
    return tree.Evaluate(expression, position=GENERATED)


def returning(value: Expression | None) -> tree.Return:
    return tree.Return(value, position=GENERATED)


def unless(condition: Expression, statement: Statement) -> tree.If:
    return tree.If(negation(condition), (statement,), position=condition.position)


def for_each(index: str, count: Expression, *body: Statement) -> tree.Loop:
    counter = name(index)
    step = tree.Assign(counter, chain(counter, ("+", number(1))), True, position=GENERATED)
    return tree.Loop(
        (declare(index, tree.Type(Kind.INTEGER), number(0)),),
        tree.Compare("<", counter, count, position=GENERATED),
        (evaluate(step),),
        body,
        position=GENERATED,
    )
