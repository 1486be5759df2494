"""The descriptor that the kernel is built from: every constant of a curve, derived once and cached."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from opcount.curves import spec as spec_module
from opcount.curves.spec import CurveSpec, GroupSpec, RsaSpec
from opcount.files.cache import cached

Parts = dict[str, dict[str, Any]]


def scalar_order(spec: GroupSpec) -> int:
    """The modulus of scalars. For residues it is the odd part of phi(N), a multiple of their order."""
    if isinstance(spec, CurveSpec):
        return spec.r
    first, second = (factor - 1 >> _twos(factor - 1) for factor in spec.factors)
    return first * second


def describe(spec: GroupSpec) -> Parts:
    scalars: Parts = {"INTEGER": {"type": "scalars", "modulus": scalar_order(spec)}}
    if isinstance(spec, RsaSpec):
        squarings = max(_twos(factor - 1) for factor in spec.factors)
        return scalars | {"RESIDUE": {"type": "residues", "modulus": spec.modulus, "squarings": squarings}}
    return scalars | cached("descriptors", f"{_derivation_version()} {spec!r}", lambda: _derive(spec))


def _twos(number: int) -> int:
    return (number & -number).bit_length() - 1


def _derive(spec: CurveSpec) -> Parts:
    from opcount.curves.field_parts import field_parts
    from opcount.curves.final_exponent import final_exponent
    from opcount.curves.group_parts import group_parts
    from opcount.curves.pairing_parts import pairing_parts

    parts = {**field_parts(spec), **group_parts(spec), **pairing_parts(spec)}
    if spec.pairing:
        parts["pairing"]["power"] = final_exponent(spec).power % spec.r
    return parts


@cache
def _derivation_version() -> str:
    """Changes with the code that derives constants, so that an upgrade never meets a stale descriptor."""
    digest = hashlib.sha256()
    for source in (Path(__file__), *sorted(Path(spec_module.__file__).parent.rglob("*.py"))):
        digest.update(source.read_bytes())
    return digest.hexdigest()
