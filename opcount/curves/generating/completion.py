"""From p, r and the trace to a whole curve: its equation, tower, twist, generators and Miller loop."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice, product
from typing import Any, Literal

from opcount.curves.algebra import (
    TowerField,
    is_field,
    is_identity,
    is_pairing_relation,
    twist_field_tower,
    twist_orders,
)
from opcount.curves.pari import pari
from opcount.curves.spec import CurveSpec, Pairing, TowerLevel, Twist
from opcount.curves.verification import (
    MAX_EMBEDDING_DEGREE,
    MAX_FIELD_BITS,
    MAX_TARGET_BITS,
    MIN_BITS,
    first_fault,
)
from opcount.errors import OpcountError

# Beyond this, the class polynomial of complex multiplication takes minutes.
MAX_DISCRIMINANT = 10**6

_TOWER_COEFFICIENTS = 64


def complete(family: str, p: int, r: int, t: int, k: int) -> CurveSpec:
    """The curve over p with trace t, where the prime r divides p + 1 - t with embedding degree k."""
    require_size(p.bit_length(), k)
    if r.bit_length() < MIN_BITS:
        raise OpcountError(f"r = {r} has fewer than {MIN_BITS} bits", remedy="choose a larger curve")
    discriminant = _discriminant(p, t)
    field, cofactor = TowerField(p, ()), (p + 1 - t) // r
    a, b = next(
        (a, b) for a, b in _equations(p, discriminant) if field.has_order(field.curve((a,), (b,)), p + 1 - t)
    )
    (x,), (y,) = field.generator(field.curve((a,), (b,)), cofactor, (r,))
    curve = CurveSpec(f"{family}-{p.bit_length()}", family, "weierstrass", p, r, cofactor, a, b, (x, y))
    if k % 2:
        note = "The kernel pairs only at an even embedding degree, so this file defines G1 alone."
        return replace(curve, stated_embedding_degree=k, note=note)
    return replace(curve, pairing=_pairing(curve, k, twist_degree(k, discriminant)))


def verified(curve: CurveSpec) -> CurveSpec:
    if fault := first_fault(curve):
        raise OpcountError(f"these parameters give no usable curve: {fault.message}", remedy="choose others")
    return curve


def require_size(field_bits: int, k: int) -> None:
    if not 2 <= k <= MAX_EMBEDDING_DEGREE:
        raise OpcountError(
            f"the embedding degree {k} is out of range", remedy=f"choose from 2 to {MAX_EMBEDDING_DEGREE}"
        )
    most = min(MAX_FIELD_BITS, MAX_TARGET_BITS // k)
    if not MIN_BITS <= field_bits <= most:
        raise OpcountError(
            f"p would have {field_bits} bits",
            remedy=f"at embedding degree {k}, stay within {MIN_BITS} to {most}",
        )


def squarefree_discriminant(discriminant: int) -> int:
    """The D of the field Q(sqrt(-D)), from D or the field's own discriminant, with either sign."""
    if not 0 < abs(discriminant) <= MAX_DISCRIMINANT:
        raise OpcountError(
            f"the discriminant {discriminant} is out of range",
            remedy=f"choose from 1 to {MAX_DISCRIMINANT:,}",
        )
    return int(pari().core(abs(discriminant)))


def twist_degree(k: int, discriminant: int) -> int:
    highest = {3: 6, 1: 4}.get(discriminant, 2)
    return highest if k % highest == 0 else 2


def has_tower(p: int, k: int, discriminant: int) -> bool:
    """Whether binomials can build the target field: each degree must divide the order of the units below."""
    if k % 2:
        return True
    degrees = _level_degrees(k, twist_degree(k, discriminant))
    units = p ** degrees[0] - 1
    return (
        (p - 1) % degrees[0] == 0
        and all(units % degree == 0 for degree in degrees[1:])
        and (degrees[1:].count(2) < 2 or units % 4 == 0)
    )


def _discriminant(p: int, t: int) -> int:
    """The squarefree D of 4p = t^2 + D*y^2."""
    odd_powers = [
        int(q) for q, e in zip(*pari().factor(4 * p - t * t, MAX_DISCRIMINANT), strict=True) if e % 2
    ]
    discriminant = int(pari().vecprod(odd_powers))
    if discriminant > MAX_DISCRIMINANT:
        raise OpcountError(
            f"the discriminant is over {MAX_DISCRIMINANT:,}, too large to find the equation",
            remedy="choose a seed for which 4p - t^2 is a small number times a square",
        )
    return discriminant


def _small_integers() -> Iterator[int]:
    return chain.from_iterable((n, -n) for n in count(1))


def _equations(p: int, discriminant: int) -> Iterator[tuple[int, int]]:
    """The (a, b) of every twist that has this complex multiplication."""
    if discriminant in (1, 3):
        yield from ((c % p, 0) if discriminant == 1 else (0, c % p) for c in chain((1, -1), count(2)))
    class_polynomial = pari().polclass(pari().quaddisc(-discriminant))
    j = min(class_polynomial.polrootsmod(p), key=lambda root: int(root.lift()))
    a, b = (int(c.lift()) for c in (3 * j * (1728 - j), 2 * j * (1728 - j) ** 2))
    if a == 0:
        raise OpcountError("the curve degenerates over so small a field", remedy="choose a larger curve")
    non_square = next(c for c in count(2) if pari().kronecker(c, p) == -1)
    for scale in (1, non_square):
        yield _with_small_a(p, a * scale**2 % p, b * scale**3 % p)


def _with_small_a(p: int, a: int, b: int) -> tuple[int, int]:
    """The isomorphic curve (a*c^4, b*c^6) with the smallest a, since multiplying by it is then cheap."""
    for small in chain((-3,), _small_integers()):
        if small % p and (root := _square_root_that_is_a_square(small * pow(a, -1, p), p)):
            return small % p, b * root**3 % p
    raise AssertionError("a itself is a candidate")


def _square_root_that_is_a_square(value: int, p: int) -> int | None:
    roots = sorted(int(root.lift()) for root in pari().Pol([1, 0, -value]).polrootsmod(p))
    return next((root for root in roots if pari().kronecker(root, p) == 1), None)


def _level_degrees(k: int, twist: int) -> list[int]:
    primes = [int(q) for q, e in zip(*pari().factor(k // twist), strict=True) for _ in range(e)]
    return primes + {2: [2], 4: [2, 2], 6: [3, 2]}[twist]


def _tower(p: int, k: int, twist: int) -> tuple[TowerLevel, ...]:
    """i^d = c, then v^d = i + c0, then roots of the generator below, with the smallest c and c0."""
    first, *upper = _level_degrees(k, twist)
    constants = [c for c in islice(_small_integers(), 2 * _TOWER_COEFFICIENTS) if c % p]
    bottoms = [level for c in constants if is_field(p, [level := TowerLevel(first, c, 0)])]
    # Over the prime field, theta^twist has to be c itself.
    shifts = range(_TOWER_COEFFICIENTS if k > twist else 1)
    # Multiplying by i^d is far more frequent than multiplying by v^d.
    for bottom, shift in sorted(product(bottoms, shifts), key=lambda pair: 10 * abs(pair[0].c0) + pair[1]):
        tower = (bottom, *(TowerLevel(d, 0 if height else shift, 1) for height, d in enumerate(upper)))
        if is_field(p, tower):
            return tower
    raise OpcountError(
        f"no tower of binomials builds the field of degree {k} over this p",
        remedy=f"choose a seed whose p is 1 modulo each odd prime that divides {k}",
    )


def _pairing(curve: CurveSpec, k: int, degree: int) -> Pairing:
    tower = _tower(curve.p, k, degree)
    return Pairing(k, tower, _twist(curve, tower, degree, k // degree), _relation(curve, k))


def _twist(curve: CurveSpec, tower: tuple[TowerLevel, ...], degree: int, field_degree: int) -> Twist:
    whole, field = (
        TowerField(curve.p, tower),
        TowerField(curve.p, twist_field_tower(tower, field_degree) or ()),
    )
    scales: dict[Literal["D", "M"], Any] = {"M": whole.top, "D": 1 / whole.top}
    for (kind, scale), order in product(scales.items(), twist_orders(curve, degree, field_degree)):
        a, b = (whole.flat(c)[:field_degree] for c in (curve.a * scale**4, curve.b * scale**6))
        if order % curve.r:
            continue
        g2 = field.generator(model := field.curve(a, b), order // curve.r, (curve.r,))
        if is_identity(model.ellmul([field.element(coordinate) for coordinate in g2], curve.r)):
            theta_index = whole.degree // tower[-1].degree
            return Twist(kind, degree, field_degree, theta_index, a, b, order // curve.r, g2)
    raise OpcountError("no twist of the curve has a subgroup of order r", remedy="choose a larger curve")


def _relation(curve: CurveSpec, k: int) -> tuple[int, ...]:
    """The ate relation, or a reduced lattice vector if its Miller loops are shorter in all."""
    p, r, size = curve.p, curve.r, int(pari().eulerphi(k))
    lattice = pari().matid(size)
    for power in range(size):
        lattice[0, power] = -pow(p, power, r) if power else r
    candidates = [(curve.t - 1, -1), *(tuple(map(int, column)) for column in lattice * lattice.qflll())]
    usable = [relation for relation in candidates if is_pairing_relation(relation, p, r, k)]
    return min(usable, key=lambda relation: sum(c.bit_length() for c in relation), default=(r,))
