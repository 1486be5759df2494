"""Which names a function uses as sizes, as far as its own text shows."""

from collections.abc import Iterator

from opcount.language import tree

_TAKE_A_SIZE_FIRST = (
    "Repeat",
    "bitexp",
    "expected",
    "probability",
    "random_bits",
    "random_bytes",
    "hash_to_bits",
    "hash_to_bytes",
)


def names_used_as_sizes(*roots: object) -> set[str]:
    places = [place for node in tree.walk(*roots) for place in _size_places(node)]
    return {node.name for node in tree.walk(*places) if isinstance(node, tree.Name)}


def names_used_as_lengths(*roots: object) -> set[str]:
    """The k of each `2^k`, `x << k` and `x >> k`, unless it is also a scalar, as in `g^k`."""
    places: list[tree.Expression] = []
    scalars: set[str] = set()
    for node in tree.walk(*roots):
        match node:
            case tree.Power(tree.Number(2), exponent):
                places.append(exponent)
            case tree.Power(base, exponent) if not isinstance(base, tree.Number):
                scalars.update(_bare_names(exponent))
            case tree.Chain(_, rest):
                places += (operand for operator, operand in rest if operator in ("<<", ">>"))
    return {node.name for node in tree.walk(*places) if isinstance(node, tree.Name)} - scalars


def _bare_names(value: tree.Expression) -> Iterator[str]:
    match value:
        case tree.Name(name):
            yield name
        case tree.Unary(_, operand):
            yield from _bare_names(operand)
        case tree.Chain(first, rest):
            for each in (first, *(operand for operator, operand in rest if operator not in ("<<", ">>"))):
                yield from _bare_names(each)


def _size_places(node: tree.Node) -> Iterator[object]:
    match node:
        case tree.Loop(setup, condition):
            yield from (setup, condition)
        case tree.Over(_, _, start, stop):
            yield from (start, stop)
        case tree.Index(_, index):
            yield index
        case tree.Declare(_, declared) | tree.Placeholder(declared):
            yield declared
        case tree.Builtin(name, arguments) if name in _TAKE_A_SIZE_FIRST:
            yield arguments[0]
