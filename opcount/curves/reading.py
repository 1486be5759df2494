"""Curve files and the file of families, as records."""

from math import prod
from pathlib import Path
from typing import Any

import yaml

from opcount.curves.polynomials import parse_polynomial
from opcount.curves.spec import (
    GENERATOR_NAMES,
    CurveSpec,
    Family,
    Pairing,
    Polynomial,
    Polynomials,
    Security,
    TowerLevel,
    Twist,
)


def read_curve(path: Path) -> CurveSpec:
    d = yaml.load(path.read_bytes(), yaml.CBaseLoader)
    p = int(d["p"], 0)
    return CurveSpec(
        d["name"],
        d["family"],
        d["form"],
        p,
        int(d["r"], 0),
        int(d["cofactor"], 0),
        int(d["a"], 0) % p,
        int(d.get("b") or d["d"], 0) % p,
        (int(d["g1"]["x"], 0) % p, int(d["g1"]["y"], 0) % p),
        _pairing(d, p) if "tower" in d else None,
        int(d["seed"], 0) if "seed" in d else None,
        _polynomials(d["polynomials"]) if "polynomials" in d else None,
        tuple(int(f, 0) for f in d.get("factors", ())),
        tuple(Security(float(s["bits"]), s["source"]) for s in d.get("security", ())),
        tuple(d.get("aliases", ())),
        tuple(d.get("sources", ())),
        d.get("note", ""),
    )


def read_families(path: Path) -> dict[str, Family]:
    return {
        name: Family(
            name,
            int(d["embedding_degree"]),
            _polynomials(d),
            tuple(map(_polynomial, d["relation"])),
            int(d["modulus"]),
            tuple(map(int, d["residues"])),
        )
        for name, d in yaml.load(path.read_bytes(), yaml.CBaseLoader)["families"].items()
    }


def _polynomial(text: str) -> Polynomial:
    polynomial = parse_polynomial(text)
    assert polynomial
    return polynomial


def _polynomials(d: Any) -> Polynomials:
    return Polynomials(*(_polynomial(d[key]) for key in "prt"))


def _pairing(d: Any, p: int) -> Pairing:
    tower = tuple(TowerLevel(int(t["degree"]), int(t["c0"]), int(t["c1"])) for t in d["tower"])
    k, twist = prod(level.degree for level in tower), None
    if t := d.get("twist"):
        a, b, x, y = (tuple(int(c, 0) % p for c in e) for e in (t["a"], t["b"], t["g2"]["x"], t["g2"]["y"]))
        index = sum(prod(v.degree for v in tower[: GENERATOR_NAMES.index(g)]) for g in t["theta"].split("*"))
        twist = Twist(t["type"], int(t["degree"]), len(a), index, a, b, int(t["cofactor"], 0), (x, y))
    return Pairing(k, tower, twist, tuple(int(c, 0) for c in d.get("relation", ())))
