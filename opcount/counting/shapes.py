"""The shapes of values: what a caller's argument says of any argument, and what a result is made of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from opcount.errors import OpcountError
from opcount.language import tree
from opcount.language.tree import Kind
from opcount.semantics.values import (
    NOTHING,
    UNSTATED_BYTES,
    ByteString,
    Constant,
    Element,
    Items,
    Origin,
    Scalar,
    Value,
    Verdict,
)
from opcount.symbolic import ONE, ZERO, Size


@dataclass(frozen=True)
class Returned:
    """One value that a function returns: its elements and scalars by kind, and the bits of all else."""

    name: str
    elements: Mapping[Kind, Size]
    other_bits: Size


def shape_of(value: Value) -> Value | None:
    """The value with only its types and lengths kept. A number's shape is that of any number."""
    match value:
        case Element():
            return Element(value.kind)
        case Scalar() if value.origin != Origin.LOOP and value.bits is not None:
            return Scalar(value.kind, value.bits, value.origin)
        case Items():
            element, *known = (
                part and (shape_of(part) or Scalar()) for part in (value.element, *value.known)
            )
            return replace(value, element=element, known=tuple(known))
        case Verdict():
            return Verdict()
    return None if isinstance(value, Constant | Scalar) else value


def returned_values(function: tree.Function, result: Value) -> tuple[Returned, ...]:
    """The parts of a result, named as the function's last `return` names them."""
    expressions = [
        node.value for node in tree.walk(function.body) if isinstance(node, tree.Return) and node.value
    ]
    if result == NOTHING or not (expressions or function.result):
        return ()
    parts = [(_name(expressions[-1] if expressions else None, "result"), result)]
    for expression in expressions:
        if (
            isinstance(expression, tree.ListOf)
            and isinstance(result, Items)
            and len(result.known) == len(expression.items)
        ):
            names = [_name(item, f"result[{position}]") for position, item in enumerate(expression.items)]
            parts = [(name, part or NOTHING) for name, part in zip(names, result.known, strict=True)]
    return tuple(_measured(function, name, part) for name, part in parts)


def _name(expression: tree.Expression | None, otherwise: str) -> str:
    return expression.name if isinstance(expression, tree.Name) else otherwise


def _measured(function: tree.Function, name: str, value: Value) -> Returned:
    amounts: dict[Kind | None, Size] = {}
    pending: list[tuple[Value | None, Size]] = [(value, ONE)]
    while pending:
        part, times = pending.pop()
        times *= part.copies if part else ONE
        if isinstance(part, Items) and part.length is not None:
            if part.listed and part.length == len(part.known):
                pending += [(item or part.declared, times) for item in part.known]
            else:
                pending.append((part.element or part.declared, times * part.length))
            continue
        kind, amount = _amount(part)
        if amount is None:
            raise OpcountError(
                f"the size of '{name}', which '{function.name}' returns, is not known",
                function.position,
                "declare its parts, with the length of each array and bigint",
            )
        amounts[kind] = amounts.get(kind, ZERO) + amount * times
    return Returned(name, {kind: count for kind, count in amounts.items() if kind}, amounts.get(None, ZERO))


def _amount(value: Value | None) -> tuple[Kind | None, Size | None]:
    match value:
        case Element():
            return value.kind, ONE
        case Scalar(kind=Kind.BIGINT):
            return None, None if value.doubts else value.bits
        case Scalar() | Constant():
            return Kind.INTEGER, ONE
        case ByteString():
            return None, (value.length or Size.of(UNSTATED_BYTES)) * 8
        case Verdict():
            return None, ONE
    return None, None
