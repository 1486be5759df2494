"""The functions of size expressions, on numbers."""

import math
from collections.abc import Callable
from fractions import Fraction

from opcount.symbolic.size import MAX_CONSTANT_BITS, Rational, SizeError, simplest

_PRECISION = 2**64


def log2(value: Rational) -> Rational:
    """Exact at powers of two, and strictly between them elsewhere, so that rounding is always right."""
    if value <= 0:
        raise SizeError(f"log2 of {value} is undefined", remedy="keep its argument positive")
    whole = value.numerator.bit_length() - value.denominator.bit_length()
    if Fraction(2) ** whole > value:
        whole -= 1
    mantissa = value / Fraction(2) ** whole
    if mantissa == 1:
        return whole
    margin = Fraction(1, _PRECISION)
    return whole + min(max(Fraction(math.log2(mantissa)), margin), 1 - margin)


def sqrt(value: Rational) -> Rational:
    """Exact at squares, and never a whole number elsewhere."""
    if value < 0:
        raise SizeError(f"sqrt of {value} is undefined", remedy="keep its argument at least 0")
    scaled = value.numerator * value.denominator * _PRECISION**2
    root = math.isqrt(scaled)
    inexact = root * root != scaled
    return simplest(Fraction(2 * root + inexact, 2 * value.denominator * _PRECISION))


def is_huge_power(base: Rational, exponent: Rational) -> bool:
    height = max(abs(base.numerator), base.denominator)
    return height > 1 and (height.bit_length() - 1) * max(exponent, -exponent) > MAX_CONSTANT_BITS


def power(base: Rational, exponent: Rational) -> Rational:
    if is_huge_power(base, exponent):
        raise SizeError(
            f"this power is over the limit of {MAX_CONSTANT_BITS} bits", remedy="use smaller sizes"
        )
    if exponent < 0:
        return power(inverse(base), -exponent)
    if exponent.denominator == 2:
        return sqrt(power(base, exponent.numerator))
    if exponent.denominator != 1:
        raise SizeError("a size cannot have a fractional exponent", remedy="use sqrt, floor or ceil")
    return simplest(base**exponent.numerator)


def inverse(value: Rational) -> Rational:
    if value == 0:
        raise SizeError("division by zero", remedy="keep the divisor away from 0")
    return simplest(1 / Fraction(value))


FUNCTIONS: dict[str, Callable[..., Rational]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "log2": log2,
    "sqrt": sqrt,
    "min": min,
    "max": max,
    "pow": power,
    "inverse": inverse,
    "bit_length": lambda value: int(value).bit_length(),
    "nonnegative": lambda value: int(value >= 0),
    "zero": lambda value: int(value == 0),
}
