"""The type of an expression, as far as declarations show it without running anything."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import replace

from opcount.batching.expressions import path_of, whole
from opcount.language import tree
from opcount.language.tree import Expression, Kind, Type

_OF_BUILTIN = {
    "e": Kind.TARGET,
    "in_subgroup": Kind.BOOL,
    "all": Kind.BOOL,
    "random": Kind.INTEGER,
    "hash_to_integer": Kind.INTEGER,
    "len": Kind.INTEGER,
    **{
        f"{action}_{group}": kind
        for action in ("random", "hash_to", "decompress")
        for group, kind in tree.GROUP_NAMES.items()
    },
}


def element_type(type: Type | None, place: int | None = None) -> Type | None:
    if type and type.dimensions:
        return replace(type, dimensions=type.dimensions[1:])
    if type and type.items and place is not None and 0 <= place < len(type.items):
        return type.items[place]
    return None


def type_of(expression: Expression, types: Mapping[str, Type | None], program: tree.Program) -> Type | None:
    def of(part: Expression) -> Type | None:
        return type_of(part, types, program)

    match expression:
        case tree.Name(name):
            return types.get(name)
        case tree.Index(sequence, index):
            return element_type(of(sequence), whole(index))
        case tree.Number():
            return Type(Kind.INTEGER)
        case tree.Truth() | tree.Compare() | tree.Logical() | tree.Unary("!"):
            return Type(Kind.BOOL)
        case tree.Placeholder(type):
            return type
        case tree.Call(function) if function in program.by_name:
            result = program.by_name[function].result
            return result if result and not result.dimensions and not result.length else None
        case tree.Builtin("bitexp", (_, operand)) | tree.Unary(_, operand) | tree.Power(operand):
            return _of_arithmetic([of(operand)])
        case tree.Builtin(name) if name in _OF_BUILTIN:
            return Type(_OF_BUILTIN[name])
        case tree.Over("array", _, _, stop, body):
            element = of(body)
            return element and replace(element, dimensions=(stop, *element.dimensions))
        case tree.Over(body=body):
            return _of_arithmetic([of(body)])
        case tree.Chain(first, rest):
            return _of_arithmetic([of(first), *(of(operand) for _, operand in rest)])
        case tree.Conditional(_, then, otherwise):
            return _of_arithmetic([of(then), of(otherwise)])
    return None


def _of_arithmetic(operands: list[Type | None]) -> Type | None:
    if any(operand and (operand.dimensions or operand.kind is Kind.LIST) for operand in operands):
        return None  # lists are joined with +
    for operand in operands:
        if operand and operand.kind.is_group:
            return Type(operand.kind)
    return Type(Kind.INTEGER) if all(operand == Type(Kind.INTEGER) for operand in operands) else None


def is_flag(expression: Expression, of: Callable[[Expression], bool], flags: Container[str]) -> bool:
    """Whether a number is surely 0 or 1, given the same test `of` its parts."""
    match expression:
        case tree.Conditional(_, then, otherwise):
            return of(then) and of(otherwise)
        case tree.Chain(first, rest):
            return of(first) and all(op in ("&", "|", "*") and of(operand) for op, operand in rest)
    root = path_of(expression)[0]
    return whole(expression) in (0, 1) or (isinstance(root, tree.Name) and root.name in flags)
