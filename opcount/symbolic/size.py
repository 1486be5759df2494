"""`Size`: a polynomial with rational coefficients over atoms, in a normal form.

An atom is a symbol, a loop index, or a function of sizes that did not simplify. Symbols stand for
whole numbers of at least 1. `functions` builds the other atoms and `bounds` reasons about them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeAlias

from opcount.errors import OpcountError

Rational: TypeAlias = int | Fraction

AtomKind: TypeAlias = Literal[
    "symbol",  # (0,) if it may be 0
    "index",  # (count,): runs from 0 to count - 1; () while the count is unknown
    "floor",
    "ceil",
    "log2",
    "sqrt",
    "min",
    "max",
    "pow",
    "inverse",
    "bit_length",
    "nonnegative",  # 1 if the argument is at least 0, else 0
    "zero",  # 1 if the argument is 0, else 0
    "sum",  # (index, body)
]

MAX_CONSTANT_BITS = 2**17
_MAX_ATOM_CHARACTERS = 20_000
_MAX_PRODUCT_TERMS = 20_000


class SizeError(OpcountError):
    """A size has no value, or is past a limit. Whoever knows the position adds it."""


class TooIntricate(SizeError):
    def __init__(self) -> None:
        super().__init__(
            "this size is too intricate for a formula", remedy="give its parts values with --set"
        )


class Atom:
    __slots__ = ("arguments", "free", "key", "kind", "name")

    def __init__(self, kind: AtomKind, arguments: tuple[Size, ...] = (), name: str = "") -> None:
        self.kind = kind
        self.arguments = arguments
        self.name = name
        self.key: str = f"{name}:{kind}({','.join(argument.key for argument in arguments)})"
        if len(self.key) > _MAX_ATOM_CHARACTERS:
            raise TooIntricate
        free: frozenset[str] = frozenset().union(*(argument.symbols for argument in arguments))
        if kind == "sum":
            free -= {arguments[0].atom_or_fail().name}
        self.free: frozenset[str] = free | {name} if name else free

    @property
    def is_condition(self) -> bool:
        return self.kind in ("nonnegative", "zero")

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Atom) and self.key == other.key

    def __lt__(self, other: Atom) -> bool:
        return self.key < other.key


Monomial: TypeAlias = tuple[Atom, ...]


class Size:
    """An immutable exact expression. Equal normal forms compare equal, also with plain numbers."""

    def __init__(self, terms: Mapping[Monomial, Rational]) -> None:
        self.terms = {monomial: simplest(factor) for monomial, factor in terms.items() if factor}
        self.constant: Rational | None = None if any(self.terms) else self.terms.get((), 0)

    @staticmethod
    def of(value: Size | Atom | Rational) -> Size:
        if isinstance(value, Size):
            return value
        return Size({(value,): 1}) if isinstance(value, Atom) else _number(value)

    @staticmethod
    def symbol(name: str, may_be_zero: bool = False) -> Size:
        return Size.of(Atom("symbol", (ZERO,) if may_be_zero else (), name))

    @staticmethod
    def total(sizes: Iterable[Size]) -> Size:
        terms: dict[Monomial, Rational] = {}
        for size in sizes:
            for monomial, factor in size.terms.items():
                terms[monomial] = terms.get(monomial, 0) + factor
        return Size(terms)

    def __add__(self, other: Size | Rational) -> Size:
        other = Size.of(other)
        if self.constant is not None and other.constant is not None:
            return _number(self.constant + other.constant)
        return Size.total((self, other))

    def __neg__(self) -> Size:
        return self * -1

    def __sub__(self, other: Size | Rational) -> Size:
        return self + -other

    def __rsub__(self, other: Rational) -> Size:
        return -self + other

    def __mul__(self, other: Size | Rational) -> Size:
        scale = other.constant if isinstance(other, Size) else other
        if scale == 1:
            return self
        if scale is not None and self.constant is not None:
            return _number(self.constant * scale)
        if scale is not None:
            return Size({monomial: factor * scale for monomial, factor in self.terms.items()})
        assert isinstance(other, Size)
        if len(self.terms) * len(other.terms) > _MAX_PRODUCT_TERMS:
            raise TooIntricate
        terms: dict[Monomial, Rational] = {}
        for left, left_factor in self.terms.items():
            for right, right_factor in other.terms.items():
                monomial = _multiply_monomials(left, right)
                terms[monomial] = terms.get(monomial, 0) + left_factor * right_factor
        return Size(terms)

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Size):
            return self.terms == other.terms
        return self.constant is not None and self.constant == other

    def __hash__(self) -> int:
        return hash(self.key if self.constant is None else self.constant)

    @cached_property
    def key(self) -> str:
        return "+".join(
            f"{factor.numerator:x}/{factor.denominator:x}{''.join('*' + atom.key for atom in monomial)}"
            for monomial, factor in sorted(self.terms.items())
        )

    @cached_property
    def symbols(self) -> frozenset[str]:
        """The names of the symbols and free loop indices."""
        return frozenset().union(*(atom.free for atom in self.atoms()))

    def atoms(self) -> Iterator[Atom]:
        return (atom for monomial in self.terms for atom in monomial)

    def as_atom(self) -> Atom | None:
        if len(self.terms) == 1:
            ((monomial, factor),) = self.terms.items()
            if factor == 1 and len(monomial) == 1:
                return monomial[0]
        return None

    def atom_or_fail(self) -> Atom:
        atom = self.as_atom()
        assert atom is not None
        return atom

    def split(self, atom: Atom) -> tuple[Size, Size]:
        """(a, b) such that this size is a * atom + b, where no term of b has `atom` as a factor."""
        slope: dict[Monomial, Rational] = {}
        rest: dict[Monomial, Rational] = {}
        for monomial, factor in self.terms.items():
            if atom in monomial:
                at = monomial.index(atom)
                slope[monomial[:at] + monomial[at + 1 :]] = factor
            else:
                rest[monomial] = factor
        return Size(slope), Size(rest)

    def substitute(self, values: Mapping[str, Size | Rational]) -> Size:
        from opcount.symbolic.rewriting import substitute

        return substitute(self, values)

    def evaluate(self, values: Mapping[str, Rational]) -> Rational:
        """The exact value. Raises `SizeError` if a symbol has none."""
        return self._compiled(values) if self.constant is None else self.constant

    @cached_property
    def _compiled(self) -> Callable[[Mapping[str, Rational]], Rational]:
        from opcount.symbolic.evaluation import compile_size

        return compile_size(self)

    def __str__(self) -> str:
        from opcount.symbolic.printing import Printer

        return Printer().size(self)

    def __repr__(self) -> str:
        return f"Size({self})"

    def to_json(self) -> int | float | str:
        """A number if this size is bound, else a string that Python can parse."""
        from opcount.symbolic.printing import Printer, python_name

        if self.constant is None:
            return Printer(python_name).size(self)
        return self.constant if isinstance(self.constant, int) else float(self.constant)

    def to_gp(self, rename: Callable[[str], str] = str) -> str:
        from opcount.symbolic.printing import GpPrinter

        return GpPrinter(rename).size(self)

    def to_sympy(self) -> Any:
        from opcount.symbolic.presenting import to_sympy

        return to_sympy(self)

    def to_latex(self) -> str:
        from opcount.symbolic.presenting import to_latex

        return to_latex(self)


@lru_cache(maxsize=1024)
def _number(value: Rational) -> Size:
    return Size({(): value})


def simplest(value: Rational) -> Rational:
    return value.numerator if value.denominator == 1 else value


def conditions_first(monomial: Monomial) -> list[Atom]:
    """The order in which to evaluate: a false condition hides a factor that is undefined under it."""
    return sorted(monomial, key=lambda atom: not atom.is_condition)


def _multiply_monomials(left: Monomial, right: Monomial) -> Monomial:
    if not left or not right:
        return left or right
    atoms = list(left)
    for atom in right:
        if atom.is_condition and atom in atoms:
            continue
        twin = next((other for other in atoms if _are_powers_of_one_base(atom, other)), None)
        if twin is None:
            atoms.append(atom)
            continue
        atoms.remove(twin)
        exponent = atom.arguments[1] + twin.arguments[1]
        if exponent != 0:
            atoms.append(Atom("pow", (atom.arguments[0], exponent)))
    return tuple(sorted(atoms))


def _are_powers_of_one_base(left: Atom, right: Atom) -> bool:
    return left.kind == right.kind == "pow" and left.arguments[0] == right.arguments[0]


ZERO = Size.of(0)
ONE = Size.of(1)
