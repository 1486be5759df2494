"""Writing checks and the definitions that they need back out as a function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from opcount.batching import expressions as make
from opcount.batching.analysis import Analysis
from opcount.batching.checks import Check
from opcount.batching.definitions import Definition, Definitions
from opcount.batching.equations import EACH
from opcount.batching.expressions import whole
from opcount.batching.flattening.frames import ABORT, NOTHING
from opcount.batching.naming import readable
from opcount.language import tree
from opcount.language.tree import Expression, Kind, Statement, Type


def without_markers(expression: Expression) -> Expression:
    def replacement(node: tree.Node) -> Expression | None:
        return node.arguments[0] if isinstance(node, tree.Builtin) and node.name == EACH else None

    return make.rewrite(expression, replacement)


def write_verifier(
    analysis: Analysis, checks: Sequence[Check], final: Expression, idle: Sequence[Expression] = ()
) -> list[tree.Function]:
    """The verifier that makes `checks` and returns `final`, after the helpers that it calls."""
    flat, table, writer = analysis.flat, analysis.table, _Writer(analysis.table)
    checks = [replace(check, condition=without_markers(check.condition)) for check in checks]
    match checks[-1:]:
        case [Check(tree.Compare() as last, (), failure)] if (whole(failure), whole(final)) == (0, 1):
            checks, final = checks[:-1], last
    body = list(flat.prologue)
    for ranges, alike in groupby(checks, lambda check: check.ranges):
        body += writer.guards(list(alike), ranges)
    body += writer.definitions(tuple(idle), final)
    body += [] if final == NOTHING else [make.returning(final)]
    function = replace(flat.function, parameters=flat.parameters, body=tuple(body), local_names=frozenset())
    called = {node.function for node in tree.walk(function) if isinstance(node, tree.Call)}
    helpers = [helper for name, helper in table.helpers.items() if name in called]
    return [readable(each, table.program) for each in (*helpers, function)]


class _Writer:
    def __init__(self, table: Definitions) -> None:
        self._table = table
        self._written: set[str] = set()

    def definitions(self, *pieces: object) -> list[Statement]:
        """Each value is worked out just before its first use, so the checks before it still protect it."""
        needed = self._table.needed_by(*pieces, known=self._written)
        self._written |= needed
        statements: list[Statement] = []
        for unpacking, alike in groupby(
            self._table.in_order(needed), lambda d: self._table.unpackings.get(d.name)
        ):
            if unpacking is None:
                statements += map(self._declaration, alike)
                continue
            copies = [replace(copy, value=None, type=self._type_of(copy)) for copy in alike]
            copies.sort(key=lambda copy: copy.type.kind.value if copy.type else "")
            statements += map(self._declaration, copies)
            statements += self._looped([make.evaluate(unpacking)], copies[0].indices)
        return statements

    def _type_of(self, copy: Definition) -> Type | None:
        return self._table.type_of(copy.value) if copy.value and not copy.type else copy.type

    def guards(self, checks: list[Check], ranges: tuple[str, ...]) -> Iterator[Statement]:
        """Neighbours share a loop unless something has to be worked out between them."""
        waiting: list[Statement] = []
        for check in checks:
            if definitions := self.definitions(check.condition, tuple(map(make.name, ranges))):
                yield from self._looped(waiting, ranges)
                yield from definitions
                waiting = []
            waiting.append(_guard(check))
        yield from self._looped(waiting, ranges)

    def _looped(self, statements: list[Statement], ranges: tuple[str, ...]) -> list[Statement]:
        for index in reversed(ranges if statements else ()):
            statements = [make.for_each(index, self._table.counts[index], *statements)]
        return statements

    def _declaration(self, definition: Definition) -> tree.Declare:
        table, value, type = self._table, definition.value, definition.type
        if type is None and value and (kind := table.kind_of(value)) and (kind.is_group or kind is Kind.BOOL):
            type = Type(kind)
        lengths = tuple(_at_least_zero(table.counts[index]) for index in definition.indices)
        for index, length in reversed(list(zip(definition.indices, lengths, strict=True))):
            value = value and make.over("array", index, length, value)
        return make.declare(
            definition.name, type and replace(type, dimensions=lengths + type.dimensions), value
        )


def _at_least_zero(count: Expression) -> Expression:
    """A loop from 3 to n is empty at n = 2, but an array of n - 3 entries is an error."""
    subtracts = any(isinstance(n, tree.Chain) and "-" in dict(n.rest) for n in tree.walk(count))
    return make.builtin("max", make.number(0), count) if subtracts else count


def _guard(check: Check) -> Statement:
    if check.failure == ABORT:
        return make.evaluate(make.builtin("assert", check.condition))
    return make.unless(check.condition, make.returning(None if check.failure == NOTHING else check.failure))
