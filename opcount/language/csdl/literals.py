"""The values of CSDL's numbers and strings."""

import re
from fractions import Fraction

from opcount.errors import OpcountError, Position
from opcount.language.limits import check_digits, decimal
from opcount.language.pasted import as_meant

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v", "\n": ""}


def number(text: str, position: Position) -> int | Fraction:
    check_digits(len(text), position)
    if text[:2].lower() == "0x":
        return int(re.split("[uUlL]", text)[0], 16)
    digits = text.rstrip("uUlLfF")
    if not re.fullmatch("0[0-9]+", digits):
        return decimal(digits, position)
    if re.search("[89]", digits):
        raise OpcountError("a number that starts with 0 is octal", position, "remove the leading zeros")
    return int(digits, 8)


def string(quoted: str) -> str:
    return re.sub(r"(?s)\\(x[0-9a-fA-F]{1,2}|[0-7]{1,3}|.)", _unescape, quoted[1:-1])


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, code)


def gp_text(quoted: str) -> str:
    r"""Inline text. GP uses backslashes too, so only \", and \n outside GP's strings, are ours."""
    pattern = r'(?s)\\"(?P<string>[^\n]*?)\\"|\\.'
    plain = {'\\"': '"', "\\n": "\n", "\\t": "\t"}

    def meaning(match: re.Match[str]) -> str:
        if match["string"] is None:
            return plain.get(match[0], match[0])
        return '"' + match["string"].replace("\\\\", "\\") + '"'

    return as_meant(re.sub(pattern, meaning, quoted[1:-1]), r'"[^"\n]*"')
