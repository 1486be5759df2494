"""Finding a curve by its name, an alias, its size or its file."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path

from opcount.curves.moduli import COMPOSITE_BITS, composite_curve, rsa_group
from opcount.curves.reading import read_curve, read_families
from opcount.curves.spec import CurveSpec, Family, GroupSpec, RsaSpec
from opcount.errors import OpcountError, suggest

_DATA = Path(__file__).parent / "data"
_SIZED = re.compile(r"(rsa|composite)-(\d{1,9})", re.ASCII)


def find_curve(name: str | Path) -> GroupSpec:
    """A curve of the catalogue in any letter case, `rsa-BITS`, `composite-BITS`, or a curve file."""
    if sized := _SIZED.fullmatch(str(name).casefold()):
        return (rsa_group if sized[1] == "rsa" else composite_curve)(int(sized[2]))
    if curve := _in_catalogue(str(name).casefold()):
        return curve
    if os.path.exists(name):
        return read_curve(Path(name))
    otherwise = "see 'opcount curve list', or give the path of a curve file"
    raise OpcountError(
        f"there is no curve or file named '{name}'", remedy=suggest(str(name), curve_names(), otherwise)
    )


def distinct_name(group: GroupSpec) -> str:
    """A name for files, in lower case. A user's curve that borrows a built-in name gets a digest too."""
    name = re.sub(r"[^\w-]+", "-", group.name.casefold())[:60].strip("-") or "curve"
    if isinstance(group, RsaSpec):
        return name
    if name == f"composite-{group.r.bit_length()}" and group.r.bit_length() in COMPOSITE_BITS:
        borrowed = find_curve(name) != group
    else:
        borrowed = bool(_SIZED.fullmatch(name)) or _in_catalogue(name) not in (None, group)
    digest = hashlib.sha256(repr((group.p, group.r, group.a, group.b)).encode()).hexdigest()
    return f"{name}-{digest[:6]}" if borrowed else name


def _in_catalogue(name: str) -> CurveSpec | None:
    if name in curve_names():
        return _bundled(name)
    return next((curve for curve in list_curves() if name in map(str.casefold, curve.aliases)), None)


@cache
def curve_names() -> tuple[str, ...]:
    """The names of the catalogue's curves, in lower case."""
    return tuple(sorted(path.stem for path in (_DATA / "curves").glob("*.yaml")))


def list_curves() -> list[CurveSpec]:
    """The catalogue: pairing-friendly curves first, by family and size."""
    return sorted(map(_bundled, curve_names()), key=lambda c: (c.pairing is None, c.family.casefold(), c.p))


@cache
def families() -> dict[str, Family]:
    return read_families(_DATA / "families.yaml")


@cache
def _bundled(name: str) -> CurveSpec:
    return read_curve(_DATA / "curves" / f"{name}.yaml", trusted=True)
