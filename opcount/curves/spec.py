"""What defines a curve. Plain integers only: nothing here needs PARI or the kernel.

An element of an extension field is a flat tuple over the prime field, with the lowest level of the
tower varying fastest: 1, i, v, i*v, v^2, ... Every field element is reduced to [0, p).
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Element = tuple[int, ...]

# The generators of a tower's levels, from the bottom up.
GENERATOR_NAMES = "ivwzsq"


@dataclass(frozen=True, slots=True)
class Polynomial:
    """(c0 + c1*u + c2*u^2 + ...) / denominator."""

    coefficients: tuple[int, ...]
    denominator: int = 1

    def __call__(self, seed: int) -> Fraction:
        return Fraction(sum(c * seed**power for power, c in enumerate(self.coefficients)), self.denominator)


@dataclass(frozen=True, slots=True)
class Polynomials:
    """The field prime, the group order and the trace of a family, in its seed."""

    p: Polynomial
    r: Polynomial
    t: Polynomial


@dataclass(frozen=True, slots=True)
class Family:
    """Pairing-friendly curves that differ in their seed, which is one of `residues` modulo `modulus`."""

    name: str
    embedding_degree: int
    polynomials: Polynomials
    relation: tuple[Polynomial, ...]
    modulus: int
    residues: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TowerLevel:
    """generator^degree = c0 + c1 * (the generator below). The coefficients are small and signed."""

    degree: int
    c0: int
    c1: int


@dataclass(frozen=True, slots=True)
class Twist:
    """y^2 = x^3 + a*x + b over the subfield of degree `field_degree`, with cofactor * r points.

    Type D maps to the curve by (x * theta^2, y * theta^3), type M by (x / theta^2, y / theta^3).
    Theta is the basis element number `theta_index` of the whole tower, and theta^degree is in the subfield.
    """

    type: Literal["D", "M"]
    degree: int
    field_degree: int
    theta_index: int
    a: Element
    b: Element
    cofactor: int
    g2: tuple[Element, Element]


@dataclass(frozen=True, slots=True)
class Pairing:
    """The target field, G2 and the Miller loop.

    The optimal ate pairing follows `relation`: the sum of relation[i] * p^i is 0 modulo r. A symmetric
    (supersingular) curve has no twist and no relation: its pairing is Tate's, after (x, y) -> (-x, i*y).
    """

    embedding_degree: int
    tower: tuple[TowerLevel, ...]
    twist: Twist | None
    relation: tuple[int, ...]

    @property
    def is_symmetric(self) -> bool:
        return self.twist is None


@dataclass(frozen=True, slots=True)
class Security:
    """A security level, and who claims it."""

    bits: float
    source: str


@dataclass(frozen=True, slots=True)
class CurveSpec:
    """A curve with cofactor * r points over the field of p elements.

    It is y^2 = x^3 + a*x + b, or a*x^2 + y^2 = 1 + b*x^2*y^2 in Edwards form, where b is usually called d.
    r is prime, unless it has `factors`: its primes, as far as they are known. `polynomials` give p, r and t
    at `seed`. Only a curve with no `pairing` has a `stated_embedding_degree`.
    """

    name: str
    family: str
    form: Literal["weierstrass", "edwards"]
    p: int
    r: int
    cofactor: int
    a: int
    b: int
    g1: tuple[int, int]
    pairing: Pairing | None = None
    seed: int | None = None
    polynomials: Polynomials | None = None
    factors: tuple[int, ...] = ()
    security: tuple[Security, ...] = ()
    aliases: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    note: str = ""
    stated_embedding_degree: int | None = None

    @property
    def embedding_degree(self) -> int | None:
        return self.pairing.embedding_degree if self.pairing else self.stated_embedding_degree

    @property
    def t(self) -> int:
        """The trace of Frobenius."""
        return self.p + 1 - self.cofactor * self.r

    @property
    def security_bits(self) -> int | None:
        """The first level claimed, capped by Pollard's rho on a prime r. None when nobody claims one."""
        if not self.security:
            return None
        return min(int(self.security[0].bits), (self.r.bit_length() + 1) // 2)


@dataclass(frozen=True, slots=True)
class RsaSpec:
    """The residues modulo a product of two primes, which are public: the group is for measuring only."""

    name: str
    modulus: int
    factors: tuple[int, ...]


GroupSpec = CurveSpec | RsaSpec
