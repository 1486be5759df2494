"""The lark parsers of `csdl_grammar/`, and what both front ends need of their parse trees."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, Protocol

import lark
from lark import Lark, Token

from opcount.errors import OpcountError, Position
from opcount.files.cache import cached
from opcount.files.locations import bundled
from opcount.files.reading import Source
from opcount.language.limits import MAX_NESTING, MAX_TOKENS, too_deep

Language = Literal["csdl", "psdl"]

_STATES_PER_LEVEL = 20


class Syntax(Protocol):
    """A node of the parse tree. Its children are tokens, nodes and None, as its rule in the grammar says."""

    data: str
    children: list[Any]


def position_of(syntax: Syntax | Token, source: Source) -> Position:
    """The position of a token, or of the first token under a node."""
    levels = 0
    while not isinstance(syntax, Token):
        syntax = next(child for child in syntax.children if child is not None)
        levels += 1
    position = source.position(syntax.line or 1, syntax.column or 1)
    if levels > 2 * MAX_NESTING:  # or each of the levels allowed would make this long descent again
        raise too_deep(position)
    return position


def read_tokens(text: str, language: Language, source: Source, blanks: bool = False) -> Iterator[Token]:
    """The tokens of `text`, and with `blanks` also those that the grammar ignores."""
    count = 0
    for token in load_parser(language).lex(text, dont_ignore=blanks):
        count += token.type != "SPACE"
        if count > MAX_TOKENS:
            message = f"the scheme has more than {MAX_TOKENS:,} names, numbers and signs"
            raise OpcountError(
                message, position_of(token, source), "write repeated code as a loop or a product"
            )
        yield token


def feed(parser: Any, token: Token, source: Source) -> None:
    """Nesting is measured once the text is parsed. This only refuses sooner what is far too deep."""
    parser.feed_token(token)
    if len(parser.parser_state.state_stack) > _STATES_PER_LEVEL * MAX_NESTING:
        raise too_deep(position_of(token, source))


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
