"""The exponent of a residue, which is an unreduced integer unless it takes a root."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from opcount.language import tree
from opcount.language.tree import Kind
from opcount.semantics.loops import is_size_arithmetic
from opcount.semantics.values import Constant, Scalar, Value, is_full_length

if TYPE_CHECKING:
    from opcount.semantics.expressions import Evaluator


def residue_exponent(evaluator: Evaluator, node: tree.Expression) -> Value:
    """`g^(1/x)` divides modulo the order, as does a quotient by a full-length `integer`."""
    divisors = list(_divisors(node))
    if _has_reciprocal(node) or any(_is_modular(evaluator, divisor) for divisor in divisors):
        root = evaluator.value(node, Kind.INTEGER)
        return Scalar(data=root.data) if isinstance(root, Constant) else root
    exponent = evaluator.value(node, Kind.BIGINT)
    if not all(is_size_arithmetic(divisor, evaluator.peek) for divisor in divisors):
        evaluator.warn(
            "this quotient rounds down, and is not taken modulo the group's order",
            "for a root, write (g^a)^(1/b); otherwise assign the quotient to a bigint first",
        )
    return exponent


def _divisors(node: tree.Expression) -> Iterator[tree.Expression]:
    match node:
        case tree.Unary("-", operand):
            yield from _divisors(operand)
        case tree.Chain(first, rest):
            yield from _divisors(first)
            for symbol, operand in rest:
                yield from [operand] if symbol == "/" else _divisors(operand)


def _has_reciprocal(node: tree.Expression) -> bool:
    match node:
        case tree.Unary("-", operand):
            return _has_reciprocal(operand)
        case tree.Power(_, tree.Unary("-", tree.Number())):
            return True
        case tree.Chain(tree.Number(1) | tree.Unary("-", tree.Number(1)), [("/", _), *_]):
            return True
        case tree.Chain(first, rest):
            return any(map(_has_reciprocal, (first, *(operand for _, operand in rest))))
    return False


def _is_modular(evaluator: Evaluator, node: tree.Expression) -> bool:
    return isinstance(node, tree.Name) and is_full_length(evaluator.known(node.name))
