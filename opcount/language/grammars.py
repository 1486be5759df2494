"""The lark parsers of `csdl_grammar/`, and what both front ends need of their parse trees."""

import json
from functools import cache
from typing import Any, Literal, Protocol

import lark
from lark import Lark, Token

from opcount.errors import Position
from opcount.files.cache import cached
from opcount.files.locations import bundled
from opcount.files.reading import Source

Language = Literal["csdl", "psdl"]


class Syntax(Protocol):
    """A node of the parse tree. Its children are tokens, nodes and None, as its rule in the grammar says."""

    data: str
    children: list[Any]


def first_token(syntax: Syntax | Token) -> Token:
    while not isinstance(syntax, Token):
        syntax = next(child for child in syntax.children if child is not None)
    return syntax


def position_of(token: Token, source: Source) -> Position:
    return source.position(token.line or 1, token.column or 1)


def start_parsing(language: Language) -> Any:
    """A lark parser that is fed one token at a time."""
    return load_parser(language).parse_interactive("")


def acceptable_after(tokens: list[Token], language: Language) -> set[str]:
    """The terminals that may follow `tokens`. A parser that failed has already reduced too far to tell."""
    parser = start_parsing(language)
    parser.parser_state.parse_conf.callbacks = {}  # no tree is needed, and copying a deep one overflows
    for token in tokens:
        parser.feed_token(token)
    parser.parser_state.value_stack = [None] * len(parser.parser_state.value_stack)
    return set(parser.accepts())


@cache
def load_parser(language: Language) -> Lark:
    """The parser, its tables cached as checksummed JSON: lark's own cache would unpickle a file."""
    grammar = (bundled("csdl_grammar") / f"{language}.lark").read_text(encoding="utf-8")
    tables = cached("grammar", lark.__version__ + grammar, lambda: _build_tables(grammar))
    return Lark.load(json.loads(tables, object_pairs_hook=_with_numeric_keys))


def _build_tables(grammar: str) -> str:
    parser = Lark(grammar, parser="lalr", lexer="basic")
    data, memo = parser.memo_serialize([lark.lexer.TerminalDef, lark.grammar.Rule])
    return json.dumps({"data": data, "memo": memo})


def _with_numeric_keys(pairs: list[tuple[str, object]]) -> dict[int | str, object]:
    return {int(key) if key.isdigit() else key: value for key, value in pairs}
