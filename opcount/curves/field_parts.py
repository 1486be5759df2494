"""The kernel's fields: F, and for a pairing eF (the coordinates of G2) and kF (which holds GT)."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from opcount.curves.spec import CurveSpec, TowerLevel
from opcount.curves.towers import Matrix, Tower, inverted, kernel_tower, rows


def field_parts(curve: CurveSpec) -> dict[str, Any]:
    parts = {"F": prime_field_part(curve.p, may_fold=curve.pairing is None)}
    if curve.pairing:
        tower = kernel_tower(curve.p, curve.pairing)
        lower = tower.levels[: tower.twist_height]
        parts["eF"] = extension_part(curve.p, "F", lower, 0, tower.twist_basis)
        parts["kF"] = extension_part(curve.p, "eF", tower.levels, tower.twist_height, tower.to_public)
    return parts


def prime_field_part(p: int, may_fold: bool) -> dict[str, Any]:
    two_adicity = ((p - 1) & (1 - p)).bit_length() - 1
    odd = p >> two_adicity
    candidates = (pow(base, odd, p) for base in count(2)) if two_adicity > 1 else iter([p - 1])
    return {
        "type": "field",
        "modulus": p,
        "may_fold": may_fold,
        "two_adicity": two_adicity,
        "root_exponent": odd // 2,
        "root_of_unity": next(root for root in candidates if pow(root, 2 ** (two_adicity - 1), p) != 1),
    }


def extension_part(
    p: int, below: str, levels: Sequence[TowerLevel], start: int, to_public: Matrix
) -> dict[str, Any]:
    """The levels from `start` on, over the part `below`. Only a field over F takes square roots."""
    steps = [_step(Tower(p, levels[: height + 1]), start == 0) for height in range(start, len(levels))]
    if any(image != {position: 1} for position, image in enumerate(to_public)):
        steps[-1] |= {"to_public": rows(to_public), "from_public": rows(inverted(to_public, p))}
    return {"type": "field", "below": below, "steps": steps}


def _step(tower: Tower, with_roots: bool) -> dict[str, Any]:
    level = tower.levels[-1]
    return {
        "degree": level.degree,
        "c0": level.c0,
        "c1": level.c1,
        "frobenius": [rows(matrix) for matrix in tower.frobenius_powers()],
        "root_exponent": (tower.p ** tower.strides[-2] + 1) // 2 if with_roots and level.degree > 2 else None,
    }
