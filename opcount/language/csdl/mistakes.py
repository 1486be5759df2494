"""Syntax errors that say what was expected, and how to mend the usual slips."""

from lark import Token

from opcount.errors import OpcountError, Position, suggest
from opcount.files.reading import Source
from opcount.language.csdl.words import CONTEXTUAL_TYPES, RESERVED_TYPES
from opcount.language.grammars import position_of
from opcount.language.pasted import stray_character

_USE_A_LIST = "hold the parts in a list: key = (a, b); (a, b) = key;"
_UNREADABLE = {
    "/*": ("this comment is never closed", "end it with */"),
    '"': ("this string is never closed", 'end it with "'),
    "'": ("a single quote only encloses one character", 'write strings as "text", and x\' as x_prime'),
    "#": ("CSDL has no preprocessor", "write a constant as 'param n = 10;' and a comment after //"),
    ".": ("CSDL has no structures", _USE_A_LIST),
    "->": ("CSDL has no structures", _USE_A_LIST),
}
_UNSUPPORTED_WORDS = {
    "struct": _USE_A_LIST,
    "union": _USE_A_LIST,
    "enum": "declare constants outside the functions, as 'enum { A = 1, B };', and variables as integer",
    "sizeof": "write the number, or len(a) for the length of an array",
    "goto": "use a loop, break or return",
    "def": "give a PSDL file the extension .psdl",
}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SHOWN = {
    "NUMBER": "an expression",
    "SEMICOLON": "';'",
    "RPAR": "')'",
    "RSQB": "']'",
    "COLON": "':'",
    "COMMA": "','",
    "LBRACE": "'{'",
    "TYPE": "a type",
    "NAME": "a name",
    "LPAR": "'('",
    "WHILE": "'while'",
    "GREATER": "'>'",
    "STRING": "a string",
}


def unreadable(rest: str, position: Position) -> OpcountError:
    """The error for text that starts with no token."""
    for start, (message, remedy) in _UNREADABLE.items():
        if rest.startswith(start):
            return OpcountError(message, position, remedy)
    return stray_character(rest[0], position)


def unsupported(word: str, position: Position) -> OpcountError:
    return OpcountError(
        f"CSDL has no '{word}'{' here' * (word == 'enum')}", position, _UNSUPPORTED_WORDS[word]
    )


def unexpected(tokens: list[Token], at: int, acceptable: set[str], source: Source) -> OpcountError:
    """The error for `tokens[at]`, or for the end of the file, where one of `acceptable` had to come."""
    if at == len(tokens):
        return _early_end(tokens, acceptable, source)
    token, previous = tokens[at], tokens[max(at - 1, 0)]
    position = position_of(token, source)
    for word in (previous, tokens[max(at - 2, 0)]):
        if word in _UNSUPPORTED_WORDS:
            return unsupported(word, position_of(word, source))
    if token == ":" and previous.type == "NAME" and tokens[max(at - 2, 0)] in (";", "{", "}"):
        return OpcountError("CSDL has no labels", position, _UNSUPPORTED_WORDS["goto"])
    if at and token.type == previous.type == "NAME" and _starts_declaration(tokens, at - 1):
        remedy = suggest(
            previous, [*RESERVED_TYPES, *CONTEXTUAL_TYPES], "use a type such as group1 or integer"
        )
        return OpcountError(f"there is no type named '{previous}'", position_of(previous, source), remedy)
    if "SEMICOLON" in acceptable and "NUMBER" not in acceptable and _ends_statement(previous, token):
        return _missing_semicolon(previous, source)
    message = f"expected {_describe(acceptable)}, not '{token[:40]}'"
    return OpcountError(message, position, _remedy(token, previous, acceptable))


def _starts_declaration(tokens: list[Token], at: int) -> bool:
    if tokens[at].line != tokens[at + 1].line:
        return False
    return at == 0 or tokens[at - 1] in (";", "{", "}", "(", ",") or tokens[at - 1].type == "QUALIFIER"


def _ends_statement(previous: Token, token: Token) -> bool:
    return token == "}" or previous.end_line != token.line


def _missing_semicolon(previous: Token, source: Source) -> OpcountError:
    position = source.position(previous.end_line or 1, previous.end_column or 1)
    return OpcountError(f"expected ';' after '{previous[:40]}'", position, "end the statement with ';'")


def _early_end(tokens: list[Token], acceptable: set[str], source: Source) -> OpcountError:
    unclosed = []
    for token in tokens:
        if token in _CLOSERS:
            unclosed.append(token)
        elif token in _CLOSERS.values():
            unclosed.pop()
    if unclosed:
        opener = unclosed[-1]
        remedy = f"add the missing '{_CLOSERS[opener]}'"
        return OpcountError(f"this '{opener}' is never closed", position_of(opener, source), remedy)
    message = f"expected {_describe(acceptable)}, but the file ends"
    return OpcountError(message, position_of(tokens[-1], source), "finish the declaration")


def _describe(acceptable: set[str]) -> str:
    if "IF" in acceptable:
        return "a statement"
    if "PARAM" in acceptable:
        return "a declaration or a function"
    if "NUMBER" in acceptable:
        return "an expression"
    shown = [text for terminal, text in _SHOWN.items() if terminal in acceptable]
    if "SLASH" in acceptable:
        shown = ["an operator", *(text for text in shown if text not in ("'('", "'>'", "a string"))]
    return " or ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def _remedy(token: Token, previous: Token, acceptable: set[str]) -> str:
    if token.type in ("TYPE", "QUALIFIER") or previous.type == "TYPE":
        return "a declaration is a type and then a name, and a word of the language cannot be a name"
    if token.type in ("NAME", "NUMBER", "LPAR") and "SLASH" in acceptable:
        return "write the operator, as in 2 * x, or the missing ',' or ';'"
    if token == "=" and "SLASH" in acceptable:
        return "compare with ==; only a variable, an element or a list of them can be assigned to"
    if acceptable == {"LPAR"} and previous.type == "NAME":
        return "outside a function, write only declarations such as 'integer x = 1;'"
    if token == "{" and previous == "^":
        return "put the exponent in round brackets: g^(a + b)"
    return "check the brackets and punctuation up to here"
