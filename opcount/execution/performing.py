"""Each operation of the catalogue, and each uncounted step, as calls to the kernel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from opcount.errors import OpcountError
from opcount.execution.numbers import MAX_STRING_BYTES, Numbers, data_of, whole
from opcount.kernel.groups import Group
from opcount.kernel.machine import Machine
from opcount.kernel.machine import Value as Data
from opcount.language.tree import Kind
from opcount.operations import CALL_PREFIX, GROUPS
from opcount.semantics.grouping import Exponentiation, Pair
from opcount.semantics.values import ByteString, Constant, Element, Items, Scalar, Value
from opcount.symbolic import Size

MAX_ARRAY_ENTRIES = 2**22


class Performer:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.numbers = numbers = Numbers(machine)
        # What is prepared for fixed elements, by id. Holding the element keeps its id from being reused.
        self._prepared: dict[tuple[object, int], tuple[Data, Data]] = {}
        self._operations: dict[str, Callable[..., Any]] = {
            "INTEGER_add": lambda *operands: numbers.modular("add", *operands),
            "INTEGER_sub": lambda *operands: numbers.modular("sub", *operands),
            "INTEGER_mul": lambda *operands: numbers.modular("mul", *operands),
            "INTEGER_div": lambda *operands: numbers.modular("div", *operands),
            "INTEGER_pow": numbers.power,
            "INTEGER_uminus": numbers.negate,
            "INTEGER_eq": numbers.compare,
            "INTEGER_bitwise": numbers.bitwise,
            "INTEGER_random": machine.scalars.random,
            "INTEGER_reduce": lambda digest: machine.digest_to_scalar(data_of(digest)),
            **dict.fromkeys(("BIGINT_add", "BIGINT_mul", "BIGINT_div"), numbers.unreduced),
            "BIGINT_sqrt": lambda number: machine.bigints.isqrt(numbers.bigint(number)),
            "three_squares": lambda number: machine.bigints.three_squares(numbers.bigint(number)),
            "four_squares": lambda number: machine.bigints.four_squares(numbers.bigint(number)),
            "hash": lambda message: machine.strings.hash([data_of(message)]),
            "fft": self._transform,
            **dict.fromkeys(("pairing_batch", "pairing_fixed_batch"), self._pairing_product),
        }
        self.steps: dict[str, Callable[..., Any]] = {
            "identity": lambda kind: self.group(kind).identity,
            "inverse": self._inverse,
            "is_nonzero": lambda value: numbers.to_int(value) != 0,
            "is_nothing": lambda *sides: all(isinstance(side, Items) and not side.data for side in sides),
            "narrow": numbers.narrow,
            "convert": numbers.convert,
            "encode": numbers.encode,
            "opaque": numbers.opaque,
            "stretch": numbers.stretch,
            "resize": numbers.resize,
            "concatenate": numbers.concatenate,
            "mask": numbers.mask,
            "text": machine.strings.constant,
            "list": list,
            "allocate": self._allocate,
            "entry": self._entry,
            "store": self._store,
            "placeholder": self._placeholder,
            "order_factors": self._order_factors,
        }

    def group(self, kind: Kind) -> Group:
        return self.machine.group(kind.value)

    def perform(self, operation: str, operands: Sequence[Any], arguments: Sequence[Size]) -> Any:
        if operation in self._operations:
            return self._operations[operation](*operands)
        if operation == "random_bytes":
            return self._random_bytes(operands[0], whole(arguments[0]))
        if operation.startswith(CALL_PREFIX):
            raise OpcountError(
                f"'{operation.removeprefix(CALL_PREFIX)}' is only declared, so it can be counted but not run",
                remedy="give it a body, such as { return hash_to_group1(m); }, or call a built-in",
            )
        name, _, verb = operation.partition("_")
        if name not in GROUPS or verb == "assign":
            return None
        group = self.machine.group(name)
        if verb.endswith(("batch", "bitexp")):
            return self._multi_exponentiation(group, *operands)
        return getattr(group, verb)(*map(data_of, operands))

    def _once(self, purpose: object, element: Data, prepare: Callable[[Data], Data]) -> Data:
        """Work on a fixed element is done in advance, so it stays off the tape."""
        if (purpose, id(element)) not in self._prepared:
            with self.machine.recording(None):
                self._prepared[purpose, id(element)] = element, prepare(element)
        return self._prepared[purpose, id(element)][1]

    def _inverse(self, element: Element) -> Data:
        invert = self.group(element.kind).inv
        return self._once("inverse", data_of(element), invert) if element.fixed else invert(data_of(element))

    def _multi_exponentiation(
        self, group: Group, powers: list[Exponentiation], plain: Element | None
    ) -> Data:
        first = powers[0]
        is_short = first.bits is not None
        exponents = [self._exponent(power, is_short) for power in powers]
        bases = [data_of(power.base) for power in powers]
        if first.base.fixed:
            bits = max(whole(power.bits) for power in powers if power.bits) if first.bits else 0
            bases = [self._once(bits, base, lambda base: group.table_setup(base, bits)) for base in bases]
            result = (group.fixed_bitexp if is_short else group.fixed_batch)(bases, exponents)
        else:
            result = (group.bitexp if is_short else group.batch)(bases, exponents)
        return group.mul(result, data_of(plain)) if plain else result

    def _exponent(self, power: Exponentiation, is_short: bool) -> Data:
        numbers, exponent = self.numbers, power.exponent
        if not is_short:
            scalar = numbers.scalar(exponent)
            return numbers.scalars.neg(scalar) if power.inverted else scalar
        is_quotient = (
            isinstance(exponent, Constant)
            and exponent.exact != exponent.size
            and power.base.kind != Kind.RESIDUE
        )
        bigint = numbers.scalars.lift(numbers.scalar(exponent)) if is_quotient else numbers.bigint(exponent)
        return numbers.bigints.neg(bigint) if power.inverted else bigint

    def _pairing_product(self, pairs: list[Pair]) -> Data:
        pairings = self.machine.pairings
        fresh: list[tuple[Data, Data]] = []
        prepared: list[tuple[Data, Data]] = []
        for pair in pairs:
            if pair.second.kind == Kind.GROUP and self.group(Kind.GROUP2) is not self.group(Kind.GROUP1):
                raise OpcountError(
                    f"two `group` elements are paired, and {self.machine.spec.name} is not symmetric",
                    remedy="use a symmetric curve such as ss1536, or declare group1 and group2",
                )
            first = self._inverse(pair.first) if pair.inverted else data_of(pair.first)
            if pair.second.fixed:
                prepared.append((first, self._once("lines", data_of(pair.second), pairings.setup)))
            else:
                fresh.append((first, data_of(pair.second)))
        return pairings.product(fresh, prepared)

    def _random_bytes(self, bits: Size | None, length: int) -> Data:
        if length > MAX_STRING_BYTES:
            raise OpcountError(
                f"this draws more than the limit of {MAX_STRING_BYTES:,} bytes", remedy="draw fewer"
            )
        return (
            self.machine.strings.random(length) if bits is None else self.machine.bigints.random(whole(bits))
        )

    def _transform(self, items: Items, inverse: bool) -> list[Value]:
        scalars = [self.numbers.scalar(entry or Scalar()) for entry in data_of(items)]
        transform = self.machine.scalars.ifft if inverse else self.machine.scalars.fft
        return [Scalar(data=data) for data in transform(scalars)]

    def _allocate(self, declared: Items) -> list[Value | None]:
        entries, part = 1, declared.declared
        length = whole(declared.length) if declared.length else 0
        while isinstance(part, Items):
            entries, part = entries * whole(part.length or Size.of(1)), part.declared
        if entries * length > MAX_ARRAY_ENTRIES:
            raise OpcountError(
                f"this array is over the limit of {MAX_ARRAY_ENTRIES:,} entries", remedy="run smaller sizes"
            )
        row = declared.declared
        if not isinstance(row, Items):
            return [None] * length
        return [Items(row.length, row.declared, data=self._allocate(row)) for _ in range(length)]

    def _position(self, items: Items, index: Value) -> int:
        position, length = self.numbers.to_int(index), len(data_of(items))
        if not 0 <= position < length:
            raise OpcountError(
                f"index {position} is out of range: the length is {length}",
                remedy="indices run from 0 to the length - 1",
            )
        return position

    def _entry(self, items: Items, index: Value) -> Value:
        position = self._position(items, index)
        entry: Value | None = items.data[position]
        if entry is None:
            raise OpcountError(f"entry {position} is read before it is set", remedy="assign it first")
        return entry

    def _store(self, items: Items, index: Value, value: Value) -> None:
        data_of(items)[self._position(items, index)] = value

    def _placeholder(self, declared: Value) -> Any:
        """`Group1()` and its kin stand for some value of the type: a random one."""
        match declared:
            case Element():
                return self.group(declared.kind).random()
            case Scalar():
                return (
                    self.machine.bigints.random(whole(declared.bits))
                    if declared.bits
                    else self.machine.scalars.random()
                )
            case ByteString():
                return self._random_bytes(None, whole(declared.length or Size.of(32)))
            case Items():
                return self._allocate(declared)
        return None

    def _order_factors(self) -> list[Data]:
        if len(self.machine.spec.factors) != 2 or "RESIDUE" in self.machine.groups:
            raise OpcountError(
                "order_factors needs a curve of composite order", remedy="use one such as composite-1024"
            )
        return [self.machine.bigints.constant(factor) for factor in self.machine.spec.factors]
