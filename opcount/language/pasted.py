"""Reading characters that come from a PDF, a word processor or a Japanese keyboard as they were meant."""

import re

from opcount.errors import OpcountError, Position

_MEANINGS = {
    "-": "−–—‐‑",
    "*": "·×∗⋅∙•",
    "/": "÷∕⁄",
    "^": "ˆ",
    "=": "←",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    '"': "“”„",
    "'": "‘’",
    " ": "\xa0\u1680\u202f\u205f\u3000\x0c\x1a" + "".join(map(chr, range(0x2000, 0x200B))),
    "": "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff",
}
_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}
_PLAIN = _FULL_WIDTH | {ord(sign): meant for meant, signs in _MEANINGS.items() for sign in signs}


def as_meant(text: str, verbatim: str = "(?!)") -> str:
    """`text` with plain signs for typographic ones, except in what the pattern `verbatim` matches."""
    if text.isascii() and "\x1a" not in text and "\x0c" not in text:
        return text
    pattern = f"(?P<verbatim>{verbatim})|[^ -~\n]"
    return re.sub(pattern, lambda match: match["verbatim"] or match[0].translate(_PLAIN), text)


def stray_character(character: str, position: Position) -> OpcountError:
    if character in "\ufffd\0":
        return OpcountError(
            "this byte is not UTF-8 or UTF-16 text, which only comments may hold",
            position,
            "save the file as UTF-8",
        )
    return OpcountError(
        f"the character {character!r} (U+{ord(character):04X}) has no meaning here",
        position,
        "remove it; powers are written g^x, and names hold letters, digits and _",
    )
