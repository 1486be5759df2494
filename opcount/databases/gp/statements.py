"""Splitting GP text into statements as gp does.

Comments and white space outside strings are dropped. A statement ends at a line's end, unless that is inside
braces or follows `=` or a backslash.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from opcount.databases.gp.limits import STATEMENT_TOKENS, STATEMENTS
from opcount.errors import OpcountError, Position
from opcount.files.reading import Source

STRING = r'"(?:[^"\\]|\\.)*+"'

_TOKEN = re.compile(
    rf"(?P<string>{STRING})|(?P<skipped>\\\\[^\n]*|/\*.*?\*/|[^\S\n]+|[\ufeff\x1a]|\\[ \t]*\n)"
    r"|(?P<unclosed>\"|/\*)|(?P<mark>[{}\n])|(?P<code>\w+|.)",
    re.DOTALL,
)
_PASTED = {"−": "-", "·": "*", "×": "*"}
_PRECISION = re.compile(r"\\p([0-9]+)")
_QUIT = re.compile(r"(?:^\\q|(?:^|(?<=;))quit(?:\(0?\))?);?$")
_ASSIGNED = re.compile(r"\b([A-Za-z]\w*+)(?:\([^()]*\))?[-+*/]?=(?!=)")
_TIMER = ("#", "##")


class Statement(NamedTuple):
    """`names` holds the line and column at which each word of the statement first appears."""

    text: str
    position: Position
    names: dict[str, Position]

    @property
    def echoes(self) -> bool:
        return not self.text.endswith(";")

    @property
    def assigned(self) -> set[str]:
        return set(_ASSIGNED.findall(self.text))

    def reads(self, name: str) -> bool:
        return bool(re.search(rf"\b{name}\b(?!=[^=])", self.text))


def split_statements(source: Source, origin: Position | None = None) -> list[Statement]:
    """The statements up to `quit`. `origin` is where the text begins, if it lies inside another file."""
    statements: list[Statement] = []
    for statement in _Splitter(source, origin or source.position()).statements():
        if len(statements) == STATEMENTS:
            raise OpcountError(
                f"this text has over {STATEMENTS} statements", statement.position, "shorten it"
            )
        if farewell := _QUIT.search(statement.text):
            statements += (
                [statement._replace(text=statement.text[: farewell.start()])] if farewell.start() else []
            )
            break
        if precision := _PRECISION.fullmatch(statement.text):
            statements.append(statement._replace(text=f"default(realprecision,{precision[1]});"))
        elif statement.text not in _TIMER:
            statements.append(statement)
    return statements


class _Splitter:
    def __init__(self, source: Source, origin: Position) -> None:
        self._source = source
        self._origin = origin
        self._line, self._line_start, self._counted = 1, 0, 0

    def statements(self) -> Iterator[Statement]:
        pieces: list[str] = []
        names: dict[str, Position] = {}
        start = brace = None
        for token in _TOKEN.finditer(self._source.text):
            kind, text = token.lastgroup, token[0]
            if kind == "unclosed":
                what, closer = ("string", '"') if text == '"' else ("comment", "*/")
                raise OpcountError(
                    f"this {what} is never closed", self._position(token), f"end it with {closer}"
                )
            if kind in ("string", "code"):
                start = start or self._position(token)
                pieces.append(_PASTED.get(text, text))
                if len(pieces) > STATEMENT_TOKENS:
                    raise OpcountError(
                        f"this statement has over {STATEMENT_TOKENS} tokens", start, "split it"
                    )
                if kind == "code" and text[0].isalpha() and text not in names:
                    names[text] = self._position(token)
            elif text == "{":
                if brace:
                    raise OpcountError(
                        "GP does not nest braces", self._position(token), "close the first with }"
                    )
                brace = self._position(token)
            elif text == "}":
                if not brace:
                    raise OpcountError("this brace closes nothing", self._position(token), "remove it")
                brace = None
            elif text == "\n" and not brace and pieces[-1:] != ["="]:
                if start:
                    yield Statement("".join(pieces), start, names)
                pieces, names, start = [], {}, None
        if brace:
            raise OpcountError("this brace is never closed", brace, "end the definition with }")
        if start:
            yield Statement("".join(pieces), start, names)

    def _position(self, token: re.Match[str]) -> Position:
        text, offset = self._source.text, token.start()
        if lines := text.count("\n", self._counted, offset):
            self._line, self._line_start = self._line + lines, text.rfind("\n", 0, offset) + 1
        self._counted = offset
        column, origin = offset - self._line_start + 1, self._origin
        if self._line == 1:
            return Position(origin.file, origin.line, origin.column + column - 1, origin.text)
        return Position(origin.file, origin.line + self._line - 1, column, self._source.lines[self._line - 1])
