"""A curve as the text of a curve file."""

from math import prod
from pathlib import Path
from typing import Any

from opcount.curves.polynomials import polynomial_text
from opcount.curves.spec import GENERATOR_NAMES, CurveSpec, Element, Pairing, TowerLevel, Twist
from opcount.files.writing import write_atomically

FORMAT_VERSION = 1

_LARGEST_DECIMAL = 10**7


class _Hexadecimal(int):
    """An integer that is written in base 16."""


def save_curve(curve: CurveSpec, path: str | Path) -> None:
    """Write a file that every command accepts as a CURVE."""
    write_atomically(path, curve_text(curve))


def curve_text(curve: CurveSpec) -> str:
    import yaml

    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: object) -> bool:
            return True

    Dumper.add_representer(_Hexadecimal, lambda out, n: out.represent_scalar("tag:yaml.org,2002:int", hex(n)))
    return yaml.dump(
        _document(curve),
        Dumper=Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )


def monomial_text(index: int, tower: tuple[TowerLevel, ...]) -> str:
    """The basis element with this index, such as `i*v*v`."""
    names = []
    for height, level in enumerate(tower):
        below = prod(lower.degree for lower in tower[:height])
        names += [GENERATOR_NAMES[height]] * (index // below % level.degree)
    return "*".join(names)


def _document(curve: CurveSpec) -> dict[str, Any]:
    polynomials = curve.polynomials
    document = {
        "format": FORMAT_VERSION,
        "name": curve.name,
        "aliases": list(curve.aliases),
        "family": curve.family,
        "sources": list(curve.sources),
        "note": curve.note,
        "security": [{"bits": claim.bits, "source": claim.source} for claim in curve.security],
        "seed": None if curve.seed is None else _integer(curve.seed),
        "polynomials": polynomials and {key: polynomial_text(getattr(polynomials, key)) for key in "prt"},
        "form": curve.form,
        "p": _integer(curve.p),
        "r": _integer(curve.r),
        "factors": [_integer(factor) for factor in curve.factors],
        "cofactor": _integer(curve.cofactor),
        "a": _residue(curve.a, curve.p),
        "d" if curve.form == "edwards" else "b": _residue(curve.b, curve.p),
        "g1": {name: _residue(value, curve.p) for name, value in zip("xy", curve.g1, strict=True)},
        "embedding_degree": curve.embedding_degree and _integer(curve.embedding_degree),
        **(_pairing(curve.pairing, curve.p) if curve.pairing else {}),
    }
    return {key: value for key, value in document.items() if value not in (None, "", [])}


def _pairing(pairing: Pairing, p: int) -> dict[str, Any]:
    return {
        "tower": [{"degree": level.degree, "c0": level.c0, "c1": level.c1} for level in pairing.tower],
        "twist": pairing.twist and _twist(pairing.twist, pairing.tower, p),
        "relation": [_integer(coefficient) for coefficient in pairing.relation],
    }


def _twist(twist: Twist, tower: tuple[TowerLevel, ...], p: int) -> dict[str, Any]:
    return {
        "type": twist.type,
        "degree": twist.degree,
        "theta": monomial_text(twist.theta_index, tower),
        "a": _element(twist.a, p),
        "b": _element(twist.b, p),
        "cofactor": _integer(twist.cofactor),
        "g2": {name: _element(value, p) for name, value in zip("xy", twist.g2, strict=True)},
    }


def _integer(value: int) -> int:
    return value if abs(value) < _LARGEST_DECIMAL else _Hexadecimal(value)


def _residue(value: int, p: int) -> int:
    return _integer(value - p if p - value < min(value, _LARGEST_DECIMAL) else value)


def _element(element: Element, p: int) -> list[int]:
    return [_residue(coefficient, p) for coefficient in element]
