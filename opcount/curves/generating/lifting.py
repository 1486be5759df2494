"""Curves for a given r: lift t and y from their values modulo r until p = (t^2 + D*y^2)/4 is prime."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import isqrt

from opcount.curves.generating.budget import DEFAULT_BUDGET, Budget
from opcount.curves.generating.completion import (
    complete,
    has_tower,
    require_size,
    squarefree_discriminant,
    verified,
)
from opcount.curves.generating.members import family_member, find_family, parameters
from opcount.curves.pari import pari
from opcount.curves.polynomials import from_pari, in_pari
from opcount.curves.spec import CurveSpec, Family, Polynomial, Polynomials
from opcount.errors import OpcountError

# A primitive sixth root of unity, plus 1, modulo the field prime of BLS12.
_BW6_TRACE = Polynomial((3, -1, 0, 3, -3, 1))

_WORD_BITS = 64


def cocks_pinch(r: int, k: int, discriminant: int = 3, *, budget: Budget = DEFAULT_BUDGET) -> CurveSpec:
    """A curve with a subgroup of prime order r, embedding degree k and complex multiplication by -D."""
    discriminant = squarefree_discriminant(discriminant)
    require_size(2 * r.bit_length(), k)
    residues = _traces(r, k, discriminant)
    for (lift_t, lift_y), (t, y) in budget.spend_on(
        ((lift, pair) for lift in lifts(discriminant) for pair in residues), "lifts"
    ):
        t, y = t + lift_t * r, y + lift_y * r
        p, remainder = divmod(t * t + discriminant * y * y, 4)
        if remainder == 0 and t != 0 and has_tower(p, k, discriminant) and pari().ispseudoprime(p):
            return verified(complete("Cocks-Pinch", p, r, t, k))
    raise AssertionError("the lifts never end")


def _traces(r: int, k: int, discriminant: int) -> list[tuple[int, int]]:
    """(t, y) nearest to 0 modulo r, for each primitive k-th root of unity."""
    if r < 3 or not pari().ispseudoprime(r):
        raise OpcountError(
            "r is not an odd prime", remedy="for a composite order, use 'curve generate composite'"
        )
    if (r - 1) % k:
        raise OpcountError(
            f"k = {k} does not divide r - 1, so there is no k-th root of unity modulo r",
            remedy=f"k can be {', '.join(str(j) for j in range(2, 55) if (r - 1) % j == 0)}",
        )
    if pari().kronecker(-discriminant, r) != 1:
        usable = [str(d) for d in range(1, 40) if pari().issquarefree(d) and pari().kronecker(-d, r) == 1]
        raise OpcountError(
            f"-{discriminant} is not a square modulo r", remedy=f"D can be {', '.join(usable)}, ..."
        )
    root = min(pari().Pol([1, 0, discriminant]).polrootsmod(r), key=lambda value: int(value.lift()))
    pairs = [(zeta + 1, (zeta - 1) / root) for zeta in pari().polcyclo(k).polrootsmod(r)]
    return sorted((int(t.centerlift()), int(y.centerlift())) for t, y in pairs)


def lifts(discriminant: int) -> Iterator[tuple[int, int]]:
    """All (ht, hy), by the ht^2 + D*hy^2 that sets the size of p."""
    for size in count():
        largest = isqrt(size // discriminant)
        for lift_y in range(largest, -largest - 1, -1):
            lift_t = isqrt(size - discriminant * lift_y**2)
            if lift_t**2 + discriminant * lift_y**2 == size:
                yield from ((signed, lift_y) for signed in dict.fromkeys((lift_t, -lift_t)))


def bw6(seed: int, lift: tuple[int, int] | None = None, *, budget: Budget = DEFAULT_BUDGET) -> CurveSpec:
    """A curve of embedding degree 6 whose r is the field prime of the BLS12 curve with this seed."""
    r, _, _ = parameters(find_family("BLS12"), seed)
    trace = int(_BW6_TRACE(seed))
    for lift_t, lift_y in [lift] if lift else budget.spend_on(lifts(3), "lifts"):
        p, remainder = divmod((trace + lift_t * r) ** 2 + 3 * (trace // 3 + lift_y * r) ** 2, 4)
        if remainder == 0 and pari().ispseudoprime(p):
            note = f"The outer curve of BLS12 at this seed, with lifts (ht, hy) = ({lift_t}, {lift_y})."
            return replace(family_member(_bw6_family(lift_t, lift_y), seed), note=note)
    raise OpcountError(f"the lifts {lift} give no prime p", remedy="leave out --lifts to search for them")


def _bw6_family(lift_t: int, lift_y: int) -> Family:
    known = find_family("BW6")
    r, trace = in_pari(known.polynomials.r), in_pari(_BW6_TRACE)
    t, y = trace + lift_t * r, trace / 3 + lift_y * r
    polynomials = Polynomials(from_pari((t * t + 3 * y * y) / 4), known.polynomials.r, from_pari(t))
    return replace(known, polynomials=polynomials)
