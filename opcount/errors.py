"""Positions in users' files, the diagnostics that point at them, and the one base exception."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

Severity = Literal["error", "warning", "note"]

_EXCERPT_WIDTH = 120


@dataclass(frozen=True, slots=True, order=True)
class Position:
    """A place in a file. Lines and columns count from 1; `text` is that line, for the caret."""

    file: str
    line: int = 1
    column: int = 1
    text: str = field(default="", compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def excerpt(self) -> str:
        """The source line, cut to a window around the column, above a caret."""
        start = max(0, self.column - _EXCERPT_WIDTH + 20) if len(self.text) > _EXCERPT_WIDTH else 0
        window = self.text[start : start + _EXCERPT_WIDTH]
        shown = "".join(character if character.isprintable() else " " for character in window)
        return f"    {shown.rstrip()}\n    {' ' * (self.column - 1 - start)}^"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """What is wrong, where, and how to mend it."""

    severity: Severity
    message: str
    position: Position | None = None
    remedy: str = ""

    def __str__(self) -> str:
        lines = [f"{self.position or 'opcount'}: {self.severity}: {self.message}"]
        if self.position and self.position.text.strip():
            lines.append(self.position.excerpt())
        if self.remedy:
            lines.append(f"  fix: {self.remedy}")
        return "\n".join(lines)


class OpcountError(Exception):
    """Bad input or a failed check. `diagnostic` holds the message, position and remedy."""

    def __init__(self, message: str, position: Position | None = None, remedy: str = "") -> None:
        super().__init__(message, position, remedy)
        self.diagnostic = Diagnostic("error", message, position, remedy)

    def __str__(self) -> str:
        return str(self.diagnostic)


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A remedy that names the nearest of `known`, or `otherwise` when none is near."""
    from difflib import get_close_matches

    by_folded_name = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded_name, n=1)
    return f"did you mean '{by_folded_name[nearest[0]]}'?" if nearest else otherwise
