"""Python's `for` as a counting loop, and a list that it fills by `append` as an array."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from opcount.language import tree
from opcount.language.grammars import Syntax
from opcount.language.psdl import effects
from opcount.language.psdl.context import items_of, name_of
from opcount.language.psdl.holding import Holder
from opcount.language.psdl.iteration import Span, combine, counting_loop
from opcount.language.psdl.lines import Line, outside_brackets

if TYPE_CHECKING:
    from opcount.language.psdl.statements import Block, Statements


@dataclass
class _LoopHolder(Holder):
    """A loop also holds what its body would change, and the length of a list that a call may append to."""

    changing: set[str] = field(default_factory=set)
    passed: set[str] = field(default_factory=set)

    def needs_holding(self, value: tree.Expression, is_size: bool) -> bool:
        for node in tree.walk(value):
            match node:
                case tree.Name(name) if name in self.changing:
                    return True
                case tree.Builtin("len", (tree.Name(name),)) if name in self.passed:
                    return True
                case tree.ListOf():
                    return True
        return super().needs_holding(value, is_size)


class ForLoop:
    """One `for`. Unlike C, Python fixes the iterable first and sets the variable afresh in each pass."""

    def __init__(self, statements: Statements, line: Line) -> None:
        self.statements = statements
        self.context = statements.context
        self.line = line
        self.position = self.context.at(line.word)
        self.rebound = effects.names_assigned_in(line.body)
        self.before: list[tree.Statement] = []
        self.after: list[tree.Statement] = []

    def lower(self, targets: Syntax, iterable: Syntax, empty_lists: set[str]) -> Block:
        frame, name, lines = self.context.frame, name_of(targets), self.line.body
        changing = {*self.rebound, *effects.names_grown_in(lines), name or ""}
        passed = effects.names_passed_in(lines, self.context.signatures)
        hold = _LoopHolder(self.context, changing=changing, passed=passed)
        span = self.statements.expressions.iteration.over(iterable, hold)
        self.before += hold.declarations()
        first: Block = ()
        rows: dict[str, tree.Expression] = {}
        if name and span.element is None and name not in self.rebound and name not in frame.lasting:
            index = name
            self.statements.note_assignment(name)
        else:
            index = self.context.temporary("index")
            element = span.at(tree.Name(index, position=self.position))
            first = self.statements.assignment(targets, element)
            rows = dict(self._rows(targets, element))
        with self.statements.in_loop(dict(self._slots(index, span, empty_lists))), frame.substituting(rows):
            body = first + self.statements.block(lines)
        if index == name:
            frame.finished_loops.add(index)
        split = outside_brackets(self.line.tokens, "in")[0]
        texts = tuple(map(self.context.written, (self.line.tokens[1:split], self.line.tokens[split + 1 :])))
        loop = replace(counting_loop(index, span, body), texts=texts, position=self.position)
        return (*self.before, loop, *self.after)

    def _rows(self, targets: Syntax, element: tree.Expression) -> Iterator[tuple[str, tree.Expression]]:
        """In `for row in M: row[j] = x`, `row` stands for the entry of M, which the store changes."""
        name = name_of(targets)
        if isinstance(element, tree.ListOf):
            for item, part in zip(items_of(targets) or (), element.items, strict=False):
                yield from self._rows(item, part)
        elif name and name in effects.names_stored_into(self.line.body) - self.rebound:
            yield name, element

    def _slots(self, index: str, span: Span, empty_lists: set[str]) -> Iterator[tuple[str, tree.Index]]:
        """Where each pass appends, for the lists that grow by one element a pass: that has a closed form."""
        lines, frame, position = self.line.body, self.context.frame, self.position
        if any(line.word in ("break", "continue") for top in lines for line in top.walk()):
            return
        for name in effects.names_grown_in(lines):
            if effects.appends_in(lines, name) != 1 or name in self.line.tokens:
                continue
            uses = list(effects.other_uses(lines, name))
            if name in empty_lists and all(uses):
                array = name
            elif not uses and name not in frame.parameters:  # a return must not lose what was appended
                array = self.context.temporary("appended")
                self.after.append(self.statements.grow(name, tree.Name(array, position=position), position))
            else:
                continue
            blank = tree.Type(tree.Kind.LIST, dimensions=(span.size(),))
            self.before.append(self.statements.declare(array, blank, None, position))
            place = combine(tree.Name(index, position=position), "-", span.start)
            yield name, tree.Index(tree.Name(array, position=position), place, position=position)
