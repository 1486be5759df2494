"""The expressions of `show`, `check` and `published`. Python's parser reads them; nothing executes them."""

from __future__ import annotations

import ast
import keyword
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Protocol

from opcount.errors import OpcountError, Position
from opcount.reporting.studies import amounts
from opcount.reporting.studies.amounts import Amount

MAX_EXPRESSION_LENGTH = 500

_ARITHMETIC: dict[type, Callable[[Amount, Amount], Amount]] = {
    ast.Add: amounts.add,
    ast.Sub: amounts.subtract,
    ast.Mult: amounts.multiply,
    ast.Div: amounts.divide,
    ast.Pow: amounts.power,
}
# Each comparison, with the signs of left - right that satisfy it.
_COMPARISONS: dict[type, set[int]] = {
    ast.Lt: {-1},
    ast.LtE: {-1, 0},
    ast.Eq: {0},
    ast.NotEq: {-1, 1},
    ast.GtE: {0, 1},
    ast.Gt: {1},
}
_SIGNS = str.maketrans({"^": "**", "−": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "“": '"', "”": '"'})

# Schemes have sizes such as `lambda`, which Python reserves. This letter hides them from its parser.
_MASK = "ǂ"
_RESERVED = re.compile(rf"\b(?:{'|'.join(word for word in keyword.kwlist if word not in ('and', 'or'))})\b")


@contextmanager
def located(position: Position | None) -> Iterator[None]:
    """Errors that have no place of their own point at `position`."""
    try:
        yield
    except OpcountError as error:
        if error.diagnostic.position or not position:
            raise
        raise type(error)(error.diagnostic.message, position, error.diagnostic.remedy) from error


class Scope(Protocol):
    def look_up(self, name: str, arguments: Sequence[Amount]) -> Amount: ...

    def crossover(self, first: Expression, second: Expression, over: str) -> Amount: ...


@dataclass(frozen=True)
class Expression:
    tree: ast.expr
    position: Position | None = None

    @cached_property
    def text(self) -> str:
        return ast.unparse(self.tree).replace(_MASK, "").replace(" ** ", "^")

    @cached_property
    def names(self) -> frozenset[str]:
        found = {node.id.removesuffix(_MASK) for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        return frozenset(found - {"min", "max", "abs", "crossover"})

    def evaluate(self, scope: Scope) -> Amount:
        with located(self.position):
            return self._amount(self.tree, scope)

    def decide(self, scope: Scope, evidence: dict[str, Amount]) -> bool | None:
        """Whether a check holds, or None if lower bounds leave it open. The figures go into `evidence`."""
        with located(self.position):
            return self._truth(self.tree, scope, evidence)

    def _part(self, node: ast.expr) -> Expression:
        return Expression(node, self.position)

    def _amount(self, node: ast.expr, scope: Scope) -> Amount:
        match node:
            case ast.Constant(value=int() | float() as number):
                return Amount(amounts.in_range(Fraction(str(amounts.in_range(number)))))
            case ast.Name(id=name):
                return scope.look_up(name.removesuffix(_MASK), ())
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return amounts.subtract(Amount(0), self._amount(operand, scope))
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _ARITHMETIC:
                return _ARITHMETIC[type(sign)](self._amount(left, scope), self._amount(right, scope))
            case ast.Call(func=ast.Name(id="crossover"), args=[first, second, ast.Constant(value=str(over))]):
                return scope.crossover(self._part(first), self._part(second), over.replace(_MASK, ""))
            case ast.Call(func=ast.Name(id=name), args=[_, *_], keywords=[]) if name != "crossover":
                return _call(name, [self._amount(argument, scope) for argument in node.args], scope)
        raise OpcountError(
            f"'{self._part(node).text}' is not a figure",
            remedy='use numbers, names, + - * / ^, min, max, abs and crossover(a, b, "n=1..100")',
        )

    def _truth(self, node: ast.expr, scope: Scope, evidence: dict[str, Amount]) -> bool | None:
        match node:
            case ast.BoolOp(op=joint, values=parts):
                return joined(
                    [self._truth(part, scope, evidence) for part in parts], isinstance(joint, ast.Or)
                )
            case ast.Compare(ops=signs) if all(type(sign) in _COMPARISONS for sign in signs):
                parts = [node.left, *node.comparators]
                sides = [self._amount(part, scope) for part in parts]
                for part, side in zip(parts, sides, strict=True):
                    if self._part(part).names:
                        evidence[self._part(part).text] = side
                return joined(list(map(_compare, signs, sides, sides[1:])))
        raise OpcountError(f"'{self._part(node).text}' is not a comparison", remedy="write one such as a < b")


def _call(name: str, arguments: list[Amount], scope: Scope) -> Amount:
    if name in ("min", "max"):
        return amounts.extreme(min if name == "min" else max, arguments)
    if name == "abs" and len(arguments) == 1:
        return amounts.absolute(arguments[0])
    return scope.look_up(name.removesuffix(_MASK), arguments)


def _compare(sign: ast.cmpop, left: Amount, right: Amount) -> bool | None:
    possible, wanted = amounts.possible_orders(left, right), _COMPARISONS[type(sign)]
    return True if possible <= wanted else None if possible & wanted else False


def joined(truths: Sequence[bool | None], by_or: bool = False) -> bool | None:
    """`and` or `or`, where None stands for undecided."""
    return by_or if by_or in truths else None if None in truths else not by_or


def parse_expression(text: str, position: Position | None = None) -> Expression:
    if len(text) > MAX_EXPRESSION_LENGTH:
        raise OpcountError(
            f"the expression is over {MAX_EXPRESSION_LENGTH} characters long",
            position,
            "name its parts under 'where'",
        )
    spelled = _RESERVED.sub(rf"\g<0>{_MASK}", " ".join(text.translate(_SIGNS).split()))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return Expression(ast.parse(spelled, mode="eval").body, position)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise OpcountError(
            f"cannot read the expression '{text}'",
            position,
            "write one such as 12.5 or a / b, without a unit; inside [] or {}, quote one with a comma",
        ) from error
