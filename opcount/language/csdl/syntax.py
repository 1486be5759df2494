"""CSDL text to lark's parse tree."""

import json
from functools import cache
from typing import Any, Protocol

import lark
from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from opcount.files.cache import cached
from opcount.files.locations import bundled
from opcount.files.reading import Source
from opcount.language.csdl import mistakes
from opcount.language.csdl.words import Words
from opcount.language.pasted import as_meant

_COMMENTS_AND_STRINGS = r'//[^\n]*|(?s:/\*.*?(?:\*/|\Z)|"(?:[^"\\]|\\.)*+"?)'


class Syntax(Protocol):
    """A node of the parse tree. Its children are tokens, nodes and None, as its rule in the grammar says."""

    data: str
    children: list[Any]


def plain_text(source: Source) -> str:
    return as_meant(source.text, _COMMENTS_AND_STRINGS)


def parse_syntax(text: str, source: Source) -> tuple[Syntax, list[Token]]:
    """The parse tree and the tokens of `text`, which is `source` in plain characters."""
    parser: Any = _parser().parse_interactive("")
    tokens: list[Token] = []
    try:
        tokens.extend(_parser().lex(text))
    except UnexpectedCharacters as error:
        position = source.position(error.line, error.column)
        raise mistakes.unreadable(text[error.pos_in_stream or 0 :], position) from None
    words = Words(tokens)
    at = 0
    try:
        for at, token in enumerate(tokens):
            parser.feed_token(words.classify(at, parser.choices()) if token.type == "NAME" else token)
        at = len(tokens)
        syntax: Syntax = parser.feed_token(Token("$END", ""))
    except UnexpectedToken:
        raise mistakes.unexpected(tokens, at, _acceptable(tokens[:at]), source) from None
    return syntax, tokens


def _acceptable(tokens: list[Token]) -> set[str]:
    """The terminals that may follow `tokens`. A failed parser has already reduced too far to tell."""
    parser: Any = _parser().parse_interactive("")
    parser.parser_state.parse_conf.callbacks = {}  # no tree is needed, and copying a deep one overflows
    for token in tokens:
        parser.feed_token(token)
    parser.parser_state.value_stack = [None] * len(parser.parser_state.value_stack)
    return set(parser.accepts())


@cache
def _parser() -> Lark:
    """The parser, its tables cached as checksummed JSON: lark's own cache would unpickle a file."""
    grammar = (bundled("csdl_grammar") / "csdl.lark").read_text(encoding="utf-8")
    tables = cached("grammar", lark.__version__ + grammar, lambda: _build_tables(grammar))
    return Lark.load(json.loads(tables, object_pairs_hook=_with_numeric_keys))


def _build_tables(grammar: str) -> str:
    parser = Lark(grammar, parser="lalr", lexer="basic")
    data, memo = parser.memo_serialize([lark.lexer.TerminalDef, lark.grammar.Rule])
    return json.dumps({"data": data, "memo": memo})


def _with_numeric_keys(pairs: list[tuple[str, object]]) -> dict[int | str, object]:
    return {int(key) if key.isdigit() else key: value for key, value in pairs}
