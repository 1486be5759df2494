"""Replacing atoms inside a size, and simplifying what results."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from opcount.symbolic import functions
from opcount.symbolic.size import ONE, ZERO, Atom, Rational, Size, conditions_first

_CONSTRUCTORS: dict[str, Callable[..., Size]] = {
    "floor": functions.floor,
    "ceil": functions.ceil,
    "log2": functions.log2,
    "sqrt": functions.sqrt,
    "min": functions.minimum,
    "max": functions.maximum,
    "pow": functions.power,
    "inverse": functions.inverse,
    "bit_length": functions.bit_length,
    "nonnegative": functions.nonnegative,
    "zero": functions.zero,
}


def substitute(size: Size, values: Mapping[str, Size | Rational]) -> Size:
    """Replace symbols and free indices by name."""
    if size.symbols.isdisjoint(values):
        return size

    def replacement(atom: Atom) -> Size:
        if atom.name in values:
            return Size.of(values[atom.name])
        if atom.free.isdisjoint(values):
            return Size.of(atom)
        inner = values
        if atom.kind == "sum":
            bound = atom.arguments[0].atom_or_fail().name
            inner = {name: value for name, value in values.items() if name != bound}
        return _rebuild(atom, [substitute(argument, inner) for argument in atom.arguments])

    return _map_atoms(size, replacement)


def replace_atom(size: Size, old: Atom, new: Size) -> Size:
    """Replace `old` at any depth."""
    if old.key not in size.key:
        return size
    return _map_atoms(
        size,
        lambda atom: (
            new
            if atom == old
            else _rebuild(atom, [replace_atom(argument, old, new) for argument in atom.arguments])
        ),
    )


def assuming(size: Size, condition: Size) -> Size:
    """`size` simplified for where `condition` holds."""
    if (negated := (1 - condition).as_atom()) and negated.is_condition:
        return replace_atom(size, negated, ZERO)
    for atom in condition.atoms() if list(condition.terms.values()) == [1] else ():
        size = replace_atom(size, atom, ONE) if atom.is_condition else size
    return size


def _map_atoms(size: Size, replacement: Callable[[Atom], Size]) -> Size:
    products = []
    for monomial, factor in size.terms.items():
        product = Size.of(factor)
        for atom in conditions_first(monomial):
            product *= replacement(atom)
            if product == ZERO:
                break
        products.append(product)
    return Size.total(products)


def _rebuild(atom: Atom, arguments: list[Size]) -> Size:
    if tuple(arguments) == atom.arguments:
        return Size.of(atom)
    if atom.kind == "index":
        return functions.index(atom.name, arguments[0])
    if atom.kind == "sum":
        from opcount.symbolic.sums import sum_over

        return sum_over(arguments[0].atom_or_fail(), arguments[1])
    return _CONSTRUCTORS[atom.kind](*arguments)
