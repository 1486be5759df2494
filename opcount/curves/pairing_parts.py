"""The kernel's pairing: its Miller loop as a chain of steps, and its final exponentiation."""

from collections.abc import Sequence
from typing import Any

from opcount.curves.final_exponent import final_exponent
from opcount.curves.power_programs import assemble, signed_digits
from opcount.curves.spec import CurveSpec, Twist
from opcount.curves.towers import Sparse, Tower, inverted, kernel_tower, rows, sparse

# A step that adds the point sign * psi^power(Q), or None for a doubling.
ChainStep = tuple[int, int] | None
# As in native/pairing/pairing.h.
_DOUBLE = -1
_HOMOGENEOUS, _WEIGHTED, _JACOBIAN = range(3)

_SMALL_ENTRY = 2**20


def pairing_parts(curve: CurveSpec) -> dict[str, Any]:
    if curve.pairing is None:
        return {}
    twist = curve.pairing.twist
    # Under (x, y) -> (-x, -i*y), a symmetric curve is its own twist of type M. The distortion map differs
    # by a sign, which inverts the pairing, and so does looping on -r.
    chain = miller_chain(curve.pairing.relation if twist else [-curve.r])
    addends = sorted({step for step in chain if step})
    public = Tower(curve.p, curve.pairing.tower)
    a, b = (sparse(twist.a), sparse(twist.b)) if twist else (sparse([curve.a]), sparse([curve.b]))
    coefficient = a or public.combine([(3, b)])
    part = {
        "type": "pairing",
        "first": "GROUP1",
        "second": "GROUP2" if twist else "GROUP1",
        "field": "kF",
        "divisive": twist is not None and twist.type == "D",
        "coordinates": _JACOBIAN if a and b else _WEIGHTED if a else _HOMOGENEOUS,
        "coefficient": _flat(coefficient, curve.p, twist),
        "sparse_coefficient": _sparse_multiplication(curve, public, coefficient),
        "addends": [
            {"power": power, "negated": sign < 0} | (_scales(public, twist, power) if twist and power else {})
            for power, sign in addends
        ],
        "steps": [addends.index(step) if step else _DOUBLE for step in chain],
        "final_exponent": assemble(final_exponent(curve).steps),
    }
    return {"pairing": part}


def miller_chain(relation: Sequence[int]) -> list[ChainStep]:
    """Doublings and additions that reach the sum of relation[i] * psi^i(Q), which is the identity.

    The last addition is left out, since its line is vertical.
    """
    expansions = [
        min((signed_digits(abs(c), width) for width in (1, 2)), key=lambda d: len(d) + sum(map(abs, d)))
        for c in relation
    ]
    chain: list[ChainStep] = []
    for place in reversed(range(max(map(len, expansions)))):
        chain += [None] * bool(chain)
        for power, (c, digits) in enumerate(zip(relation, expansions, strict=True)):
            if place < len(digits) and digits[place]:
                chain.append((power, digits[place] if c > 0 else -digits[place]))
    return chain[:-1] if chain[-1] else chain


def _scales(public: Tower, twist: Twist, power: int) -> dict[str, list[int]]:
    """Untwisting, raising to p^power and twisting back scales by powers of theta^(p^power - 1)."""
    theta = {twist.theta_index: 1}
    frobenius, image = public.frobenius_powers()[0], theta
    for _ in range(power):
        image = public.apply(frobenius, image)
    numerator, denominator = (image, theta) if twist.type == "D" else (theta, image)
    ratio = public.mul(numerator, public.inverse(denominator))
    return {
        "scale_x": _flat(public.power(ratio, 2), public.p, twist),
        "scale_y": _flat(public.power(ratio, 3), public.p, twist),
    }


def _flat(element: Sparse, p: int, twist: Twist | None) -> list[int]:
    return [element.get(position, 0) % p for position in range(twist.field_degree if twist else 1)]


def _sparse_multiplication(curve: CurveSpec, public: Tower, constant: Sparse) -> list[list[list[int]]] | None:
    """The product by a constant of the twist's field as a matrix in the kernel's basis, if that is cheap."""
    assert curve.pairing is not None
    basis = kernel_tower(curve.p, curve.pairing).twist_basis
    from_public = inverted(basis, curve.p)
    matrix = [public.apply(from_public, public.mul(constant, element)) for element in basis]
    long_entries = sum(abs(entry) > _SMALL_ENTRY for image in matrix for entry in image.values())
    return rows(matrix) if long_entries <= len(matrix) else None
