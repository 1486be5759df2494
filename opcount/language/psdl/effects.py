"""What statements may do to variables, as far as their tokens show before they are lowered."""

from collections.abc import Container, Iterator

from opcount.language.psdl.lines import Line, outside_brackets, with_alternatives


def _every(lines: list[Line]) -> Iterator[Line]:
    return (inner for top in lines for inner in top.walk())


def list_method(line: Line) -> str | None:
    """`append` or `extend`, if the statement calls it on a variable."""
    is_call = line.tokens[1:4] in ([".", "append", "("], [".", "extend", "("])
    return str(line.tokens[2]) if is_call else None


def names_assigned_in(lines: list[Line]) -> set[str]:
    """Every name that the statements may rebind, and perhaps more."""
    assigned: set[str] = set()
    for line in _every(lines):
        tokens = line.tokens
        ends = [at for at, token in enumerate(tokens) if token.type == "UPDATE"]
        ends += outside_brackets(tokens, "in" if line.word == "for" else "=")
        depth = 0
        for before, token, after in zip(
            [",", *tokens], tokens[: max(ends, default=0)], tokens[1:], strict=False
        ):
            depth += token == "[" and (depth > 0 or before not in (",", "(", "[", "=", "for"))
            depth -= token == "]" and depth > 0
            if depth == 0 and after != "[":
                assigned.add(str(token))
    return assigned


def names_grown_in(lines: list[Line]) -> list[str]:
    return list(dict.fromkeys(str(line.word) for line in _every(lines) if list_method(line)))


def names_stored_into(lines: list[Line]) -> set[str]:
    return {str(line.word) for line in _every(lines) if line.tokens[1:2] == ["["]}


def names_passed_in(lines: list[Line], functions: Container[str]) -> set[str]:
    """The variables that may be whole arguments of these functions."""
    return {
        str(token)
        for line in _every(lines)
        if any(token in functions for token in line.tokens)
        for at, token in enumerate(line.tokens[2:-1], 2)
        if line.tokens[at - 1] in ("(", ",", "=") and line.tokens[at + 1] in (",", ")")
        if line.tokens[at - 2] != "len"
    }


def appends_in(lines: list[Line], name: str) -> int | None:
    """How often the statements append to a list; None unless that is the same on every path."""
    total = 0
    for clauses in with_alternatives(lines):
        first = clauses[0]
        counts = {appends_in(clause.body, name) for clause in clauses}
        if not first.body:
            counts = {int(first.word == name and list_method(first) == "append")}
        elif first.word != "if" or clauses[-1].word != "else":
            counts.add(0)
        count = counts.pop()
        if counts or count is None:
            return None
        total += count
    return total


def other_uses(lines: list[Line], name: str) -> Iterator[bool]:
    """For each use of a list but to append to it, whether it is of one entry, counted from the start."""
    for line in _every(lines):
        start = int(line.word == name and list_method(line) == "append")
        for at in (at for at in range(start, len(line.tokens)) if line.tokens[at] == name):
            rest = line.tokens[at + 1 :]
            inside = rest[1 : outside_brackets(rest, "]")[0]] if rest[:1] == ["["] else []
            yield bool(inside) and inside[0] != "-" and ":" not in inside
