"""Curves as tables."""

from collections.abc import Iterator, Sequence
from typing import Any

from opcount.curves.polynomials import polynomial_text
from opcount.curves.relatives import relatives
from opcount.curves.spec import GENERATOR_NAMES, CurveSpec, GroupSpec, Pairing, RsaSpec
from opcount.reporting.tables import Table

_SPARSE_TERMS = 10
_ROLES = {
    "cycle": ("cycle", "with {}: the order of each is the field prime of the other"),
    "outer": ("2-chain", "under {}, whose order is this field prime"),
    "inner": ("2-chain", "over {}, whose field prime is this order"),
}


def catalogue_table(curves: Sequence[CurveSpec]) -> Table:
    return Table(
        ("name", "family", "p bits", "r bits", "embedding degree", "security"),
        [
            (
                c.name,
                c.family,
                c.p.bit_length(),
                c.r.bit_length(),
                c.embedding_degree if c.pairing else None,
                c.security_bits,
            )
            for c in curves
        ],
        [curve_record(curve) for curve in curves],
        notes=("rsa-BITS and composite-BITS are derived from their length.",),
    )


def curve_table(group: GroupSpec, **further: str) -> Table:
    rows = _rsa_rows(group) if isinstance(group, RsaSpec) else _curve_rows(group)
    return Table(("parameter", "value"), [*rows, *further.items()], [{**curve_record(group), **further}])


def curve_record(group: GroupSpec) -> dict[str, Any]:
    if isinstance(group, RsaSpec):
        unknown = dict.fromkeys(("r", "r_bits", "embedding_degree", "security"))
        modulus = group.modulus
        return {"name": group.name, "family": "RSA", "p": modulus, "p_bits": modulus.bit_length(), **unknown}
    related = relatives(group)
    return {
        "name": group.name,
        "family": group.family,
        "p": group.p,
        "r": group.r,
        "p_bits": group.p.bit_length(),
        "r_bits": group.r.bit_length(),
        "embedding_degree": group.embedding_degree,
        "security": group.security_bits,
        "seed": group.seed,
        "cofactor": group.cofactor,
        "two_adicity": _two_adicity(group.r),
        **{role: [relative.name for relative in related if relative.role == role] for role in _ROLES},
    }


def _rsa_rows(group: RsaSpec) -> Iterator[tuple[str, str]]:
    yield "name", group.name
    yield "family", "RSA"
    yield "modulus", _number(group.modulus)
    yield "security", "none: the factors are public"


def _curve_rows(curve: CurveSpec) -> Iterator[tuple[str, str]]:
    yield "name", curve.name + "".join(f", {alias}" for alias in curve.aliases)
    yield "family", curve.family
    if curve.seed is not None:
        sparse = _signed_binary(curve.seed)
        yield "seed u", f"{curve.seed:#x}" + (f" = {sparse}" if sparse.count("^") <= _SPARSE_TERMS else "")
    if curve.polynomials:
        yield from ((f"{key}(u)", polynomial_text(getattr(curve.polynomials, key))) for key in "prt")
    yield "equation", _equation(curve)
    yield from (("p", _number(curve.p)), ("r", _number(curve.r)), ("cofactor", _number(curve.cofactor)))
    yield "2-adicity", f"{_two_adicity(curve.r)} in r - 1, {_two_adicity(curve.p)} in p - 1"
    if curve.pairing:
        yield from _pairing_rows(curve.pairing)
    elif curve.embedding_degree:
        yield "embedding degree", f"{_number(curve.embedding_degree)}; no pairing"
    for relative in relatives(curve):
        label, phrase = _ROLES[relative.role]
        yield label, phrase.format(relative.name)
    yield "security", f"{curve.security_bits} bits" if curve.security else "not claimed"
    yield from (
        ("estimate", f"{claim.bits:g} bits: {claim.source}") for claim in curve.security if claim.source
    )
    yield from (("source", source) for source in curve.sources)
    if curve.note:
        yield "note", curve.note


def _pairing_rows(pairing: Pairing) -> Iterator[tuple[str, str]]:
    yield "embedding degree", str(pairing.embedding_degree)
    levels = zip(pairing.tower, GENERATOR_NAMES, ("", *GENERATOR_NAMES), strict=False)
    yield (
        "tower",
        ", ".join(f"{name}^{v.degree} = {_sum((v.c1, below), (v.c0, ''))}" for v, name, below in levels),
    )
    if twist := pairing.twist:
        yield (
            "twist",
            f"type {twist.type}, of degree {twist.degree}, over a field of degree {twist.field_degree}",
        )
    yield "pairing", "Tate, symmetric" if pairing.is_symmetric else "optimal ate"


def _equation(curve: CurveSpec) -> str:
    a, b = (value - curve.p if 2 * value > curve.p else value for value in (curve.a, curve.b))
    if curve.form == "edwards":
        return f"{_sum((a, 'x^2'), (1, 'y^2'))} = {_sum((1, ''), (b, 'x^2*y^2'))}"
    return f"y^2 = {_sum((1, 'x^3'), (a, 'x'), (b, ''))}"


def _sum(*terms: tuple[int, str]) -> str:
    parts = []
    for coefficient, monomial in terms:
        if monomial and abs(coefficient) == 1:
            parts.append(monomial if coefficient == 1 else f"-{monomial}")
        elif coefficient:
            parts.append(f"{_digits(coefficient)}*{monomial}".rstrip("*"))
    return " + ".join(parts).replace("+ -", "- ")


def _signed_binary(value: int) -> str:
    """The non-adjacent form: digit i is bit i + 1 of 3 * value, minus that of value."""
    positions = reversed(range(value.bit_length() + 1))
    return _sum(
        *(((3 * value >> n + 1 & 1) - (value >> n + 1 & 1), f"2^{n}" if n else "") for n in positions)
    )


def _digits(value: int) -> str:
    return str(value) if abs(value) < 10**7 else hex(value)


def _number(value: int) -> str:
    return str(value) if value < 10**7 else f"{value:#x} ({value.bit_length()} bits)"


def _two_adicity(odd: int) -> int:
    return ((odd - 1) & (1 - odd)).bit_length() - 1
