"""Finding a curve by its name, an alias, its size or its file."""

import re
from functools import cache
from pathlib import Path

from opcount.curves.moduli import composite_curve, rsa_group
from opcount.curves.reading import read_curve, read_families
from opcount.curves.spec import CurveSpec, Family, GroupSpec
from opcount.errors import OpcountError, suggest

_DATA = Path(__file__).parent / "data"
_SIZED = re.compile(r"(rsa|composite)-(\d{1,9})", re.ASCII)


def find_curve(name: str | Path) -> GroupSpec:
    """A curve of the catalogue in any letter case, `rsa-BITS`, `composite-BITS`, or a curve file."""
    folded = str(name).casefold()
    if folded in curve_names():
        return _bundled(folded)
    if sized := _SIZED.fullmatch(folded):
        return (rsa_group if sized[1] == "rsa" else composite_curve)(int(sized[2]))
    for curve in list_curves():
        if folded in (alias.casefold() for alias in curve.aliases):
            return curve
    if Path(name).is_file():
        return read_curve(Path(name))
    raise OpcountError(
        f"there is no curve or file named '{name}'",
        remedy=suggest(
            str(name), curve_names(), "see 'opcount curve list', or give the path of a curve file"
        ),
    )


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
    return read_curve(_DATA / "curves" / f"{name}.yaml")
