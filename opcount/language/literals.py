"""The values of numbers and strings as they are written."""

import re
from fractions import Fraction

from opcount.errors import OpcountError, Position
from opcount.language.limits import check_digits
from opcount.language.pasted import as_meant

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v", "\n": ""}


def number(text: str, position: Position) -> int | Fraction:
    """The exact value of a literal such as 12, 0xff, 0.25 or 1e6, with any suffix of C's or Sage's."""
    check_digits(len(text), position)
    text = text.lower().replace("_", "")
    if text[:2] in ("0x", "0o", "0b"):
        return int(text.rstrip("ulr"), 0)
    text = text.rstrip("ulrf")
    check_digits(len(text) + abs(int(text.partition("e")[2] or 0)), position)
    value = Fraction(text)
    return value.numerator if value.denominator == 1 else value


def c_number(text: str, position: Position) -> int | Fraction:
    if not re.fullmatch("0[0-9]+[uUlL]*", text):
        return number(text, position)
    if re.search("[89]", text):
        raise OpcountError("a number that starts with 0 is octal", position, "remove the leading zeros")
    return number("0o" + text, position)


def string(escaped: str) -> str:
    return re.sub(r"(?s)\\(x[0-9a-fA-F]{1,2}|[0-7]{1,3}|.)", _unescape, escaped)


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, code)


def gp_text(escaped: str) -> str:
    r"""Inline text. GP uses backslashes too, so only \", and \n outside GP's strings, are ours."""
    pattern = r'(?s)\\"(?P<string>[^\n]*?)\\"|"[^"\n]*"|\\.'
    plain = {'\\"': '"', "\\n": "\n", "\\t": "\t"}

    def meaning(match: re.Match[str]) -> str:
        if match["string"] is None:
            return plain.get(match[0], match[0])
        return '"' + match["string"].replace("\\\\", "\\") + '"'

    return as_meant(re.sub(pattern, meaning, escaped), r'"[^"\n]*"')
