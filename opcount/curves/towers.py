"""Arithmetic in towers of fields, and the tower that the kernel uses in place of the published one.

Constants of a tower have few non-zero coefficients, so elements are sparse: a dictionary from the position
in the flat basis to a coefficient.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import prod

from opcount.curves.algebra import twist_field_tower
from opcount.curves.pari import pari
from opcount.curves.spec import Pairing, TowerLevel
from opcount.errors import OpcountError

Sparse = dict[int, int]
# The images of the basis elements.
Matrix = list[Sparse]

# Lazy reduction has 36 bits of headroom, which the residues share with Karatsuba's sums.
_MAX_RESIDUE_GROWTH = 2**16


def sparse(flat: Iterable[int]) -> Sparse:
    return {position: c for position, c in enumerate(flat) if c}


def centred(value: int, p: int) -> int:
    return (value + p // 2) % p - p // 2


class Tower:
    def __init__(self, p: int, levels: Sequence[TowerLevel]) -> None:
        self.p = p
        self.levels = tuple(levels)
        # The position of each level's generator, then the whole degree.
        self.strides = [prod(level.degree for level in levels[:height]) for height in range(len(levels) + 1)]
        self.degree = self.strides[-1]
        self._basis_product = cache(self._multiply_basis)

    def combine(self, terms: Iterable[tuple[int, Sparse]]) -> Sparse:
        total: Sparse = {}
        for scalar, element in terms:
            for position, c in element.items():
                total[position] = total.get(position, 0) + scalar * c
        return {position: reduced for position, c in total.items() if (reduced := centred(c, self.p))}

    def mul(self, a: Sparse, b: Sparse) -> Sparse:
        return self.combine((x * y, self._basis_product(i, j)) for i, x in a.items() for j, y in b.items())

    def power(self, a: Sparse, exponent: int) -> Sparse:
        result = {0: 1}
        for bit in f"{exponent:b}":
            result = self.mul(result, result)
            if bit == "1":
                result = self.mul(result, a)
        return result

    def inverse(self, a: Sparse) -> Sparse:
        return inverted(self.multiplication(a), self.p)[0]

    def multiplication(self, a: Sparse) -> Matrix:
        return [self.mul(a, {position: 1}) for position in range(self.degree)]

    def apply(self, matrix: Matrix, a: Sparse) -> Sparse:
        return self.combine((c, matrix[position]) for position, c in a.items())

    def monomials(self, generators: Sequence[Sparse], levels: Sequence[TowerLevel]) -> Matrix:
        """The flat basis that these generators span."""
        basis = [{0: 1}]
        for generator, level in zip(generators, levels, strict=True):
            powers = [self.power(generator, exponent) for exponent in range(level.degree)]
            basis = [self.mul(lower, power) for power in powers for lower in basis]
        return basis

    def frobenius_powers(self) -> list[Matrix]:
        """The maps x -> x^(p^i), for i from 1 up to the degree, which is left out."""
        images = [self.power({stride: 1}, self.p) for stride in self.strides[:-1]]
        maps = [self.monomials(images, self.levels)]
        while len(maps) < self.degree - 1:
            maps.append([self.apply(maps[0], image) for image in maps[-1]])
        return maps

    def _multiply_basis(self, i: int, j: int) -> Sparse:
        for height in reversed(range(len(self.levels))):
            level, stride = self.levels[height], self.strides[height]
            if max(i, j) >= stride:
                wraps, power = divmod(i // stride + j // stride, level.degree)
                lower = self._basis_product(i % stride, j % stride)
                if wraps:
                    generator_below = {self.strides[height - 1]: level.c1} if level.c1 else {}
                    lower = self.mul(lower, {0: level.c0} | generator_below)
                return {position + power * stride: c for position, c in lower.items()}
        return {0: 1}


def inverted(matrix: Matrix, p: int) -> Matrix:
    size = len(matrix)
    entries = [matrix[column].get(row, 0) for row in range(size) for column in range(size)]
    inverse = (pari().matrix(size, size, entries) * pari().Mod(1, p)) ** -1
    return [sparse(centred(int(c), p) for c in column) for column in inverse.lift()]


def rows(matrix: Matrix) -> list[list[list[int]]]:
    """A matrix as the kernel reads it: for each row, its [column, entry] pairs."""
    by_row: list[list[list[int]]] = [[] for _ in matrix]
    for column, image in enumerate(matrix):
        for row, entry in image.items():
            by_row[row].append([column, entry])
    return by_row


@dataclass(frozen=True)
class KernelTower:
    """Steps of prime degree: up to the twist's field, then to theta^2 and theta, where lines are sparse."""

    levels: tuple[TowerLevel, ...]
    twist_height: int
    to_public: Matrix

    @property
    def twist_basis(self) -> Matrix:
        return self.to_public[: prod(level.degree for level in self.levels[: self.twist_height])]


@cache
def kernel_tower(p: int, pairing: Pairing) -> KernelTower:
    public, twist = Tower(p, pairing.tower), pairing.twist
    twist_degree, theta = (twist.degree, {twist.theta_index: 1}) if twist else (2, {1: 1})
    lower = twist_field_tower(pairing.tower, pairing.embedding_degree // twist_degree)
    if lower is None:
        raise _unsupported("the twist's field is not one of its levels")
    steps: list[tuple[TowerLevel, Sparse]] = []
    for level, stride in zip(lower, public.strides, strict=False):
        steps += _split(public, level, {stride: 1}, sorted(_prime_factors(level.degree)))
    twist_height = len(steps)

    residue = public.power(theta, twist_degree)
    c0, c1 = residue.pop(0, 0), residue.pop(public.strides[len(lower) - 1], 0) if lower else 0
    if residue:
        raise _unsupported(f"theta^{twist_degree} is not c0 + c1 * (the generator of the twist's field)")
    degrees = sorted(_prime_factors(twist_degree), reverse=True)
    steps += _split(public, TowerLevel(twist_degree, c0, c1), theta, degrees)

    levels, generators = zip(*steps, strict=True)
    if _residue_growth(levels) > _MAX_RESIDUE_GROWTH:
        raise _unsupported("its coefficients are too large")
    return KernelTower(levels, twist_height, public.monomials(generators, levels))


def _split(
    public: Tower, level: TowerLevel, generator: Sparse, degrees: Sequence[int]
) -> list[tuple[TowerLevel, Sparse]]:
    """x^(d * e) = c becomes y^d = c and x^e = y."""
    steps = [TowerLevel(degrees[0], level.c0, level.c1)] + [TowerLevel(d, 0, 1) for d in degrees[1:]]
    return [(step, public.power(generator, prod(degrees[i + 1 :]))) for i, step in enumerate(steps)]


def _prime_factors(number: int) -> list[int]:
    smallest = next((factor for factor in range(2, number + 1) if number % factor == 0), None)
    return [smallest, *_prime_factors(number // smallest)] if smallest else []


def _residue_growth(levels: Sequence[TowerLevel]) -> int:
    """A bound on the factor by which the residues enlarge the coefficients of a product."""
    growth, generator = 1, 0
    for level in levels:
        generator = abs(level.c0) + abs(level.c1) * generator
        growth *= generator if level.c0 else abs(level.c1)
    return growth


def _unsupported(reason: str) -> OpcountError:
    return OpcountError(
        f"the kernel cannot use this curve's tower: {reason}",
        remedy="let 'opcount curve generate' choose the tower and the twist",
    )
