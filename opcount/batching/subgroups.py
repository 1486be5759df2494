"""The inputs that must lie in their prime-order groups, or an error of small order could pass a batch."""

from __future__ import annotations

from dataclasses import dataclass

from opcount.batching import expressions as make
from opcount.batching.analysis import Analysis
from opcount.batching.checks import Check
from opcount.batching.definitions import Definitions, hint_of
from opcount.batching.effects import assigned
from opcount.batching.equations import NAMELESS, Base, EquationReader, Factor, NotAnEquationError
from opcount.batching.expressions import GENERATED, names_in, path_of
from opcount.batching.naming import spelling
from opcount.batching.rewriting import System
from opcount.batching.writing import without_markers
from opcount.language import tree
from opcount.language.tree import Expression


@dataclass(frozen=True, slots=True)
class Membership:
    """An untrusted element, as the source writes it, and whether the verifier already checks it."""

    name: str
    check: Check
    is_checked: bool


def memberships(analysis: Analysis, system: System) -> list[Membership]:
    table, reader = analysis.table, EquationReader(analysis.bases, ())
    bases = dict.fromkeys(
        base for equation in system.equations for term in equation.terms for base in term.bases
    )
    checked = {
        table.identity(check.condition.arguments[0])
        for check in analysis.before
        if isinstance(check.condition, tree.Builtin)
        and check.condition.name == "in_subgroup"
        and set(check.ranges) == set(table.indices_in(check.condition))
    }
    changed = assigned(analysis.flat.prologue)
    found: dict[Base, Membership] = {}
    for base in bases:
        for leaf in [base] if table.identity(base.expression) in checked else _leaves(base, reader, analysis):
            element = without_markers(leaf.expression)
            if leaf not in found and not _is_trusted(element, table, changed):
                check = Check(
                    make.builtin("in_subgroup", element), leaf.indices, analysis.batched[0].failure, GENERATED
                )
                found[leaf] = Membership(
                    spelling(_as_written(element, table), leaf.indices),
                    check,
                    table.identity(element) in checked,
                )
    return list(found.values())


def stored_globals(analysis: Analysis) -> list[str]:
    """The globals in the batch that a function sets: they may be keys or signatures, not parameters."""
    table = analysis.table
    used = table.needed_by(tuple(check.condition for check in analysis.batched))
    stored = {name for each in table.program.functions for name in assigned(each).keys() - each.local_names}
    return [each.name for each in table.program.globals if each.name in used & stored]


def _as_written(element: Expression, table: Definitions) -> Expression:
    """An argument that has no name in the source is shown in full."""
    definition = table.definition_of(element)
    is_nameless = definition and hint_of(definition.name) == NAMELESS
    return (table.look(element) if is_nameless else None) or element


def _leaves(base: Base, reader: EquationReader, analysis: Analysis) -> list[Base]:
    try:
        factors = reader.factors(Factor(base.expression, ranges=base.indices), base.kind, set())
    except NotAnEquationError:
        return [base]
    if [factor.value for factor in factors] == [base.expression]:
        return [base]
    return [analysis.bases.of(factor.value, base.kind, factor.ranges) for factor in factors]


def _is_trusted(element: Expression, table: Definitions, changed: dict[str, None]) -> bool:
    """Globals are the scheme's own parameters, and hashing, drawing and pairing land in the group."""
    while looked := table.look(element):
        element = looked
    if isinstance(element, tree.Builtin):
        return element.name == "e" or element.name.startswith(("hash_to_", "random_"))
    root = path_of(element)[0]
    is_global = isinstance(root, tree.Name) and root.name in {each.name for each in table.program.globals}
    return is_global and changed.keys().isdisjoint(names_in(root))
