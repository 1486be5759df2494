"""The shapes of values: what a caller's argument says of any argument, and what a result is made of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from opcount.errors import Diagnostic, OpcountError
from opcount.language import tree
from opcount.language.tree import Kind
from opcount.semantics.values import (
    NOTHING,
    UNSTATED_BYTES,
    ByteString,
    Constant,
    Culprits,
    Element,
    Items,
    Origin,
    Scalar,
    Value,
    Verdict,
    kind_of,
    repeated,
)
from opcount.symbolic import ONE, ZERO, Size
from opcount.symbolic.functions import ceil


@dataclass(frozen=True)
class Returned:
    """One value that a function returns: its elements and scalars by kind, and the bits of all else.

    `short_integers` of its integers have a declared length, and take `short_bytes` together.
    """

    name: str
    elements: Mapping[Kind, Size]
    other_bits: Size
    short_integers: Size = ZERO
    short_bytes: Size = ZERO
    warnings: tuple[Diagnostic, ...] = ()


def shape_of(value: Value) -> Value | None:
    """The value with only its types and lengths kept. A number's shape is that of any number."""
    match value:
        case Element():
            return Element(value.kind, copies=value.copies)
        case Scalar() if value.origin != Origin.LOOP and value.bits is not None:
            return Scalar(value.kind, value.bits, value.origin, stated=value.stated, copies=value.copies)
        case Scalar() | Constant() if value.copies != 1:
            return Scalar(copies=value.copies)
        case Items():
            element, *known = (
                part and (shape_of(part) or Scalar()) for part in (value.element, *value.known)
            )
            return replace(value, element=element, known=tuple(known))
        case Verdict():
            return Verdict()
    return None if isinstance(value, Constant | Scalar) else value


def size_doubts(value: Value) -> Culprits:
    """The sizes and loops that keep the value's size from being known. Most doubts are only of a cost."""
    if isinstance(value, Items) and value.length is not None and not value.uneven:
        return frozenset().union(*(size_doubts(part) for part, _ in _contents(value, value.length) if part))
    is_settled = isinstance(value, Element | Constant | Verdict) or kind_of(value) == Kind.INTEGER
    return frozenset() if is_settled and not value.uneven else value.doubts


def returned_values(
    function: tree.Function, result: Value, warnings: tuple[Diagnostic, ...]
) -> tuple[Returned, ...]:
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
            parts = [
                (name, repeated(part or NOTHING, result.copies))
                for name, part in zip(names, result.known, strict=True)
            ]
    if isinstance(result, Items) and (result.length is None or result.uneven):
        warnings += (_uneven(function, f"'{function.name}' returns lists of different lengths"),)
    return tuple(_measured(function, name, part, warnings) for name, part in parts)


def _uneven(function: tree.Function, finding: str, counted: str = "the longest") -> Diagnostic:
    remedy = "give them one length, or return each from a function of its own"
    return Diagnostic("warning", f"{finding}, and {counted} is counted", function.position, remedy)


def _name(expression: tree.Expression | None, otherwise: str) -> str:
    return expression.name if isinstance(expression, tree.Name) else otherwise


def _contents(items: Items, length: Size) -> list[tuple[Value | None, Size]]:
    """The entries, each with the number of times that it occurs."""
    if items.listed and length == len(items.known):
        return [(item or items.declared, ONE) for item in items.known]
    return [(items.element or items.declared, length)]


def _measured(function: tree.Function, name: str, value: Value, warnings: tuple[Diagnostic, ...]) -> Returned:
    short_integers = short_bytes = ZERO
    amounts: dict[Kind | None, Size] = {}
    pending: list[tuple[Value | None, Size]] = [(value, ONE)]
    while pending:
        part, times = pending.pop()
        times *= part.copies if part else ONE
        if part and part.uneven:
            finding = f"'{name}', which '{function.name}' returns, holds values of different lengths"
            is_unstated = isinstance(part, ByteString) and part.length is None
            warnings += (
                _uneven(function, finding, "one of no stated length" if is_unstated else "the longest"),
            )
        if isinstance(part, Items) and part.length is not None:
            pending += [(item, times * count) for item, count in _contents(part, part.length)]
            continue
        kind, amount = _amount(part)
        if amount is None:
            raise OpcountError(
                f"the size of '{name}', which '{function.name}' returns, is not known",
                function.position,
                "declare its parts, with the length of each array and bigint",
            )
        amounts[kind] = amounts.get(kind, ZERO) + amount * times
        if isinstance(part, Scalar) and kind == Kind.INTEGER and part.stated:
            short_integers += times
            short_bytes += times * ceil(part.stated * Fraction(1, 8))
    elements = {kind: count for kind, count in amounts.items() if kind}
    return Returned(name, elements, amounts.get(None, ZERO), short_integers, short_bytes, warnings)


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
