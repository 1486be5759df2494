"""The figures of a study, and arithmetic that keeps track of their units and their certainty."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isclose
from typing import Any

from opcount.errors import OpcountError
from opcount.reporting.tables import Cell, Cost, Math
from opcount.reporting.tables.cells import TIE, base_unit
from opcount.symbolic import Size

Number = int | Fraction | float

_LARGEST = 1e300
_HIGHEST_POWER = 1000
_LONGEST_DENOMINATOR_BITS = 4096


@dataclass(frozen=True, slots=True)
class Amount:
    """A cost or a count. One in unbound sizes has a `formula`, and `number` is it at their defaults."""

    number: Number | None
    unit: str = ""
    formula: Size | None = None
    spread: float | None = None
    lower_bound: bool = False
    extrapolated: bool = False

    @property
    def value(self) -> Number:
        if self.number is None:
            raise OpcountError(f"{self.formula} has no value here", remedy="give its sizes under 'set'")
        return self.number

    def cost(self) -> Cost:
        return Cost(float(self.value), self.unit, self.spread, self.lower_bound, self.extrapolated)

    def cell(self) -> Cell:
        if self.formula is not None:
            return Math(str(self.formula), self.formula.to_latex)
        return self.cost() if self.unit or self.lower_bound or self.extrapolated else self.number

    def to_json(self) -> Number | str:
        return self.value if self.formula is None else str(self.formula)


def add(first: Amount, second: Amount) -> Amount:
    first, second = _in_one_unit(first, second)
    total = _combine(operator.add, first, second, first.unit)
    return replace(total, spread=max(first.spread or 0, second.spread or 0))


def subtract(first: Amount, second: Amount) -> Amount:
    first, second = _in_one_unit(first, _certain(second))
    return _combine(operator.sub, first, second, first.unit)


def multiply(first: Amount, second: Amount) -> Amount:
    if first.unit and second.unit:
        raise OpcountError("this multiplies two costs", remedy="multiply a cost by a number or a count")
    if min(first.number or 0, second.number or 0) < 0:
        first, second = _certain(first), _certain(second)
    product = _combine(operator.mul, first, second, first.unit or second.unit)
    return replace(product, spread=first.spread or second.spread)


def divide(first: Amount, second: Amount) -> Amount:
    if second.unit and first.unit:
        first, second = _in_one_unit(first, second)
        first = replace(first, unit="", spread=None)
    elif second.unit:
        raise OpcountError(
            "this divides a number by a cost", remedy="divide a cost by a cost, or by a number"
        )
    if _certain(second).value == 0:
        raise OpcountError("this divides by zero", remedy="check the divisor")
    if second.formula is not None:
        first = replace(first, formula=None, number=first.value)
    inverse = 1 / second.value if isinstance(second.value, float) else Fraction(1, second.value)
    return multiply(first, Amount(in_range(inverse), extrapolated=second.extrapolated))


def power(base: Amount, exponent: Amount) -> Amount:
    times = exponent.value
    if base.unit or exponent.unit or times != int(times) or not 0 <= times <= _HIGHEST_POWER:
        raise OpcountError(
            "this power has no meaning", remedy=f"raise a count to a whole power up to {_HIGHEST_POWER}"
        )
    if base.formula is not None and times > 8:
        base = Amount(base.value)
    result = Amount(1)
    for _ in range(int(times)):
        result = multiply(result, base)
    return result


def absolute(amount: Amount) -> Amount:
    return replace(_certain(amount), number=max(amount.value, -amount.value), formula=None)


def extreme(choose: Callable[..., Amount], amounts: Sequence[Amount]) -> Amount:
    """The least or the greatest. The greatest is a lower bound if any of them is."""
    reference = next((amount for amount in amounts if amount.unit), amounts[0])
    chosen = choose((_in_one_unit(reference, amount)[1] for amount in amounts), key=lambda each: each.value)
    bounded = chosen.lower_bound or (choose is max and any(amount.lower_bound for amount in amounts))
    return replace(chosen, formula=None, lower_bound=bounded)


def possible_orders(first: Amount, second: Amount) -> set[int]:
    """The signs that first - second may have, given that a lower bound may hide any larger value."""
    first, second = _in_one_unit(first, second)
    one, other = first.value, second.value
    sign = 0 if isclose(one, other, rel_tol=TIE) else 1 if one > other else -1
    return set(range(-1 if second.lower_bound else sign, (1 if first.lower_bound else sign) + 1))


def _certain(amount: Amount) -> Amount:
    if amount.lower_bound:
        raise OpcountError(
            "this needs an exact cost, but some operations have no price", remedy="supply them under 'price'"
        )
    return amount


def _in_one_unit(first: Amount, second: Amount) -> tuple[Amount, Amount]:
    """Both in the first's unit. A bare number takes the unit of the other."""
    if not first.unit or not second.unit or first.unit == second.unit:
        unit = first.unit or second.unit
        return replace(first, unit=unit), replace(second, unit=unit)
    (base, size), (other_base, other_size) = base_unit(first.unit), base_unit(second.unit)
    if base != other_base:
        raise OpcountError(
            f"costs in {first.unit} and in {second.unit} cannot be combined",
            remedy="give a 'unit' that both databases convert to",
        )
    return first, replace(second, number=second.value * other_size / size, unit=first.unit)


def _combine(operation: Callable[[Any, Any], Any], first: Amount, second: Amount, unit: str) -> Amount:
    formula = None
    symbolic = first.formula is not None or second.formula is not None
    if symbolic and not unit and (one := _size(first)) is not None and (other := _size(second)) is not None:
        formula = operation(one, other)
        if formula.constant is not None:
            return Amount(formula.constant)
        if first.number is None or second.number is None:
            return Amount(None, formula=formula)
    return Amount(
        in_range(operation(first.value, second.value)),
        unit,
        formula,
        lower_bound=first.lower_bound or second.lower_bound,
        extrapolated=first.extrapolated or second.extrapolated,
    )


def _size(amount: Amount) -> Size | None:
    if amount.formula is not None or amount.number is None:
        return amount.formula
    return None if isinstance(amount.number, float) else Size.of(amount.number)


def in_range(number: Number) -> Number:
    if not -_LARGEST <= number <= _LARGEST:
        raise OpcountError("this number is too large", remedy="check its exponents")
    if isinstance(number, Fraction) and number.denominator.bit_length() > _LONGEST_DENOMINATOR_BITS:
        return float(number)
    return number.numerator if isinstance(number, Fraction) and number.denominator == 1 else number
