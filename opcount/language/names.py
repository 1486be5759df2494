"""The checks on names that both front ends make."""

import re
from collections.abc import Container, Iterable

from opcount.errors import Diagnostic, OpcountError, Position, suggest
from opcount.language import tree
from opcount.operations import CONSTANTS

# The forms of the 2019 language, which a variable of the same name hides.
SPECIAL_FORMS = ("e", "product", "Repeat", "bitexp")

# The built-ins that become a `tree.Over`, with their least and greatest number of arguments.
RANGED_FORMS = dict.fromkeys(("product", "sum", "array"), (2, 4))

SIZE_FUNCTIONS = ("min", "max", "ceil", "floor", "trunc", "log2", "sqrt", "len")
_MAX_REPEATED_NODES = 10_000  # copies of copies would double at each step

ARITIES: dict[str, tuple[int, int | None]] = {**tree.BUILTINS, **RANGED_FORMS}


def accepts(arity: tuple[int, int | None], given: int) -> bool:
    least, most = arity
    return least <= given and (most is None or given <= most)


def wrong_arity(name: str, arity: tuple[int, int | None], given: int) -> str:
    least, most = arity
    wanted = f"at least {least}" if most is None else str(least) if least == most else f"{least} to {most}"
    return f"'{name}' takes {wanted} argument{'' if (most or least) == 1 else 's'}, not {given}"


def builtin(name: str, arguments: tuple[tree.Expression, ...], position: Position) -> tree.Builtin:
    arity = tree.BUILTINS[name]
    if not accepts(arity, len(arguments)):
        remedy = "remove the extra arguments" if len(arguments) > arity[0] else "add the missing arguments"
        raise OpcountError(wrong_arity(name, arity, len(arguments)), position, remedy)
    return tree.Builtin(name, arguments, position=position)


def unknown_function(name: str, known: Iterable[str], position: Position, otherwise: str) -> OpcountError:
    remedy = suggest(name, [*ARITIES, *known], otherwise)
    return OpcountError(f"there is no function named '{name}'", position, remedy)


def defined_twice(name: str, position: Position, first: Position) -> OpcountError:
    return OpcountError(
        f"'{name}' is already defined on line {first.line}", position, "remove or rename one of the two"
    )


def not_assignable(position: Position) -> OpcountError:
    message = "only a variable, an element or a list of them can be assigned to"
    return OpcountError(message, position, "to compare, write ==")


def check_distinct(parameters: Iterable[tree.Declare]) -> None:
    seen = set()
    for parameter in parameters:
        if parameter.name in seen:
            raise OpcountError(
                f"two parameters are named '{parameter.name}'", parameter.position, "rename one"
            )
        seen.add(parameter.name)


def renumbered(name: str) -> str:
    """A built-in's name in a file that numbers the source groups 0 and 1."""
    return re.sub("_group([01])$", lambda match: f"_group{int(match[1]) + 1}", name)


def in_order(warnings: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    return tuple(sorted(warnings, key=lambda warning: warning.position or ()))


def fresh_name(wanted: str, *taken: Container[str]) -> str:
    """`wanted`, or the first of wanted_2, wanted_3... that is not taken."""
    name, number = wanted, 1
    while any(name in names for names in taken):
        number += 1
        name = f"{wanted}_{number}"
    return name


def supplied_names(inlines: Iterable[tree.Inline]) -> set[str]:
    """The names that need no declaration, because a database or the inline text gives them a value."""
    assigned = (name for inline in inlines for name in re.findall(r"\b(\w+)\s*=(?!=)", inline.text))
    return {*CONSTANTS, *assigned}


def undeclared(name: str, position: Position, remedy: str) -> Diagnostic:
    return Diagnostic("warning", f"'{name}' is not declared", position, remedy)


def is_repeatable(expression: tree.Expression) -> bool:
    """Whether working it out twice has the effect and the cost of working it out once."""
    for count, node in enumerate(tree.walk(expression)):
        is_costly = isinstance(node, tree.Builtin) and node.name not in SIZE_FUNCTIONS
        if is_costly or isinstance(node, tree.Assign | tree.Call) or count > _MAX_REPEATED_NODES:
            return False
    return True


def check_repeatable(target: tree.Expression) -> None:
    """`x op= y` becomes `x = x op y`, which is only the same if working out `x` has no effect."""
    if not is_repeatable(target):
        raise OpcountError(
            "this would be worked out more than once, and it is long or holds a call or an assignment",
            target.position,
            "assign that part to a variable first",
        )
