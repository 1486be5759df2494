"""Turning numbered names back into names that a person can read."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import TypeVar

from opcount.batching.definitions import hint_of
from opcount.batching.expressions import map_children, outer_names, rewrite
from opcount.language import tree
from opcount.language.names import ARITIES, fresh_name
from opcount.language.printer import expression_text

_Piece = TypeVar("_Piece")

_INDEX_LETTERS = ("j", "i", "k", "l")


def index_name(taken: Container[str]) -> str:
    return next((letter for letter in _INDEX_LETTERS if letter not in taken), fresh_name("j", taken))


def _variables(*pieces: object) -> dict[str, None]:
    nodes = [node for node in tree.walk(*pieces) if isinstance(node, tree.Name | tree.Declare | tree.Over)]
    return dict.fromkeys(filter(None, (n.index if isinstance(n, tree.Over) else n.name for n in nodes)))


def renamed(piece: _Piece, names: Mapping[str, str]) -> _Piece:
    def replacement(node: tree.Node) -> tree.Node | None:
        if isinstance(node, tree.Name):
            return replace(node, name=names[node.name]) if node.name in names else node
        if isinstance(node, tree.Declare) and node.name in names:
            return replace(map_children(node, lambda part: renamed(part, names)), name=names[node.name])
        if isinstance(node, tree.Over) and node.index and node.index in names:
            return replace(map_children(node, lambda part: renamed(part, names)), index=names[node.index])
        return None

    return rewrite(piece, replacement)


def readable_names(function: tree.Function, program: tree.Program) -> dict[str, str]:
    """For each numbered name, the nearest to its source's that nothing else in the function has."""
    variables = _variables(function)
    parameters = {parameter.name for parameter in function.parameters}
    outer = {*ARITIES, *program.by_name, *outer_names(program)}
    taken = {variable for variable in variables if "#" not in variable}
    names: dict[str, str] = {}
    for variable in (variable for variable in variables if "#" in variable):
        hint = hint_of(variable)
        if hint in taken and hint in _INDEX_LETTERS:
            hint = index_name(taken | outer)
        names[variable] = (
            fresh_name(hint, taken) if variable in parameters else fresh_name(hint, taken, outer)
        )
        taken.add(names[variable])
    return names


def readable(function: tree.Function, program: tree.Program) -> tree.Function:
    names = readable_names(function, program)
    local_names = {names.get(variable, variable) for variable in function.local_names} | set(names.values())
    return replace(renamed(function, names), local_names=frozenset(local_names))


def spelling(expression: tree.Expression, indices: Container[str] = ()) -> str:
    """The expression as its source would write it, for a report. `*` stands for each of `indices`."""
    names = {name: "*" if name in indices else hint_of(name) for name in _variables(expression)}
    return expression_text(renamed(expression, names))
