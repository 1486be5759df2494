"""The cheap endomorphism of a group, and its place in the curve's ring of endomorphisms."""

from dataclasses import dataclass
from itertools import count
from math import isqrt
from typing import Any

from opcount.curves.algebra import TowerField
from opcount.curves.groups.subgroup import Subgroup
from opcount.curves.pari import pari
from opcount.curves.spec import Element, Pairing, Twist


@dataclass(frozen=True, slots=True)
class Endomorphism:
    """(x, y) -> (scales[0] * x^p, scales[1] * y^p), which multiplies the subgroup by `eigenvalue`.

    Its first `dimension` powers are independent. `action` is the map itself in a quadratic ring, and the
    curve's rational points are the kernel of `annihilator`, in the same ring.
    """

    scales: tuple[Element, Element]
    eigenvalue: int
    dimension: int
    action: Any
    annihilator: Any


def find_endomorphism(group: Subgroup) -> Endomorphism | None:
    spec = group.spec
    if spec.form == "edwards" or spec.factors:
        return None
    if spec.pairing and group.twist and group.field.degree > 1:
        return _twisted_frobenius(group, spec.pairing, group.twist)
    return _automorphism(group)


def _root_of_unity(order: int, prime: int) -> int:
    """A primitive root of order 3 or 4, which must divide prime - 1."""
    powers = (pow(base, (prime - 1) // order, prime) for base in count(2))
    return next(root for root in powers if root * root % prime != 1)


def _formal_root(order: int) -> Any:
    """The generator of the Eisenstein integers (order 3) or of the Gaussian integers (order 4)."""
    return pari().Mod(pari().Pol([1, 0]), pari().polcyclo(order))


def _with_trace_and_norm(root: Any, trace: int, norm: int) -> list[Any]:
    """Two conjugate elements of the ring that `root` generates."""
    root_trace = int(root.trace())
    size = isqrt((4 * norm - trace**2) // (4 - root_trace**2))
    return [(trace - b * root_trace) // 2 + b * root for b in (size, -size)]


def _automorphism(group: Subgroup) -> Endomorphism | None:
    """Gallant, Lambert and Vanstone's map, on an ordinary curve with a = 0 or b = 0 over the prime field."""
    p, r = group.spec.p, group.spec.r
    order = 4 if any(group.a) else 3
    if (any(group.a) and any(group.b)) or (p - 1) % order or (r - 1) % order or (p - 1) % r == 0:
        return None
    unit = _root_of_unity(order, p)
    scale_x, scale_y = (unit, 1) if order == 3 else (p - 1, unit)
    x, y = (group.field.element(coordinate) for coordinate in group.generator)
    curve = group.field.curve(group.a, group.b)
    eigenvalue = _root_of_unity(order, r)
    if list(curve.ellmul([x, y], eigenvalue)) != [scale_x * x, scale_y * y]:
        eigenvalue = pow(eigenvalue, -1, r)
    root = _formal_root(order)
    # Of the two conjugates, the Frobenius map is the one that fixes the subgroup.
    conjugates = _with_trace_and_norm(root, p + 1 - group.cofactor * r, p)
    frobenius = next(each for each in conjugates if each.lift().subst("x", eigenvalue) % r == 1)
    return Endomorphism(((scale_x,), (scale_y,)), eigenvalue, 2, root, frobenius - 1)


def _twisted_frobenius(group: Subgroup, pairing: Pairing, twist: Twist) -> Endomorphism:
    """Galbraith, Lin and Scott's map: onto the curve, through its Frobenius map, and back to the twist."""
    spec = group.spec
    whole = TowerField(spec.p, pairing.tower)
    residue = group.field.element(whole.flat(whole.basis[twist.theta_index] ** twist.degree))
    scale = (residue if twist.type == "D" else 1 / residue) ** ((spec.p - 1) // twist.degree)
    if twist.degree == 2:
        frobenius = pari().Mod(pari().Pol([1, 0]), pari().Pol([1, -spec.t, spec.p]))
        units = [-1]
    else:
        root = _formal_root(4 if twist.degree == 4 else 3)
        frobenius = _with_trace_and_norm(root, spec.t, spec.p)[0]
        units = [-root, -1 / root]
    # The twist's own Frobenius map is a power of the curve's, times the unit that gives it its order.
    annihilators = (unit * frobenius**twist.field_degree - 1 for unit in units)
    return Endomorphism(
        (group.field.flat(scale**2), group.field.flat(scale**3)),
        spec.p % spec.r,
        int(pari().eulerphi(pairing.embedding_degree)),
        frobenius,
        next(each for each in annihilators if each.norm() == group.cofactor * spec.r),
    )
