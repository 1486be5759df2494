"""Deciding which names are words of the language.

Words newer than 2019 are contextual: `bytes` is a type in `bytes m;` and a variable in `bytes = 4;`.
"""

import unicodedata
from collections.abc import Container

from lark import Token

from opcount.language.tree import Kind

C_NUMBER_TYPES = ("char", "short", "int", "long", "signed", "unsigned", "float", "double")
C_WIDTHS = {
    f"{sign}int{style}{bits}_t": bits
    for sign in ("", "u")
    for style in ("", "_least", "_fast")
    for bits in (8, 16, 32, 64, 128)
}
_C_LIBRARY_TYPES = (
    *C_WIDTHS,
    "size_t",
    "ssize_t",
    "ptrdiff_t",
    "intptr_t",
    "uintptr_t",
    "intmax_t",
    "uintmax_t",
)
GROUP_TYPES = {"group1": Kind.GROUP1, "group2": Kind.GROUP2, "target": Kind.TARGET, "group": Kind.GROUP}
RESERVED_TYPES = {
    **GROUP_TYPES,
    "group0": Kind.GROUP1,
    "list": Kind.LIST,
    **dict.fromkeys(("integer", "void", *C_NUMBER_TYPES), Kind.INTEGER),
}
CONTEXTUAL_TYPES = {
    "residue": Kind.RESIDUE,
    "bigint": Kind.BIGINT,
    "bytes": Kind.BYTES,
    "bool": Kind.BOOL,
    **dict.fromkeys(_C_LIBRARY_TYPES, Kind.INTEGER),
}
QUALIFIERS = ("const", "volatile", "static", "extern", "register", "auto", "typedef")

KEYWORDS = {
    *RESERVED_TYPES,
    *QUALIFIERS,
    *("if", "else", "while", "do", "for", "switch", "case", "default", "break", "continue", "return"),
    *("xor", "xor_eq"),
}

_RESERVED = dict.fromkeys(RESERVED_TYPES, "TYPE") | dict.fromkeys(QUALIFIERS, "QUALIFIER")
_BEFORE_A_NAME = {"fixed": "QUALIFIER", "inline": "QUALIFIER", "param": "PARAM", "not": "NOT"}
_BETWEEN_OPERANDS = {"and": "AND", "or": "OR"}
_LONGEST_LENGTH = 200  # tokens between the angle brackets of `bigint<...>`


class Words:
    """Gives each NAME among `tokens` its terminal, as the parser reaches it."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.types = set(CONTEXTUAL_TYPES)
        self.variables: set[str] = set()
        self.typedef_names: set[int] = set()  # indices into `tokens`

    def classify(self, at: int, acceptable: Container[str]) -> Token:
        word = unicodedata.normalize("NFKC", self.tokens[at])
        terminal = self._terminal(word, at, acceptable)
        if word == "typedef":
            self.typedef_names = self._outside_brackets(at)
        elif terminal == "NAME":
            (self.types if at in self.typedef_names else self.variables).add(word)
        if terminal != "NAME" or word != self.tokens[at]:
            self.tokens[at] = self.tokens[at].update(terminal, word)
        return self.tokens[at]

    def _terminal(self, word: str, at: int, acceptable: Container[str]) -> str:
        if word in _RESERVED:
            return _RESERVED[word]
        if word == "inline" and "STRING" in (self._type_at(at + 1), self._type_at(at + 2)):
            return "INLINE"
        if word == "enum" and "ENUM" in acceptable and "LBRACE" in map(self._type_at, (at + 1, at + 2)):
            return "ENUM"
        if word in _BEFORE_A_NAME and self._type_at(at + 1) == "NAME" and _BEFORE_A_NAME[word] in acceptable:
            return _BEFORE_A_NAME[word]
        if word in _BETWEEN_OPERANDS and "NUMBER" not in acceptable and "OR" in acceptable:
            return _BETWEEN_OPERANDS[word]
        if word in self.types and "TYPE" in acceptable and self._reads_as_type(word, at, acceptable):
            return "TYPE"
        return "NAME"

    def _reads_as_type(self, word: str, at: int, acceptable: Container[str]) -> bool:
        following = self._type_at(at + 1)
        if self._type_at(at - 1) in ("TYPE", "GREATER"):
            return False
        if following == "NAME":
            return True
        if following == "LESS":
            return self._length_closes(at + 2)
        if word in self.variables or self.tokens[at - 1] in (")", "auto"):
            return False
        in_parameters = "NUMBER" not in acceptable
        return following in ("STAR", "RPAR") or (in_parameters and following in ("COMMA", "LSQB"))

    def _length_closes(self, start: int) -> bool:
        for token in self.tokens[start : start + _LONGEST_LENGTH]:
            if token.type in ("GREATER", "SEMICOLON", "AND", "OR", "QMARK", "LESS"):
                return token.type == "GREATER"
        return False

    def _outside_brackets(self, start: int) -> set[int]:
        """The indices up to the next semicolon that no bracket encloses."""
        indices, depth, at = set(), 0, start
        while self._type_at(at := at + 1) not in ("SEMICOLON", "") and self.tokens[at] != "typedef":
            depth += (self.tokens[at] in ("(", "[", "<")) - (self.tokens[at] in (")", "]", ">"))
            if depth == 0:
                indices.add(at)
        return indices

    def _type_at(self, at: int) -> str:
        return self.tokens[at].type if 0 <= at < len(self.tokens) else ""
