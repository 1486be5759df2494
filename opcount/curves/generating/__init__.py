"""Constructing curves. Every function returns a verified curve, which `save_curve` writes to a file."""

from opcount.curves.generating.brezing_weng import brezing_weng_family
from opcount.curves.generating.budget import Budget
from opcount.curves.generating.lifting import bw6, cocks_pinch
from opcount.curves.generating.members import family_member, search_family
from opcount.curves.generating.supersingular import composite_order
from opcount.curves.writing import save_curve

__all__ = [
    "Budget",
    "brezing_weng_family",
    "bw6",
    "cocks_pinch",
    "composite_order",
    "family_member",
    "save_curve",
    "search_family",
]
