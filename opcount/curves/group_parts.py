"""The descriptors of GROUP1, GROUP2 and TARGET, which native/group/parts.c reads."""

from dataclasses import asdict
from typing import Any

from opcount.curves.groups.endomorphisms import find_endomorphism
from opcount.curves.groups.lattices import splitting_constants, vanishing_basis
from opcount.curves.groups.maps import map_constants, standard_suite
from opcount.curves.groups.recipes import Recipe, cofactor_clearing, curve_membership, target_membership
from opcount.curves.groups.subgroup import Subgroup, first_subgroup, second_subgroup
from opcount.curves.pari import pari
from opcount.curves.spec import CurveSpec

Part = dict[str, Any]


def group_parts(spec: CurveSpec) -> dict[str, Part]:
    """A symmetric curve has no GROUP2 of its own, and a curve without a pairing has only GROUP1."""
    parts = {"GROUP1": _curve_part(first_subgroup(spec), "F")}
    if pairing := spec.pairing:
        if pairing.twist:
            parts["GROUP2"] = _curve_part(second_subgroup(spec, pairing, pairing.twist), "eF")
        parts["TARGET"] = _target_part(spec, pairing.embedding_degree)
    return parts


def _described(recipe: Recipe | None) -> Part | None:
    return asdict(recipe) if recipe else None


def _curve_part(group: Subgroup, field: str) -> Part:
    r = group.spec.r
    map_ = find_endomorphism(group)
    basis = vanishing_basis(map_.eigenvalue, r, map_.dimension) if map_ else []
    suite = standard_suite(group)
    return {
        "type": group.spec.form,
        "field": field,
        "order": r,
        "coefficients": [group.a, group.b],
        "generator": group.generator,
        "scales": map_.scales if map_ else None,
        "lattice": splitting_constants(basis, r) if basis else None,
        "membership": _described(curve_membership(group, map_, basis)),
        "clearing": _described(suite.clearing if suite else cofactor_clearing(group, map_)),
        "map": map_constants(group),
    }


def _target_part(spec: CurveSpec, embedding_degree: int) -> Part:
    dimension = int(pari().eulerphi(embedding_degree))
    basis = vanishing_basis(spec.p, spec.r, dimension) if dimension > 1 else []
    return {
        "type": "target",
        "field": "kF",
        "order": spec.r,
        "lattice": splitting_constants(basis, spec.r) if basis else None,
        "membership": _described(target_membership(spec, embedding_degree, basis)),
    }
