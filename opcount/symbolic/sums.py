"""Sums over a loop index: in closed form where one is known, else as an atom that is added up on demand."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from math import comb

from opcount.symbolic import functions
from opcount.symbolic.bounds import is_nonnegative, is_whole
from opcount.symbolic.functions import ceil, floor, maximum, minimum, nonnegative, power
from opcount.symbolic.rewriting import replace_atom
from opcount.symbolic.size import ONE, ZERO, Atom, Monomial, Rational, Size

_MAX_PERIOD = 16
_MAX_SPLITS = 200
_MAX_WRITTEN_OUT = 128


def sum_over(index: Atom, body: Size) -> Size:
    """The sum of `body` for 0 <= index < its count. An empty range gives 0."""
    trips = maximum(ZERO, index.arguments[0])
    if index.name not in body.symbols:
        return body * trips
    if trips == 0:
        return ZERO
    closed = _Summation(index.name).between(body, ZERO, trips)
    if closed is not None:
        return closed
    if isinstance(trips.constant, int) and trips.constant <= _MAX_WRITTEN_OUT:
        return Size.total(body.substitute({index.name: trip}) for trip in range(trips.constant))
    total = Size.of(Atom("sum", (Size.of(index), body)))
    return total if total.symbols else Size.of(total.evaluate({}))


def affine_parts(size: Size, name: str) -> tuple[Size, Size] | None:
    """(a, b) such that `size` is a * index + b, for the index called `name`."""
    index = next((atom for atom in size.atoms() if atom.name == name), None)
    slope, rest = size.split(index) if index else (ZERO, size)
    return None if name in slope.symbols | rest.symbols else (slope, rest)


class _Summation:
    def __init__(self, name: str) -> None:
        self.name = name
        self.index = functions.index(name, None)
        self.splits = _MAX_SPLITS

    def between(self, body: Size, low: Size, high: Size) -> Size | None:
        """The sum for low <= index < high, given that 0 <= low <= high."""
        body = body.substitute({self.name: self.index})
        self.splits -= 1
        if low == high:
            return ZERO
        awkward = [
            atom for atom in body.atoms() if self.name in atom.free and atom.kind not in ("index", "pow")
        ]
        if not awkward:
            return _total(
                [self._term(monomial, factor, low, high) for monomial, factor in body.terms.items()]
            )
        if self.splits < 0:
            return None
        atom = self._innermost(awkward[0])
        if atom.kind in ("floor", "ceil"):
            return self._by_residue(body, atom, low, high)
        cases = self._cases(atom)
        if cases is None:
            return None
        test, if_nonnegative, if_negative = cases
        parts = affine_parts(test, self.name)
        if parts is None or not parts[0].constant:
            return None
        root = parts[1] * (-1 / Fraction(parts[0].constant))
        rising = parts[0].constant > 0
        cut = minimum(high, maximum(low, ceil(root) if rising else floor(root) + 1))
        before, after = (if_negative, if_nonnegative) if rising else (if_nonnegative, if_negative)
        return _total(
            [
                self.between(replace_atom(body, atom, before), low, cut),
                self.between(replace_atom(body, atom, after), cut, high),
            ]
        )

    def _innermost(self, atom: Atom) -> Atom:
        for argument in atom.arguments:
            for inner in argument.atoms():
                if self.name in inner.free and not inner.name and atom.kind != "sum":
                    return self._innermost(inner)
        return atom

    def _cases(self, atom: Atom) -> tuple[Size, Size, Size] | None:
        """(t, a, b) such that `atom` is a where t >= 0 and b elsewhere."""
        match atom.kind, atom.arguments:
            case "nonnegative", (test,):
                return test, ONE, ZERO
            case "zero", (test,):
                return test, Size.of(Atom("nonnegative", (-test,))), ZERO
            case "max" | "min", (first, *others):
                rest = maximum(*others) if atom.kind == "max" else minimum(*others)
                return (first - rest, first, rest) if atom.kind == "max" else (first - rest, rest, first)
        return None

    def _by_residue(self, body: Size, rounding: Atom, low: Size, high: Size) -> Size | None:
        """Put index = period * q + r for each r, which moves q out of the rounding."""
        parts = affine_parts(rounding.arguments[0], self.name)
        if parts is None or parts[0].constant is None:
            return None
        period = parts[0].constant.denominator
        if not 1 < period <= _MAX_PERIOD:
            return None
        step = Fraction(1, period)
        return _total(
            [
                self.between(
                    body.substitute({self.name: self.index * period + residue}),
                    ceil((low - residue) * step),
                    ceil((high - residue) * step),
                )
                for residue in range(period)
            ]
        )

    def _term(self, monomial: Monomial, factor: Rational, low: Size, high: Size) -> Size | None:
        steady = Size({tuple(atom for atom in monomial if self.name not in atom.free): factor})
        match [atom for atom in monomial if self.name in atom.free]:
            case moving if all(atom.name == self.name for atom in moving):
                return steady * (_power_sum(len(moving), high) - _power_sum(len(moving), low))
            case [Atom(kind="pow", arguments=(base, exponent))] if base.constant:
                parts = affine_parts(exponent, self.name)
                if parts and isinstance(parts[0].constant, int):
                    ratio = power(base, parts[0])
                    if ratio.constant is not None and ratio != 1:
                        ends = power(base, parts[0] * high) - power(base, parts[0] * low)
                        return steady * power(base, parts[1]) * functions.divide(ends, ratio - 1)
        return None


def _total(parts: list[Size | None]) -> Size | None:
    known = [part for part in parts if part is not None]
    return Size.total(known) if len(known) == len(parts) else None


def _power_sum(degree: int, count: Size) -> Size:
    """The sum of i^degree for 0 <= i < count."""
    total = ZERO
    for factor in reversed(_faulhaber(degree)):
        total = total * count + factor
    return total


@cache
def _faulhaber(degree: int) -> tuple[Fraction, ...]:
    """From n^(d+1) = sum over j <= d of C(d+1, j) S_j(n); lowest coefficient first."""
    factors = [Fraction(0)] * (degree + 1) + [Fraction(1)]
    for lower in range(degree):
        for position, factor in enumerate(_faulhaber(lower)):
            factors[position] -= comb(degree + 1, lower) * factor
    return tuple(factor / (degree + 1) for factor in factors)


def trips_while(condition: Size, name: str) -> Size | None:
    """The first value of the index `name` at which `condition` fails, if a closed form is known.

    A result below 0 means 0.
    """
    factors = list(condition.atoms()) if list(condition.terms.values()) == [1] else []
    if len(factors) > 1:
        limits = [trips_while(Size.of(factor), name) for factor in factors if name in factor.free]
        steady = Size({tuple(factor for factor in factors if name not in factor.free): 1})
        known = [limit for limit in limits if limit is not None]
        return steady * minimum(*known) if known and len(known) == len(limits) else None
    atom, negated = condition.as_atom(), (1 - condition).as_atom()
    if negated and negated.kind == "zero":
        parts = affine_parts(negated.arguments[0], name)
        if parts and parts[0].constant in (1, -1):
            root = -parts[1] * parts[0]
            return root if is_whole(root) and is_nonnegative(root) else None
        if _halves_down_to_one(negated.arguments[0] + 1, name):
            atom = nonnegative(negated.arguments[0] - 1).as_atom()
    if negated and negated.kind == "nonnegative" and is_whole(negated.arguments[0]):
        atom = nonnegative(-negated.arguments[0] - 1).as_atom()
    if atom is None or atom.kind != "nonnegative":
        return None
    test = atom.arguments[0]
    if parts := affine_parts(test, name):
        slope, rest = parts
        return floor(functions.divide(rest, -slope)) + 1 if is_nonnegative(-slope - 1) else None
    return _geometric_trips(test, name)


def _halves_down_to_one(size: Size, name: str) -> bool:
    """Whether `size` is floor(A / 2^t) with A >= 1, which meets 1 before it falls below."""
    atom = size.as_atom()
    if atom is None or atom.kind != "floor":
        return False
    start = atom.arguments[0] * power(Size.of(2), functions.index(name, None))
    return name not in start.symbols and is_nonnegative(start - 1)


def _geometric_trips(test: Size, name: str) -> Size | None:
    """Solve B - A c^t >= 0 or A c^-t - B >= 0: both hold up to t = log_c(ratio)."""
    powers = {atom for atom in test.atoms() if name in atom.free}
    if len(powers) != 1 or (atom := powers.pop()).kind != "pow":
        return None
    base, exponent = atom.arguments
    slope, rest = test.split(atom)
    parts = affine_parts(exponent, name)
    if not parts or parts[1] != 0 or parts[0].constant is None or not isinstance(base.constant, int):
        return None
    if base.constant < 2 or base.constant.bit_count() != 1 or name in slope.symbols:
        return None
    bits_per_trip = (base.constant.bit_length() - 1) * parts[0].constant
    larger, smaller = (rest, -slope) if bits_per_trip > 0 else (slope, -rest)
    if not (is_nonnegative(smaller - 1) and is_whole(larger)):
        return None
    # Below a ratio of 1/2 there is no trip either, and the logarithm would be undefined at 0.
    ratio = maximum(functions.divide(larger, smaller), Size.of(Fraction(1, 2)))
    return floor(functions.log2(ratio) * (1 / abs(Fraction(bits_per_trip)))) + 1
