"""The names that a top-level statement reads and sets, from its tokens: it may be any Python."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from lark import Token

from opcount.language.psdl import vocabulary
from opcount.language.psdl.effects import names_assigned_in
from opcount.language.psdl.lines import Line, closing_bracket, outside_brackets

_CHANGING_METHODS = (*vocabulary.LIST_METHODS, "clear")


def target_paths(target: list[Token]) -> list[tuple[Token, tuple[int, ...]]]:
    """Each name of a target such as `a, (b, c)`, with its place. Empty for any other target."""
    found, path = [], [0]
    for before, token in zip([",", *target], target, strict=False):
        if token.type == "NAME" and before in (",", "(", "["):
            found.append((token, tuple(path)))
        elif token in ("(", "[") and before in (",", "(", "["):
            path.append(0)
        elif token in (")", "]"):
            path.pop()
        elif token == ",":
            path[-1] += 1
        elif token == ":" and len(found) == 1 == len(path):
            return [(found[0][0], ())]  # an annotation
        else:
            return []
    outermost = 0 if outside_brackets(target, ",") else 1
    return [(name, place[outermost:]) for name, place in found]


def defaults_in(heading: list[Token]) -> Iterator[int]:
    """Where a heading reads globals. In `f(n, G=Array(Group1(), n))` the second n is the parameter."""
    commas = outside_brackets(heading[3:], ",")
    starts = [3, *(at + 4 for at in commas)]
    for start, stop in pairwise([*starts, len(heading)]):
        others = {str(heading[at]) for at in starts if at != start and at < len(heading)}
        yield from (at for at in range(start + 1, stop) if heading[at] not in others)


def split_at_commas(tokens: list[Token]) -> list[list[Token]]:
    ends = [-1, *outside_brackets(tokens, ","), len(tokens)]
    return [tokens[start + 1 : stop] for start, stop in pairwise(ends)]


def in_brackets(tokens: list[Token], opening: int) -> list[list[Token]]:
    """The arguments of a call, or the parameters of a heading."""
    return [part for part in split_at_commas(tokens[opening + 1 : closing_bracket(tokens, opening)]) if part]


def globals_in(function: Line) -> Iterator[tuple[list[Token], int]]:
    """Where a function's body may name a global."""
    lines = list(function.walk())[1:]
    own = names_assigned_in(function.body) | {str(part[0]) for part in in_brackets(function.tokens, 2)}
    own -= {str(token) for line in lines if line.word == "global" for token in line.tokens}
    for tokens in (line.tokens for line in lines):
        signs = outside_brackets(tokens, "=")
        for at, token in enumerate(tokens):
            is_keyword = tokens[at + 1 : at + 2] == ["="] and at + 1 not in signs
            if token.type == "NAME" and token not in own and tokens[at - 1] != "." and not is_keyword:
                yield tokens, at


def run_with(line: Line) -> Iterator[Line]:
    """A statement and those inside it, but for the bodies of the functions and classes that it defines."""
    yield line
    for inner in () if line.word in ("def", "class") else line.body:
        yield from run_with(inner)


def names_set_by(line: Line) -> Iterator[Token]:
    tokens = line.tokens
    if line.word in ("def", "class") or (line.word == "del" and tokens[2:3] == ["["]):
        yield from tokens[1:2]
    elif tokens[1:3] == [".", "<"]:
        yield from (token for token in takewhile(lambda token: token != ">", tokens) if token.type == "NAME")
    elif line.word == "for":
        yield from (
            name for name, _ in target_paths(list(takewhile(lambda token: token != "in", tokens[1:])))
        )
    elif signs := outside_brackets(tokens, "="):
        for start, end in pairwise([-1, *signs]):
            yield from (name for name, _ in target_paths(tokens[start + 1 : end]))
    is_list_method = tokens[1:2] == ["."] and any(each in _CHANGING_METHODS for each in tokens[2:3])
    if tokens[1:] and (tokens[1].type == "UPDATE" or tokens[1] == "[" or is_list_method):
        yield line.word
