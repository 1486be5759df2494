"""Counting the functions of one scheme at one choice of sizes."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from opcount.counting.counter import Counter, Outcome
from opcount.counting.decisions import Decisions, Restart, ShapesFound, ShapesWanted
from opcount.counting.facts import Facts
from opcount.counting.formula import Formula
from opcount.counting.shapes import shape_of, size_doubts
from opcount.counting.tally import Tally
from opcount.errors import Diagnostic, OpcountError, Position
from opcount.language import tree
from opcount.semantics.loops import names_in
from opcount.semantics.values import Unknown, Value
from opcount.symbolic import Rational, Size


def _is_vague(declared: tree.Type | None) -> bool:
    """Whether the type leaves open something that a count may need."""
    if declared is None or None in declared.dimensions:
        return True
    if declared.kind == tree.Kind.LIST:
        return declared.items is None or any(map(_is_vague, declared.items))
    return declared.kind == tree.Kind.BIGINT and declared.length is None


def _warnings(function: tree.Function, counter: Counter) -> tuple[Diagnostic, ...]:
    """What the counter found, and a note of the sizes that it had to pin."""
    pinned = dict(counter.decisions.pinned)
    if not pinned:
        return tuple(counter.warnings)
    values = ", ".join(f"{name} = {value}" for name, value in pinned.items())
    message = f"'{function.name}' has no closed formula in {', '.join(pinned)}; it is counted at {values}"
    note = Diagnostic("note", message, function.position, "--set gives the count at other sizes")
    return (*counter.warnings, note)


class Session:
    """`sizes` are the values that the user gave. `fallbacks` serve where a size is needed and has none."""

    def __init__(
        self,
        facts: Facts,
        sizes: Mapping[str, Rational],
        fallbacks: Mapping[str, Rational],
        purpose: Literal["formula", "filter", "run"] = "formula",
    ) -> None:
        self.facts, self.program = facts, facts.program
        self.sizes, self.fallbacks, self.purpose = sizes, fallbacks, purpose
        self.outcomes: dict[Decisions, dict[object, Outcome]] = {}
        self.symmetric_pairing: Position | None = None
        self._symbols: set[str] = set()
        self._size_names: frozenset[str] = frozenset()
        self._counted: dict[str, tuple[Outcome, Counter]] = {}
        self._formulas: dict[str, Formula] = {}
        self._in_progress: set[str] = set()

    def symbol(self, name: str, may_be_zero: bool = False) -> Size:
        self._symbols.add(name)
        return Size.symbol(name, may_be_zero)

    def param_defaults(self) -> dict[str, Rational]:
        """The defaults that are whole numbers. A `param` defined by other names follows them instead."""
        counter = Counter(self, Decisions(shapes=()))
        with counter.guarded():
            for param in self.program.params:
                if param.default is not None and not names_in(param.default):
                    counter.free_param(param)
        return counter.defaults

    def globals(self) -> Counter:
        """A counter that has evaluated the sizes and globals, and no function."""
        decisions = Decisions(shapes=())
        while True:
            counter = Counter(self, decisions)
            try:
                with counter.guarded():
                    counter.define_globals()
                return counter
            except Restart as restart:
                decisions = restart.decisions

    def formula(self, function: tree.Function) -> Formula:
        if function.name not in self._formulas:
            self._formulas[function.name] = self._new_formula(function)
        return self._formulas[function.name]

    def _new_formula(self, function: tree.Function) -> Formula:
        outcome, counter = self._count(function)
        return replace(
            outcome.tally.formula(function.name),
            warnings=_warnings(function, counter),
            assumed_whole=frozenset(self._symbols),
            pinned=dict(counter.decisions.pinned),
            paper_numbering=self.program.paper_numbering,
        )

    def result(self, function: tree.Function) -> tuple[Value, tuple[Diagnostic, ...]]:
        """What the function returns, with the shapes that its callers give, and the warnings on the way."""
        decisions = Decisions(shapes=self._shapes(function))
        while True:
            outcome, counter = self._count(function, decisions)
            counter.position = function.position
            try:
                counter.insist(size_doubts(outcome.end.result))
            except Restart as restart:
                decisions = restart.decisions
            else:
                return outcome.end.result, _warnings(function, counter)

    def has_fixed_cost(self, function: tree.Function, tally: Tally) -> bool:
        """Whether this call costs what the function does on its own, so that `call_NAME` stands for it."""
        if function.name in self._in_progress:
            return False
        try:
            own = self._count(function)[0].tally
        except OpcountError:
            return False
        return own == tally

    def _count(self, function: tree.Function, decisions: Decisions | None = None) -> tuple[Outcome, Counter]:
        if decisions is None:
            if function.name not in self._counted:
                self._counted[function.name] = self._count(function, Decisions())
            return self._counted[function.name]
        self._in_progress.add(function.name)
        try:
            outcome, counter = self._attempt_until_done(function, decisions)
        finally:
            self._in_progress.discard(function.name)
        self.symmetric_pairing = self.symmetric_pairing or counter.symmetric_pairing
        for key, count in (*counter.scope.tally.items(), *outcome.tally.items()):
            if isinstance(key.what, Diagnostic) and count.constant:
                raise OpcountError(key.what.message, key.position, key.what.remedy)
        return outcome, counter

    def _attempt_until_done(self, function: tree.Function, decisions: Decisions) -> tuple[Outcome, Counter]:
        steps = 0
        while True:
            counter = Counter(self, replace(decisions, size_names=self._size_names))
            counter.steps = steps
            try:
                with counter.guarded():
                    return counter.count_function(function), counter
            except Restart as restart:
                decisions, self._size_names = (
                    restart.decisions,
                    self._size_names | restart.decisions.size_names,
                )
            except OpcountError:
                # A header that cannot be evaluated is left to the file's hook too.
                if not (counter.leaves_hooks and counter.in_header and counter.loop):
                    raise
                decisions = replace(decisions, hooked=decisions.hooked | {counter.loop.position})
            except ShapesWanted:
                decisions = replace(decisions, shapes=self._shapes(function))
            steps = counter.steps

    def _shapes(self, function: tree.Function) -> tuple[Value | None, ...]:
        """The shapes that flow into the function's shapeless parameters, from the first caller that knows."""
        shapes: list[Value | None] = [None] * len(function.parameters)
        wanted = [
            position for position, parameter in enumerate(function.parameters) if _is_vague(parameter.type)
        ]
        for caller, callees in self.facts.callees.items():
            if (
                function.name in callees
                and caller not in self._in_progress
                and any(shapes[at] is None for at in wanted)
            ):
                arguments = self._arguments(self.program.by_name[caller], function)
                for position in wanted:
                    if (
                        position < len(arguments)
                        and (found := arguments[position])
                        and not isinstance(found, Unknown)
                    ):
                        shapes[position] = shapes[position] or shape_of(found)
        return tuple(shapes)

    def _arguments(self, caller: tree.Function, callee: tree.Function) -> list[Value | None]:
        self._in_progress.add(caller.name)
        try:
            with suppress(OpcountError):
                self._attempt_until_done(caller, Decisions(spied=callee.name, shapes=self._shapes(caller)))
        except ShapesFound as found:
            return found.arguments
        finally:
            self._in_progress.discard(caller.name)
        return []
