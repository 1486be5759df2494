"""Curves to compute on. The kernel is a measuring instrument: it is variable-time, and unfit for secrets."""

import os
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from opcount.curves.catalogue import find_curve
from opcount.curves.spec import CurveSpec
from opcount.errors import OpcountError
from opcount.kernel.backends import choose_backend
from opcount.kernel.elements import AnyElement, Element, Point, TargetElement, product_of_powers, value_in
from opcount.kernel.groups import DEFAULT_TAG
from opcount.kernel.machine import Machine, Value
from opcount.kernel.modular import whole_number

T = TypeVar("T")


class Curve:
    """A curve over the field of `p` elements, with groups of order `r`. Get one from `load_curve`."""

    def __init__(self, spec: CurveSpec, backend: str | None = None) -> None:
        self._spec = spec
        self._machine = Machine(spec, backend)

    @property
    def name(self) -> str:
        return self._spec.name

    @property
    def backend(self) -> str:
        return self._machine.backend

    @property
    def p(self) -> int:
        return self._spec.p

    @property
    def r(self) -> int:
        return self._spec.r

    @property
    def g1(self) -> Point[int]:
        return Point(self._machine, self._machine.group("GROUP1").generator, True)

    @property
    def g2(self) -> Point[Any]:
        """The generator of G2. On a symmetric curve, that is G1."""
        return Point(self._machine, self._machine.group("GROUP2").generator, True)

    def point1(self, x: int, y: int) -> Point[int]:
        """Any point on the curve, inside the subgroup or not."""
        return self._point("GROUP1", [x], [y])

    def point2(self, x: Iterable[int] | int, y: Iterable[int] | int) -> Point[Any]:
        """Any point on the twist. Each coordinate is a flat list of coefficients, constant term first."""
        return self._point("GROUP2", *(list(c) if isinstance(c, Iterable) else [c] for c in (x, y)))

    def hash_to_g1(self, message: bytes | str, dst: bytes | str = DEFAULT_TAG) -> Point[int]:
        """On BLS12-381 this is the suite BLS12381G1_XMD:SHA-256_SSWU_RO_ of RFC 9380."""
        return self._hash("GROUP1", message, dst)

    def hash_to_g2(self, message: bytes | str, dst: bytes | str = DEFAULT_TAG) -> Point[Any]:
        return self._hash("GROUP2", message, dst)

    def encode_to_g1(self, message: bytes | str, dst: bytes | str = DEFAULT_TAG) -> Point[int]:
        """Cheaper than hashing, but not uniform: on BLS12-381, the suite that ends in _NU_."""
        value = self._machine.group("GROUP1").encode(self._string(message), self._string(dst))
        return Point(self._machine, value, True)

    def decompress_g1(self, data: bytes) -> Point[int]:
        """Undo `compress`. The point may be outside the subgroup."""
        return Point(self._machine, self._decompress("GROUP1", data))

    def decompress_g2(self, data: bytes) -> Point[Any]:
        return Point(self._machine, self._decompress("GROUP2", data))

    def decompress_gt(self, data: bytes) -> TargetElement:
        element = TargetElement(self._machine, self._decompress("TARGET", data))
        if not element.in_subgroup:
            raise OpcountError("the bytes do not encode an element of GT")
        return element**self._machine.pairings.power

    def multi_exp(self, bases: Iterable[AnyElement], exponents: Iterable[int]) -> AnyElement:
        """The product of powers of elements of one group. With no bases, the identity of G1."""
        elements = _listed(bases, "the bases")
        powers = [whole_number(exponent, "an exponent") for exponent in _listed(exponents, "the exponents")]
        if len(elements) != len(powers):
            raise OpcountError(f"there are {len(elements)} bases, but {len(powers)} exponents")
        if not elements:
            return self.g1**0  # type: ignore[return-value]
        kind = elements[0]._value.kind if isinstance(elements[0], Element) else "GROUP1"
        value_in(self._machine, kind if kind in self._machine.groups else "GROUP1", elements[0])
        return product_of_powers(elements, powers)

    def pairing(self, first: Point[int], second: Point[Any]) -> TargetElement:
        return self.pairing_product([(first, second)])

    def pairing_product(self, pairs: Iterable[tuple[Point[int], Point[Any]]]) -> TargetElement:
        """A product of pairings, with one final exponentiation. Every point must be in its subgroup."""
        pairings = self._machine.pairings
        values = [self._pair(_listed(pair, "a pair")) for pair in _listed(pairs, "the pairs")]
        return TargetElement(self._machine, pairings.product(values), True)

    def __repr__(self) -> str:
        return f"<Curve {self.name}: p of {self.p.bit_length()} bits, r of {self.r.bit_length()} bits>"

    def _point(self, kind: str, x: list[int], y: list[int]) -> Point[Any]:
        group = self._machine.group(kind)
        degree = self._machine.fields["F" if kind == "GROUP1" else "eF"].degree
        if len(x) != degree or len(y) != degree:
            raise OpcountError(f"each coordinate needs {degree} coefficients, not {len(x)} and {len(y)}")
        coefficients = [whole_number(number, "a coordinate") for number in x + y]
        if not all(0 <= number < self.p for number in coefficients):
            raise OpcountError("a coordinate is outside [0, p)", remedy="reduce it modulo curve.p")
        return Point(self._machine, group.constant(coefficients))

    def _pair(self, pair: list[Point[Any]]) -> tuple[Value, Value]:
        if len(pair) != 2:
            raise OpcountError("each pair must hold a point of G1, then one of G2")
        values = value_in(self._machine, "GROUP1", pair[0]), value_in(self._machine, "GROUP2", pair[1])
        if not all(point.in_subgroup for point in pair):
            raise OpcountError(
                "a point outside the subgroup of order r cannot be paired", remedy="clear its cofactor first"
            )
        return values

    def _hash(self, kind: str, message: bytes | str, dst: bytes | str) -> Point[Any]:
        value = self._machine.group(kind).hash(self._string(message), self._string(dst))
        return Point(self._machine, value, True)

    def _decompress(self, kind: str, data: bytes) -> Value:
        return self._machine.group(kind).decompress(self._string(data))

    def _string(self, data: bytes | bytearray | memoryview | str) -> Value:
        if isinstance(data, str):
            data = data.encode(errors="surrogatepass")
        return self._machine.strings.constant(
            bytes(data) if isinstance(data, bytearray | memoryview) else data
        )


def load_curve(name: str | os.PathLike[str], backend: str | None = None) -> Curve:
    """A curve of the catalogue, `composite-BITS` or a curve file, on the named or the fastest back end."""
    if not isinstance(name, str | os.PathLike):
        raise OpcountError(f"a curve is given by its name or its file, not by {type(name).__name__}")
    spec = find_curve(os.fspath(name))
    if not isinstance(spec, CurveSpec):
        raise OpcountError(f"{spec.name} is a group of residues, not a curve", remedy="use opcount.modexp")
    return _shared_curve(spec, choose_backend(backend))


@lru_cache(maxsize=64)
def _shared_curve(spec: CurveSpec, backend: str) -> Curve:
    return Curve(spec, backend)


def _listed(items: Iterable[T], role: str) -> list[T]:
    if not isinstance(items, Iterable):
        raise OpcountError(f"{role} must be a list, not {type(items).__name__}")
    return list(items)
