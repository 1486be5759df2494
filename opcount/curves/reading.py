"""Curve files and the file of families, as records."""

from itertools import accumulate
from math import prod
from operator import mul
from pathlib import Path

from opcount.curves.polynomials import parse_polynomial
from opcount.curves.spec import (
    GENERATOR_NAMES,
    CurveSpec,
    Element,
    Family,
    Pairing,
    Polynomial,
    Polynomials,
    Security,
    TowerLevel,
    Twist,
)
from opcount.curves.verification import MAX_EMBEDDING_DEGREE, MAX_TWIST_BITS, first_fault
from opcount.curves.writing import FORMAT_VERSION
from opcount.files.cache import cached
from opcount.files.yaml import Node, check_format, read_yaml

_REQUIRED = ("p", "r", "cofactor", "a", "g1")
_DESCRIPTIVE = ("format", "name", "aliases", "family", "sources", "note", "security", "seed", "polynomials")
_OPTIONAL = (*_DESCRIPTIVE, "form", "factors", "embedding_degree", "tower", "twist", "relation")

_MAX_TOWER_COEFFICIENT = 2**15


def read_curve(path: Path, *, trusted: bool = False) -> CurveSpec:
    """Unless the file is `trusted`, its mathematics is checked too."""
    root = read_yaml(path)
    check_format(root, "curve", FORMAT_VERSION)
    curve = _curve(root, path.stem)
    if not trusted and (
        fault := cached("verified", f"{curve!r} {root.source.text}", lambda: first_fault(curve))
    ):
        key, message = fault
        entries = root.mapping()
        place = entries.get(key, entries["r"])
        raise (place.key or place).error(
            message, "correct it, or make the file with 'opcount curve generate'"
        )
    return curve


def read_families(path: Path) -> dict[str, Family]:
    return {
        name: _family(name, node.mapping())
        for name, node in read_yaml(path).mapping()["families"].mapping().items()
    }


def _family(name: str, fields: dict[str, Node]) -> Family:
    return Family(
        name,
        fields["embedding_degree"].integer(),
        _polynomials(fields),
        tuple(map(_polynomial, fields["relation"].sequence())),
        fields["modulus"].integer(),
        tuple(node.integer() for node in fields["residues"].sequence()),
    )


def _curve(root: Node, stem: str) -> CurveSpec:
    form = root.mapping().get("form")
    edwards = form is not None and form.choice(("weierstrass", "edwards")) == "edwards"
    fields = root.fields((*_REQUIRED, "d" if edwards else "b"), _OPTIONAL)
    p = _integer(fields["p"], positive=True)
    (x,), (y,) = _point(fields["g1"], p, 1)
    pairing, degree = _pairing(fields, p), fields.get("embedding_degree")
    if pairing and degree and _integer(degree) != pairing.embedding_degree:
        raise degree.error(f"the tower has degree {pairing.embedding_degree}", "make the two agree")
    return CurveSpec(
        name=_text(fields, "name") or stem,
        family=_text(fields, "family"),
        form="edwards" if edwards else "weierstrass",
        p=p,
        r=_integer(fields["r"], positive=True),
        cofactor=_integer(fields["cofactor"], positive=True),
        a=_integer(fields["a"]) % p,
        b=_integer(fields["d" if edwards else "b"]) % p,
        g1=(x, y),
        pairing=pairing,
        seed=_integer(fields["seed"]) if "seed" in fields else None,
        polynomials=_polynomials(fields["polynomials"].fields("prt")) if "polynomials" in fields else None,
        factors=tuple(map(_integer, _items(fields, "factors"))),
        security=tuple(map(_security, _items(fields, "security"))),
        aliases=tuple(node.text() for node in _items(fields, "aliases")),
        sources=tuple(node.text() for node in _items(fields, "sources")),
        note=_text(fields, "note"),
        stated_embedding_degree=_integer(degree) if degree and not pairing else None,
    )


def _pairing(fields: dict[str, Node], p: int) -> Pairing | None:
    tower = tuple(map(_level, _items(fields, "tower")))
    if not tower:
        if stray := fields.get("twist") or fields.get("relation"):
            raise (stray.key or stray).error("a pairing needs a tower", "add 'tower:'")
        return None
    k = prod(level.degree for level in tower)
    if k > MAX_EMBEDDING_DEGREE:
        raise fields["tower"].error(f"the tower's degree is over {MAX_EMBEDDING_DEGREE}", "lower it")
    twist = _twist(fields["twist"], tower, p) if "twist" in fields else None
    return Pairing(k, tower, twist, tuple(map(_integer, _items(fields, "relation"))))


def _level(node: Node) -> TowerLevel:
    fields = node.fields(("degree", "c0", "c1"))
    c0, c1 = (fields[key].integer(-_MAX_TOWER_COEFFICIENT, _MAX_TOWER_COEFFICIENT) for key in ("c0", "c1"))
    return TowerLevel(fields["degree"].integer(2, MAX_EMBEDDING_DEGREE), c0, c1)


def _twist(node: Node, tower: tuple[TowerLevel, ...], p: int) -> Twist:
    fields = node.fields(("type", "degree", "theta", "a", "b", "cofactor", "g2"))
    degree = int(fields["degree"].choice(("2", "4", "6")))
    field_degree, remainder = divmod(prod(level.degree for level in tower), degree)
    if remainder:
        raise fields["degree"].error("this does not divide the degree of the tower", "correct one of them")
    return Twist(
        "D" if fields["type"].choice("DM") == "D" else "M",
        degree,
        field_degree,
        _monomial(fields["theta"], tower),
        _element(fields["a"], p, field_degree),
        _element(fields["b"], p, field_degree),
        _integer(fields["cofactor"], positive=True),
        _point(fields["g2"], p, field_degree),
    )


def _monomial(node: Node, tower: tuple[TowerLevel, ...]) -> int:
    """The index of a basis element such as `i*w`."""
    factors = [factor.strip() for factor in node.text().split("*")]
    names = GENERATOR_NAMES[: len(tower)]
    powers = [factors.count(name) for name in names]
    if sum(powers) != len(factors) or any(n >= level.degree for n, level in zip(powers, tower, strict=True)):
        raise node.error(
            "theta is not in the tower's basis", f"write a product of some of {', '.join(names)}"
        )
    return sum(map(mul, powers, accumulate((level.degree for level in tower), mul, initial=1)))


def _point(node: Node, p: int, degree: int) -> tuple[Element, Element]:
    fields = node.fields("xy")
    return _element(fields["x"], p, degree), _element(fields["y"], p, degree)


def _element(node: Node, p: int, degree: int) -> Element:
    if len(coefficients := node.sequence()) != degree:
        raise node.error(
            f"this has {len(coefficients)} coefficients, and its field has degree {degree}",
            "give one for each basis element",
        )
    return tuple(_integer(coefficient) % p for coefficient in coefficients)


def _polynomials(fields: dict[str, Node]) -> Polynomials:
    return Polynomials(*(_polynomial(fields[key]) for key in "prt"))


def _polynomial(node: Node) -> Polynomial:
    if polynomial := parse_polynomial(node.text()):
        return polynomial
    raise node.error("this is not an expanded polynomial in u", "write one such as (u^2 - 2*u + 1)/3")


def _security(node: Node) -> Security:
    fields = node.fields(("bits",), ("source",)) if isinstance(node.value, dict) else {"bits": node}
    if (bits := fields["bits"].real()) < 1:
        raise fields["bits"].error("a security level is at least 1 bit", "raise it, or leave it out")
    return Security(int(bits) if bits.is_integer() else bits, _text(fields, "source"))


def _integer(node: Node, positive: bool = False) -> int:
    value = node.integer(minimum=1 if positive else None)
    if value.bit_length() > MAX_TWIST_BITS:
        raise node.error(f"this number has over {MAX_TWIST_BITS} bits", "check that it was pasted once")
    return value


def _items(fields: dict[str, Node], key: str) -> list[Node]:
    return fields[key].sequence() if key in fields else []


def _text(fields: dict[str, Node], key: str) -> str:
    return fields[key].text() if key in fields else ""
