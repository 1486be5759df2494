"""PSDL's strings. One that is made from values is their encodings, joined, as `hash` would read them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from string import Formatter
from typing import TYPE_CHECKING

from lark import Token

from opcount.errors import Position
from opcount.language import literals, tree
from opcount.language.grammars import read_tokens
from opcount.language.psdl.context import Context, string_parts

if TYPE_CHECKING:
    from opcount.language.psdl.expressions import Expressions

_CONVERSION = r"%[-+ #0-9.]*([%a-zA-Z])"


def as_bytes(*parts: tree.Expression, position: Position) -> tree.Expression:
    return tree.Builtin("as_bytes", parts, position=position)


def lower_string(expressions: Expressions, tokens: list[Token], position: Position) -> tree.Expression:
    """Adjacent literals, and the values in the braces of those that are f-strings."""
    context = expressions.context
    parts: list[tree.Expression] = []
    text = ""
    for literal, field in (piece for token in tokens for piece in pieces_of(context, token)):
        text += literal
        for at, token in enumerate(field if context.frame.name else ()):  # the outline saw only the string
            if not context.frame.may_be_local(token):
                context.outline.read(field, at)
        if field:
            parts += [tree.Text(text, position=position), expressions.lower(context.parse_expression(field))]
            text = ""
    last = tree.Text(text, position=position)
    return as_bytes(*parts, last, position=position) if parts else last


def pieces_of(context: Context, token: Token) -> Iterator[tuple[str, list[Token]]]:
    """Each stretch of plain text, with the tokens in the braces after it."""
    opening, inner = string_parts(token)
    try:
        pieces = list(Formatter().parse(inner)) if "f" in opening else [(inner, None, None, None)]
    except ValueError:
        raise context.refuse(token, "this f-string cannot be read", "join str(x) and text with +") from None
    for text, field, _, _ in pieces:
        text = text if "r" in opening else literals.string(text)
        if "b" in opening:  # text is counted in UTF-8, where only these characters take one byte
            text = "".join(chr(ord(character) % 128) for character in text)
        inside = read_tokens((field or "").rstrip("= "), "psdl", context.source, blanks=True)
        kept = (each for each in inside if each.type not in ("SPACE", "NEWLINE"))
        yield text, [Token.new_borrow_pos(each.type, each.value, token) for each in kept]


def formatted(template: tree.Text, values: tree.Expression) -> tree.Expression:
    """`template % values`."""
    text = re.sub(_CONVERSION, lambda match: "%" * (match[1] == "%"), template.value)
    return as_bytes(tree.Text(text, position=template.position), values, position=template.position)
