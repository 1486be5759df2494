"""Straight-line programs that raise an element of a cyclotomic subgroup to a fixed power.

Inverses there are free, so a value carries a sign that the next product absorbs. Several methods are tried
for each power, and the cheapest under the field's costs is kept.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

_MAX_CHAIN = 16
_MAX_WINDOW = 7
# Bos and Coster's method suits many short exponents, and windows suit a few long ones.
_SHORT_BITS = 96


class Operation(IntEnum):
    """As program_operation in native/pairing/pairing.h."""

    MUL = 0
    DIV = 1
    CONJUGATE = 2
    INVERT = 3
    FROBENIUS = 4
    SQUARE = 5
    COMPRESSED = 6
    CONTINUE = 7


class Step(NamedTuple):
    """Step number i makes value number i + 1. The input is value 0."""

    operation: Operation
    left: int
    right: int = 0
    times: int = 0


class Value(NamedTuple):
    number: int
    sign: int = 1

    def signed(self, sign: int) -> "Value":
        return Value(self.number, self.sign if sign > 0 else -self.sign)


Term = tuple[Value, int]


@dataclass(frozen=True)
class Costs:
    """In products of the field. `compressed` is None where squares cannot be compressed."""

    square: float
    compressed: float | None
    decompression: float
    inversion: float
    frobenius: float

    def of(self, step: Step, previous: Step) -> float:
        compressed = self.compressed or 0
        match step.operation:
            case Operation.SQUARE:
                return step.times * self.square
            case Operation.COMPRESSED:
                return step.times * compressed + self.decompression + self.inversion
            case Operation.CONTINUE:
                return (step.times - previous.times) * compressed + self.decompression
            case Operation.FROBENIUS:
                return self.frobenius
        return 1


def signed_digits(number: int, width: int) -> list[int]:
    """Lowest first: binary at width 1, or else odd digits below 2^(width - 1) in size, well apart."""
    digits = []
    while number:
        digit = number % 2**width if number % 2 else 0
        if width > 1 and digit > 2 ** (width - 1) and number != digit:
            digit -= 2**width
        if width == 2 and number == 3:
            digit = 1  # a leading 1, 1 is shorter than 1, 0, -1
        digits.append(digit)
        number = (number - digit) // 2
    return digits


class Program:
    def __init__(self, embedding_degree: int, costs: Costs) -> None:
        self.steps: list[Step] = []
        self._half_degree = embedding_degree // 2
        self._costs = costs
        self._known: dict[Step, int] = {}
        self._best_method: dict[int, int] = {}

    def emit(self, step: Step) -> Value:
        if step not in self._known or step.operation >= Operation.COMPRESSED:
            self.steps.append(step)
            self._known[step] = len(self.steps)
        return Value(self._known[step])

    def mul(self, a: Value, b: Value) -> Value:
        a, b = sorted((a, b))
        if a == b:
            return self.square(a, 1)
        operation = Operation.MUL if a.sign == b.sign else Operation.DIV
        return self.emit(Step(operation, a.number, b.number)).signed(a.sign)

    def frobenius(self, a: Value, power: int) -> Value:
        turns, power = divmod(power, self._half_degree)
        image = self.emit(Step(Operation.FROBENIUS, a.number, times=power)).signed(a.sign) if power else a
        return image.signed((-1) ** turns)

    def square(self, a: Value, times: int) -> Value:
        if not times:
            return a
        choices = [Step(Operation.SQUARE, a.number, times=times)]
        if self._costs.compressed:
            choices.append(Step(Operation.COMPRESSED, a.number, times=times))
        return self.emit(min(choices, key=lambda step: self._costs.of(step, step))).signed(a.sign)

    def cheapest(self, methods: Sequence[Callable[[], Value]]) -> Value:
        return min(methods, key=self._trial)()

    def power(self, base: Value, exponent: int) -> Value:
        """The exponent is not zero."""
        base, exponent = base.signed(exponent), abs(exponent)
        methods = self._window_methods([(base, exponent)])
        for width in (1, 2) if self._costs.compressed else ():
            digits = signed_digits(exponent, width)
            places = [place for place, digit in enumerate(digits) if digit and place]
            if len(places) <= 2 * _MAX_CHAIN:
                methods += [partial(self._from_squares, base, digits, end) for end in places[1:_MAX_CHAIN]]
        if exponent not in self._best_method:
            self._best_method[exponent] = min(range(len(methods)), key=lambda i: self._trial(methods[i]))
        return methods[self._best_method[exponent]]()

    def product(self, terms: Iterable[Term]) -> Value:
        """The product of powers, of which at least one has an exponent other than zero."""
        positive = [(base.signed(exponent), abs(exponent)) for base, exponent in terms if exponent]
        if len(positive) == 1:
            return self.power(*positive[0])
        methods = self._window_methods(positive)
        if sum(exponent.bit_length() > _SHORT_BITS for _, exponent in positive) < 2:
            methods.append(partial(self._bos_coster, positive))
        return self.cheapest(methods)

    def _trial(self, method: Callable[[], Value]) -> float:
        start, known = len(self.steps), dict(self._known)
        method()
        cost = sum(self._costs.of(self.steps[i], self.steps[i - 1]) for i in range(start, len(self.steps)))
        del self.steps[start:]
        self._known = known
        return cost

    def _window_methods(self, terms: Sequence[Term]) -> list[Callable[[], Value]]:
        widest = min(_MAX_WINDOW, max(exponent for _, exponent in terms).bit_length().bit_length())
        return [partial(self._ladder, terms, width) for width in range(1, widest + 1)]

    def _odd_power(self, base: Value, digit: int) -> Value:
        result = base
        for _ in range(abs(digit) // 2):
            result = self.mul(result, self.square(base, 1))
        return result.signed(digit)

    def _ladder(self, terms: Sequence[Term], width: int) -> Value:
        """From the top digit down, with the squarings shared."""
        factors = [
            (place, base, digit)
            for base, exponent in terms
            for place, digit in enumerate(signed_digits(exponent, width))
            if digit
        ]
        powers = {key: self._odd_power(*key) for key in sorted({factor[1:] for factor in factors})}
        (height, base, digit), *rest = sorted(factors, reverse=True)
        result = powers[base, digit]
        for place, base, digit in rest:
            result, height = self.mul(self.square(result, height - place), powers[base, digit]), place
        return self.square(result, height)

    def _from_squares(self, base: Value, digits: Sequence[int], end: int) -> Value:
        """The digits up to `end` come from one compressed chain, and the rest from its last element."""
        places = [place for place in range(1, end + 1) if digits[place]]
        squares = [
            self.emit(Step(Operation.CONTINUE if index else Operation.COMPRESSED, base.number, times=place))
            for index, place in enumerate(places)
        ]
        upper = sum(digit << place for place, digit in enumerate(digits[end:]))
        result = self.cheapest(self._window_methods([(squares[-1], upper)])).signed(base.sign)
        for square, place in zip(squares[:-1], places, strict=False):
            result = self.mul(result, square.signed(base.sign * digits[place]))
        return self.mul(result, base.signed(digits[0])) if digits[0] else result

    def _bos_coster(self, terms: Sequence[Term]) -> Value:
        """x^m * y^n = x^(m mod n) * (x^(m div n) * y)^n, always on the two largest exponents."""
        pending = list(terms)
        while len(pending) > 1:
            pending.sort(key=lambda term: term[1])
            (x, m), (y, n) = pending.pop(), pending.pop()
            pending.append((self.mul(self.power(x, m // n), y), n))
            if m % n:
                pending.append((x, m % n))
        return self.power(*pending[0])


def exponent_of(steps: Sequence[Step], p: int, k: int) -> int:
    """The power to which the steps raise their input, modulo p^k - 1."""
    order, conjugation = p**k - 1, p ** (k // 2)
    exponents = [1]
    for operation, left, right, times in steps:
        a, b = exponents[left], exponents[right]
        match operation:
            case Operation.MUL:
                result = a + b
            case Operation.DIV:
                result = a + b * conjugation
            case Operation.CONJUGATE:
                result = a * conjugation
            case Operation.INVERT:
                result = -a
            case Operation.FROBENIUS:
                result = a * p**times
            case _:
                result = a << times
        exponents.append(result % order)
    return exponents[-1]


def assemble(steps: Sequence[Step]) -> dict[str, Any]:
    """The steps on registers, each reused once its value is dead, as the kernel reads them."""
    operands = [{s.left, s.right} if s.operation <= Operation.DIV else {s.left} for s in steps]
    last_use = {number: index for index, numbers in enumerate(operands) for number in numbers}
    register_of, registers, rows = [0], 1, []
    free: list[int] = []
    for index, step in enumerate(steps):
        register_of.append(free.pop() if free else registers)
        registers = max(registers, register_of[-1] + 1)
        rows.append(
            [
                int(step.operation),
                register_of[-1],
                register_of[step.left],
                register_of[step.right],
                step.times,
            ]
        )
        free += [register_of[number] for number in sorted(operands[index]) if last_use[number] == index]
    return {"registers": registers, "steps": rows}
