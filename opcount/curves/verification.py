"""Checking that a curve is what it claims to be. The kernel trusts what passes."""

from collections.abc import Iterator
from math import prod
from typing import Any, NamedTuple

from opcount.curves.algebra import (
    TowerField,
    has_no_smaller_order,
    is_field,
    is_identity,
    is_pairing_relation,
    twist_field_tower,
    twist_orders,
)
from opcount.curves.pari import pari
from opcount.curves.spec import CurveSpec, Element, Pairing, TowerLevel, Twist

MIN_BITS = 8
MAX_FIELD_BITS = 3200
MAX_EMBEDDING_DEGREE = 54
MAX_TARGET_BITS = 2**15
MAX_TWIST_BITS = 12_000


class Fault(NamedTuple):
    """What is wrong, and the key of the curve file that holds it."""

    key: str
    message: str


def first_fault(curve: CurveSpec) -> Fault | None:
    # Each check relies on those before it, so only the first fault is ever computed.
    return next(_faults(curve), None)


def _faults(curve: CurveSpec) -> Iterator[Fault]:
    yield from _number_faults(curve)
    yield from _group_faults(curve)
    if curve.pairing:
        yield from _pairing_faults(curve, curve.pairing)


def _number_faults(curve: CurveSpec) -> Iterator[Fault]:
    for key, number in (("p", curve.p), ("r", curve.r)):
        if number < 0 or not MIN_BITS <= number.bit_length() <= MAX_FIELD_BITS:
            yield Fault(key, f"{key} must be positive and have {MIN_BITS} to {MAX_FIELD_BITS} bits")
    if not pari().ispseudoprime(curve.p):
        yield Fault("p", "p is not prime")
    if curve.factors and (prod(curve.factors) != curve.r or min(curve.factors) < 3 or curve.r % 2 == 0):
        yield Fault("factors", "the factors are not odd numbers above 1 whose product is r")
    if not curve.factors and not pari().ispseudoprime(curve.r):
        yield Fault("r", "r is not prime, and no factors are listed")
    if polynomials := curve.polynomials:
        if curve.seed is None or curve.seed.bit_length() > MAX_FIELD_BITS:
            yield Fault("polynomials", "the polynomials need a seed, no longer than p")
        elif tuple(getattr(polynomials, key)(curve.seed) for key in "prt") != (curve.p, curve.r, curve.t):
            yield Fault("polynomials", "the polynomials do not give p, r and t at the seed")
    if (k := curve.embedding_degree) is not None:
        smaller = range(1, min(k, MAX_EMBEDDING_DEGREE + 1))
        if k < 1 or pow(curve.p, k, curve.r) != 1 or any(pow(curve.p, j, curve.r) == 1 for j in smaller):
            yield Fault("embedding_degree", f"the embedding degree of r is not {k}")


def _group_faults(curve: CurveSpec) -> Iterator[Fault]:
    a, b, (x, y) = curve.a, curve.b, curve.g1
    if curve.form == "edwards":
        if pari().kronecker(a, curve.p) != 1 or pari().kronecker(b, curve.p) != -1:
            yield Fault("d", "the addition law is not complete: a must be a square, and d must not")
        if x == 0 or (a * x * x + y * y - 1 - b * x * x * y * y) % curve.p:
            yield Fault("g1", "g1 is not a point of order r on the curve")
        a, b, x, y = _weierstrass_model(curve)
    field = TowerField(curve.p, ())
    model = field.curve((a,), (b,))
    if len(model) == 0:
        yield Fault("a", "the curve is singular")
    if not field.has_order(model, curve.cofactor * curve.r):
        yield Fault("cofactor", "the curve does not have cofactor * r points")
    if not _generates(field, model, ((x,), (y,)), curve):
        yield Fault("g1", "g1 is not a point of order r on the curve")


def _weierstrass_model(curve: CurveSpec) -> list[int]:
    """The a, b and generator of an isomorphic curve, through v^2 = u^3 + 2(a + d)*u^2 + (a - d)^2*u."""
    a, d, x, y = (pari().Mod(value, curve.p) for value in (curve.a, curve.b, *curve.g1))
    u = (a - d) * (1 + y) / (1 - y)
    shift, linear = 2 * (a + d) / 3, (a - d) ** 2
    model = (linear - 3 * shift**2, 2 * shift**3 - linear * shift, u + shift, 2 * u / x)
    return [int(value.lift()) for value in model]


def _generates(field: TowerField, model: Any, coordinates: tuple[Element, Element], curve: CurveSpec) -> bool:
    point = [field.element(coordinate) for coordinate in coordinates]
    return bool(
        model.ellisoncurve(point)
        and is_identity(model.ellmul(point, curve.r))
        and has_no_smaller_order(model, point, curve.factors or (curve.r,))
    )


def _pairing_faults(curve: CurveSpec, pairing: Pairing) -> Iterator[Fault]:
    k = pairing.embedding_degree
    if curve.form != "weierstrass":
        yield Fault("form", "a pairing needs a curve in Weierstrass form")
    if k * curve.p.bit_length() > MAX_TARGET_BITS:
        yield Fault("tower", f"the target field is over the limit of {MAX_TARGET_BITS} bits")
    if pairing.tower[0].c1 or not all(level.c1 % curve.p for level in pairing.tower[1:]):
        yield Fault("tower", "c1 must be 0 at the first level, and not 0 above it")
    if not is_field(curve.p, pairing.tower):
        yield Fault("tower", "a level of the tower is reducible")
    if pairing.twist is None:
        if curve.b or pairing.relation or pairing.tower != (TowerLevel(2, -1, 0),):
            yield Fault(
                "tower", "with no twist, the curve must be y^2 = x^3 + a*x, with i^2 = -1 and no relation"
            )
        return
    if curve.factors:
        yield Fault("factors", "a curve of composite order must be supersingular")
    yield from _twist_faults(curve, pairing, pairing.twist)
    if len(pairing.relation) > k or not is_pairing_relation(pairing.relation, curve.p, curve.r, k):
        yield Fault("relation", "the relation is not 0 modulo r, or gives a degenerate pairing")


def _twist_faults(curve: CurveSpec, pairing: Pairing, twist: Twist) -> Iterator[Fault]:
    if twist.field_degree * curve.p.bit_length() > MAX_TWIST_BITS:
        yield Fault("twist", f"the field of the twist is over the limit of {MAX_TWIST_BITS} bits")
    lower = twist_field_tower(pairing.tower, twist.field_degree)
    if lower is None:
        yield Fault("twist", "the field of the twist is not a level of the tower")
        return
    whole = TowerField(curve.p, pairing.tower)
    theta = whole.basis[twist.theta_index]
    root_of_unity = theta ** (curve.p**twist.field_degree - 1)
    if [j for j in range(1, twist.degree + 1) if root_of_unity**j == 1] != [twist.degree]:
        yield Fault("twist", f"theta does not have degree {twist.degree} over the field of the twist")
    scale = theta if twist.type == "M" else 1 / theta
    if whole.element(twist.a) != curve.a * scale**4 or whole.element(twist.b) != curve.b * scale**6:
        yield Fault("twist", f"the twist is not the type {twist.type} twist of the curve by theta")
    field = TowerField(curve.p, lower)
    if twist.cofactor * curve.r not in twist_orders(curve, twist.degree, twist.field_degree):
        yield Fault("twist", "the twist does not have cofactor * r points")
    if not _generates(field, field.curve(twist.a, twist.b), twist.g2, curve):
        yield Fault("twist", "g2 is not a point of order r on the twist")
