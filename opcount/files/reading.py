"""Users' files as text with positions."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from opcount.errors import OpcountError, Position

MAX_FILE_BYTES = 2 * 2**20


@dataclass(frozen=True)
class Source:
    """A file's text, with `\\n` line ends. Bytes that are not valid text appear as U+FFFD."""

    name: str
    text: str

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def position(self, line: int = 1, column: int = 1) -> Position:
        text = self.lines[line - 1] if 1 <= line <= len(self.lines) else ""
        return Position(self.name, line, column, text)

    def position_at(self, offset: int) -> Position:
        return self.position(self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset))


def read_bytes(path: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a file, or of standard input for `-`."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise OpcountError(f"cannot read {path}: {reason}", remedy="check the path") from error
    if len(data) > limit:
        raise OpcountError(
            f"the file is over the limit of {limit // 2**20} MiB", Position(str(path)), "split or shorten it"
        )
    return data


def decode(name: str, data: bytes) -> Source:
    # The standard library's detector tells UTF-8, UTF-16 and UTF-32 apart, with or without a mark.
    text = data.decode(json.detect_encoding(data), errors="replace")
    return Source(name, text.replace("\r\n", "\n").replace("\r", "\n"))


def read_source(path: str | Path, limit: int = MAX_FILE_BYTES) -> Source:
    return decode("<stdin>" if str(path) == "-" else str(path), read_bytes(path, limit))
