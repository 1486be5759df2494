"""One description for two values: after a branch, or for the entries of an array."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import zip_longest

from opcount.language.tree import Kind
from opcount.semantics.values import (
    ByteString,
    Constant,
    Culprits,
    Element,
    Items,
    Scalar,
    Unknown,
    Value,
    Verdict,
    constant,
    is_one,
)
from opcount.symbolic import ONE, Size
from opcount.symbolic.functions import bit_length, choose, floor, maximum


def as_data(value: Constant | Scalar | Verdict) -> Scalar:
    """The number with only its length remembered."""
    if isinstance(value, Scalar):
        return value
    if isinstance(value, Verdict):
        return Scalar(bits=ONE, data=value.data, doubts=value.doubts)
    bits = None if value.full_length else bit_length(floor(value.size))
    return Scalar(bits=bits, origin=value.origin, data=value.data, doubts=value.doubts)


def join(first: Value, second: Value) -> Value:
    """The cheapest description that fits both: the longer length, and fixed only if both are."""
    if first == second:
        return second if second.uneven else first
    return replace(
        _join_unequal(first, second),
        doubts=first.doubts | second.doubts,
        copies=first.copies if first.copies == second.copies else maximum(first.copies, second.copies),
        uneven=first.uneven or second.uneven or _extent(first) != _extent(second),
    )


def _extent(value: Value) -> tuple[Size, Size | None]:
    if isinstance(value, ByteString):
        return value.copies, value.length
    return value.copies, value.stated if isinstance(value, Scalar) else None


def _join_unequal(first: Value, second: Value) -> Value:
    match first, second:
        case Element(), Element() if first.kind == second.kind:
            return Element(first.kind, first.fixed and second.fixed)
        case Element(), Constant() if is_one(second):
            return Element(first.kind)
        case Constant(), Element():
            return _join_unequal(second, first)
        case Verdict(), Verdict():
            return Verdict()
        case ((Constant() | Scalar() | Verdict()), (Constant() | Scalar() | Verdict())):
            return _join_numbers(as_data(first), as_data(second))
        case ByteString(), ByteString():
            return ByteString(_longer(first.length, second.length))
        case Items(), Items():
            return Items(
                first.length if first.length == second.length else None,
                first.declared or second.declared,
                join_optional(first.element, second.element),
                tuple(join_optional(*pair) for pair in zip_longest(first.known, second.known))
                if first.listed and second.listed
                else (),
                first.listed and second.listed,
            )
    return Unknown()


def join_optional(first: Value | None, second: Value | None) -> Value | None:
    return first or second if first is None or second is None else join(first, second)


def _longer(first: Size | None, second: Size | None) -> Size | None:
    return None if first is None or second is None else maximum(first, second)


def _join_numbers(first: Scalar, second: Scalar) -> Scalar:
    bits = _longer(first.bits, second.bits)
    if bits is None:
        unbounded = any(number.kind == Kind.BIGINT and number.bits is None for number in (first, second))
        return Scalar(Kind.BIGINT if unbounded else Kind.INTEGER)
    kind = Kind.BIGINT if Kind.BIGINT in (first.kind, second.kind) else Kind.INTEGER
    return Scalar(kind, bits, max(first.origin, second.origin), stated=_longer(first.stated, second.stated))


def select(condition: Size, first: Value, second: Value, culprits: Culprits) -> Value:
    """`first` where a condition on sizes holds, else `second`; in doubt if no description says that."""
    if first == second or condition == 1:
        return first
    if condition == 0:
        return second
    if first.copies != second.copies:
        one = select(condition, replace(first, copies=ONE), replace(second, copies=ONE), culprits)
        return replace(one, copies=choose(condition, first.copies, second.copies))
    match first, second:
        case Constant(), Constant():
            chosen = constant(
                choose(condition, first.size, second.size),
                max(first.origin, second.origin),
                exact=choose(condition, first.exact, second.exact),
                full_length=first.full_length or second.full_length,
            )
            # Its value is exact, but its price as an exponent may not be.
            is_alike = (first.origin, first.full_length) == (second.origin, second.full_length)
            unsure = frozenset() if is_alike else culprits
            return replace(chosen, doubts=first.doubts | second.doubts | unsure)
        case Verdict(), Verdict() if first.chance == second.chance:
            sure, maybe = (
                choose(condition, first.sure, second.sure),
                choose(condition, first.maybe, second.maybe),
            )
            return Verdict(sure, maybe, first.chance)
        case Items(), Items() if first.length == second.length and None in (first.element, second.element):
            return join(first, second)
        case Items(), Items() if first.length == second.length and len(first.known) == len(second.known):
            parts = [
                select(condition, one, other, culprits) if one and other else one or other
                for one, other in zip(
                    (first.element, *first.known), (second.element, *second.known), strict=True
                )
            ]
            return replace(
                first, element=parts[0], known=tuple(parts[1:]), listed=first.listed and second.listed
            )
    joined = join(first, second)
    if isinstance(joined, Element) and not any(isinstance(v, Element) and v.fixed for v in (first, second)):
        return joined
    return in_doubt(joined, culprits)


def in_doubt(value: Value, culprits: Culprits) -> Value:
    if isinstance(value, Constant):
        value = Scalar()
    elif isinstance(value, Items):
        element, *known = (part and in_doubt(part, culprits) for part in (value.element, *value.known))
        value = replace(value, element=element, known=tuple(known))
    return replace(value, doubts=value.doubts | culprits)


def summary(values: Iterable[Value | None]) -> Value | None:
    return reduce(join_optional, values, None)
