"""The elements of a curve's groups, written multiplicatively as in the schemes."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Generic, Self, SupportsIndex, TypeVar

from opcount.errors import OpcountError
from opcount.kernel.machine import Machine, Value

Coordinate = TypeVar("Coordinate", int, list[int])

_TITLES = {"GROUP1": "G1", "GROUP2": "G2", "TARGET": "GT"}


class Element:
    """Immutable, with `*`, `/`, `**` and `==`. A `Curve` makes them."""

    __slots__ = ("_group", "_machine", "_membership", "_value")

    def __init__(self, machine: Machine, value: Value, in_subgroup: bool | None = None) -> None:
        self._machine = machine
        self._group = machine.group(value.kind)
        self._value = value
        self._membership = in_subgroup

    @property
    def is_identity(self) -> bool:
        return self._group.eq(self._value, self._group.identity)

    @property
    def in_subgroup(self) -> bool:
        """Whether its order divides r. The check runs once, and only if its origin does not settle it."""
        if self._membership is None:
            self._membership = self._group.in_subgroup(self._value)
        return self._membership

    def compress(self) -> bytes:
        return bytes(self._group.compress(self._shown()))

    def __mul__(self, other: Self) -> Self:
        if not isinstance(other, Element):
            return NotImplemented
        return self._derived(self._group.mul(self._value, self._peer(other)), other)

    def __truediv__(self, other: Self) -> Self:
        if not isinstance(other, Element):
            return NotImplemented
        return self._derived(self._group.div(self._value, self._peer(other)), other)

    def __pow__(self, exponent: SupportsIndex) -> Self:
        if not hasattr(exponent, "__index__"):
            return NotImplemented
        return product_of_powers([self], [operator.index(exponent)])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Element):
            return NotImplemented
        if self._group is other._group:
            return self._group.eq(self._value, other._value)
        return self._is_alike(other) and self._coefficients() == other._coefficients()

    def __hash__(self) -> int:
        return hash(tuple(self._coefficients()))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        shown = "identity" if self.is_identity else f"0x{self.compress()[:8].hex()}..."
        return f"<{_title(self._machine, self._value.kind)}: {shown}>"

    def _shown(self) -> Value:
        return self._value

    def _coefficients(self) -> list[int]:
        return self._group.coefficients(self._value)

    def _is_alike(self, other: Element) -> bool:
        return self._machine.spec == other._machine.spec and self._value.kind == other._value.kind

    def _peer(self, other: Element) -> Value:
        return value_in(self._machine, self._value.kind, other)

    def _derived(self, value: Value, other: Element) -> Self:
        return type(self)(self._machine, value, (self._membership and other._membership) or None)


class Point(Element, Generic[Coordinate]):
    """A point on a curve or its twist, inside the subgroup of order r or not."""

    __slots__ = ()

    def coordinates(self) -> tuple[Coordinate, Coordinate] | None:
        """Affine (x, y), or None for the identity. On a twist, each is a flat list of coefficients."""
        if self.is_identity:
            return None
        flat = self._coefficients()
        half = len(flat) // 2
        x, y = (flat[:half], flat[half:]) if self._value.kind == "GROUP2" else flat
        return x, y  # type: ignore[return-value]


class TargetElement(Element):
    """An element of GT.

    It holds the kernel's fixed power of itself, and takes the root only to be shown. So a pairing costs
    what the kernel's does, yet has the exact value that standards print.
    """

    __slots__ = ()

    def coordinates(self) -> list[int]:
        """Its k coefficients over the prime field, with the lowest level of the tower varying fastest."""
        return self._group.coefficients(self._shown())

    def _shown(self) -> Value:
        scalars = self._machine.scalars
        root = pow(self._machine.pairings.power, -1, scalars.order)
        return self._group.pow(self._value, scalars.constant(root))


AnyElement = TypeVar("AnyElement", bound=Element)


def value_in(machine: Machine, kind: str, element: object) -> Value:
    """The kernel's value of an element, which must belong to this group of this curve."""
    wanted = machine.group(kind)
    if not isinstance(element, Element):
        raise OpcountError(f"expected an element of {_title(machine, kind)}, not {type(element).__name__}")
    if element._group is wanted:
        return element._value
    if element._machine.spec != machine.spec or element._value.kind != wanted.kind:
        given = _title(element._machine, element._value.kind)
        raise OpcountError(f"expected an element of {_title(machine, kind)}, not of {given}")
    # The same curve on another back end.
    return wanted.identity if element.is_identity else wanted.constant(element._coefficients())


def product_of_powers(bases: Sequence[AnyElement], exponents: Sequence[int]) -> AnyElement:
    """Endomorphisms and reduction modulo r are right only in the subgroup, so other bases forgo them."""
    first = bases[0]
    machine, group = first._machine, first._group
    values = [first._peer(base) for base in bases]
    if all(base.in_subgroup for base in bases):
        scalars = [machine.scalars.constant(exponent % machine.scalars.order) for exponent in exponents]
        return type(first)(machine, group.batch(values, scalars), True)
    return type(first)(machine, group.plain_batch(values, list(map(machine.bigints.constant, exponents))))


def _title(machine: Machine, kind: str) -> str:
    return f"{machine.spec.name} {_TITLES[kind]}"
