"""`rsa-BITS` and `composite-BITS`: groups whose modulus follows from its length alone.

Each prime factor is the first prime after a SHAKE256 output, so anyone can factor these moduli.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import TypeVar

from opcount.curves.algebra import TowerField
from opcount.curves.pari import pari
from opcount.curves.spec import CurveSpec, Pairing, RsaSpec, TowerLevel
from opcount.errors import OpcountError
from opcount.files.cache import cached

T = TypeVar("T")

RSA_BITS = range(64, 8192 + 1)
COMPOSITE_BITS = range(64, 3072 + 1)

# What the searches below find for the usual lengths, which would otherwise take up to a minute.
_SHIPPED = Path(__file__).parent / "data" / "moduli.json"


def rsa_group(bits: int) -> RsaSpec:
    _require_length("rsa", bits, RSA_BITS)
    first, second = _factors(bits)
    return RsaSpec(f"rsa-{bits}", first * second, (first, second))


def composite_curve(bits: int) -> CurveSpec:
    _require_length("composite", bits, COMPOSITE_BITS)
    first, second = _factors(bits)
    order = first * second
    cofactor = _remembered("cofactors", bits, lambda: least_cofactor(order, count(4, 4)))
    return supersingular_curve(f"composite-{bits}", order, cofactor, (first, second))


def least_cofactor(order: int, multiples_of_four: Iterable[int]) -> int:
    """The least multiple h of 4 that makes h * order - 1 prime."""
    return next(h for h in multiples_of_four if pari().ispseudoprime(h * order - 1))


def supersingular_curve(name: str, order: int, cofactor: int, factors: tuple[int, ...]) -> CurveSpec:
    """y^2 = x^3 - x over p = cofactor * order - 1, which has p + 1 points since p = 3 mod 4."""
    p = cofactor * order - 1
    key = f"{p:x} {[hex(factor) for factor in factors]}"
    x, y = cached("generators", key, lambda: _generator(p, cofactor, factors or (order,)))
    pairing = Pairing(2, (TowerLevel(2, -1, 0),), None, ())
    return CurveSpec(
        name, "supersingular", "weierstrass", p, order, cofactor, p - 1, 0, (x, y), pairing, factors=factors
    )


def _generator(p: int, cofactor: int, factors: tuple[int, ...]) -> list[int]:
    field = TowerField(p, ())
    (x,), (y,) = field.generator(field.curve((-1,), (0,)), cofactor, factors)
    return [x, y]


def _require_length(kind: str, bits: int, allowed: range) -> None:
    if bits not in allowed:
        raise OpcountError(
            f"there is no {kind}-{bits}", remedy=f"choose from {allowed[0]} to {allowed[-1]} bits"
        )


def _factors(bits: int) -> tuple[int, int]:
    starts = prime_search_starts(bits)
    first, second = _remembered("gaps", bits, lambda: prime_gaps(bits))
    return starts[0] + first, starts[1] + second


def prime_search_starts(bits: int) -> list[int]:
    """Two numbers with their top two bits set, so that the product has exactly `bits` bits."""
    starts = []
    for index, length in enumerate((bits // 2, bits - bits // 2)):
        digest = hashlib.shake_256(f"opcount modulus {bits} factor {index}".encode()).digest(length)
        starts.append(int.from_bytes(digest) % 2**length | 3 << (length - 2))
    return starts


def prime_gaps(bits: int) -> list[int]:
    return [int(pari().nextprime(start)) - start for start in prime_search_starts(bits)]


def _remembered(subject: str, bits: int, derive: Callable[[], T]) -> T:
    shipped: dict[str, T] = json.loads(_SHIPPED.read_bytes())[subject]
    return shipped.get(str(bits)) or cached("moduli", f"{subject} {bits}", derive)
