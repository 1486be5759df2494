"""The functions of size expressions, each simplified as far as can be proved.

A condition is a size that is 1 where it holds and 0 elsewhere, so it can weigh a count.
"""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import combinations

from opcount.symbolic import numbers
from opcount.symbolic.bounds import is_nonnegative, is_positive, is_whole, is_whole_atom
from opcount.symbolic.size import ONE, ZERO, Atom, AtomKind, Monomial, Rational, Size

_MAX_EXPANDED_POWER = 16
_MAX_CONDITIONS = 4


def _apply(kind: AtomKind, *arguments: Size) -> Size:
    values = [argument.constant for argument in arguments]
    return Size.of(Atom(kind, arguments) if None in values else numbers.FUNCTIONS[kind](*values))


def index(name: str, count: Size | None) -> Size:
    """A loop index, from 0 to `count` - 1."""
    return Size.of(Atom("index", () if count is None else (count,), name))


def _split_whole(size: Size) -> tuple[Size, Size]:
    whole: dict[Monomial, Rational] = {
        monomial: factor
        for monomial, factor in size.terms.items()
        if isinstance(factor, int) and all(map(is_whole_atom, monomial))
    }
    return Size(whole), size - Size(whole)


def floor(size: Size) -> Size:
    if isinstance(size.constant, int):
        return size
    whole, rest = _split_whole(size)
    if len(rest.terms) == 1:
        ((monomial, factor),) = rest.terms.items()
        if len(monomial) == 1 and monomial[0].kind == "floor" and factor.numerator == 1:
            rest = monomial[0].arguments[0] * factor  # floor(floor(x) / m) = floor(x / m)
    return whole + _apply("floor", rest)


def ceil(size: Size) -> Size:
    whole, rest = _split_whole(size)
    return whole + _apply("ceil", rest)


def _as_power_of_two(size: Size) -> tuple[Rational, Size] | None:
    """(c, e) such that `size` is c * 2^e with c > 0."""
    if len(size.terms) == 1:
        ((monomial, factor),) = size.terms.items()
        if factor > 0 and len(monomial) == 1 and monomial[0].kind == "pow" and monomial[0].arguments[0] == 2:
            return factor, monomial[0].arguments[1]
    return None


def log2(size: Size) -> Size:
    if scaled := _as_power_of_two(size):
        return scaled[1] + numbers.log2(scaled[0])
    return _apply("log2", size)


def sqrt(size: Size) -> Size:
    return _apply("sqrt", size)


def bit_length(size: Size) -> Size:
    if size.constant is None:
        if is_nonnegative(-size):
            size = -size
        if _as_power_of_two(size) and is_whole(size):
            return floor(log2(size)) + 1
        if (scaled := _as_power_of_two(size + 1)) and is_whole(size):
            return scaled[1] + math.ceil(numbers.log2(scaled[0]))
    return _apply("bit_length", size)


def maximum(*sizes: Size) -> Size:
    return _extreme("max", 1, sizes)


def minimum(*sizes: Size) -> Size:
    return _extreme("min", -1, sizes)


def _extreme(kind: AtomKind, sign: int, sizes: tuple[Size, ...]) -> Size:
    kept: list[Size] = []
    for size in sizes:
        atom = size.as_atom()
        for candidate in atom.arguments if atom and atom.kind == kind else (size,):
            if not any(is_nonnegative((other - candidate) * sign) for other in kept):
                kept = [other for other in kept if not is_nonnegative((candidate - other) * sign)]
                kept.append(candidate)
    return kept[0] if len(kept) == 1 else _apply(kind, *sorted(kept, key=lambda size: size.key))


def power(base: Size, exponent: Size) -> Size:
    if base == 1:
        return ONE
    if base.constant is not None and exponent.constant is not None:
        if numbers.is_huge_power(base.constant, exponent.constant):
            return Size.of(Atom("pow", (base, exponent)))  # its length is still known
        return _apply("pow", base, exponent)
    if isinstance(exponent.constant, int) and abs(exponent.constant) <= _MAX_EXPANDED_POWER:
        return math.prod(
            [base if exponent.constant > 0 else inverse(base)] * abs(exponent.constant), start=ONE
        )
    shift = exponent.terms.get((), 0)
    if base.constant and isinstance(shift, int) and not numbers.is_huge_power(base.constant, shift):
        return _apply("pow", base, exponent - shift) * numbers.power(base.constant, shift)
    return _apply("pow", base, exponent)


def inverse(size: Size) -> Size:
    if len(size.terms) != 1:
        return _apply("inverse", size)
    ((monomial, factor),) = size.terms.items()
    result = Size.of(numbers.inverse(factor))
    for atom in monomial:
        is_power = atom.kind == "pow"
        result *= (
            power(atom.arguments[0], -atom.arguments[1]) if is_power else _apply("inverse", Size.of(atom))
        )
    return result


def divide(dividend: Size, divisor: Size) -> Size:
    """The exact quotient."""
    if (atom := divisor.as_atom()) and atom.kind == "symbol":
        multiple, dividend = dividend.split(atom)
        return multiple + dividend * inverse(divisor)
    return dividend * inverse(divisor)


def remainder(dividend: Size, divisor: Size) -> Size:
    return dividend - divisor * floor(divide(dividend, divisor))


def _primitive(size: Size) -> Size:
    """`size` times the positive number that makes its non-constant coefficients coprime integers."""
    factors = [factor for monomial, factor in size.terms.items() if monomial]
    return size * Fraction(
        math.lcm(*(factor.denominator for factor in factors)),
        math.gcd(*(factor.numerator for factor in factors)),
    )


def nonnegative(size: Size) -> Size:
    """The condition size >= 0."""
    if size.constant is not None:
        return ONE if size.constant >= 0 else ZERO
    size = _primitive(size)
    constant = size.terms.get((), 0)
    if is_whole(size - constant):
        size += math.floor(constant) - constant
    if is_nonnegative(size):
        return ONE
    if is_positive(-size):
        return ZERO
    for atom in size.atoms():
        slope, rest = size.split(atom)
        if atom.kind == "floor" and slope == 1 and is_whole(rest):
            return nonnegative(atom.arguments[0] + rest)
        if atom.kind == "max" and slope == 1 and len(atom.arguments) == 2:
            options = [nonnegative(argument + rest) for argument in atom.arguments]
            if ZERO in options:
                return Size.total(options)
    return _apply("nonnegative", size)


def _is_condition(size: Size) -> bool:
    """Whether `size` is 0 or 1 however the conditions that it is made of turn out."""
    atoms = set(size.atoms())
    if not 0 < len(atoms) <= _MAX_CONDITIONS or not all(atom.is_condition for atom in atoms):
        return False
    holding = (set(chosen) for count in range(len(atoms) + 1) for chosen in combinations(atoms, count))
    return all(
        sum(factor for monomial, factor in size.terms.items() if true.issuperset(monomial)) in (0, 1)
        for true in holding
    )


def positive(size: Size) -> Size:
    if _is_condition(size):
        return size
    return nonnegative(size - 1) if is_whole(size) else 1 - nonnegative(-size)


def zero(size: Size) -> Size:
    """The condition size == 0."""
    if size.constant is not None:
        return ONE if size.constant == 0 else ZERO
    if is_positive(size) or is_positive(-size):
        return ZERO
    size = _primitive(size)
    return _apply("zero", size if size.terms[max(size.terms)] > 0 else -size)


def compare(operator: str, left: Size, right: Size) -> Size:
    difference = left - right
    if operator in ("==", "!="):
        return zero(difference) if operator == "==" else 1 - zero(difference)
    test = nonnegative if "=" in operator else positive
    return test(difference if ">" in operator else -difference)


def choose(condition: Size, then: Size, otherwise: Size) -> Size:
    return otherwise + condition * (then - otherwise)
