"""Values that stand for their type: `Group1()`, `Array(Integer(), n)`, tuples of them and names for them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from opcount.language import tree
from opcount.language.grammars import Syntax
from opcount.language.limits import MAX_NESTING, list_type, too_deep
from opcount.language.psdl.context import items_of, name_of, string_parts, unwrapped
from opcount.language.psdl.outline import Outline
from opcount.language.psdl.vocabulary import CONSTRUCTORS, PREPARSED_LITERAL
from opcount.language.tree import Kind, Type

if TYPE_CHECKING:
    from opcount.language.psdl.expressions import Expressions

_ARITHMETIC = ("group", "prefix", "sum", "term", "power", "shift")


def constructor_called(syntax: Syntax) -> str | None:
    name = name_of(syntax.children[0]) if syntax.data == "call" else None
    return name if name in CONSTRUCTORS else None


def kind_named(name: str, outline: Outline) -> Kind | None:
    return Kind.GROUP2 if name == "Group1" and "Group0" in outline.words else CONSTRUCTORS.get(name)


def construct(expressions: Expressions, call: Syntax) -> tuple[Type, Syntax | None]:
    """The type that a constructor names, and the value that it wraps if there is one."""
    context = expressions.context
    name = constructor_called(call) or ""
    declared = Type(kind_named(name, context.outline) or Kind.LIST)
    values = [argument for argument in call.children[1:] if argument.data != "keyword"]
    for keyword, value in (each.children for each in call.children[1:] if each.data == "keyword"):
        if keyword == "fixed" and declared.kind.is_group and name_of(value) in ("True", "False"):
            declared = replace(declared, fixed=name_of(value) == "True")
        elif keyword == "bits" and declared.kind in (Kind.INTEGER, Kind.BIGINT):
            declared = replace(declared, length=expressions.lower(value))
        else:
            remedy = "a group takes fixed=True, and Integer and BigInt take bits=k"
            raise context.refuse(keyword, f"{name} cannot take this '{keyword}'", remedy)
    if len(values) > 1:
        raise context.refuse(values[1], f"{name} takes at most one value", "remove the others")
    if name == "bytes" and values:
        return replace(declared, length=expressions.lower(values[0])), None
    return declared, values[0] if values else None


def type_shown(expressions: Expressions, syntax: Syntax, as_default: bool = True) -> Type | None:
    """The type of an expression that is nothing but a type; None for any other.

    `as_default` reads it as a parameter's default, in which numbers and global names stand for their types.
    """
    syntax = unwrapped(syntax)
    position = expressions.context.at(syntax)
    with expressions.context.nesting.at(position):
        if constructor_called(syntax):
            declared, value = construct(expressions, syntax)
            return None if value and (not as_default or declared.kind is Kind.LIST) else declared
        if as_default and is_number(syntax):
            return Type(Kind.INTEGER)
        if as_default and items_of(syntax) == []:
            return Type(Kind.LIST)
        if (
            as_default
            and syntax.data == "text"
            and not any(string_parts(part)[1] for part in syntax.children)
        ):
            return Type(Kind.BYTES)
        if items := items_of(syntax):
            types = [type_shown(expressions, item, as_default) for item in items]
            return None if None in types else list_type(tuple(filter(None, types)), position)
        if name := name_of(syntax):
            return _type_of_global(expressions, name) if as_default else None
        return _array_shown(expressions, syntax, as_default)


def is_number(syntax: Syntax) -> bool:
    pending = [syntax]
    while pending:
        part = pending.pop()
        if part.data in _ARITHMETIC:
            pending += [child for child in part.children if not isinstance(child, str)]
        elif part.data != "number" and not (name_of(part) or "").startswith(PREPARSED_LITERAL):
            return False
    return True


def _type_of_global(expressions: Expressions, name: str) -> Type | None:
    known = expressions.context.global_types
    if name not in known:
        known[name] = None  # for a name that is bound to itself
        value, path = expressions.context.bound_value(name) or (None, ())
        declared = type_shown(expressions, value) if value else None
        for at in path:
            declared = (
                declared.items[at] if declared and at < len(declared.items or ()) and declared.items else None
            )
        known[name] = declared
    return known[name]


def _array_shown(expressions: Expressions, syntax: Syntax, as_default: bool) -> Type | None:
    sizes: list[tree.Expression | None]
    match syntax.data, syntax.children:
        case "call", [function, *arguments] if name_of(function) == "Array":
            element = type_shown(expressions, arguments[0]) if arguments else None
            if element is None or not arguments[1:]:
                message = "an array needs the type of its elements, then its sizes"
                raise expressions.context.refuse(syntax, message, "write Array(Group1(), n)")
            sizes = [expressions.lower(size) for size in arguments[1:]]
        case "term", [row, "*", size] if len(items := items_of(row) or []) == 1:
            is_blank = name_of(items[0]) == "None"
            element = Type(Kind.LIST) if is_blank else type_shown(expressions, items[0], as_default)
            sizes = [expressions.lower(size)] if element else []
        case "comprehension", [body, clause] if clause.data == "for_clause":
            element = type_shown(expressions, body, as_default and body.data != "name")
            sizes = [expressions.iteration.size_of(clause.children[1])] if element else []
        case _:
            return None
    if element and len(sizes) + len(element.dimensions) > MAX_NESTING:
        raise too_deep(expressions.context.at(syntax))
    return element and replace(element, dimensions=(*sizes, *element.dimensions))
