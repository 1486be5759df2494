"""PSDL text as statements nested by indentation. A statement is parsed only when it is needed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from lark import Token, UnexpectedToken

from opcount.errors import OpcountError
from opcount.files.reading import Source
from opcount.language.grammars import Syntax, acceptable_after, feed, position_of, read_tokens, start_parsing
from opcount.language.limits import MAX_NESTING, too_deep
from opcount.language.pasted import stray_character

COMMENTS_AND_STRINGS = r"#[^\n]*|" + "|".join(
    rf"(?s:{quote * 3}(?:[^{quote}\\]|{quote}(?!{quote * 2})|\\.)*+(?:{quote * 3})?"
    rf"|{quote}(?:[^{quote}\\\n]|\\.)*+{quote}?)"
    for quote in "\"'"
)

_OPEN_A_BLOCK = ("def", "class", "if", "elif", "else", "for", "while", "try", "except", "finally", "with")
_ONLY_FOR_SAGE = ("try", "except", "finally", "with", "class", "nonlocal")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}
_NO_COUNTERPART = {
    "lambda": "define a function with def",
    "is": "compare with ==",
    "in": "compare with ==, in a loop if need be",
    "{": "use a list or a tuple",
    "yield": "return a list",
    **dict.fromkeys(_ONLY_FOR_SAGE, "keep such code outside the scheme's functions"),
}


@dataclass
class Line:
    """One statement. The heading of a block has a `body`, and its tokens lack the colon."""

    tokens: list[Token]
    body: list[Line] = field(default_factory=list)

    @property
    def word(self) -> Token:
        return self.tokens[0]

    def walk(self) -> Iterator[Line]:
        yield self
        for line in self.body:
            yield from line.walk()


def with_alternatives(lines: list[Line]) -> list[list[Line]]:
    """Each statement with the `elif` and `else` clauses that belong to it."""
    groups: list[list[Line]] = []
    for line in lines:
        if line.word in ("elif", "else") and groups and groups[-1][-1].word in ("if", "elif", "for", "while"):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def outside_brackets(tokens: list[Token], sign: str) -> list[int]:
    """Where `sign` stands among `tokens` with no bracket around it."""
    found, depth = [], 0
    for at, text in enumerate(token.value for token in tokens):
        depth += (text in _CLOSERS) - (text in _OPENERS)
        if depth == 0 and text == sign:
            found.append(at)
    return found


def closing_bracket(tokens: list[Token], opening: int) -> int:
    depth = 0
    for at in range(opening, len(tokens)):
        depth += (tokens[at] == "(") - (tokens[at] == ")")
        if depth == 0:
            break
    return at


def read_lines(text: str, source: Source) -> list[Line]:
    """The top-level statements of `text`, which is `source` in plain characters."""
    top: list[Line] = []
    blocks: list[tuple[int, list[Line]]] = []
    heading = None
    for tokens in _logical_lines(text, source):
        position = position_of(tokens[0], source)
        start = tokens[0].start_pos or 0
        indent = len(text[text.rfind("\n", 0, start) + 1 : start].expandtabs())
        if not blocks:
            blocks.append((indent, top))  # pasted text may be indented as a whole
        elif heading and indent > blocks[-1][0]:
            blocks.append((indent, heading.body))
        elif heading:
            raise _missing_body(heading, source)
        while indent < blocks[-1][0] and blocks[1:]:
            blocks.pop()
        if indent != blocks[-1][0]:
            raise OpcountError("this line is indented like no block around it", position, "line it up")
        if len(blocks) > MAX_NESTING:
            raise too_deep(position)
        lines = _split(tokens, source)
        _check_headings(lines, tokens[0], source)
        blocks[-1][1].extend(lines)
        heading = lines[0] if tokens[0] in _OPEN_A_BLOCK and not lines[0].body else None
    if heading:
        raise _missing_body(heading, source)
    return top


def _check_headings(lines: list[Line], first: Token, source: Source) -> None:
    for word in (line.word for top in lines for line in top.walk()):
        if word in _OPEN_A_BLOCK and word is not first:
            raise OpcountError(
                f"'{word}' must start its line", position_of(word, source), "break the line here"
            )


def _missing_body(heading: Line, source: Source) -> OpcountError:
    position = position_of(heading.word, source)
    return OpcountError(f"this '{heading.word}' has no body", position, "indent its body, or write 'pass'")


def _logical_lines(text: str, source: Source) -> Iterator[list[Token]]:
    tokens: list[Token] = []
    unclosed: list[Token] = []
    for token in read_tokens(text + "\n", "psdl", source, blanks=True):
        if token.type == "NEWLINE" and tokens and not unclosed:
            yield tokens
            tokens = []
        elif token.type not in ("NEWLINE", "SPACE"):
            _check_token(token, unclosed, source)
            is_plain = token.isascii() or token.type != "NAME"
            tokens.append(token if is_plain else token.update(value=unicodedata.normalize("NFKC", token)))
    if unclosed:
        opener = unclosed[-1]
        remedy = f"add the missing '{_CLOSERS[opener]}'"
        raise OpcountError(f"this '{opener}' is never closed", position_of(opener, source), remedy)


def _check_token(token: Token, unclosed: list[Token], source: Source) -> None:
    if token.type == "NAME":
        return
    if token in _CLOSERS:
        unclosed.append(token)
        if len(unclosed) > MAX_NESTING:
            raise too_deep(position_of(token, source))
    elif token in _OPENERS:
        if not unclosed or unclosed.pop() != _OPENERS[token]:
            raise OpcountError(
                f"this '{token}' closes nothing", position_of(token, source), "match the brackets"
            )
    elif token in ('"', "'"):
        raise OpcountError("this string is never closed", position_of(token, source), "add the closing quote")
    elif token.type == "OTHER" and not re.match("[!-~]", token):
        raise stray_character(token, position_of(token, source))


def _split(tokens: list[Token], source: Source) -> list[Line]:
    """The statements of one line: a heading with what follows its colon, or those between semicolons."""
    if tokens[0] not in _OPEN_A_BLOCK:
        return _simple_statements(tokens)
    colons = outside_brackets(tokens, ":")
    if not colons:
        position = source.position(tokens[-1].end_line or 1, tokens[-1].end_column or 1)
        raise OpcountError(f"expected ':' to end this '{tokens[0]}'", position, "add the colon")
    return [Line(tokens[: colons[0]], _simple_statements(tokens[colons[0] + 1 :]))]


def _simple_statements(tokens: list[Token]) -> list[Line]:
    ends = [*outside_brackets(tokens, ";"), len(tokens)]
    return [
        Line(tokens[start + 1 : end])
        for start, end in zip([-1, *ends], ends, strict=False)
        if start + 1 < end
    ]


def parse_tokens(tokens: list[Token], source: Source) -> Syntax:
    if tokens[0] in (*_ONLY_FOR_SAGE, "yield"):  # alone, these would read as names
        raise _unexpected(tokens, 0, source)
    parser, at = start_parsing("psdl"), 0
    try:
        for at in range(len(tokens)):
            feed(parser, tokens[at], source)
        at = len(tokens)
        syntax: Syntax = parser.feed_token(Token("$END", ""))
    except UnexpectedToken:
        raise _unexpected(tokens, at, source) from None
    return syntax


def _unexpected(tokens: list[Token], at: int, source: Source) -> OpcountError:
    token = tokens[min(at, len(tokens) - 1)]
    for suspect in (token, tokens[max(at - 1, 0)]):
        if suspect in _NO_COUNTERPART and not (suspect == "in" and "for" in tokens[:at]):
            message = f"'{suspect}' cannot be counted"
            return OpcountError(message, position_of(suspect, source), _NO_COUNTERPART[suspect])
    acceptable = acceptable_after(tokens[:at], "psdl")
    wanted = "an expression" if "NUMBER" in acceptable else "a name" if "NAME" in acceptable else ""
    wanted = wanted or ("an operator or a comma" if "STAR" in acceptable else "other punctuation")
    found = f", not '{token[:40]}'" if at < len(tokens) else " before the end of the line"
    remedy = "PSDL is Python's syntax without dictionaries, starred arguments or steps in slices"
    return OpcountError(f"expected {wanted}{found}", position_of(token, source), remedy)
