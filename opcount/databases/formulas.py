"""From the text of a formula to an expression. Python's parser reads it; nothing ever executes it.

Each part has a degree: 0 for a plain number and 1 for a cost. So `FM*FS` is refused, and a plain number that
stands where a cost belongs is read in the unit of the file that wrote it.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from opcount.databases.expressions import FUNCTIONS, Expression, apply, number, parameter
from opcount.databases.units import standard_unit
from opcount.errors import OpcountError, Position

MAX_FORMULA_LENGTH = 10_000
MAX_FORMULA_DEPTH = 100

_PASTED = str.maketrans(
    {"−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "\n": " ", "\t": " ", "\u00a0": " "}
)
_FOREIGN = re.compile(r"[^A-Za-z0-9_µμ .,+\-*/^()<>=!]")
_QUANTITY = re.compile(
    r"(?<![\w.])((?:[0-9]+(?:_[0-9]+)*\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"(?: *(?!(?:if|else)\b)([A-Za-zµμ]\w*))?"
)
_SPREAD = re.compile(r"(?:±|\+/?-) *([0-9]{1,3}(?:\.[0-9]*)?) *% *$")
_OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_COMPARISONS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_GRAMMAR = "a formula has numbers, names, + - * / ^, 'a if c else b', and " + " ".join(
    name for name in FUNCTIONS if name.isidentifier()
)


class Scope(NamedTuple):
    """What the names and units of a formula mean. `convert` gives the factor to the database's unit."""

    parameters: Sequence[str]
    constants: Mapping[str, int | Fraction]
    unit: str
    convert: Callable[[str, Position], float]


class _Typed(NamedTuple):
    tree: Expression
    degree: int


def split_spread(text: str, position: Position) -> tuple[str, float]:
    """`25 ns ± 2%` as `25 ns` and 0.02."""
    if match := _SPREAD.search(text):
        return text[: match.start()], float(match[1]) / 100
    if "±" in text or "+-" in text or "+/-" in text:
        raise OpcountError("a spread is a percentage at the end", position, "write it as in 25 ns +- 2%")
    return text, 0.0


def read_cost(text: str, position: Position, scope: Scope) -> Expression:
    reader = _Reader(position, scope)
    return reader.as_cost(reader.read(_syntax(text, position), 0))


def read_number(text: str, position: Position, scope: Scope) -> Expression:
    reader = _Reader(position, scope)
    return reader.plain(reader.read(_syntax(text, position), 0), "a constant")


def names_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])[A-Za-z_]\w*", text))


def _syntax(text: str, position: Position) -> ast.expr:
    text = text.translate(_PASTED).strip()
    if not text:
        raise OpcountError("this has no value", position, "give a number or a formula, or remove it")
    if len(text) > MAX_FORMULA_LENGTH:
        raise OpcountError(
            f"this formula is over {MAX_FORMULA_LENGTH} characters", position, "name its parts"
        )
    if foreign := _FOREIGN.search(text):
        raise OpcountError(f"{foreign[0]!r} has no meaning in a formula", position, _GRAMMAR)
    try:
        return _parse(text)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise OpcountError(f"cannot read the formula '{text[:60]}'", position, _GRAMMAR) from error


@lru_cache(maxsize=1024)
def _parse(text: str) -> ast.expr:
    def quantity(match: re.Match[str]) -> str:
        value = f"{min(float(match[1]), 1e308)!r} "
        return f"({value}@ {match[2]})" if match[2] else value  # `@` attaches a unit

    with warnings.catch_warnings(action="error"):
        return ast.parse(_QUANTITY.sub(quantity, text).replace("^", "**"), mode="eval").body


class _Reader:
    def __init__(self, position: Position, scope: Scope) -> None:
        self._position = position
        self._scope = scope

    def read(self, node: ast.expr, depth: int) -> _Typed:
        if depth > MAX_FORMULA_DEPTH:
            raise self._error(f"this formula is over {MAX_FORMULA_DEPTH} levels deep", "name its parts")

        def each(*nodes: ast.expr) -> list[_Typed]:
            return [self.read(child, depth + 1) for child in nodes]

        match node:
            case ast.Constant(float(value)) if value < 1e308:
                return _Typed(number(value), 0)
            case ast.BinOp(amount, ast.MatMult(), ast.Name(unit)):
                return _Typed(self._in_unit(each(amount)[0].tree, standard_unit(unit)), 1)
            case ast.Name(name):
                return self._name(name)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                factor = _Typed(number(-1 if isinstance(sign, ast.USub) else 1), 0)
                return self._arithmetic("*", factor, *each(operand))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return self._arithmetic(_OPERATORS[type(sign)], *each(left, right))
            case ast.Compare(left, [relation], [right]) if type(relation) in _COMPARISONS:
                return _Typed(self._alike(_COMPARISONS[type(relation)], each(left, right)).tree, 0)
            case ast.IfExp(test, then, otherwise):
                arms = self._alike("if", each(then, otherwise))
                return _Typed(apply("if", each(test)[0].tree, *arms.tree.operands), arms.degree)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, each(*arguments))
            case ast.Tuple():
                remedy = "write a decimal point, as in 1.5, and no thousands separator, as in 1500"
                raise self._error("the comma in this number is ambiguous", remedy)
        raise self._error(f"'{ast.unparse(node)[:60]}' has no meaning in a formula", _GRAMMAR)

    def as_cost(self, part: _Typed) -> Expression:
        if part.degree == 1 or part.tree == number(0):
            return part.tree
        if part.degree == 0:
            return self._in_unit(part.tree, self._scope.unit)
        raise self._error(
            "this multiplies two costs, or divides by one", "multiply a cost by plain numbers only"
        )

    def plain(self, part: _Typed, role: str) -> Expression:
        if part.degree:
            names = ", ".join(sorted(part.tree.prices())) or "a value with a unit"
            remedy = "use numbers, parameters and the entries of 'constants'"
            raise self._error(f"{role} is a plain number, and {names} is not one", remedy)
        return part.tree

    def _in_unit(self, amount: Expression, unit: str) -> Expression:
        return Expression("cost", self._scope.convert(unit, self._position), (amount,))

    def _name(self, name: str) -> _Typed:
        if name in self._scope.parameters:
            return _Typed(parameter(name), 0)
        if name in self._scope.constants:
            return _Typed(number(float(self._scope.constants[name])), 0)
        return _Typed(Expression("price", name), 1)

    def _arithmetic(self, sign: str, left: _Typed, right: _Typed) -> _Typed:
        if sign in "+-":
            return self._alike(sign, [left, right])
        if sign == "^":
            return _Typed(apply(sign, self.plain(left, "a base"), self.plain(right, "an exponent")), 0)
        degree = left.degree + right.degree if sign == "*" else left.degree - right.degree
        return _Typed(apply(sign, left.tree, right.tree), degree)

    def _alike(self, function: str, parts: Sequence[_Typed]) -> _Typed:
        if len({part.degree for part in parts}) == 1:
            return _Typed(apply(function, *(part.tree for part in parts)), parts[0].degree)
        return _Typed(apply(function, *map(self.as_cost, parts)), 1)

    def _call(self, name: str, arguments: Sequence[_Typed]) -> _Typed:
        if name in ("min", "max"):
            if len(arguments) < 2:
                raise self._error(f"{name} takes two arguments or more", "give them")
            return self._alike(name, arguments)
        operands = tuple(self.plain(argument, f"an argument of {name}") for argument in arguments)
        if name not in FUNCTIONS:
            return _Typed(Expression("price", name, operands), 1)
        if len(operands) != 1:
            raise self._error(f"{name} takes one argument", "give just one")
        return _Typed(apply(name, *operands), 0)

    def _error(self, message: str, remedy: str) -> OpcountError:
        return OpcountError(message, self._position, remedy)
