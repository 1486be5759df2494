"""Python's `for` as a counting loop, and a list that it fills by `append` as an array."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING

from opcount.language import tree
from opcount.language.grammars import Syntax
from opcount.language.psdl.context import name_of
from opcount.language.psdl.holding import Holder
from opcount.language.psdl.iteration import Span, combine, counting_loop
from opcount.language.psdl.lines import Line, outside_brackets

if TYPE_CHECKING:
    from opcount.language.psdl.statements import Block, Statements


def appended_list(line: Line) -> str | None:
    return str(line.word) if line.tokens[1:4] == [".", "append", "("] else None


def names_assigned_in(lines: list[Line]) -> set[str]:
    """Every name that the statements may rebind, and perhaps more."""
    assigned: set[str] = set()
    for line in (inner for top in lines for inner in top.walk()):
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


@dataclass
class _LoopHolder(Holder):
    """A loop also holds what its body would change."""

    changing: set[str] = field(default_factory=set)

    def needs_holding(self, value: tree.Expression, is_size: bool) -> bool:
        return super().needs_holding(value, is_size) or any(
            isinstance(node, tree.ListOf) or (isinstance(node, tree.Name) and node.name in self.changing)
            for node in tree.walk(value)
        )


class ForLoop:
    """One `for`. Unlike C, Python fixes the iterable first and sets the variable afresh in each pass."""

    def __init__(self, statements: Statements, line: Line) -> None:
        self.statements = statements
        self.context = statements.context
        self.line = line
        self.position = self.context.at(line.word)
        self.changing = names_assigned_in(line.body)
        self.before: list[tree.Statement] = []

    def lower(self, targets: Syntax, iterable: Syntax, empty_lists: set[str]) -> Block:
        frame, name = self.context.frame, name_of(targets)
        keeps_its_value = name not in self.changing and name not in frame.lasting
        self.changing.add(name or "")
        hold = _LoopHolder(self.context, changing=self.changing)
        span = self.statements.expressions.iteration.over(iterable, hold)
        self.before += hold.declarations()
        first: Block = ()
        if name and span.element is None and keeps_its_value:
            index = name
            self.statements.note_assignment(name)
        else:
            index = self.context.temporary("index")
            first = self.statements.assignment(targets, span.at(tree.Name(index, position=self.position)))
        with self.statements.in_loop(self._slots(index, span, empty_lists)):
            body = first + self.statements.block(self.line.body)
        if index == name:
            frame.finished_loops.add(index)
        split = outside_brackets(self.line.tokens, "in")[0]
        texts = tuple(map(self.context.written, (self.line.tokens[1:split], self.line.tokens[split + 1 :])))
        return (*self.before, replace(counting_loop(index, span, body), texts=texts, position=self.position))

    def _slots(self, index: str, span: Span, empty_lists: set[str]) -> dict[str, tree.Expression]:
        """Where each pass appends, for the lists that start empty and grow by exactly one element a pass."""
        lines = [inner for top in self.line.body for inner in top.walk()]
        if any(line.word in ("break", "continue") for line in lines):
            return {}
        mentions = Counter(
            str(token) for line in lines for token, after in pairwise([*line.tokens, ""]) if after != "["
        )
        mentions.update(
            str(a) for line in lines for a, *rest in _triples(line) if rest in (["[", "-"], ["[", ":"])
        )
        slots = {}
        for name in map(appended_list, self.line.body):
            if name in empty_lists and name and mentions[name] == 1:
                blank = tree.Type(tree.Kind.LIST, dimensions=(span.size(),))
                self.before.append(self.statements.declare(name, blank, None, self.position))
                slots[name] = combine(tree.Name(index, position=self.position), "-", span.start)
        return slots


def _triples(line: Line) -> zip[tuple[str, str, str]]:
    return zip(line.tokens, line.tokens[1:], line.tokens[2:], strict=False)
