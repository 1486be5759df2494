"""What can be proved about a size. Each test may miss a truth, but never claims a falsehood."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from math import lcm

from opcount.symbolic.size import ONE, ZERO, Atom, Size

_MAX_STEPS = 200
_ALWAYS_WHOLE = frozenset({"symbol", "index", "floor", "ceil", "bit_length", "nonnegative", "zero"})
_INCREASING = frozenset({"floor", "ceil", "log2", "sqrt", "min", "max", "nonnegative"})


def is_whole(size: Size) -> bool:
    return all(isinstance(factor, int) for factor in size.terms.values()) and all(
        map(is_whole_atom, size.atoms())
    )


def is_whole_atom(atom: Atom) -> bool:
    if atom.kind == "pow":
        return all(map(is_whole, atom.arguments)) and is_nonnegative(atom.arguments[1])
    if atom.kind in ("min", "max", "sum"):
        return all(map(is_whole, atom.arguments))
    return atom.kind in _ALWAYS_WHOLE


@lru_cache(maxsize=4096)
def is_nonnegative(size: Size) -> bool:
    return _Prover().proves(size)


def is_positive(size: Size) -> bool:
    return size.constant > 0 if size.constant is not None else is_nonnegative(size - Fraction(1, 2**32))


def always_grows(size: Size) -> bool:
    """Whether `size` is a polynomial that rises with every symbol, and so is small only where they are."""
    plain = all(atom.kind == "symbol" for atom in size.atoms())
    return plain and all(factor > 0 for monomial, factor in size.terms.items() if monomial)


def direction(size: Size, name: str) -> int | None:
    """1 if `size` never falls as the symbol `name` grows, -1 if it never rises, 0 if it is constant."""
    signs: set[int | None] = set()
    for monomial, factor in size.terms.items():
        for atom in monomial:
            if name in atom.free:
                trend = _atom_direction(atom, name)
                slope, _ = Size({monomial: factor}).split(atom)
                sign = 1 if is_nonnegative(slope) else -1 if is_nonnegative(-slope) else None
                signs.add(None if trend is None or sign is None else trend * sign)
    return _agreed(signs)


def _agreed(signs: set[int | None]) -> int | None:
    signs = signs - {0}
    return None if len(signs) > 1 else next(iter(signs), 0)


def _atom_direction(atom: Atom, name: str) -> int | None:
    if atom.name:
        return int(atom.name == name)
    if atom.kind in _INCREASING or (atom.kind == "bit_length" and is_nonnegative(atom.arguments[0])):
        return _agreed({direction(argument, name) for argument in atom.arguments})
    if atom.kind == "pow" and name not in atom.arguments[0].symbols and is_nonnegative(atom.arguments[0] - 1):
        return direction(atom.arguments[1], name)
    return None


class _Prover:
    """Replaces one atom at a time by a bound, outer atoms before those that they contain."""

    def __init__(self) -> None:
        self.steps = _MAX_STEPS

    def proves(self, size: Size) -> bool:
        if size.constant is not None:
            return size.constant >= 0
        self.steps -= 1
        if self.steps < 0:
            return False
        atom = max(size.atoms(), key=lambda atom: (len(atom.key), atom.key))
        slope, rest = size.split(atom)
        if self.proves(slope):
            bounds, needs_all = _lower_bounds(atom), atom.kind == "min"
        elif self.proves(-slope):
            bounds, needs_all = _upper_bounds(atom), atom.kind == "max"
        else:
            return False
        return (all if needs_all else any)(self.proves(slope * bound + rest) for bound in bounds)


def _rounding_gap(size: Size) -> Fraction:
    """The most by which rounding can move `size`."""
    if not all(map(is_whole_atom, size.atoms())):
        return Fraction(1)
    return 1 - Fraction(1, lcm(*(factor.denominator for factor in size.terms.values())))


def _lower_bounds(atom: Atom) -> list[Size]:
    match atom.kind, atom.arguments:
        case "symbol", ():
            return [ONE]
        case "min" | "max", arguments:
            return list(arguments)
        case "floor", (inner,):
            return [*_constant_floor(inner), inner - _rounding_gap(inner)]
        case "ceil", (inner,):
            return [*_constant_floor(inner), inner]
        case "log2", (inner,):
            return [ONE] if is_nonnegative(inner - 2) else [ZERO] if is_nonnegative(inner - 1) else []
        case "sqrt" | "bit_length", (inner,):
            return [ONE if is_nonnegative(inner - 1) else ZERO]
        case "pow", (base, exponent):
            if is_nonnegative(base - 1) and is_nonnegative(exponent):
                return [base if is_nonnegative(exponent - 1) else ONE]
            return [ZERO] if is_nonnegative(base) else []
        case "inverse" | "sum", (*_, inner):
            return [ZERO] if is_nonnegative(inner) else []
    return [ZERO]


def _constant_floor(size: Size) -> list[Size]:
    return [ONE] if is_nonnegative(size - 1) else [ZERO] if is_nonnegative(size) else []


def _upper_bounds(atom: Atom) -> list[Size]:
    match atom.kind, atom.arguments:
        case "index", (count,):
            return [count - 1]
        case "min" | "max" | "floor", arguments:
            return list(arguments)
        case "ceil", (inner,):
            return [inner + _rounding_gap(inner)]
        case "nonnegative" | "zero", _:
            return [ONE]
        case "pow", (base, exponent) if is_nonnegative(base - 1) and is_nonnegative(-exponent):
            return [ONE]
    return []
