"""The tree that every price becomes, be it a number, a formula, a table, a model or a GP function."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Literal, NamedTuple, Protocol

Arguments = tuple[float, ...]
Evaluator = Callable[[Arguments], float]

_LARGEST_TOTIENT = 1000


class Expression(NamedTuple):
    """What `value` holds depends on the kind.

    number: the number. parameter: its name. apply: a key of `FUNCTIONS`, or `if`. price: an operation's name.
    cost: the factor that turns the plain operand into the database's unit. table: a `Table`.
    external: a price that GP evaluates.
    """

    kind: Literal["number", "parameter", "apply", "price", "cost", "table", "external"]
    value: Any
    operands: tuple[Expression, ...] = ()

    def walk(self) -> Iterator[Expression]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def prices(self) -> set[str]:
        return {part.value for part in self.walk() if part.kind == "price"}

    def substitute(self, values: Mapping[str, Expression]) -> Expression:
        if self.kind == "parameter":
            return values.get(self.value, self)
        return self._replace(operands=tuple(operand.substitute(values) for operand in self.operands))


def number(value: float) -> Expression:
    return Expression("number", float(value))


def parameter(name: str) -> Expression:
    return Expression("parameter", name)


def apply(function: str, *operands: Expression) -> Expression:
    """The application, or its value if that is known already. What fails is left to fail when evaluated."""
    if function != "if" and all(operand.kind == "number" for operand in operands):
        with suppress(ArithmeticError, ValueError):
            if math.isfinite(value := FUNCTIONS[function](*[operand.value for operand in operands])):
                return number(value)
    return Expression("apply", function, operands)


def cost(value: float) -> Expression:
    return Expression("cost", 1.0, (number(value),))


def with_plain_factors(exponentiation: Expression, operation: str, factors: Expression) -> Expression:
    """Adds what the plain factors of a multi-exponentiation cost."""
    multiplication = Expression("price", f"{operation.partition('_')[0]}_mul")
    return apply("+", exponentiation, apply("*", factors, multiplication))


@cache
def _eulerphi(n: float) -> float:
    if not 1 <= n <= _LARGEST_TOTIENT or n != int(n):
        raise ValueError(f"eulerphi needs a whole number from 1 to {_LARGEST_TOTIENT}")
    return sum(math.gcd(int(n), below) == 1 for below in range(int(n)))


def _ceil(value: float) -> float:
    # 0.1 * 30 is a hair over 3 in binary, and must not round up to 4.
    return float(math.ceil(round(value, 9)))


FUNCTIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "min": min,
    "max": max,
    "ceil": _ceil,
    "floor": lambda value: -_ceil(-value),
    "log2": math.log2,
    "sqrt": math.sqrt,
    "eulerphi": _eulerphi,
}


class Environment(Protocol):
    """Answers for the parts of an expression that are not arithmetic, and notes what they rest on."""

    def use(self, operation: str, arguments: Arguments) -> float: ...

    def look_up(self, read: Any, arguments: Arguments) -> float: ...


def compile_expression(tree: Expression, parameters: Sequence[str], environment: Environment) -> Evaluator:
    kind, value, operands = tree
    parts = [compile_expression(operand, parameters, environment) for operand in operands]
    if kind == "number":
        return lambda arguments: value
    if kind == "parameter":
        return operator.itemgetter(parameters.index(value))
    if kind == "cost":
        return lambda arguments: value * parts[0](arguments)
    if kind == "apply":
        return _application(value, parts)
    ask: Callable[[Any, Arguments], float] = environment.use
    if kind != "price":
        ask, value = environment.look_up, value.read
    if not parts:
        return lambda arguments: ask(value, ())
    return lambda arguments: ask(value, tuple([part(arguments) for part in parts]))


def _application(name: str, parts: Sequence[Evaluator]) -> Evaluator:
    if name == "if":
        condition, then, otherwise = parts
        return lambda arguments: then(arguments) if condition(arguments) else otherwise(arguments)
    function = FUNCTIONS[name]
    if len(parts) != 2:
        return lambda arguments: function(*[part(arguments) for part in parts])
    left, right = parts
    if name == "*":
        # Nought times a price does not use that price, which may be missing.
        return lambda arguments: (factor := left(arguments)) and factor * right(arguments)
    return lambda arguments: function(left(arguments), right(arguments))
