"""The operators, on values of any type: each goes to the rules for groups, numbers or bytes."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeAlias

from opcount.language.tree import Kind
from opcount.semantics import arithmetic, grouping, sequences
from opcount.semantics.arithmetic import number_of
from opcount.semantics.context import Context
from opcount.semantics.grouping import Pending, settle
from opcount.semantics.values import (
    UNSTATED_BYTES,
    ByteString,
    Constant,
    Element,
    Items,
    Origin,
    Scalar,
    Unknown,
    Value,
    Verdict,
    constant,
    decided,
    is_full_length,
    is_one,
    kind_of,
)
from opcount.symbolic import ONE, ZERO, Size
from opcount.symbolic.functions import maximum

Result: TypeAlias = Value | Pending


def group_of(value: Result) -> Kind | None:
    return value.kind if isinstance(value, Element | Pending) else None


def resolved(context: Context, value: Result, use: Kind | None) -> Result:
    """A value of unknown type takes the type that its use implies; an undeclared name is else a scalar."""
    if not isinstance(value, Unknown):
        return value
    context.insist(value.doubts)
    if not value.names:
        context.seek_shape()
    if use is not None and use.is_group:
        return Element(use)
    if use is None and not value.names:
        raise context.error(
            "the type of this value is not known, so its count would be a guess",
            "give it a type: declare the variable, or unpack the list into declared variables",
        )
    return Scalar(names=value.names, factors=value.names if use is None else frozenset())


def as_base(value: Result, use: Kind | None) -> Result:
    """A variable that is misdeclared is multiplied and raised as the element that it holds."""
    if use in (Kind.INTEGER, Kind.BIGINT):
        return value
    return Element(value.holds) if isinstance(value, Value) and value.holds else value


def binary(context: Context, symbol: str, left: Result, right: Result, use: Kind | None) -> Result:
    if symbol in ("*", "/") and group_of(as_base(left, use)) and group_of(as_base(right, use)):
        left, right = as_base(left, use), as_base(right, use)
    kind = group_of(left) or group_of(right)
    if symbol in ("*", "/") and (isinstance(left, Unknown) or isinstance(right, Unknown)):
        is_number = any(isinstance(side, Constant | Scalar) and not is_one(side) for side in (left, right))
        implied = kind or (Kind.INTEGER if is_number else use)
        left, right = resolved(context, left, implied), resolved(context, right, implied)
        kind = group_of(left) or group_of(right)
    if kind is not None and symbol == "xor":
        for side in (left, right):
            settle(context, side)
        context.mismatch(f"{context.a_type(kind)} is used as bytes", "hash it first: m xor hash(x)")
        return ByteString()
    if kind is not None:
        if symbol not in ("*", "/"):
            raise context.error(
                f"'{symbol}' does not apply to {context.a_type(kind)}",
                "groups are written multiplicatively: P * Q and P^x; hash an element to use it as bytes",
            )
        return grouping.multiply(
            context, _factor(context, left, kind), _factor(context, right, kind), symbol == "/"
        )
    assert isinstance(left, Value) and isinstance(right, Value)
    if isinstance(left, ByteString) or isinstance(right, ByteString):
        return _bytes(context, symbol, left, right, use)
    if symbol == "+" and isinstance(left, Unknown) and isinstance(right, Items):
        context.seek_shape()
        left = Items(element=left)
    if symbol == "+" and isinstance(left, Items) and isinstance(right, Items):
        return sequences.concatenated(context, left, right)
    if symbol in ("+", "-") and isinstance(left, Items) and isinstance(right, Constant | Scalar):
        raise context.error(
            "an array cannot be moved along by a number, as a pointer can in C",
            "pass the array and an offset, as in _t(a, lo + m/2, m - m/2), and read a[lo + i]",
        )
    if symbol in ("&", "|") and isinstance(left, Verdict) and isinstance(right, Verdict):
        return _eager_logic(symbol, left, right)
    numbers = number_of(context, left), number_of(context, right)
    if use == Kind.BIGINT and symbol in ("+", "-", "*") and _mixes_integer_and_bigint(numbers):
        context.warn(
            "a full-length integer makes this a scalar modulo the group's order, and not a longer bigint",
            "give it a length: bigint<k>, random_bits(k) or hash_to_bits(k, ...)",
        )
    return arithmetic.binary(context, symbol, *numbers, use)


def _mixes_integer_and_bigint(numbers: tuple[arithmetic.Number, ...]) -> bool:
    scalars = [number for number in numbers if isinstance(number, Scalar) and not number.doubts]
    return any(map(is_full_length, scalars)) and any(number.kind == Kind.BIGINT for number in scalars)


def _factor(context: Context, value: Result, kind: Kind) -> Pending:
    if isinstance(value, Element | Pending):
        return Pending.of(value)
    if isinstance(value, Constant) and is_one(value):
        return Pending(kind) if value.written else Pending.of(grouping.identity(context, kind))
    context.insist(value.doubts)
    context.treat_as_elements(value, kind)
    if isinstance(value, ByteString):
        context.mismatch(f"a byte string is multiplied by {context.a_type(kind)}", "declare it as an element")
        return Pending.of(Element(kind))
    raise context.error(
        f"cannot multiply {context.a_type(kind)} by {context.a_type(value)}",
        "groups are written multiplicatively, so x times P is P^x; else check the declarations",
    )


def _eager_logic(symbol: str, left: Verdict, right: Verdict) -> Verdict:
    if symbol == "|":
        return arithmetic.opposite(_eager_logic("&", arithmetic.opposite(left), arithmetic.opposite(right)))
    return replace(arithmetic.both(left, right), data=left.data and right.data)


def _bytes(context: Context, symbol: str, left: Value, right: Value, use: Kind | None) -> Value:
    if symbol == "+" and isinstance(left, ByteString) and isinstance(right, ByteString):
        length = Size.total(
            part.copies * (UNSTATED_BYTES if part.length is None else part.length) for part in (left, right)
        )
        return ByteString(length, data=context.compute("concatenate", [left, right]))
    if symbol == "xor":
        lengths = [part.length for part in (left, right) if isinstance(part, ByteString) and part.length]
        return ByteString(maximum(*lengths) if lengths else None, data=context.compute("mask", left, right))
    is_repetition = symbol == "*" and any(isinstance(side, Constant) for side in (left, right))
    if is_repetition or (symbol == "%" and isinstance(right, ByteString)):
        context.warn(
            f"'{symbol}' reads these bytes as one scalar",
            "join byte strings with +; in PSDL, only a literal is repeated by * or filled in by %",
        )
    first, second = (digest_as_number(context, side, use) for side in (left, right))
    return arithmetic.binary(context, symbol, first, second)


def digest_as_number(context: Context, value: Value, use: Kind | None = None) -> arithmetic.Number:
    """Papers write g^H(m), so bytes are read as a number where one is needed."""
    if isinstance(value, ByteString) and use == Kind.BIGINT:
        return arithmetic.digest_as_bigint(context, value)
    if isinstance(value, ByteString):
        return Scalar(data=context.perform("INTEGER_reduce", value))
    return number_of(context, value)


def compare(context: Context, symbol: str, left: Value, right: Value) -> Verdict:
    sides = (left, right)
    if not any(isinstance(side, Element | Items | ByteString) for side in sides):
        return arithmetic.compare(context, symbol, number_of(context, left), number_of(context, right))
    if symbol not in ("==", "!="):
        raise context.error(f"only numbers can be compared with '{symbol}'", "use == or !=")
    verdict = _equal(context, left, right)
    return verdict if symbol == "==" else arithmetic.opposite(verdict)


def _equal(context: Context, left: Value, right: Value) -> Verdict:
    if isinstance(left, Items) and isinstance(right, Items):
        return _equal_items(context, left, right)
    kind = group_of(left) or group_of(right)
    if kind is not None:
        context.treat_as_elements(right if group_of(left) else left, kind)
        left, right = (grouping.identity(context, kind) if is_one(side) else side for side in (left, right))
    if kind_of(left) != kind_of(right) and None not in (kind_of(left), kind_of(right)):
        if isinstance(left, Items) or isinstance(right, Items):
            return Verdict(data=context.compute("is_nothing", left, right))
        context.mismatch(
            f"{context.a_type(left)} is compared with {context.a_type(right)}",
            "check the declarations",
        )
    if kind is None:
        return Verdict(data=context.perform("INTEGER_eq", "==", left, right))
    return Verdict(data=context.perform(f"{kind.value}_eq", left, right))


def _equal_items(context: Context, left: Items, right: Items) -> Verdict:
    length = left.length or right.length
    if length is None or (left.data is None and not (left.listed and length == len(left.known))):
        with context.repeated(length or ONE):
            sides = [side.element or side.declared or Unknown() for side in (left, right)]
            return compare(context, "==", sides[0], sides[1])
    if right.length is not None and right.length.constant is not None and right.length != length:
        return decided(ZERO)
    indices = [constant(position, Origin.LOOP) for position in range(int(length.evaluate({})))]
    verdicts = [
        compare(context, "==", sequences.read(context, left, index), sequences.read(context, right, index))
        for index in indices
    ]
    return Verdict(data=all(verdict.data for verdict in verdicts))


def pairing(context: Context, first: Result, second: Result) -> Pending:
    left, right = settle(context, first), settle(context, second)
    kinds = (group_of(left), group_of(right))
    is_symmetric = Kind.GROUP in kinds and all(kind in (Kind.GROUP, None) for kind in kinds)
    expected = (Kind.GROUP, Kind.GROUP) if is_symmetric else (Kind.GROUP1, Kind.GROUP2)
    if kinds == (Kind.GROUP2, Kind.GROUP1):
        context.warn("the arguments of this pairing are swapped", _pairing_form(context))
        left, right = right, left
    elif is_symmetric:
        context.pairs_symmetrically()
    return grouping.pair(
        context, _pairing_argument(context, left, expected[0]), _pairing_argument(context, right, expected[1])
    )


def _pairing_form(context: Context) -> str:
    return f"e takes {context.a_type(Kind.GROUP1)} and then {context.a_type(Kind.GROUP2)}"


def _pairing_argument(context: Context, value: Value, kind: Kind) -> Element:
    if isinstance(value, Element) and value.kind == kind:
        return value
    if is_one(value):
        return grouping.identity(context, kind)
    context.treat_as_elements(value, kind)
    is_array = isinstance(value, Items) and not value.known and value.length not in (None, ZERO, ONE)
    if is_array and not context.repetitions:
        raise context.error("an array cannot be paired", "pair its entries: product(i, 0, n, e(P[i], Q[i]))")
    if not isinstance(value, Unknown):
        context.mismatch(
            f"{context.a_type(value)} is paired in place of {context.a_type(kind)}",
            _pairing_form(context),
        )
    return Element(kind)
