"""CSDL text to lark's parse tree."""

from lark import Token, UnexpectedCharacters, UnexpectedToken

from opcount.files.reading import Source
from opcount.language.csdl import mistakes
from opcount.language.csdl.words import Words
from opcount.language.grammars import Syntax, acceptable_after, feed, read_tokens, start_parsing
from opcount.language.pasted import as_meant

_COMMENTS_AND_STRINGS = r'//[^\n]*|(?s:/\*.*?(?:\*/|\Z)|"(?:[^"\\]|\\.)*+"?)'


def plain_text(source: Source) -> str:
    return as_meant(source.text, _COMMENTS_AND_STRINGS)


def parse_syntax(text: str, source: Source) -> tuple[Syntax, list[Token]]:
    """The parse tree and the tokens of `text`, which is `source` in plain characters."""
    try:
        tokens = list(read_tokens(text, "csdl", source))
    except UnexpectedCharacters as error:
        position = source.position(error.line, error.column)
        raise mistakes.unreadable(text[error.pos_in_stream or 0 :], position) from None
    parser, words, at = start_parsing("csdl"), Words(tokens), 0
    try:
        for at, token in enumerate(tokens):
            feed(parser, words.classify(at, parser.choices()) if token.type == "NAME" else token, source)
        at = len(tokens)
        return parser.feed_token(Token("$END", "")), tokens
    except UnexpectedToken:
        raise mistakes.unexpected(tokens, at, acceptable_after(tokens[:at], "csdl"), source) from None
