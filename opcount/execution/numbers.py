"""Numbers and byte strings on the kernel.

A number's data is whatever is at hand: a Python number for a constant, else a kernel scalar or bigint.
Short scalars stay bigints, so that their sign and length survive until they are used as exponents.
"""

from __future__ import annotations

import hashlib
import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from opcount.errors import OpcountError
from opcount.kernel.machine import Machine
from opcount.kernel.machine import Value as Data
from opcount.language.tree import Kind
from opcount.semantics.arithmetic import BITWISE
from opcount.semantics.values import ByteString, Constant, Scalar, Value
from opcount.symbolic import Size
from opcount.symbolic.size import MAX_CONSTANT_BITS

_ORDERINGS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_WHOLE: dict[str, Callable[[int, int], int]] = {
    "//": operator.floordiv,
    "%": operator.mod,
    "<<": operator.lshift,
    ">>": operator.rshift,
    **BITWISE,
}
_DIGEST_BITS = 256
MAX_STRING_BYTES = 2**24


def data_of(value: Value) -> Any:
    if isinstance(value, Constant):
        return value.exact.evaluate({})
    if value.data is None:
        raise OpcountError("this uses a value that was never set", remedy="assign it first")
    return value.data


def whole(size: Size) -> int:
    return math.floor(size.evaluate({}))


class Numbers:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.scalars, self.bigints, self.strings = machine.scalars, machine.bigints, machine.strings

    def scalar(self, value: Value) -> Data:
        data = data_of(value)
        if isinstance(data, Fraction):
            return self.scalars.constant(data.numerator * self._inverse(data.denominator))
        if isinstance(data, int):
            return self.scalars.constant(data)
        return self.scalars.reduce(data) if data.kind == "BIGINT" else data

    def bigint(self, value: Value) -> Data:
        data = whole(value.size) if isinstance(value, Constant) else data_of(value)
        if isinstance(data, int | Fraction):
            return self.bigints.constant(math.floor(data))
        return self.scalars.lift(data) if data.kind == "INTEGER" else data

    def to_int(self, value: Value) -> int:
        with self.machine.recording(None):
            return int(self.bigint(value))

    def _inverse(self, number: int) -> int:
        if math.gcd(number, self.scalars.order) != 1:
            raise OpcountError(
                f"{number} has no inverse modulo the group order", remedy="divide by another number"
            )
        return pow(number, -1, self.scalars.order)

    def modular(self, verb: str, left: Value, right: Value, bits: Size | None) -> Data:
        if bits is not None and whole(bits) <= MAX_CONSTANT_BITS:
            return self.unreduced({"add": "+", "sub": "-", "mul": "*"}[verb], left, right)
        function: Callable[[Data, Data], Data] = getattr(self.scalars, verb)
        return function(self.scalar(left), self.scalar(right))

    def unreduced(self, symbol: str, left: Value, right: Value) -> Data:
        bigints = self.bigints
        function = {"+": bigints.add, "-": bigints.sub, "*": bigints.mul, "%": bigints.mod}.get(
            symbol, bigints.div
        )
        return function(self.bigint(left), self.bigint(right))

    def bitwise(self, symbol: str, left: Value, right: Value) -> Data:
        first, second = self.to_int(left), self.to_int(right)
        if symbol in ("//", "%") and second == 0:
            raise OpcountError("division by zero", remedy="keep the divisor away from 0")
        if symbol in ("<<", ">>") and not 0 <= second <= MAX_CONSTANT_BITS:
            raise OpcountError(f"a shift must lie between 0 and {MAX_CONSTANT_BITS}", remedy="shift by less")
        return self.bigints.constant(_WHOLE[symbol](first, second))

    def negate(self, value: Value) -> Data:
        if isinstance(value, Scalar) and value.bits is None and value.kind == Kind.INTEGER:
            return self.scalars.neg(self.scalar(value))
        return self.bigints.neg(self.bigint(value))

    def power(self, base: Value, exponent: Value) -> Data:
        return self.scalars.pow(self.scalar(base), self.bigint(exponent))

    def compare(self, symbol: str, left: Value, right: Value) -> bool:
        if isinstance(left, ByteString) or isinstance(right, ByteString):
            return self.strings.eq(data_of(left), data_of(right))
        is_modular = any(isinstance(side, Scalar) and side.kind == Kind.INTEGER for side in (left, right))
        if symbol in ("==", "!=") and is_modular:
            return self.scalars.eq(self.scalar(left), self.scalar(right)) == (symbol == "==")
        return _ORDERINGS[symbol](self.bigints.compare(self.bigint(left), self.bigint(right)), 0)

    def narrow(self, number: Scalar, bits: Size) -> Data:
        """A fresh random number is cut to the declared length; any other has to fit it."""
        limit, value = whole(bits), self.to_int(number)
        if number.uniform:
            return self.bigints.constant(value % (1 << limit))
        if number.bits is None and number.kind == Kind.INTEGER and value > self.scalars.order // 2:
            value -= self.scalars.order  # a short negative number, modulo the order
        if value.bit_length() > limit:
            raise OpcountError(
                f"a number of {value.bit_length()} bits does not fit the declared {limit}",
                remedy="declare a longer length, or the estimate will be too low",
            )
        return (
            number.data
            if isinstance(number.data, Data) and number.data.kind == "BIGINT"
            else self.bigints.constant(value)
        )

    def convert(self, number: Scalar, kind: Kind) -> Any:
        return self.bigint(number) if kind == Kind.BIGINT else number.data

    def encode(self, number: Scalar) -> Data:
        if number.kind == Kind.BIGINT:
            return self.bigints.to_bytes(self.bigint(number))
        return self.scalars.to_bytes(self.scalar(number))

    def opaque(self, value: Value) -> Data:
        return self.strings.constant(hex(self.to_int(value)).encode())

    def stretch(self, digest: ByteString, bits: Size) -> Data:
        """The first `bits` bits of a digest, or of its extension where it is too short."""
        data = data_of(digest)
        if whole(bits) > _DIGEST_BITS:
            data = self.strings.constant(hashlib.shake_256(bytes(data)).digest(-(-whole(bits) // 8)))
        return self.bigints.from_bytes(data, whole(bits))

    def resize(self, string: ByteString, length: Size) -> Data | None:
        """The first `length` bytes of a string, or of its extension where it is too short."""
        if string.data is None:
            return None
        if whole(length) > MAX_STRING_BYTES:
            raise OpcountError(
                f"this string is over the limit of {MAX_STRING_BYTES:,} bytes", remedy="run smaller sizes"
            )
        start = bytes(string.data)[: whole(length)]
        return self.strings.constant(start + hashlib.shake_256(start).digest(whole(length) - len(start)))

    def concatenate(self, parts: Sequence[Value]) -> Data:
        return data_of(parts[0]) if len(parts) == 1 else self.strings.join([data_of(part) for part in parts])

    def mask(self, left: Value, right: Value) -> Data:
        first, second = (
            bytes(data_of(part)) if isinstance(part, ByteString) else None for part in (left, right)
        )
        if first is None or second is None or len(first) != len(second):
            raise OpcountError("xor needs two byte strings of one length", remedy="make the lengths agree")
        return self.strings.constant(bytes(map(operator.xor, first, second)))
