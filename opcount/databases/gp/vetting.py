"""The check that every piece of GP passes before PARI sees it.

The text has no white space or comments left, so the names seen here are the names that PARI will see.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from opcount.databases.gp.allowed import ALLOWED
from opcount.databases.gp.statements import STRING

# These two are ours, and no file may name them. `eval(x)` becomes `eval(GUARD(x))`, which vets x as it runs.
GUARD = "opcount_guard"
SHOWN = "opcount_shown"

MAX_NESTING = 200

_TOKEN = re.compile(rf"{STRING}|[0-9](?:[A-Za-z0-9_]|\.(?=[eE][0-9]))*|\w+|.", re.DOTALL | re.ASCII)
_NUMBER = re.compile(r"[0-9]+(?:\.?[eE][0-9]*)?|0[xX][0-9a-fA-F]+|0[bB][01]+")
_DEFAULT = re.compile(r'\(("?)(?:format|realprecision)\1[,)]')
_SYMBOLS = frozenset("+-*/\\%^!~#'&|<>=.,;:()[]")
_PRINTERS = frozenset(name for name in ALLOWED if name.startswith("print"))
_FORMATTERS = frozenset(("Str", "Strprintf", "strprintf"))


class Refusal(Exception):
    """`name` is the word at fault, for the caret."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


@dataclass
class _Bracket:
    """An open bracket. In a call that prints, `start` is where the current argument began in the output."""

    function: str
    prints: bool
    start: int


def vet(text: str, is_builtin: Callable[[str], bool]) -> str:
    """`text` with each `eval` guarded and each printed value checked, or a `Refusal`."""
    output: list[str] = []
    brackets: list[_Bracket] = []
    for match in _TOKEN.finditer(text):
        token = match[0]
        _check_token(token, text, match.end(), is_builtin)
        if brackets and brackets[-1].prints and (token in ",)" or token[0] == '"'):
            _wrap_argument(output, brackets[-1].start)
            brackets[-1].start = len(output) + 1
        if token in "([":
            _open(token, output, brackets)
        elif token in ")]":
            if not brackets:
                raise Refusal(f"this statement has a '{token}' that closes nothing")
            output.append(token * 2 if brackets.pop().function == "eval" else token)
        else:
            output.append(token)
    if brackets:
        raise Refusal("this statement ends inside brackets; one that spans lines needs braces { } around it")
    return "".join(output)


def _open(token: str, output: list[str], brackets: list[_Bracket]) -> None:
    if len(brackets) >= MAX_NESTING:
        raise Refusal(f"this statement nests brackets over {MAX_NESTING} deep")
    function = output[-1] if output and token == "(" else ""
    prints = function in _PRINTERS or (function in _FORMATTERS and bool(brackets) and brackets[-1].prints)
    output.append(f"({GUARD}(" if function == "eval" else token)
    brackets.append(_Bracket(function, prints, len(output)))


def _wrap_argument(output: list[str], start: int) -> None:
    """What lies between two strings may be half an expression, as in `x=="a"`, and is then left alone."""
    if start < len(output) and re.match(r"[\w(\[#-]", output[start]) and re.search(r"[\w)\].]$", output[-1]):
        output[start] = f"{SHOWN}({output[start]}"
        output[-1] += ")"


def _check_token(token: str, text: str, end: int, is_builtin: Callable[[str], bool]) -> None:
    first = token[0]
    if first == '"' and len(token) > 1:
        if "\0" in token:
            raise Refusal("a string may not hold a NUL character")
    elif first in "0123456789":
        if not _NUMBER.fullmatch(token):
            raise Refusal(f"'{token[:40]}' is neither a number nor a name; write a product with *")
    elif first.isascii() and first.isalpha():
        _check_name(token, text, end, is_builtin)
    elif token not in _SYMBOLS:
        raise Refusal(f"GP has no use for {token[:40]!r} outside a string or a comment")
    elif token == "\\" and (end == 1 or text[end : end + 1] in ("\\", "")):
        raise Refusal(f"the sandbox refuses the command '{text[end - 1 : end + 1]}'")
    elif token == "/" and text.startswith("*", end):
        raise Refusal("the sandbox refuses '/*' that only forms once spaces are dropped")


def _check_name(name: str, text: str, end: int, is_builtin: Callable[[str], bool]) -> None:
    if name in (GUARD, SHOWN) or (name not in ALLOWED and is_builtin(name)):
        raise Refusal(f"the sandbox refuses the function '{name}'", name)
    if name == "eval" and not text.startswith("(", end):
        raise Refusal("the sandbox refuses 'eval' except in a call, as in eval(x)", name)
    if name == "default" and not _DEFAULT.match(text, end):
        setting = re.compile(r'\(?"?(\w*)').match(text, end)
        shown = f"default({setting[1]})" if setting and setting[1] else "default"
        raise Refusal(f"the sandbox refuses '{shown}': it allows only format and realprecision", name)
