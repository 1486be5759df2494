"""The values of a scheme. Two are equal when they cost the same to use, whatever their `data`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from enum import IntEnum
from typing import Any, TypeAlias, TypeVar

from opcount.errors import Position
from opcount.language.tree import Kind
from opcount.symbolic import ONE, ZERO, Rational, Size

# Sizes by name, and loops by position.
Culprits: TypeAlias = frozenset[str | Position]


class Origin(IntEnum):
    """What a number or a length is computed from. A result has the greatest origin of its operands."""

    LITERAL = 0
    SIZE = 1
    LOOP = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Value:
    data: Any = field(default=None, compare=False, repr=False)
    # The description is only a bound until these sizes have values and these loops are unrolled.
    doubts: Culprits = frozenset()
    copies: Size = ONE  # `Repeat(n, x)` is used as one x, and hashed or sent as n
    uneven: bool = field(default=False, compare=False)  # the longest of values that are sent at other sizes
    holds: Kind | None = None  # the group of the element that a number or a byte string was given by mistake


@dataclass(frozen=True, slots=True)
class Element(Value):
    kind: Kind
    fixed: bool = False


@dataclass(frozen=True, slots=True)
class Constant(Value):
    """A number that the sizes determine. `size` rounds each quotient down, and `exact` does not."""

    size: Size
    exact: Size
    origin: Origin = Origin.LITERAL
    full_length: bool = False  # as an exponent: a quotient, or a name that is not the scheme's own size
    written: bool = field(default=False, compare=False)  # never stored, so a 1 is the free identity
    rounded_early: bool = field(default=False, compare=False)  # a factor like 3/2 was cut to 1
    stored_fraction: bool = field(default=False, compare=False)  # it was read from `int m = 9/2`


@dataclass(frozen=True, slots=True)
class Scalar(Value):
    """A number that depends on data. Without `bits` an integer is full-length and a bigint unknown."""

    kind: Kind = Kind.INTEGER
    bits: Size | None = None
    origin: Origin = Origin.LITERAL
    names: frozenset[str] = frozenset()  # it would be a Constant if these valueless names were sizes
    factors: frozenset[str] = frozenset()  # names with no type that were multiplied or raised to make it
    uniform: bool = field(default=False, compare=False)  # just drawn, so narrowing may cut it
    stated: Size | None = None  # the declared bits of a short integer, at which it is sent


@dataclass(frozen=True, slots=True)
class Verdict(Value):
    """A truth value: true where the condition `sure` holds, and up to the data where `maybe` does."""

    sure: Size = ZERO
    maybe: Size = ONE
    chance: Size | None = None  # from probability()
    trips: Size | None = None  # from expected()
    names: frozenset[str] = frozenset()

    @property
    def is_decided(self) -> bool:
        return self.maybe == 0


@dataclass(frozen=True, slots=True)
class ByteString(Value):
    length: Size | None = None


@dataclass(frozen=True, slots=True)
class Items(Value):
    """A list or an array; when a scheme runs, `data` is a list of values.

    `element` describes everything stored so far and `known` the entries at literal positions.
    While nothing was stored at another position, it is `listed`. The entries of an input are `given`:
    those that were not stored hold any values of their type.
    """

    length: Size | None = None
    declared: Value | None = None
    element: Value | None = None
    known: tuple[Value | None, ...] = ()
    listed: bool = True
    given: bool = False


@dataclass(frozen=True, slots=True)
class Unknown(Value):
    """A value of no known type: a `list` with no shape, a part of one, or an undeclared name."""

    names: frozenset[str] = frozenset()


NOTHING = Items(ZERO)
UNSTATED_BYTES = 32  # what a byte string of no stated length counts as


def constant(
    value: Size | Rational,
    origin: Origin = Origin.LITERAL,
    *,
    exact: Size | None = None,
    full_length: bool = False,
    written: bool = False,
) -> Constant:
    size = Size.of(value)
    exact = size if exact is None else exact
    return Constant(size, exact, origin, full_length, written, data=exact.constant)


def decided(condition: Size) -> Verdict:
    return Verdict(condition, ZERO, data=None if condition.constant is None else condition == 1)


def repeated(value: V, times: Size) -> V:
    return value if times == 1 else replace(value, copies=value.copies * times)


def is_one(value: object) -> bool:
    return isinstance(value, Constant) and value.exact == 1


def is_full_length(value: object) -> bool:
    """Whether this is data, and any scalar modulo the group order."""
    return isinstance(value, Scalar) and value.kind == Kind.INTEGER and value.bits is None


def kind_of(value: Value | None) -> Kind | None:
    match value:
        case Element() | Scalar():
            return value.kind
        case Constant():
            return Kind.INTEGER
        case Verdict():
            return Kind.BOOL
        case ByteString():
            return Kind.BYTES
        case Items():
            return Kind.LIST
    return None


V = TypeVar("V", bound=Value)


def map_sizes(value: V, change: Callable[[Size], Size]) -> V:
    """The value with `change` applied to every size in its description."""

    def mapped(part: object) -> object:
        if isinstance(part, Size):
            return change(part)
        if isinstance(part, Value):
            return map_sizes(part, change)
        return tuple(map(mapped, part)) if isinstance(part, tuple) else part

    parts: dict[str, Any] = {
        part.name: mapped(getattr(value, part.name)) for part in fields(value) if part.compare
    }
    return replace(value, **parts)


def as_given(declared: V) -> V:
    """Any value of this type."""
    if not isinstance(declared, Items):
        return declared
    known = tuple(part and as_given(part) for part in declared.known)
    entry = declared.declared and as_given(declared.declared)
    return replace(declared, declared=entry, known=known, given=entry is not None)


def symbols_in(value: Value) -> frozenset[str]:
    found: set[str] = set()

    def note(size: Size) -> Size:
        found.update(size.symbols)
        return size

    map_sizes(value, note)
    return frozenset(found)
