"""Chains and cycles: curves whose group order is another curve's field prime."""

from dataclasses import dataclass
from typing import Literal

from opcount.curves.catalogue import families, list_curves
from opcount.curves.spec import CurveSpec


@dataclass(frozen=True, slots=True)
class Relative:
    """An `outer` curve proves statements about this one's field; this one does so for an `inner` curve."""

    name: str
    role: Literal["cycle", "outer", "inner"]


def relatives(curve: CurveSpec) -> list[Relative]:
    """Those in the catalogue, or else an inner curve that has the same seed."""
    found = []
    for other in list_curves():
        if other.r == curve.p:
            found.append(Relative(other.name, "cycle" if other.p == curve.r else "outer"))
        elif other.p == curve.r:
            found.append(Relative(other.name, "inner"))
    if curve.seed is not None and all(relative.role == "outer" for relative in found):
        found += [
            Relative(f"{family.name} at the same seed", "inner")
            for family in families().values()
            if family.polynomials.p(curve.seed) == curve.r
        ]
    return found
