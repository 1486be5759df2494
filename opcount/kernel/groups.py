"""Operations on group elements, and pairings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from opcount._kernel import Value
from opcount.kernel.port import Port

DEFAULT_TAG = b"OPCOUNT-V01-CS01"

Pairs = Sequence[tuple[Value, Value]]


@dataclass(frozen=True, slots=True)
class TableLayout:
    """The shape of fixed-base tables. Each 0 leaves the choice to the kernel.

    Exponents are cut into digits of `window` bits, and every `spacing`-th position is stored. An entry on
    an Edwards curve has 2 or 3 `coordinates`.
    """

    window: int = 0
    spacing: int = 0
    coordinates: int = 0


DEFAULT_LAYOUT = TableLayout()


class Group:
    """GROUP1, GROUP2, TARGET or RESIDUE. Only `plain_batch` can raise a point outside the subgroup."""

    def __init__(self, port: Port, kind: str, make_generator: Callable[[], Value] | None = None) -> None:
        self._port = port
        self._make_generator = make_generator or (lambda: port.constant(f"{kind}_generator"))
        self._tag = port.kernel.bytes(DEFAULT_TAG)
        self.kind = kind
        self.identity = port.constant(f"{kind}_identity")

    @cached_property
    def generator(self) -> Value:
        return self._make_generator()

    @cached_property
    def bytes(self) -> int:
        """The length of a compressed element."""
        return self._port.constant(f"{self.kind}_compress", self.generator).size

    def constant(self, coefficients: Sequence[int]) -> Value:
        """From flat coefficients in [0, p): x then y for a point, which must be on the curve."""
        return self._port.from_integers(self.kind, coefficients)

    def coefficients(self, a: Value) -> list[int]:
        """Empty for the point at infinity."""
        return self._port.to_integers(self.kind, a)

    def random(self) -> Value:
        if self.kind == "RESIDUE":
            return self._port.value("RESIDUE_random")
        return self.pow(self.generator, self._port.value("INTEGER_random"))

    def mul(self, a: Value, b: Value) -> Value:
        return self._port.value(f"{self.kind}_mul", a, b)

    def square(self, a: Value) -> Value:
        return self._port.value(f"{self.kind}_square", a)

    def div(self, a: Value, b: Value) -> Value:
        return self._port.value(f"{self.kind}_div", a, b)

    def inv(self, a: Value) -> Value:
        return self._port.value(f"{self.kind}_inv", a)

    def eq(self, a: Value, b: Value) -> bool:
        return self._port.truth(f"{self.kind}_eq", a, b)

    def pow(self, base: Value, scalar: Value) -> Value:
        return self.batch((base,), (scalar,))

    def batch(self, bases: Sequence[Value], scalars: Sequence[Value]) -> Value:
        return self._port.value(f"{self.kind}_batch", bases, scalars)

    def bitexp(self, bases: Sequence[Value], bigints: Sequence[Value]) -> Value:
        """Exponents of either sign, at the cost of their real length."""
        return self._port.value(f"{self.kind}_bitexp", bases, bigints)

    def plain_batch(self, bases: Sequence[Value], bigints: Sequence[Value]) -> Value:
        """With no endomorphism and no reduction of the exponents."""
        return self._port.value(f"{self.kind}_plain_batch", bases, bigints)

    def table_setup(self, base: Value, bits: int = 0, layout: TableLayout = DEFAULT_LAYOUT) -> Value:
        """A table for exponents of `bits` bits, or full ones. Its `size` is its bytes."""
        shape = (layout.window, layout.spacing, layout.coordinates)
        return self._port.value(f"{self.kind}_table_setup", base, bits, *shape)

    def fixed_batch(self, tables: Sequence[Value], scalars: Sequence[Value]) -> Value:
        return self._port.value(f"{self.kind}_fixed_batch", tables, scalars)

    def fixed_bitexp(self, tables: Sequence[Value], bigints: Sequence[Value]) -> Value:
        return self._port.value(f"{self.kind}_fixed_bitexp", tables, bigints)

    def hash(self, message: Value, tag: Value | None = None) -> Value:
        return self._port.value(f"{self.kind}_hash", message, tag or self._tag)

    def encode(self, message: Value, tag: Value | None = None) -> Value:
        """The cheaper, non-uniform encoding of RFC 9380. Curves only."""
        return self._port.value(f"{self.kind}_encode", message, tag or self._tag)

    def in_subgroup(self, a: Value) -> bool:
        return self._port.truth(f"{self.kind}_in_subgroup", a)

    def compress(self, a: Value) -> Value:
        return self._port.value(f"{self.kind}_compress", a)

    def decompress(self, data: Value) -> Value:
        """Makes no subgroup check."""
        return self._port.value(f"{self.kind}_decompress", data)


class Pairings:
    """The reduced pairing, to the fixed `power` that makes its final exponentiation cheapest.

    `pairs` are (G1, G2) points in the subgroups; `prepared` are (G1 point, lines from `setup`).
    """

    def __init__(self, port: Port, power: int) -> None:
        self._port = port
        self.power = power

    def setup(self, second: Value) -> Value:
        return self._port.value("pairing_setup", second)

    def product(self, pairs: Pairs, prepared: Pairs = ()) -> Value:
        return self._port.value("pairing_product", *_columns(pairs), *_columns(prepared))

    def miller_loop(self, pairs: Pairs, prepared: Pairs = ()) -> Value:
        return self._port.value("miller_loop", *_columns(pairs), *_columns(prepared))

    def final_exponentiation(self, miller_value: Value) -> Value:
        return self._port.value("final_exponentiation", miller_value)


def _columns(pairs: Pairs) -> tuple[list[Value], list[Value]]:
    return [first for first, _ in pairs], [second for _, second in pairs]
