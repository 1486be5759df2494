"""Running statements symbolically: branches become conditional values, and loops become families."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from opcount.batching import expressions as make
from opcount.batching.definitions import Definitions
from opcount.batching.effects import Effect, assigned, returns_in
from opcount.batching.expressions import affine, negation, whole
from opcount.batching.flattening import loops
from opcount.batching.flattening.frames import (
    NOTHING,
    Exit,
    Frame,
    UnsupportedError,
    as_value,
    is_constant,
    outcome,
    runs_of,
)
from opcount.batching.flattening.outlining import outline
from opcount.batching.flattening.preparing import exits_as_asserts
from opcount.batching.flattening.values import MAX_UNROLLED, Evaluator
from opcount.batching.kinds import element_type
from opcount.language import tree
from opcount.language.tree import Expression, Kind, Statement

MAX_STEPS = 10_000
MAX_INLINED_DEPTH = 8


class TooLongError(Exception):
    """Opening up the verifier takes more than MAX_STEPS statements."""


class Flattener(Evaluator):
    def __init__(self, table: Definitions, frame: Frame, kept: Mapping[int, str]) -> None:
        super().__init__(table, frame, kept)
        self._callers: list[str] = []
        self._steps = 0

    def declare(self, variable: str, type: tree.Type | None) -> None:
        self.frame.types[variable] = self.sized(type)
        self.frame.declared[variable] = type
        self.frame.values.pop(variable, None)

    def inline(self, call: tree.Call, arguments: list[Expression | None]) -> Expression:
        callee = self.table.program.by_name[call.function]
        if callee.body is None or not self._is_worth_inlining(callee, arguments):
            raise UnsupportedError("it is in a function that is left as it is")
        if (
            callee.name in (*self._callers, self.frame.function.name)
            or len(self._callers) > MAX_INLINED_DEPTH
        ):
            raise UnsupportedError("it is in a function that is recursive, or called too deep")
        caller, self.frame = self.frame, Frame(callee)
        self._callers.append(caller.function.name)
        try:
            for parameter, argument in zip(callee.parameters, arguments, strict=False):
                if given := argument or (parameter.value and self.value(parameter.value)):
                    self.frame.values[parameter.name] = given
            for parameter in callee.parameters:
                given = self.frame.values.get(parameter.name)
                self.declare(parameter.name, parameter.type)
                if given:
                    self.frame.values[parameter.name] = self._as_argument(given, parameter.name)
            final = self.block(callee.body, is_tail=True) or NOTHING
            hint, type = callee.name.strip("_") + "_value", self.sized(callee.result)
            if not self.frame.exits:
                return self.named(final, hint, type)
            return self.table.define(
                hint, as_value(self.frame.exits, final), type, self.active, construct=call
            )
        finally:
            self.frame = caller
            self._callers.pop()

    def _as_argument(self, value: Expression, parameter: str) -> Expression:
        """A parameter's type yields to its argument's, which may be of another length or shape."""
        declared, known = self.frame.types[parameter], self.table.type_of(value)
        if declared and declared.dimensions and isinstance(value, tree.ListOf):
            declared = replace(declared, dimensions=(None, *declared.dimensions[1:]))
        yields = declared and known and (declared.items or known.length or declared.kind is Kind.GROUP)
        return self.named(value, parameter, None if yields else declared)

    def _is_worth_inlining(self, callee: tree.Function, arguments: list[Expression | None]) -> bool:
        """Whether it may hold an equation or a subgroup check, or builds a base in a way that is plain."""
        sources = self.table.in_order(self.table.needed_by(tuple(arguments)))
        effect = self.table.effects.of(
            make.call(callee.name, ()), *arguments, *(each.value for each in sources)
        )
        if effect & (Effect.PAIRS | Effect.CHECKS_SUBGROUP):
            return True
        gives_elements = not callee.result or callee.result.kind.is_group or callee.result.kind is Kind.LIST
        return gives_elements and not any(isinstance(node, tree.If) for node in tree.walk(callee))

    def block(self, statements: Iterable[Statement], is_tail: bool = False) -> Expression | None:
        """The value that the block surely returns, if any. Nothing follows a block that `is_tail`."""
        pending = deque(statements)
        self.frame.following.append(pending)
        try:
            while pending:
                self._steps += 1
                if self._steps > MAX_STEPS:
                    raise TooLongError
                if final := self._attempt(pending.popleft(), pending, is_tail):
                    return final
            return None
        finally:
            self.frame.following.pop()

    def _attempt(self, statement: Statement, pending: deque[Statement], is_tail: bool) -> Expression | None:
        before = self.frame.snapshot(assigned(statement))
        exits, worked_out = len(self.frame.exits), len(self.worked_out)
        try:
            if reason := self.kept.get(id(statement)):
                raise UnsupportedError(reason)
            return self._run(statement, pending, is_tail)
        except UnsupportedError as refusal:
            self.frame.restore(before)
            del self.frame.exits[exits:], self.worked_out[worked_out:]
            if self._callers and Effect.PAIRS not in self.table.effects.of(self.frame.function):
                raise
            if _sole_outcome(statement) is not None or not returns_in(statement):
                self._set_aside(statement, pending, str(refusal))
                return None
            if not is_tail or self._callers:
                raise
            rest = exits_as_asserts((statement, *pending))
            call = outline(self.table, self.frame, rest, self.frame.function.result)
            return self.define("result", call, reason=str(refusal))

    def _run(self, statement: Statement, pending: deque[Statement], is_tail: bool) -> Expression | None:
        match statement:
            case tree.Declare(variable, type, value):
                initial = value and self.to_assign(value)
                self.declare(variable, type)
                if initial:
                    self.assign(make.name(variable), initial)
            case tree.Evaluate(tree.Assign(target, value, _, retypes)):
                self.assign(target, self.to_assign(value), retypes)
            case tree.Evaluate(expression):
                self.named(self.value(expression), "unused")
            case tree.Return(value):
                return self.value(value) if value else NOTHING
            case tree.If():
                return self._if(statement, pending, is_tail)
            case tree.Loop():
                return self._loop(statement)
        return None

    def _set_aside(self, first: Statement, pending: deque[Statement], reason: str) -> None:
        """Leave a statement as it is, in a helper that returns whether it passed and what it assigned."""
        statements, failure = self._with_followers(first, pending), _sole_outcome(first)
        live = self.frame.live()
        outputs = [variable for variable in assigned(*statements) if variable in live]
        for node in tree.walk(*statements):
            if isinstance(node, tree.Declare) and node.name in outputs:
                self.frame.declared[node.name] = self.frame.types[node.name] = None
        results = [make.TRUE] * bool(failure or not outputs) + [make.name(variable) for variable in outputs]
        refusal = make.returning(make.list_of([make.FALSE] * len(results)) if outputs else make.FALSE)
        body = make.rewrite(
            tuple(statements), lambda node: refusal if isinstance(node, tree.Return) else None
        )
        ending = make.returning(make.list_of(results) if len(results) > 1 else results[0])
        call = outline(self.table, self.frame, (*body, ending))
        hint = outputs[0] if len(results) == len(outputs) == 1 else "part#"
        whole_result = self.define(hint, call, self.frame.types.get(hint), reason)
        parts = [make.subscript(whole_result, make.number(place)) for place in range(len(results))]
        parts = parts if len(results) > 1 else [whole_result]
        if failure:
            self.frame.exits.append(Exit(replace(parts[0], position=first.position), failure))
        self.frame.restore(dict.fromkeys(assigned(*statements)))
        for variable, part in zip(outputs, parts[len(parts) - len(outputs) :], strict=True):
            self.assign(make.name(variable), part)

    def _with_followers(self, first: Statement, pending: deque[Statement]) -> list[Statement]:
        """The statement, and those after it that go on filling the same arrays."""
        arrays = {
            name for name in assigned(first) if (type := self.frame.types.get(name)) and type.dimensions
        }
        statements = [first]
        while pending and not arrays.isdisjoint(assigned(pending[0])):
            if returns_in(pending[0]) or Effect.PAIRS in self.table.effects.of(pending[0]):
                break
            statements.append(pending.popleft())
        return statements

    def _if(self, branch: tree.If, pending: deque[Statement], is_tail: bool) -> Expression | None:
        condition = self.value(branch.condition)
        if (decided := whole(condition)) is not None:
            pending.extendleft(reversed(branch.then if decided else branch.otherwise))
            return None
        arms = [
            (branch.then, negation(condition), branch.otherwise),
            (branch.otherwise, condition, branch.then),
        ]
        guards = [(value, passes, other) for arm, passes, other in arms if (value := _returned_at_once(arm))]
        if guards:
            value, passes, other = min(guards, key=lambda guard: whole(guard[0]) != 0)
            self.frame.exits.append(Exit(passes, value))
            pending.extendleft(reversed(other))
            return None
        failure = _sole_outcome(branch)
        if failure is not None or not returns_in(branch):
            self._join_arms(branch, self.named(condition, "condition"), failure)
            return None
        if not is_tail:
            raise UnsupportedError("it is in a loop that returns in several ways")
        before, start, results = self.frame.snapshot(assigned(branch, *pending)), len(self.frame.exits), []
        for arm in (branch.then, branch.otherwise):
            with self.branch(branch):
                final = self.block((*arm, *pending), is_tail=True) or NOTHING
            results.append(as_value(self.frame.take_exits(start), final))
            self.frame.restore(before)
        choice = tree.Conditional(condition, results[0], results[1], position=branch.position)
        return self.table.define("result", choice, None, self.active, construct=branch)

    def _join_arms(self, branch: tree.If, condition: Expression, failure: Expression | None) -> None:
        live = self.frame.live()
        changed = [variable for variable in assigned(branch) if variable in live]
        before, start, worked_out = (
            self.frame.snapshot(assigned(branch)),
            len(self.frame.exits),
            len(self.worked_out),
        )
        values, passes = [], []
        for arm in (branch.then, branch.otherwise):
            with self.branch(branch):
                returned = self.block(arm)
            conditions = [exit.condition for exit in self.frame.take_exits(start)]
            passes.append(make.FALSE if returned else make.all_of(conditions))
            values.append([self.value(make.name(variable)) for variable in changed])
            self.frame.restore(before)
        is_plain = len(self.worked_out) == worked_out and not any(
            map(self.table.is_unset, values[0] + values[1])
        )

        def choice(hint: str, then: Expression, otherwise: Expression, plain: bool) -> Expression:
            value = tree.Conditional(condition, then, otherwise, position=branch.position)
            type = self.frame.types.get(hint)
            return self.table.define(hint, value, type, self.active, construct=None if plain else branch)

        if failure is not None:
            passed = choice("passed#", passes[0], passes[1], False)
            self.frame.exits.append(Exit(replace(passed, position=branch.position), failure))
        for variable, then, otherwise in zip(changed, *values, strict=True):
            self.frame.values[variable] = (
                then if then == otherwise else choice(variable, then, otherwise, is_plain)
            )

    def _loop(self, loop: tree.Loop) -> Expression | None:
        live = self.frame.live()
        counted = loops.as_counted(loop)
        again = deque[Statement]([replace(loop, setup=())])
        self.frame.following.append(again)
        try:
            self.block(loop.setup)
            start = self.size(make.name(counted.counter))
            bound = self.size(counted.bound)
            if loops.may_be_fractional(self.table, start, bound):
                raise UnsupportedError("it is in a loop whose bound need not be a whole number")
            count = counted.trips(start, bound)
            if (trips := whole(count)) is None or trips > MAX_UNROLLED:
                if counted.counter in live or Effect.VARIES in self.table.effects.of(counted.bound):
                    raise UnsupportedError(loops.CARRIED)
                self._family(loop, counted, start, count, live, again)
                return None
            for trip in range(trips + 1):
                self.frame.values[counted.counter] = affine((1, start), (trip * counted.step, make.number(1)))
                if trip < trips and (final := self.block(counted.body)):
                    return final
            return None
        finally:
            self.frame.following.pop()

    def _family(
        self,
        loop: tree.Loop,
        counted: loops.Counted,
        start: Expression,
        count: Expression,
        live: Mapping[str, None],
        again: deque[Statement],
    ) -> None:
        """Run the body once, for any trip."""
        frame, table = self.frame, self.table
        first_exit, first_value = len(frame.exits), len(self.worked_out)
        before = {name: self.value(make.name(name)) for name in assigned(counted.body) if name in live}
        with self.ranging_over(count, counted.counter) as index:
            is_from_zero = whole(start) == 0 and counted.step == 1
            counted, items = self._by_item(counted, before if is_from_zero else {}, index)
            again.extendleft(make.evaluate(make.name(item)) for item in items.values())
            carried = self._carry(name for name in assigned(counted.body) if name not in items.values())
            frame.values[counted.counter] = affine((counted.step, make.name(index)), (1, start))
            if self.block(counted.body):
                raise UnsupportedError("it is in a loop that returns on its first trip")
            after = {name: self.value(make.name(items.get(name, name))) for name in before}
        accumulation = loops.Accumulation(table, loop, index, set(carried.values()))
        exits = frame.take_exits(first_exit)
        if len(runs_of(exits)) > 1:
            raise UnsupportedError("it is in a loop that returns in several ways")
        if accumulation.is_carried(*(exit.condition for exit in exits), *(after[array] for array in items)):
            raise UnsupportedError(loops.CARRIED)
        self.worked_out[first_value:] = [
            entry for entry in self.worked_out[first_value:] if not accumulation.is_carried(entry[0])
        ]
        frame.restore(dict.fromkeys((*carried, counted.counter)))
        for name, old in before.items():
            if name in items:
                self.assign(make.name(name), make.over("array", index, count, after[name]))
            else:
                value = accumulation.over_all_trips(old, make.name(carried[name]), after[name])
                frame.values[name] = self.define(name, value, frame.types.get(name))
        if exits:
            passed = accumulation.all([exit.condition for exit in exits])
            frame.exits.append(Exit(passed, exits[0].value))

    def _by_item(
        self, counted: loops.Counted, arrays: Mapping[str, Expression], index: str
    ) -> tuple[loops.Counted, dict[str, str]]:
        """Where the loop fills a whole array, one entry a trip, that entry becomes a variable of its own."""
        items = {}
        for array, old in arrays.items():
            item = self.table.fresh(array)
            covers = self.length_of(old) == self.table.counts[index]
            if covers and (rewritten := loops.item_by_item(counted, array, item)):
                counted, items[array] = rewritten, item
                self.declare(item, element_type(self.frame.declared.get(array)))
                self.frame.values[item] = self.table.select(old, make.name(index))
        return counted, items

    def _carry(self, variables: Iterable[str]) -> dict[str, str]:
        """Give each variable an unknown value: whatever the trips before left in it."""
        carried = {}
        for variable in variables:
            old = self.frame.values.get(variable)
            type = self.frame.types.get(variable) or (self.table.type_of(old) if old else None)
            carried[variable] = self.table.fresh(variable, type)
            if old and self.table.is_flag(old):
                self.table.flags.add(carried[variable])
            self.frame.values[variable] = make.name(carried[variable])
        return carried


def _returned_at_once(arm: Sequence[Statement]) -> Expression | None:
    return _sole_outcome(arm[0]) if len(arm) == 1 and isinstance(arm[0], tree.Return) else None


def _sole_outcome(statement: Statement) -> Expression | None:
    """The constant that every `return` in the statement gives, if there is one."""
    values = [found.value or NOTHING for found in returns_in(statement)]
    return values[0] if all(map(is_constant, values)) and len(set(map(outcome, values))) == 1 else None
