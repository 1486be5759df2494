"""G1 and G2 in one shape: a subgroup of a curve over some field."""

from dataclasses import dataclass

from opcount.curves.algebra import TowerField, twist_field_tower
from opcount.curves.spec import CurveSpec, Element, Pairing, Twist


@dataclass(frozen=True, slots=True)
class Subgroup:
    """The `spec.r` multiples of `generator`, among cofactor * r points. `twist` is None for G1."""

    spec: CurveSpec
    field: TowerField
    a: Element
    b: Element
    cofactor: int
    generator: tuple[Element, Element]
    twist: Twist | None = None


def first_subgroup(spec: CurveSpec) -> Subgroup:
    x, y = spec.g1
    a, b = spec.a % spec.p, spec.b % spec.p
    return Subgroup(spec, TowerField(spec.p, ()), (a,), (b,), spec.cofactor, ((x,), (y,)))


def second_subgroup(spec: CurveSpec, pairing: Pairing, twist: Twist) -> Subgroup:
    field = TowerField(spec.p, twist_field_tower(pairing.tower, twist.field_degree) or ())
    return Subgroup(spec, field, twist.a, twist.b, twist.cofactor, twist.g2, twist)
