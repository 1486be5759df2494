"""Reading a loop as a range of independent trips, joined only by products, sums and flags."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction

from opcount.batching import expressions as make
from opcount.batching.definitions import Definitions
from opcount.batching.effects import assigned
from opcount.batching.expressions import Signed, affine, names_in, negation, signed_operands, whole
from opcount.batching.flattening.frames import UnsupportedError
from opcount.language import tree
from opcount.language.tree import Expression, Kind, Statement

CARRIED = "it is in a loop whose trips depend on one another"
_UNCOUNTED = "it is in a loop that does not simply count its trips"
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True, slots=True)
class Counted:
    """A loop that moves `counter` by `step` until it reaches `bound`, or passes it if `inclusive`."""

    counter: str
    bound: Expression
    step: int
    inclusive: bool
    body: tuple[Statement, ...]

    def trips(self, start: Expression, bound: Expression) -> Expression:
        sign, stride = (1 if self.step > 0 else -1), abs(self.step)
        distance = affine((sign, bound), (-sign, start), (self.inclusive + stride - 1, make.number(1)))
        if (known := whole(distance)) is not None:
            return make.number(max(0, known // stride))
        return distance if stride == 1 else make.chain(distance, ("//", make.number(stride)))


def as_counted(loop: tree.Loop) -> Counted:
    body, steps = (loop.body, loop.step) if loop.step else (loop.body[:-1], loop.body[-1:])
    match loop.condition, steps:
        case (
            tree.Compare(written, left, right),
            [tree.Evaluate(tree.Assign(tree.Name(counter) as variable, moved))],
        ) if variable in (left, right) and written in _MIRRORED and loop.tests_first:
            comparison, bound = (written, right) if left == variable else (_MIRRORED[written], left)
            step = whole(affine((1, moved), (-1, variable)))
            body = _without_continue(body) if loop.step else body
            changed = assigned(body, bound).keys()
            is_steady = counter not in changed and (changed | {counter}).isdisjoint(names_in(bound))
            if step and (step > 0) == ("<" in comparison) and is_steady and not _jumps(body):
                return Counted(counter, bound, step, "=" in comparison, body)
    raise UnsupportedError(_UNCOUNTED)


def may_be_fractional(table: Definitions, *sizes: Expression) -> bool:
    """`i < log2(n)` rounds up, where the bound of a product or an array would round down."""
    sources = {param.name: param.default for param in table.program.params}
    sources |= {variable.name: variable.value for variable in table.program.globals}
    sources |= {name: definition.value for name, definition in table.entries.items()}
    pending: list[Expression | None] = list(sizes)
    while pending:
        match size := pending.pop():
            case tree.Builtin("log2" | "sqrt") | tree.Number(Fraction()) | tree.Call():
                return True
            case tree.Builtin("ceil" | "floor" | "len"):
                pass
            case tree.Name(name):
                pending.append(sources.pop(name, None))
            case _:
                make.map_children(size, pending.append)
    return False


def _jumps(body: tuple[Statement, ...]) -> bool:
    return any(
        isinstance(statement, tree.Break | tree.Continue)
        or (isinstance(statement, tree.If) and _jumps(statement.then + statement.otherwise))
        for statement in body
    )


def _without_continue(body: tuple[Statement, ...]) -> tuple[Statement, ...]:
    for place, statement in enumerate(body):
        match statement:
            case tree.If(_, [*before, tree.Continue()], otherwise):
                rest = otherwise + _without_continue(body[place + 1 :])
                return (*body[:place], replace(statement, then=tuple(before), otherwise=rest))
    return body


def item_by_item(counted: Counted, array: str, item: str) -> Counted | None:
    """The loop with `array[counter]` as the variable `item`, if it touches the array in no other way."""
    element = make.subscript(make.name(array), make.name(counted.counter))
    body = make.rewrite(counted.body, lambda node: make.name(item) if node == element else None)
    return None if array in names_in(body) or array in assigned(body) else replace(counted, body=body)


class Accumulation:
    """Finds what one trip does to a variable, whose value at the start of the trip is a name in `carried`."""

    def __init__(self, table: Definitions, loop: tree.Loop, index: str, carried: Collection[str]) -> None:
        self._table, self._loop, self._index, self._carried = table, loop, index, carried

    def is_carried(self, *pieces: object) -> bool:
        return not self._table.needed_by(*pieces).isdisjoint(self._carried)

    def over_all_trips(self, before: Expression, start: Expression, end: Expression) -> Expression:
        """What the loop makes of the value `before`, if one trip takes `start` to `end`."""
        table, count = self._table, self._table.counts[self._index]
        kind = table.kind_of(end)
        if table.is_flag(before) and table.is_flag(end):
            for survives in (True, False):
                if (conditions := self._conditions(end, start, survives)) is not None:
                    intact = make.all_of([before if survives else negation(before), self.all(conditions)])
                    return intact if survives else tree.Unary("!", intact, position=end.position)
        is_number = table.type_of(end) == tree.Type(Kind.INTEGER)
        multiplies = is_number or (kind and kind.is_group)
        if multiplies and (factors := self._operands(end, start, "*", "" if is_number else "/")):
            trips = make.over("product", self._index, count, make.product(factors))
            return trips if whole(table.look(before) or before) == 1 else make.chain(before, ("*", trips))
        if is_number and (terms := self._operands(end, start, "+", "-")):
            return make.chain(before, ("+", make.over("sum", self._index, count, make.total(terms))))
        raise UnsupportedError(CARRIED)

    def all(self, conditions: list[Expression]) -> Expression:
        """That the conditions hold on every trip. It has no spelling, so it must be taken apart again."""
        each = make.over("array", self._index, self._table.counts[self._index], make.all_of(conditions))
        return self._table.define("passed", make.builtin("all", each), construct=self._loop)

    def _operands(self, end: Expression, start: Expression, join: str, inverse: str) -> list[Signed] | None:
        found: list[Signed] = []
        while end != start:
            if looked := self._table.look(end):
                end = looked
                continue
            operands = signed_operands(end, join, inverse) or []
            carried = [operand for operand in operands if self.is_carried(operand[1])]
            if len(carried) != 1 or carried[0][0] < 0:
                return None
            found[:0] = [operand for operand in operands if operand is not carried[0]]
            end = carried[0][1]
        return found

    def _conditions(self, end: Expression, start: Expression, survives: bool) -> list[Expression] | None:
        """What must hold for a flag to keep the value `survives`, when it can never get that value back."""
        found: list[Expression] = []
        while end != start:
            if looked := self._table.look(end):
                end = looked
                continue
            parts = _flag_parts(end, survives)
            carried = [part for part in parts if self.is_carried(part)]
            if len(carried) != 1:
                return None
            found[:0] = [part if survives else negation(part) for part in parts if part is not carried[0]]
            end = carried[0]
        return found


def _flag_parts(flag: Expression, survives: bool) -> list[Expression]:
    """Parts such that the flag is `survives` exactly when each of them is."""
    match flag:
        case tree.Logical(operator, operands) if (operator == "&&") == survives:
            return list(operands)
        case tree.Conditional(condition, then, otherwise):
            if whole(then) == int(not survives) or (then == condition and not survives):
                return [negation(condition) if survives else condition, otherwise]
            if whole(otherwise) == int(not survives) or (otherwise == condition and survives):
                return [condition if survives else negation(condition), then]
    chained = (
        signed_operands(flag, "&") or signed_operands(flag, "*") if survives else signed_operands(flag, "|")
    )
    return [operand for _, operand in chained or []]
