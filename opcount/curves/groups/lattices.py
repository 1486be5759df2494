"""Lattices of polynomials in an endomorphism. A vector lists coefficients from the constant term up."""

from collections.abc import Sequence
from typing import Any

from opcount.curves.pari import pari

Vector = tuple[int, ...]

_LIMB_BITS = 64


def _reduced(columns: Any) -> list[Vector]:
    return [tuple(int(entry) for entry in column) for column in columns * columns.qflll()]


def vanishing_basis(eigenvalue: int, order: int, dimension: int) -> list[Vector]:
    """A reduced basis of the polynomials that are 0 at the eigenvalue, modulo the order."""
    columns = pari().matid(dimension)
    for power in range(dimension):
        columns[0, power] = -pow(eigenvalue, power, order) if power else order
    return _reduced(columns)


def kernel_basis(images: Sequence[Vector], modulus: int) -> list[Vector]:
    """A reduced basis of the vectors v for which the sum of v[i] * images[i] is 0 modulo `modulus`."""
    entries = [entry % modulus for row in zip(*images, strict=True) for entry in row]
    kernel = pari().matrix(len(images[0]), len(images), entries).matkermod(modulus)
    return _reduced(pari().matconcat([kernel, modulus * pari().matid(len(images))]).mathnfmodid(modulus))


def _limbs(bits: int) -> int:
    return -(-bits // _LIMB_BITS)


def splitting_constants(basis: Sequence[Vector], order: int) -> dict[str, object]:
    """The `struct lattice` of native/power/exponents.h."""
    dimension = len(basis)
    # Each multiple of a basis vector is rounded to within 1/2, and a fraction of 2^-64 more.
    spread = max(sum(abs(vector[i]) for vector in basis) for i in range(dimension))
    part_bits = (spread // 2 + (spread >> _LIMB_BITS) + 1).bit_length()
    part_radix = 1 << _LIMB_BITS * _limbs(part_bits + 1)
    fraction_radix = 1 << _LIMB_BITS * (_limbs(order.bit_length()) + 1)
    entries = [entry for vector in basis for entry in vector]
    columns = pari().matrix(dimension, dimension, entries).mattranspose()
    coordinates = columns.matsolve(pari().Col([fraction_radix] + [0] * (dimension - 1)))
    return {
        "dimension": dimension,
        "part_bits": part_bits,
        "negated_basis": [-entry % part_radix for entry in entries],
        "rounding": [int(each.floor()) % (fraction_radix * part_radix) for each in coordinates],
    }
