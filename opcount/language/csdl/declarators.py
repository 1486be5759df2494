"""From C's specifiers, stars and brackets to a `tree.Type`."""

from dataclasses import replace
from typing import Any

from lark import Token

from opcount.errors import OpcountError
from opcount.language import tree
from opcount.language.csdl.context import Context
from opcount.language.csdl.expressions import Expressions
from opcount.language.csdl.words import C_NUMBER_TYPES, C_WIDTHS, CONTEXTUAL_TYPES, RESERVED_TYPES
from opcount.language.grammars import Syntax
from opcount.language.limits import MAX_NESTING, list_type, too_deep
from opcount.language.tree import Kind, Type

_KINDS = RESERVED_TYPES | CONTEXTUAL_TYPES


def type_words(specifiers: Syntax | None) -> list[Token]:
    parts: list[Any] = specifiers.children if specifiers else []
    return [part if isinstance(part, Token) else part.children[0] for part in parts]


def note_width(context: Context, specifiers: Syntax, name: Token) -> None:
    for word in type_words(specifiers):
        if word in C_WIDTHS and word not in context.typedefs:
            context.widths[context.at(name)] = str(word)


def kind_named(word: str, paper_numbering: bool) -> Kind | None:
    return Kind.GROUP2 if paper_numbering and word == "group1" else _KINDS.get(word)


def declared_type(
    expressions: Expressions, specifiers: Syntax | None, pointers: Syntax, dimensions: Syntax | None = None
) -> Type | None:
    """None where the type is left to the value: for `auto`, `void` or no type at all."""
    words = type_words(specifiers)
    sizes: list[tree.Expression | None] = []
    for dimension in dimensions.children if dimensions else ():
        sizes.append(dimension.children[0] and expressions.lower(dimension.children[0]))
    sizes += [None] * pointers.children.count("*")
    if sizes and not expressions.context.byte_types.isdisjoint(words):
        return Type(Kind.BYTES, sizes[-1], tuple(sizes[:-1]))
    base = _base_type(expressions, specifiers) if specifiers else None
    if base is None:
        return None
    if len(sizes) + len(base.dimensions) > MAX_NESTING:
        raise too_deep(expressions.context.at(words[0]))
    if "fixed" in words and not (base.kind.is_group or base.kind is Kind.LIST):
        position = expressions.context.at(words[0])
        raise OpcountError("only a group element can be fixed", position, "remove 'fixed'")
    return replace(base, dimensions=(*sizes, *base.dimensions), fixed=base.fixed or "fixed" in words)


def _base_type(expressions: Expressions, specifiers: Syntax) -> Type | None:
    context = expressions.context
    words = [word for word in type_words(specifiers) if word.type == "TYPE"]
    if len(words) > 1 and not all(word in (*C_NUMBER_TYPES, "integer") for word in words):
        message = f"'{words[0]}' and '{words[1]}' are both types"
        raise OpcountError(message, context.at(words[1]), "keep one; a type's name cannot name a variable")
    if not words or words[0] == "void":
        return None
    kind = kind_named(words[0], context.paper_numbering)
    if words[0] in context.typedefs:
        base = context.typedefs[words[0]]
    elif kind:
        base = Type(kind)
    else:
        message = f"there is no type named '{words[0]}' yet"
        raise OpcountError(message, context.at(words[0]), "move its typedef up")
    detail = next((part for part in specifiers.children if not isinstance(part, Token)), None)
    if detail is None:
        return base
    return _shaped(expressions, detail) if detail.data == "shaped" else _sized(expressions, detail, base)


def _sized(expressions: Expressions, sized: Syntax, base: Type | None) -> Type:
    word, length = sized.children
    if base is None or base.kind not in (Kind.INTEGER, Kind.BIGINT, Kind.BYTES):
        position = expressions.context.at(word)
        raise OpcountError(
            f"'{word}' has no length", position, "only integer, bigint and bytes take <length>"
        )
    return replace(base, length=expressions.lower(length))


def _shaped(expressions: Expressions, shaped: Syntax) -> Type:
    word, *parameters = shaped.children
    position = expressions.context.at(word)
    with expressions.context.nesting.at(position):
        items = [parameter_type(expressions, parameter) for parameter in parameters]
    if word != "list" or None in items:
        raise OpcountError(
            "only a list has a shape, made of types", position, "write list(group1, integer) x"
        )
    return list_type(tuple(filter(None, items)), position)


def parameter_type(expressions: Expressions, parameter: Syntax) -> Type | None:
    specifiers, pointers, _, dimensions = parameter.children
    return declared_type(expressions, specifiers, pointers, dimensions)
