"""Operations on scalars, unreduced integers, byte strings and field elements."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count

from opcount._kernel import Value
from opcount.errors import OpcountError
from opcount.kernel.port import Port


class Scalars:
    """Integers modulo `order`, of the kind INTEGER."""

    def __init__(self, port: Port, order: int, is_prime: bool) -> None:
        self._port = port
        self._domains: dict[int, Value] = {}
        self.order = order
        self.bytes = (order.bit_length() + 7) // 8
        self.largest_fft = (order - 1) & (1 - order) if is_prime else 2

    def constant(self, number: int) -> Value:
        return self._port.constant("INTEGER_reduce", self._port.kernel.bigint(number))

    def to_int(self, a: Value) -> int:
        return int(self._port.constant("INTEGER_lift", a))

    def reduce(self, bigint: Value) -> Value:
        return self._port.value("INTEGER_reduce", bigint)

    def lift(self, a: Value) -> Value:
        """The bigint in [0, order)."""
        return self._port.value("INTEGER_lift", a)

    def from_bytes(self, data: Value) -> Value:
        """Reduce a big-endian number of any length."""
        return self._port.value("INTEGER_from_bytes", data)

    def to_bytes(self, a: Value) -> Value:
        return self._port.value("INTEGER_to_bytes", a)

    def random(self) -> Value:
        return self._port.value("INTEGER_random")

    def add(self, a: Value, b: Value) -> Value:
        return self._port.value("INTEGER_add", a, b)

    def sub(self, a: Value, b: Value) -> Value:
        return self._port.value("INTEGER_sub", a, b)

    def mul(self, a: Value, b: Value) -> Value:
        return self._port.value("INTEGER_mul", a, b)

    def div(self, a: Value, b: Value) -> Value:
        return self._port.value("INTEGER_div", a, b)

    def neg(self, a: Value) -> Value:
        return self._port.value("INTEGER_uminus", a)

    def pow(self, a: Value, exponent: Value) -> Value:
        """The exponent is a bigint of either sign."""
        return self._port.value("INTEGER_pow", a, exponent)

    def eq(self, a: Value, b: Value) -> bool:
        return self._port.truth("INTEGER_eq", a, b)

    def fft(self, coefficients: Sequence[Value]) -> tuple[Value, ...]:
        """The polynomial's values at 1, w, w^2, ... for w = `root_of_unity(n)`, whose powers are kept."""
        return self._port.values("fft", self._domain(len(coefficients)), coefficients)

    def ifft(self, values: Sequence[Value]) -> tuple[Value, ...]:
        return self._port.values("ifft", self._domain(len(values)), values)

    def root_of_unity(self, n: int) -> int:
        """g^((order - 1) / n), for the least non-square g."""
        if n < 1 or self.largest_fft % n:
            raise OpcountError(
                f"there is no transform of {n} scalars on this curve",
                remedy=f"use a power of two, up to {self.largest_fft}",
            )
        return (-1) ** (n - 1) % self.order if n <= 2 else pow(self._non_square, self.order // n, self.order)

    @cached_property
    def _non_square(self) -> int:
        return next(g for g in count(2) if pow(g, self.order // 2, self.order) != 1)

    def _domain(self, n: int) -> Value:
        if n not in self._domains:
            self._domains[n] = self._port.constant("fft_domain", self.constant(self.root_of_unity(n)), n)
        return self._domains[n]


class Bigints:
    """Signed integers of any length, of the kind BIGINT. `int(value)` converts one back."""

    def __init__(self, port: Port) -> None:
        self._port = port

    def constant(self, number: int) -> Value:
        return self._port.kernel.bigint(number)

    def random(self, bits: int) -> Value:
        return self._port.value("BIGINT_random", bits)

    def from_bytes(self, data: Value, bits: int) -> Value:
        """The leading `bits` bits."""
        return self._port.value("BIGINT_from_bytes", data, bits)

    def to_bytes(self, a: Value) -> Value:
        """A sign byte, then the magnitude."""
        return self._port.value("BIGINT_to_bytes", a)

    def add(self, a: Value, b: Value) -> Value:
        return self._port.value("BIGINT_add", a, b)

    def sub(self, a: Value, b: Value) -> Value:
        return self._port.value("BIGINT_sub", a, b)

    def neg(self, a: Value) -> Value:
        return self._port.value("BIGINT_neg", a)

    def mul(self, a: Value, b: Value) -> Value:
        return self._port.value("BIGINT_mul", a, b)

    def div(self, a: Value, b: Value) -> Value:
        """Rounds down."""
        return self._port.value("BIGINT_div", a, b)

    def mod(self, a: Value, b: Value) -> Value:
        return self._port.value("BIGINT_mod", a, b)

    def isqrt(self, a: Value) -> Value:
        return self._port.value("BIGINT_sqrt", a)

    def compare(self, a: Value, b: Value) -> int:
        """The sign of a - b."""
        return self._port.number("BIGINT_compare", a, b) - 1

    def three_squares(self, a: Value) -> tuple[Value, ...]:
        return self._port.values("three_squares", a)

    def four_squares(self, a: Value) -> tuple[Value, ...]:
        return self._port.values("four_squares", a)


class Strings:
    """Byte strings, of the kind BYTES. `bytes(value)` converts one back, and `value.size` is its length."""

    def __init__(self, port: Port) -> None:
        self._port = port

    def constant(self, data: bytes) -> Value:
        return self._port.kernel.bytes(data)

    def random(self, length: int) -> Value:
        return self._port.value("random_bytes", length)

    def join(self, pieces: Sequence[Value]) -> Value:
        return self._port.value("BYTES_join", pieces)

    def eq(self, a: Value, b: Value) -> bool:
        return self._port.truth("BYTES_eq", a, b)

    def hash(self, pieces: Sequence[Value]) -> Value:
        """SHA-256 of the pieces, one after another."""
        return self._port.value("hash", pieces)

    def expand(self, message: Value, tag: Value, length: int) -> Value:
        """expand_message_xmd of RFC 9380, up to 8,160 bytes."""
        return self._port.value("expand", message, tag, length)


class Field:
    """The base field `F`, or `eF`, the field of G2."""

    def __init__(self, port: Port, kind: str, p: int, degree: int) -> None:
        self._port = port
        self.kind = kind
        self.p = p
        self.degree = degree

    def constant(self, coefficients: Sequence[int]) -> Value:
        return self._port.from_integers(self.kind, [coefficient % self.p for coefficient in coefficients])

    def coefficients(self, a: Value) -> list[int]:
        return self._port.to_integers(self.kind, a)

    def random(self) -> Value:
        """An input for benchmarks; drawing it is not recorded."""
        bits = self.p.bit_length() + 64
        return self.constant([int(self._port.constant("BIGINT_random", bits)) for _ in range(self.degree)])

    def add(self, a: Value, b: Value) -> Value:
        return self._port.value(f"{self.kind}_add", a, b)

    def mul(self, a: Value, b: Value) -> Value:
        return self._port.value(f"{self.kind}_mul", a, b)

    def square(self, a: Value) -> Value:
        return self._port.value(f"{self.kind}_square", a)

    def inv(self, a: Value) -> Value:
        return self._port.value(f"{self.kind}_inv", a)
