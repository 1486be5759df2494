"""The strict YAML reader of databases, curves and studies.

Every scalar is text until its reader asks for a number or a truth value, so `no`, `010` and `1e6` mean
what they look like. Every node knows its position, so that any complaint can point at it.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from opcount.errors import OpcountError, Position, suggest
from opcount.files.cache import cached
from opcount.files.reading import Source, read_source

_LONGEST_CACHED = 100_000
_INTEGER = re.compile(r"[-+]?(?:(0[xX])[0-9a-fA-F]+|[0-9]+(?:_[0-9]+)*)")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+(?:_[0-9]+)*\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
COMMA_REMEDY = "write a decimal point, as in 1.5, and no thousands separator, as in 1500"


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A scalar, a list or a mapping. `key` is the node of the key under which it stands, if any."""

    value: str | list[Node] | dict[str, Node]
    source: Source
    line: int
    column: int
    key: Node | None = None

    @property
    def position(self) -> Position:
        return self.source.position(self.line, self.column)

    def error(self, message: str, remedy: str = "") -> OpcountError:
        return OpcountError(message, self.position, remedy)

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self._expected(
                "a single value", "write it on one line; quote text that has ': ' or brackets"
            )
        return self.value

    def number(self) -> int | Fraction:
        """The exact value of `12`, `0x1f`, `1_000`, `1.5` or `1e6`."""
        text = self.text().strip().replace("−", "-")
        try:
            if match := _INTEGER.fullmatch(text):
                return int(text, 16 if match[1] else 10)
            if _DECIMAL.fullmatch(text):
                value = Fraction(text)
                return value.numerator if value.denominator == 1 else value
        except ValueError as error:
            raise self.error("this number has too many digits", "write it in hexadecimal") from error
        self.refuse_decimal_comma()
        raise self._expected("a number", "write one such as 12, 1.5 or 1e6")

    def refuse_decimal_comma(self) -> None:
        if re.match(r"\s*[-+]?[0-9.]+,[0-9]", self.text()):
            raise self.error(f"the comma in '{self.text()[:40]}' is ambiguous", COMMA_REMEDY)

    def real(self) -> float:
        value = self.number()
        if not -(2**1000) < value < 2**1000:
            raise self.error("this number is too large", "check its exponent")
        return float(value)

    def integer(self, minimum: int | None = None, maximum: int | None = None) -> int:
        value = self.number()
        if not isinstance(value, int):
            raise self._expected("a whole number", "drop the fraction")
        if minimum is not None and value < minimum:
            raise self._expected(f"at least {minimum}", "raise it")
        if maximum is not None and value > maximum:
            raise self._expected(f"at most {maximum}", "lower it")
        return value

    def boolean(self) -> bool:
        truth = _TRUTH.get(self.text().lower())
        if truth is None:
            raise self._expected("a truth value", "write true or false")
        return truth

    def choice(self, options: Collection[str]) -> str:
        """The one of `options` that this is, in any letter case."""
        for option in options:
            if option.casefold() == self.text().casefold():
                return option
        raise self._expected(f"one of {', '.join(options)}", suggest(self.text(), options, "choose one"))

    def sequence(self) -> list[Node]:
        """The items of a list. A lone value is a list of one, and no value an empty list."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.value == "" else [self]

    def mapping(self) -> dict[str, Node]:
        """The entries of a mapping with any keys. No value is an empty mapping."""
        if self.value == "":
            return {}
        if not isinstance(self.value, dict):
            raise self._expected("a mapping", "write lines of 'key: value', with a space after the colon")
        return self.value

    def fields(self, required: Iterable[str] = (), optional: Iterable[str] = ()) -> dict[str, Node]:
        """The entries of a mapping that has every required key, and no key but those named."""
        entries, required = self.mapping(), tuple(required)
        known = (*required, *optional)
        for name, node in entries.items():
            if name not in known:
                remedy = suggest(name, known, f"the keys here are {', '.join(known)}")
                raise (node.key or node).error(f"unknown key '{name[:60]}'", remedy)
        for name in required:
            if name not in entries:
                raise (self.key or self).error(f"the key '{name}' is missing", f"add '{name}: ...'")
        return entries

    def _expected(self, what: str, remedy: str) -> OpcountError:
        if isinstance(self.value, str):
            found = f"'{self.value[:40]}'" if self.value else "empty"
        else:
            found = "a list" if isinstance(self.value, list) else "a mapping"
        subject = f"'{self.key.value}'" if self.key else "this"
        return self.error(f"{subject} should be {what}, but is {found}", remedy)


def read_yaml(path: str | Path) -> Node:
    return parse_yaml(read_source(path))


def parse_yaml(source: Source) -> Node:
    """A file's nodes are cached, since importing PyYAML is a tenth of a plain estimate."""

    def composed() -> Node:
        from opcount.files.yaml_syntax import compose

        return compose(source)

    if len(source.text) > _LONGEST_CACHED or not os.path.isfile(source.name):
        return composed()
    slot = ascii(os.path.abspath(source.name))
    return _rebuild(cached("yaml-1", ascii(source.text), lambda: _flatten(composed()), slot), source)


def _flatten(node: Node) -> list[Any]:
    value: Any = node.value
    if isinstance(value, dict):
        value = {name: _flatten(item) for name, item in value.items()}
    elif isinstance(value, list):
        value = [_flatten(item) for item in value]
    return [value, node.line, node.column, node.key and _flatten(node.key)]


def _rebuild(flat: list[Any], source: Source) -> Node:
    value, line, column, key = flat
    if isinstance(value, dict):
        value = {name: _rebuild(item, source) for name, item in value.items()}
    elif isinstance(value, list):
        value = [_rebuild(item, source) for item in value]
    return Node(value, source, line, column, key and _rebuild(key, source))


def check_format(root: Node, kind: str, newest: int = 1) -> None:
    """Refuse a `kind` of file whose `format:` is newer than ours. Call this before looking at other keys."""
    node = root.mapping().get("format")
    if node is not None and (version := node.integer(minimum=1, maximum=10**9)) > newest:
        raise node.error(
            f"this {kind} is in format version {version}, and this Opcount reads up to version {newest}",
            "upgrade Opcount",
        )
