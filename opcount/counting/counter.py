"""The counter: it walks a function once for all inputs and sizes, and tallies what would be performed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from opcount.counting import branches, indexed, loops, recursion
from opcount.counting.decisions import Decisions, ShapesFound, ShapesWanted
from opcount.counting.formula import Formula
from opcount.counting.paths import Paths
from opcount.counting.tally import Key, Path, Tally
from opcount.errors import Diagnostic
from opcount.language import tree
from opcount.language.tree import Kind
from opcount.operations import CALL_PREFIX, CONSTANTS
from opcount.semantics.operators import Result
from opcount.semantics.sequences import without_constants
from opcount.semantics.values import (
    NOTHING,
    Constant,
    Element,
    Items,
    Origin,
    Scalar,
    Unknown,
    Value,
    Verdict,
    as_given,
    constant,
    repeated,
)
from opcount.semantics.variables import Frame
from opcount.symbolic import ONE, Size
from opcount.symbolic.size import TooIntricate

if TYPE_CHECKING:
    from opcount.counting.session import Session


_SOME_NAMES = frozenset({""})


def _any_like(value: Element | Scalar | Verdict) -> Value:
    return Verdict() if isinstance(value, Verdict) else type(value)(value.kind)


class Outcome(NamedTuple):
    """What a call does. It depends only on the descriptions of the arguments, so it is remembered."""

    tally: Tally
    end: Path
    reassigned: frozenset[str]
    stored_into: frozenset[str]
    warnings: dict[Diagnostic, None]


class Counter(Paths):
    def __init__(self, session: Session, decisions: Decisions) -> None:
        super().__init__(session.program, session.sizes, decisions)
        self.session = session
        self.leaves_hooks = session.purpose == "filter"
        self.counts_headers = session.purpose == "run"
        self.outcomes = session.outcomes.setdefault(decisions, {})
        self.activations: dict[str, list[recursion.Arguments]] = {}
        self.levels: dict[str, recursion.Level] = {}
        self.never_assigned: set[str] = set()
        self.in_condition = False

    # Names with no value

    def free_param(self, param: tree.Param) -> Constant:
        if param.default is None:
            return constant(self._size_named(param.name), Origin.SIZE)
        default = self.default_of(param)
        if not isinstance(default.exact.constant, int) or default.exact.constant < 0:
            return default  # a probability, say: only whole numbers are symbolic
        self.defaults[param.name] = default.exact.constant
        return constant(self.session.symbol(param.name, may_be_zero=default.exact == 0), Origin.SIZE)

    def _size_named(self, name: str) -> Size:
        value = self.sizes.get(name, self.session.fallbacks.get(name))
        return self.session.symbol(name) if value is None else Size.of(value)

    def curve_constant(self, name: str) -> Size:
        return self.session.symbol(name)

    def unset(self, name: str, declared: Value | None) -> Value:
        function = self.frame_of(name).function
        is_number = declared is None or declared == Scalar()
        key = f"{function.name}.{name}" if function else name
        if kind := dict(self.decisions.elements).get(key):
            return Element(kind)
        has_value = function is None and any(
            name in known for known in (self.sizes, self.session.fallbacks, CONSTANTS)
        )
        is_left_to_gp = self.leaves_hooks and function is None and name in self.session.facts.inline_names
        if is_number and is_left_to_gp and not has_value:
            return constant(self.session.symbol(name, may_be_zero=True), Origin.SIZE, full_length=True)
        if is_number and (has_value or key in self.decisions.size_names):
            return constant(self._size_named(name), Origin.SIZE, full_length=True)
        is_parameter = function is not None and any(
            parameter.name == name for parameter in function.parameters
        )
        if function and not is_parameter:
            if name in self.session.facts.assigned[function.name]:
                return declared or Unknown()
            if key not in self.never_assigned and name not in self.session.facts.placeholders:
                self.warn(f"'{name}' is read but never assigned", "give it a value, or make it a parameter")
            self.never_assigned.add(key)
        names = frozenset({key})
        if declared is None:
            return Unknown(names)
        return Scalar(names=names) if is_number else as_given(declared)

    def stated_probability(self) -> Size | None:
        own = self.globals.values.get("if_prob")
        if isinstance(own, Constant):
            return own.exact
        value = self.sizes.get("if_prob", self.session.fallbacks.get("if_prob"))
        return None if value is None else Size.of(value)

    def seek_shape(self) -> None:
        if self.decisions.shapes is None:
            raise ShapesWanted

    # Statements

    def block(self, statements: Sequence[tree.Statement], then_rejects: bool = False) -> None:
        for position, statement in enumerate(statements):
            if not self.alive:
                return
            self.position = statement.position
            match statement:
                case tree.Evaluate():
                    self.value(statement.expression)
                case tree.Declare():
                    self.declare(statement)
                case tree.If():
                    following = statements[position + 1 : position + 2]
                    branches.count_if(self, statement, branches.rejects(following, then_rejects))
                case tree.Loop():
                    loops.count_loop(self, statement)
                case tree.Return():
                    self._return(statement)
                case tree.Break() | tree.Continue():
                    paths = self.scope.breaks if isinstance(statement, tree.Break) else self.scope.continues
                    paths.append(self.snapshot())
                    self.resume(None)

    def _return(self, statement: tree.Return) -> None:
        result = self.returned(statement)
        if level := self.levels.get(self.stack[-1]):
            level.results.append(result)
        self.scope.returns.append(self.snapshot(result))
        self.resume(None)

    def tested(self, condition: tree.Expression) -> Verdict:
        outer, self.in_condition = self.in_condition, True
        verdict = self.condition(condition)
        self.in_condition = outer
        return verdict

    def hook_body(self, tally: Tally) -> Formula:
        formula = tally.formula("")
        self.insist(self.culprits(*map(Size.symbol, formula.symbols & self.indices.keys())))
        return formula

    # Expressions

    def conditional(self, node: tree.Conditional, use: Kind | None) -> Result:
        return branches.count_conditional(self, node, use)

    def logical(self, node: tree.Logical) -> Verdict:
        return branches.count_logical(self, node)

    def over(self, node: tree.Over, use: Kind | None) -> Result:
        return indexed.count_over(self, node, use)

    def repeat(self, times: Size, body: tree.Expression, use: Kind | None) -> Value:
        with self.repeated(times):
            value = self.value(body, use)
        return repeated(value, times)

    def check(self, condition: tree.Expression) -> None:
        self.tested(condition)

    # Calls

    def count_function(self, function: tree.Function) -> Outcome:
        """A function on its own: its parameters hold any values of their types."""
        self.define_globals()
        for name in self.session.facts.assigned_globals:
            self._forget_global(name, is_first_to_run=function.name.startswith("test_"))
        self.frame = Frame(function)
        self.position = function.position
        self.stack.append(function.name)
        if any(parameter.type is None for parameter in function.parameters):
            self.seek_shape()
        self.bind(function, self.decisions.shapes or ())
        for parameter in function.parameters:
            declared = self.frame.types.get(parameter.name)
            if parameter.name not in self.frame.values:
                self.frame.values[parameter.name] = self.unset(parameter.name, declared)
        try:
            return self._outcome(function)
        except TooIntricate:
            self.insist(frozenset(list(self.indices.values())[:1] or self.defaults))
            raise

    def _forget_global(self, name: str, is_first_to_run: bool) -> None:
        """Another function may have changed it."""
        values, declared = self.globals.values, self.globals.types.get(name)
        match value := values.get(name):
            case Constant():
                del values[name]
            case _ if is_first_to_run:
                pass
            case Scalar() if name not in self.session.facts.literal_globals:
                pass  # a drawn or computed value shows the length of later ones
            case Items() if isinstance(declared, Items) and declared.declared:
                values[name] = as_given(replace(declared, length=declared.length or value.length))
            case Items():
                values[name] = without_constants(value)
            case Element() | Scalar() | Verdict():
                is_typed = type(declared) is type(value)
                values[name] = declared if declared and is_typed else _any_like(value)

    def call(self, function: tree.Function, arguments: Sequence[Value | None]) -> tuple[Value, Frame]:
        if function.name == self.decisions.spied:
            raise ShapesFound(list(arguments))
        for name in self.session.facts.assigned_globals:
            self.note_read(name)
        return super().call(function, arguments)

    def run_body(self, function: tree.Function) -> Value:
        outer = self.activations.get(function.name)
        if outer and (result := recursion.reenter(self, function, outer)):
            return result
        position = self.position
        outcome = self._outcome(function)
        if self.leaves_hooks and not outer and self.session.has_fixed_cost(function, outcome.tally):
            self.scope.tally.add(Key(CALL_PREFIX + function.name, position), self.weight)
        else:
            self.scope.tally.include(outcome.tally, self.weight)
        self.frame.values = dict(outcome.end.locals)
        self.frame.reassigned, self.frame.stored_into = set(outcome.reassigned), set(outcome.stored_into)
        for name in self.session.facts.assigned_globals & outcome.end.globals.keys():
            self.globals.values[name] = outcome.end.globals[name]
        self.position = position
        return outcome.end.result

    def _outcome(self, function: tree.Function) -> Outcome:
        changing = tuple(self.globals.values.get(name) for name in self.session.facts.assigned_globals)
        # Which valueless names an argument came from matters only if they come back in the result.
        arguments = tuple(
            replace(value, names=_SOME_NAMES) if isinstance(value, Scalar) and value.names else value
            for value in self.frame.values.values()
        )
        key = (function.name, tuple(self.frame.values), arguments, changing, tuple(self.indices.items()))
        outcome = self.outcomes.get(key) or self._run(function)
        if not self.levels and not getattr(outcome.end.result, "names", None):
            self.outcomes[key] = outcome
        self.warnings |= outcome.warnings
        return outcome

    def _run(self, function: tree.Function) -> Outcome:
        saved = self.warnings, self.loop, self.trips_are_stated, self.in_condition
        self.warnings, self.loop, self.trips_are_stated, self.in_condition = {}, None, False, False
        self.activations.setdefault(function.name, []).append(dict(self.frame.values))
        scope = self.explore(lambda: self.block(function.body or ()))
        self.activations[function.name].pop()
        if scope.end and not scope.returns:  # a body that is left empty still gives a value of its type
            scope.end = replace(scope.end, result=self.declared_type(function.result) or Unknown())
        end = self.meet([*scope.returns, scope.end]) or replace(self.snapshot(NOTHING), weight=ONE)
        frame = self.frame
        outcome = Outcome(
            scope.tally, end, frozenset(frame.reassigned), frozenset(frame.stored_into), self.warnings
        )
        self.warnings, self.loop, self.trips_are_stated, self.in_condition = saved
        return outcome
