"""The seeds of a given size and 2-adicity, sparsest first."""

from collections.abc import Iterator
from itertools import product
from math import comb
from typing import NamedTuple

from opcount.curves.spec import Polynomial


class Interval(NamedTuple):
    low: int
    high: int


class Suffix(NamedTuple):
    """The seeds that are `value` modulo 2^bits."""

    value: int
    bits: int


def seed_intervals(polynomial: Polynomial, bits: int) -> list[Interval]:
    """The positive and the negative seeds at which the polynomial has exactly `bits` bits."""
    above = [[_first_reaching(polynomial, sign, 2**n) for n in (bits - 1, bits)] for sign in (1, -1)]
    (low, high), (near, far) = above
    return [Interval(low, high - 1), Interval(1 - far, -near)]


def _first_reaching(polynomial: Polynomial, sign: int, bound: int) -> int:
    low, high = 0, 1
    while polynomial(sign * high) < bound:
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if polynomial(sign * middle) < bound else (low, middle)
    return high


def adic_suffixes(r: Polynomial, two_adicity: int) -> list[Suffix]:
    """The classes of seeds on which 2^two_adicity divides r - 1, found one bit at a time."""
    if two_adicity <= 1:
        return [Suffix(0, 0)]
    coefficients = [r.coefficients[0] - r.denominator, *r.coefficients[1:]]
    modulus = (r.denominator & -r.denominator) << two_adicity
    found, pending = [], [Suffix(0, 0)]
    while pending:
        value, bits = suffix = pending.pop()
        constant, *varying = (_lowest_bit(c, modulus) for c in _shifted(coefficients, suffix))
        if constant == min(varying) == modulus:
            found.append(Suffix(value - (1 << bits) if 2 * value > 1 << bits else value, bits))
        elif constant >= min(varying):
            pending += [Suffix(value, bits + 1), Suffix(value + (1 << bits), bits + 1)]
    return found


def _shifted(coefficients: list[int], suffix: Suffix) -> list[int]:
    """The coefficients of f(value + 2^bits * x)."""
    return [
        sum(c * comb(n, j) * suffix.value ** (n - j) for n, c in enumerate(coefficients) if n >= j)
        << suffix.bits * j
        for j in range(len(coefficients))
    ]


def _lowest_bit(value: int, at_most: int) -> int:
    return (value | at_most) & -(value | at_most)


def sparse_seeds(intervals: list[Interval], suffixes: list[Suffix]) -> Iterator[int]:
    """Every seed in an interval and with a suffix, by the number of its signed binary digits."""
    length = max(abs(end) for interval in intervals for end in interval).bit_length() + 1
    for total in range(1, length + 2):
        for (value, bits), (low, high) in product(suffixes, intervals):
            upper = Interval(-((value - low) >> bits), (high - value) >> bits)
            if total >= weight(value) and upper.low <= upper.high:
                yield from (value + (n << bits) for n in _of_weight(total - weight(value), length, upper))


def weight(value: int) -> int:
    """The number of digits that are not 0 in the non-adjacent form."""
    return (3 * abs(value) ^ abs(value)).bit_count()


def _of_weight(digits: int, below: int, interval: Interval) -> Iterator[int]:
    if digits == 0:
        yield from [0] if interval.low <= 0 <= interval.high else []
        return
    for position, sign in product(range(2 * digits - 2, below), (1, -1)):
        top, reach = sign << position, (1 << position) // 3
        if interval.low - reach <= top <= interval.high + reach:
            rest = Interval(interval.low - top, interval.high - top)
            yield from (top + lower for lower in _of_weight(digits - 1, position - 1, rest))
