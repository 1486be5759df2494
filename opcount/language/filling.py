"""The arrays into which functions store, themselves or through their callees."""

from collections.abc import Iterator, Sequence

from opcount.errors import Position
from opcount.language import tree


def variables_of(value: tree.Expression | None) -> Iterator[str]:
    """The variables that a value is, or is an entry or a list of."""
    match value:
        case tree.Name(name):
            yield name
        case tree.Index(inner) | tree.Unary("-", inner):
            yield from variables_of(inner)
        case tree.Conditional(_, then, otherwise):
            yield from (*variables_of(then), *variables_of(otherwise))
        case tree.ListOf(items):
            yield from (name for item in items for name in variables_of(item))


def stores(function: tree.Function, filled: set[tuple[str, int]]) -> Iterator[tuple[str, Position]]:
    """The arrays whose entries a function changes, itself or through the `filled` parameters of others."""
    for node in tree.walk(function.body):
        if isinstance(node, tree.Assign):
            targets = node.target.items if isinstance(node.target, tree.ListOf) else (node.target,)
            entries = [target for target in targets if isinstance(target, tree.Index)]
            yield from ((name, entry.position) for entry in entries for name in variables_of(entry))
        elif isinstance(node, tree.Call):
            for place, argument in enumerate(node.arguments):
                if (node.function, place) in filled:
                    yield from ((name, node.position) for name in variables_of(argument))


def filled_parameters(functions: Sequence[tree.Function]) -> set[tuple[str, int]]:
    """Each function and place whose argument is stored into. It settles fastest with callees first."""
    filled: set[tuple[str, int]] = set()
    while True:
        known = len(filled)
        for function in functions:
            stored = {name for name, _ in stores(function, filled)}
            filled |= {
                (function.name, at) for at, each in enumerate(function.parameters) if each.name in stored
            }
        if len(filled) == known:
            return filled
