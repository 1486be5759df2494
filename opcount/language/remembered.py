"""Keeping each file's tree in the cache. Loading lark and parsing take a third of a plain estimate."""

import os
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, cast

from opcount.errors import Diagnostic, Position
from opcount.files.cache import cached
from opcount.files.locations import bundled
from opcount.files.reading import Source
from opcount.language import tree
from opcount.language.parsing import parse

_LONGEST_REMEMBERED = 100_000
_COLLECTIONS = {"tuple": tuple, "frozenset": frozenset}
_RECORDS: dict[str, Any] = {
    name: record for name, record in {**vars(tree), "Diagnostic": Diagnostic}.items() if is_dataclass(record)
}


def parse_file(source: Source) -> tree.Program:
    """The same as `parse`. The cache holds one tree for each path, so editing a file does not fill it."""
    if len(source.text) > _LONGEST_REMEMBERED or not os.path.isfile(source.name):
        return parse(source)
    key = ascii((_front_end_version(), source.name, source.text))
    rows = cached("trees", key, lambda: _flatten(parse(source)), slot=ascii(os.path.abspath(source.name)))
    return _rebuild(rows, source)


@cache
def _front_end_version() -> list[tuple[int, int]]:
    """Changes whenever the front end does, between releases too."""
    files = [*Path(__file__).parent.rglob("*.py"), *bundled("csdl_grammar").glob("*.lark")]
    return sorted((status.st_mtime_ns, status.st_size) for status in map(os.stat, files))


def _flatten(program: tree.Program) -> list[Any]:
    """A row for each value, which refers to its parts by their rows. The last is the program."""
    rows: list[Any] = []

    def add(value: Any) -> int:
        rows.append(row(value))
        return len(rows) - 1

    def row(value: Any) -> object:
        match value:
            case None | bool() | str():
                return value
            case int() | Fraction():  # JSON refuses very long decimal numbers
                return [type(value).__name__, hex(value.numerator), hex(value.denominator)]
            case Position():
                return ["Position", value.line, value.column]
            case tree.Kind():
                return ["Kind", value.value]
            case tuple() | frozenset():
                return [type(value).__name__, *map(add, value)]
        return [type(value).__name__, {each.name: add(getattr(value, each.name)) for each in fields(value)}]

    add(program)
    return rows


def _rebuild(rows: Iterable[Any], source: Source) -> tree.Program:
    values: list[Any] = []

    def build(kind: str, *parts: Any) -> object:
        if kind == "Position":
            return source.position(*parts)
        if kind in _RECORDS:
            return _RECORDS[kind](**{name: values[index] for name, index in parts[0].items()})
        if kind in _COLLECTIONS:
            return _COLLECTIONS[kind](values[index] for index in parts)
        if kind == "Kind":
            return tree.Kind(*parts)
        numerator, denominator = (int(part, 16) for part in parts)
        return numerator if kind == "int" else Fraction(numerator, denominator)

    for row in rows:
        values.append(build(*row) if isinstance(row, list) else row)
    return cast(tree.Program, values[-1])
