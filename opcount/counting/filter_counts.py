"""Formulas for the 2019 filter, in which calls stay terms and what cannot be resolved is left to hooks."""

from collections.abc import Mapping
from contextlib import suppress

from opcount.counting.facts import Facts
from opcount.counting.formula import Formula
from opcount.counting.session import Session
from opcount.errors import OpcountError
from opcount.language.tree import Program
from opcount.symbolic import Rational


def count_for_filter(program: Program, values: Mapping[str, Rational]) -> dict[str, Formula]:
    """Every function that has a body, callees first, with each `param` at its value or its default."""
    facts = Facts(program)
    defaults = Session(facts, values, {}).param_defaults()
    session = Session(facts, {**defaults, **values}, {}, "filter")
    formulas = {}
    for function in facts.callees_first():
        # A private helper that cannot be counted alone is expanded at each call.
        with suppress(*[OpcountError] * facts.is_private(function.name)):
            formulas[function.name] = session.formula(function)
    return formulas
