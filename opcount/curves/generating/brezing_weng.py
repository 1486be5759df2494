"""Brezing and Weng's families: the Cocks-Pinch method on polynomials, modulo a cyclotomic r."""

from collections.abc import Iterator
from itertools import islice
from math import gcd, lcm
from typing import Any

from opcount.curves.generating.completion import has_tower, require_size, squarefree_discriminant
from opcount.curves.generating.lifting import lifts
from opcount.curves.pari import pari
from opcount.curves.polynomials import from_pari
from opcount.curves.spec import Family, Polynomials
from opcount.curves.verification import MIN_BITS
from opcount.errors import OpcountError

_MAX_DEGREE = 48
_LIFTS = 24
_SAMPLES = 60


def brezing_weng_family(k: int, discriminant: int = 3) -> Family:
    """The family with the shortest p, over the least cyclotomic field that gives one.

    Pass it to `family_member` or `search_family`.
    """
    discriminant = squarefree_discriminant(discriminant)
    require_size(MIN_BITS, k)
    least = lcm(k, -int(pari().quaddisc(-discriminant)))
    indices = [index for index in range(least, 5 * least, least) if pari().eulerphi(index) <= _MAX_DEGREE]
    if not indices:
        raise OpcountError(
            f"r would be the cyclotomic polynomial of index {least}, whose degree is over {_MAX_DEGREE}",
            remedy="choose a smaller D, or use 'curve generate cocks-pinch'",
        )
    for index in indices:
        r = pari().polcyclo(index)
        for p, t in sorted(_candidates(r, index, k, discriminant), key=lambda pair: len(pair[0])):
            if p.poldegree() > 0 and p.polisirreducible() and (family := _family(p, r, t, k, discriminant)):
                return family
    raise OpcountError(
        f"no Brezing-Weng polynomial p for k = {k} and D = {discriminant} takes usable prime values",
        remedy="choose another D, or use 'curve generate cocks-pinch'",
    )


def _candidates(r: Any, index: int, k: int, discriminant: int) -> Iterator[tuple[Any, Any]]:
    x = pari().Mod(pari().Pol([1, 0]), r)
    root = _square_root(x, index, discriminant)
    for lift_t, lift_y in islice(lifts(discriminant), _LIFTS):
        for zeta in (x ** (index // k * power) for power in range(1, k) if gcd(power, k) == 1):
            t, y = (zeta + 1).lift() + lift_t * r, ((zeta - 1) / root).lift() + lift_y * r / discriminant
            yield (t * t + discriminant * y * y) / 4, t


def _square_root(zeta: Any, index: int, discriminant: int) -> Any:
    """√-D as a Gauss sum, where `zeta` is a root of unity of order `index`."""
    conductor = -int(pari().quaddisc(-discriminant))
    gauss_sum = sum(
        pari().kronecker(-conductor, n) * zeta ** (index // conductor * n) for n in range(conductor)
    )
    return gauss_sum if conductor == discriminant else gauss_sum / 2


def _family(p: Any, r: Any, t: Any, k: int, discriminant: int) -> Family | None:
    """None unless some class of seeds makes p an integer with no fixed divisor, and with a tower."""
    prime, trace, order = from_pari(p), from_pari(t), from_pari(r)
    modulus = lcm(prime.denominator, trace.denominator)
    divisors = {}
    for residue in range(modulus):
        seeds = range(residue + modulus, residue + modulus * _SAMPLES, modulus)
        if prime(residue).denominator == trace(residue).denominator == 1:
            values = [int(prime(seed)) for seed in seeds]
            if gcd(*values) == 1 and any(has_tower(value, k, discriminant) for value in values):
                divisor = gcd(*(int(order(seed)) for seed in seeds))
                if all((prime(seed) + 1 - trace(seed)) * divisor % order(seed) == 0 for seed in seeds):
                    divisors[residue] = divisor
    if not divisors:
        return None
    least = min(divisors.values())
    residues = tuple(residue for residue, divisor in divisors.items() if divisor == least)
    return Family(
        f"BW{k}D{discriminant}", k, Polynomials(prime, from_pari(r / least), trace), (), modulus, residues
    )
