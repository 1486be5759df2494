"""Taking a verifier's conditions apart into the checks that must all hold."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from opcount.batching import expressions as make
from opcount.batching.definitions import Definitions
from opcount.batching.expressions import GENERATED, negation, signed_operands, substitute, whole
from opcount.batching.flattening.frames import Exit, is_constant
from opcount.errors import Position
from opcount.language import tree
from opcount.language.tree import Expression, Kind

# A condition, whether it must hold or fail, and the indices over which it must.
_Claim = tuple[Expression, bool, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Check:
    """Unless `condition` holds for every value of the indices in `ranges`, the verifier returns `failure`."""

    condition: Expression
    ranges: tuple[str, ...]
    failure: Expression
    position: Position


class Splitter:
    """Sees through every definition but those that are `frozen`, whose values are wanted anyway."""

    def __init__(self, table: Definitions, frozen: Collection[str]) -> None:
        self._table, self._frozen = table, frozen
        self.opened: set[str] = set()

    def unfold(self, final: Expression, false: Expression, true: Expression) -> tuple[list[Exit], Expression]:
        """A returned value as further exits and, where possible, a constant."""
        exits: list[Exit] = []
        while not is_constant(final):
            if self._table.is_flag(final):
                return [*exits, Exit(final, false, is_returned=True)], true
            choice = self._as_choice(final)
            if choice is None:
                break
            arms = [(choice.otherwise, choice.condition, choice.then)]
            arms.append((choice.then, negation(choice.condition), choice.otherwise))
            guards = [arm for arm in arms if is_constant(arm[0])]
            if not guards:
                break
            failure, passes, final = min(guards, key=lambda guard: whole(guard[0]) != 0)
            exits.append(Exit(passes, failure))
        return exits, final

    def _as_choice(self, value: Expression) -> tree.Conditional | None:
        """Only if no declaration on the way converts the value."""
        while not isinstance(value, tree.Conditional):
            definition, looked = self._table.definition_of(value), self._table.look(value)
            if not definition or not looked or definition.name in self._frozen:
                return None
            if definition.type and (definition.type.length or definition.type.kind is Kind.BIGINT):
                return None
            value = looked
        return value

    def split(self, exit: Exit, ranges: tuple[str, ...]) -> Iterator[Check]:
        pending: list[tuple[_Claim, Position]] = [((exit.condition, True, ranges), GENERATED)]
        seen = set()
        while pending:
            claim, position = pending.pop()
            condition, holds, ranges = claim
            position = position if condition.position == GENERATED else condition.position
            if claim in seen or (whole(condition) is not None and bool(whole(condition)) == holds):
                continue
            seen.add(claim)
            if (parts := self._parts(*claim)) is None:
                condition = condition if holds else negation(condition)
                if exit.is_returned and isinstance(condition, tree.Logical):
                    # The counter weighs the arms of `a || b` in a value, but pays for both in a guard.
                    condition = self._table.define("either", condition, None, ranges)
                yield Check(condition, self._used(ranges, condition), exit.value, position)
            else:
                pending += [(part, position) for part in reversed(parts)]

    def _used(self, ranges: tuple[str, ...], condition: Expression) -> tuple[str, ...]:
        """A check on what all the instances share is made once. Other ranges stay: they may be empty."""
        used = self._table.indices_in(condition)
        return tuple(index for index in ranges if index in used or index != self._table.instance)

    def _parts(self, condition: Expression, holds: bool, ranges: tuple[str, ...]) -> list[_Claim] | None:
        table = self._table
        match condition:
            case tree.Unary("!", operand):
                return [(operand, not holds, ranges)]
            case tree.Logical(operator, operands) if (operator == "&&") == holds:
                return [(operand, holds, ranges) for operand in operands]
            case tree.Chain() if table.is_flag(condition):
                joins = ("&", "*") if holds else ("|",)
                flags = next(filter(None, (signed_operands(condition, join) for join in joins)), None)
                return [(flag, holds, ranges) for _, flag in flags] if flags else None
            case tree.Builtin("probability", (_, inner)):
                return [(inner, holds, ranges)]
            case tree.Builtin("all", (tree.Over(index=str(bound)) as each,)) if holds:
                index = table.index(each.stop, bound, ranges)
                return [(substitute(each.body, {bound: make.name(index)}), True, (*ranges, index))]
            case tree.Compare("==" | "!=" as operator, left, right):
                return self._comparison(left, right, holds == (operator == "=="), ranges)
            case tree.Conditional(test, then, otherwise):
                if _decides(otherwise, not holds) or (otherwise == test and holds):
                    return [(test, True, ranges), (then, holds, ranges)]
                if _decides(then, not holds) or (then == test and not holds):
                    return [(test, False, ranges), (otherwise, holds, ranges)]
        definition, looked = table.definition_of(condition), table.look(condition)
        if not definition or not looked or definition.name in self._frozen:
            return None
        if not table.is_flag(looked) and not self._as_choice(condition):
            return None
        if definition.construct and self._parts(looked, holds, ranges) is None:
            return None
        self.opened.add(definition.name)
        return [(looked, holds, ranges)]

    def _comparison(
        self, left: Expression, right: Expression, equal: bool, ranges: tuple[str, ...]
    ) -> list[_Claim] | None:
        """A flag or a choice of constants, compared with a constant."""
        value, constant = (left, whole(right)) if whole(right) is not None else (right, whole(left))
        if constant in (0, 1) and self._table.is_flag(value):
            return [(value, equal == bool(constant), ranges)]
        choice = self._as_choice(value) if constant is not None else None
        if choice and None not in (whole(choice.then), whole(choice.otherwise)):
            then, otherwise = (make.number(whole(arm) == constant) for arm in (choice.then, choice.otherwise))
            return [(replace(choice, then=then, otherwise=otherwise), equal, ranges)]
        return None


def _decides(value: Expression, truth: bool) -> bool:
    return whole(value) is not None and bool(whole(value)) == truth
