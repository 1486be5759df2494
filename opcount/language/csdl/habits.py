"""Warnings of C that reads as CSDL, but would not be counted as it runs in C."""

from collections.abc import Iterator, Mapping

from opcount.errors import Diagnostic, Position
from opcount.language import names, tree
from opcount.language.csdl.words import C_WIDTHS
from opcount.language.filling import filled_parameters, stores, variables_of

_Variable = tuple[str | None, str]  # its function, unless it is global, and its name


def stores_through_aliases(program: tree.Program) -> Iterator[Diagnostic]:
    """Giving an array to a pointer copies it, so a store into either misses the other."""
    pointers = {
        variable
        for variable, declaration in _declarations(program)
        if declaration.type and declaration.type.dimensions[:1] == (None,)
    }
    aliases = [
        (_variable(function, name), _variable(function, source), function, value.position)
        for function, name, value in (_assignments(program) if pointers else ())
        if _variable(function, name) in pointers
        if not isinstance(value, tree.ListOf)
        for source in variables_of(value)
        if source != name
    ]
    filled = filled_parameters(program.functions) if aliases else set()
    for function in program.functions if aliases else ():
        for name, position in stores(function, filled):
            stored = _variable(function, name)
            for pointer, array, where, since in aliases:
                if stored in (pointer, array) and (where is not function or position > since):
                    yield Diagnostic(
                        "warning",
                        f"'{pointer[1]}' holds a copy of '{array[1]}', made on line {since.line}, "
                        f"so this store changes only '{name}'",
                        position,
                        f"use '{array[1]}' itself, or declare '{pointer[1]}' with a size if a copy is meant",
                    )
                    break


def ignored_widths(program: tree.Program, widths: Mapping[Position, str]) -> Iterator[Diagnostic]:
    """A `uint64_t` is a plain integer, as a loop's bound must be. As data it would pass for a short one."""
    if not widths:
        return
    data = {_variable(f, parameter.name) for f in program.functions for parameter in f.parameters}
    data |= {_variable(f, name) for f, name, value in _assignments(program, True) if _may_be_data(value)}
    measured = {
        _variable(function, name) for function in program.functions for name in _measured(function.body)
    }
    for variable, declaration in _declarations(program):
        word = widths.get(declaration.position)
        is_number = declaration.type and declaration.type.kind == tree.Kind.INTEGER
        if (
            word
            and is_number
            and variable in measured
            and (variable in data or (not variable[0] and not declaration.value))
        ):
            yield Diagnostic(
                "warning",
                f"'{declaration.name}' counts as a full-length integer where it holds data, "
                f"whatever the width of {word}",
                declaration.position,
                f"declare it as integer<{C_WIDTHS[word]}>, or as integer if it is a size",
            )


def _may_be_data(value: tree.Expression) -> bool:
    return not names.is_repeatable(value) or any(isinstance(node, tree.Index) for node in tree.walk(value))


def _measured(body: object) -> Iterator[str]:
    """The variables whose length shows in a figure: exponents, and what is hashed or returned."""
    for node in tree.walk(body):
        match node:
            case tree.Power(_, value) | tree.Return(tree.Node() as value):
                yield from variables_of(value)
            case tree.Builtin(name, arguments) if name.startswith("hash"):
                yield from (root for argument in arguments for root in variables_of(argument))


def _variable(function: tree.Function | None, name: str) -> _Variable:
    return function.name if function and name in function.local_names else None, name


def _nodes(program: tree.Program) -> Iterator[tuple[tree.Function | None, tree.Node]]:
    yield from ((None, variable) for variable in program.globals)
    for function in program.functions:
        yield from ((function, node) for node in tree.walk(function.parameters, function.body))


def _declarations(program: tree.Program) -> Iterator[tuple[_Variable, tree.Declare]]:
    for function, node in _nodes(program):
        if isinstance(node, tree.Declare):
            yield _variable(function, node.name), node


def _assignments(
    program: tree.Program, to_parts: bool = False
) -> Iterator[tuple[tree.Function | None, str, tree.Expression]]:
    """Each value that is given to a variable, and with `to_parts` to its entries or by unpacking."""
    for function, node in _nodes(program):
        if isinstance(node, tree.Declare) and node.value:
            yield function, node.name, node.value
        elif isinstance(node, tree.Assign) and (to_parts or isinstance(node.target, tree.Name)):
            yield from ((function, name, node.value) for name in variables_of(node.target))
