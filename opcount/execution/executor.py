"""The executor: it follows one path through a scheme, with real values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto
from itertools import count
from time import process_time
from typing import Any

from opcount.curves.spec import RsaSpec
from opcount.errors import Diagnostic, OpcountError, Position
from opcount.execution.performing import Performer
from opcount.kernel.machine import Machine
from opcount.language import tree
from opcount.language.tree import Kind
from opcount.semantics.arithmetic import both, opposite
from opcount.semantics.conforming import conform
from opcount.semantics.expressions import Evaluator
from opcount.semantics.grouping import settle
from opcount.semantics.operators import Result
from opcount.semantics.values import (
    NOTHING,
    Constant,
    Element,
    Items,
    Origin,
    Scalar,
    Value,
    Verdict,
    constant,
    decided,
)
from opcount.symbolic import ONE, Rational, Size

MAX_OPEN_LOOP_SECONDS = 5
_FREE_TRIPS = 100


class Jump(Enum):
    BREAK = auto()
    CONTINUE = auto()


class AssertionFailed(OpcountError):
    """`cause` is the check inside the scheme that made the assertion false, if there is one."""

    def __init__(self, message: str, position: Position, remedy: str, cause: Diagnostic | None) -> None:
        super().__init__(message, position, remedy)
        self.cause = cause


class Executor(Evaluator):
    max_steps = 50_000_000

    def __init__(self, program: tree.Program, machine: Machine, sizes: Mapping[str, Rational]) -> None:
        super().__init__(program, sizes)
        self.machine = machine
        self.performer = Performer(machine)
        self.performed: Counter[tuple[str, tuple[Size, ...]]] = Counter()
        self.negations = 0
        self.loops_are_bounded = False
        self._failed_check: Diagnostic | None = None
        self._equations = 0
        # Why each flag is as it is, by id. Holding the flag keeps its id from being reused.
        self._causes: dict[int, tuple[Verdict, Diagnostic]] = {}
        self._narrowed: tree.Expression | None = None

    # Operations

    def perform(
        self, operation: str, *operands: Any, arguments: tuple[Size, ...] = (), times: Size = ONE
    ) -> Any:
        self.performed[operation, arguments] += 1
        return self.performer.perform(operation, operands, arguments)

    def compute(self, step: str, *operands: Any) -> Any:
        return self.performer.steps[step](*operands)

    @contextmanager
    def repeated(self, times: Size) -> Iterator[None]:
        """Running repeats by running again, so `times` is 1, or 0 for work that is not counted."""
        before = self.performed
        if times == 0:
            self.performed = Counter()
        yield
        self.performed = before

    def require(self, condition: Size, message: str, remedy: str) -> None:
        if condition == 0:
            raise self.error(message, remedy)

    def mismatch(self, message: str, remedy: str) -> None:
        raise self.error(message, remedy)

    def curve_constant(self, name: str) -> Size:
        machine = self.machine
        if name == "Order":
            spec = machine.spec
            return Size.of((spec.modulus if isinstance(spec, RsaSpec) else spec.r).bit_length())
        group = name.removesuffix("_bytes")
        return Size.of(machine.scalars.bytes if group == "INTEGER" else machine.group(group).bytes)

    # Variables

    def free_param(self, param: tree.Param) -> Constant:
        if param.default is not None:
            return self.default_of(param)
        self.position = param.position
        raise self.error(f"the size '{param.name}' has no value", f"add --set {param.name}=VALUE")

    def define_globals(self) -> None:
        with self.machine.recording(None):
            super().define_globals()

    def declare(self, node: tree.Declare) -> None:
        super().declare(node)
        declared = self.frame_of(node.name).types.get(node.name)
        is_bare_global = self.frame is self.globals and isinstance(node.value, tree.Placeholder | None)
        if is_bare_global and (generators := self._generators(self.peek(node.name) or declared)):
            self.globals.values[node.name] = generators

    def _generators(self, declared: Value | None) -> Value | None:
        """A global group element with no value is a random generator, and so is each entry of an array."""
        if isinstance(declared, Element):
            return replace(declared, data=self.performer.group(declared.kind).random())
        if not isinstance(declared, Items) or declared.declared is None:
            return None
        data = [self._generators(entry or declared.declared) for entry in declared.data]
        return replace(declared, data=data) if all(data) else None

    def assign(self, target: tree.Expression, source: tree.Expression, retypes: bool = False) -> Value:
        """Fresh numbers that fill an array of `integer<k>` are cut, as each would be on its own."""
        declared, entry, array = self._declared_target(target), source, None
        while isinstance(declared, Items) and isinstance(entry, tree.Over) and entry.form == "array":
            declared, entry, array = declared.declared, entry.body, entry
        is_fresh = isinstance(entry, tree.Builtin) and entry.name in ("random", "hash_to_integer")
        outer = self._narrowed
        self._narrowed = array if is_fresh and isinstance(declared, Scalar) else None
        stored = super().assign(target, source, retypes)
        self._narrowed = outer
        return stored

    def term(self, node: tree.Over, index: Size, use: Kind | None) -> Result:
        result = super().term(node, index, use)
        if node is self._narrowed and isinstance(result, Scalar):
            return replace(result, uniform=True)
        return result

    def unset(self, name: str, declared: Value | None) -> Value:
        remedy = "assign it first"
        if declared is None or declared == Scalar():
            known = {
                "Order": self.curve_constant("Order").constant,
                "Sep": getattr(self.machine.spec, "security_bits", None),
            }
            value = self.sizes.get(name, known.get(name))
            if value is not None and self.frame_of(name) is self.globals:
                return constant(int(value), Origin.SIZE, full_length=True)
            remedy += f", or add --set {name}=VALUE if it is a size"
        raise self.error(f"'{name}' is read before it is set", remedy)

    # Expressions

    def evaluate(self, node: tree.Expression, use: Kind | None = None) -> Result:
        is_negation = isinstance(node, tree.Unary) and node.operator == "!"
        self.negations += is_negation
        result = super().evaluate(node, use)
        self.negations -= is_negation
        if isinstance(result, Verdict) and not result.is_decided and len(self.stack) > 1:
            self._note_check(node, result)
        return result

    def _note_check(self, node: tree.Expression, verdict: Verdict) -> None:
        """The check to blame is the last suspect that was made, or read back from a flag."""
        if isinstance(node, tree.Name | tree.Index):
            self._failed_check = self._causes.get(id(verdict), (verdict, self._failed_check))[1]
            return
        if isinstance(node, tree.Compare) and node.operator in ("==", "!="):
            self._equations += 1
            are_equal = verdict.data == (node.operator == "==")
            subject = f"equation {self._equations} of '{self.stack[-1]}'"
            message = f"the sides of {subject} are equal" if are_equal else f"{subject} does not hold"
            is_suspect = not are_equal or node.operator == "!="
        elif isinstance(node, tree.Builtin) and node.name == "in_subgroup":
            message, is_suspect = f"a subgroup check of '{self.stack[-1]}' fails", not verdict.data
        else:
            if self._failed_check and not verdict.data:
                self._causes[id(verdict)] = verdict, self._failed_check
            return
        if is_suspect:
            self._failed_check = Diagnostic("note", message, node.position)
            self._causes[id(verdict)] = verdict, self._failed_check

    def _arm(self, branch: tree.If) -> Sequence[tree.Statement]:
        """A guard that lets the input pass is not why it is rejected later."""
        suspect = self._failed_check
        if self.is_true(branch.condition):
            return branch.then
        match branch.then:
            case [tree.Return(tree.Number(0) | tree.Truth(False))]:
                self._failed_check = suspect
        return branch.otherwise

    def is_true(self, node: tree.Expression) -> bool:
        return self._truth(self.condition(node))

    def _truth(self, verdict: Verdict) -> bool:
        if verdict.is_decided:
            return verdict.sure.evaluate({}) == 1
        if verdict.data is None:
            raise self.error("this condition uses a value that was never set", "assign it first")
        return bool(verdict.data)

    def conditional(self, node: tree.Conditional, use: Kind | None) -> Result:
        verdict = self.condition(node.condition)
        holds = self._truth(verdict)
        result = self.evaluate(node.then if holds else node.otherwise, use)
        is_left_out = node.filters and not holds and result == constant(1)
        return result if verdict.is_decided or is_left_out else conform(self, settle(self, result), None)

    def logical(self, node: tree.Logical) -> Verdict:
        is_and = node.operator == "&&"
        so_far: Verdict | None = None
        for operand in node.operands:
            if so_far is not None:
                self.perform("INTEGER_logical_and" if is_and else "INTEGER_logical_or")
            verdict = self.condition(operand)
            verdict = verdict if is_and else opposite(verdict)
            so_far = verdict if so_far is None else both(so_far, verdict)
            if not self._truth(verdict):
                break
        assert so_far is not None
        return so_far if is_and else opposite(so_far)

    def over(self, node: tree.Over, use: Kind | None) -> Result:
        if node.index is None:
            raise self.error(
                f"{node.form}(n, x) can be counted but not run: its terms are not told apart",
                f"index them: {node.form}(i, 0, n, x[i]), or in PSDL a generator over range(n)",
            )
        start, terms = self.bounds(node)
        return self.unrolled(node, start, int(terms.evaluate({})), use)

    def repeat(self, times: Size, body: tree.Expression, use: Kind | None) -> Value:
        raise self.error(
            "Repeat(n, x) can be counted but not run", "write a loop: for (i = 0; i < n; i++) y[i] = x[i];"
        )

    def check(self, condition: tree.Expression) -> None:
        position = self.position
        holds = self.is_true(condition)
        cause, self._failed_check = self._failed_check, None
        if not holds:
            is_refusal = isinstance(condition, tree.Unary) and condition.operator == "!"
            message = "the assertion failed" + (": what should be rejected is accepted" if is_refusal else "")
            raise AssertionFailed(message, position, "", None if is_refusal else cause)

    # Statements

    def call(self, function: tree.Function, arguments: Sequence[Value | None]) -> Any:
        if len(self.stack) == 1:
            self._failed_check, self._equations, self._causes = None, 0, {}
        return super().call(function, arguments)

    def run_body(self, function: tree.Function) -> Value:
        outcome = self.block(function.body or ())
        return outcome if isinstance(outcome, Value) else NOTHING

    def block(self, statements: Sequence[tree.Statement]) -> Value | Jump | None:
        """Gives the value that is returned, or the jump that is made, if the block is left early."""
        for statement in statements:
            self.position = statement.position
            outcome: Value | Jump | None = None
            match statement:
                case tree.Evaluate():
                    self.value(statement.expression)
                case tree.Declare():
                    self.declare(statement)
                case tree.If():
                    outcome = self.block(self._arm(statement))
                case tree.Loop():
                    outcome = self._loop(statement)
                case tree.Return():
                    outcome = self.returned(statement)
                case tree.Break():
                    outcome = Jump.BREAK
                case tree.Continue():
                    outcome = Jump.CONTINUE
            if outcome is not None:
                return outcome
        return None

    def _loop(self, loop: tree.Loop) -> Value | None:
        self.block(loop.setup)
        self.start_loop(loop)
        started = process_time()
        for trip in count():
            verdict = self.condition(loop.condition) if trip or loop.tests_first else decided(ONE)
            if not self._truth(verdict):
                break
            is_on_sizes = verdict.is_decided and not isinstance(loop.condition, tree.Truth | tree.Number)
            is_open_ended = not (is_on_sizes and self.loops_are_bounded and not verdict.trips)
            if is_open_ended and trip > _FREE_TRIPS and process_time() - started > MAX_OPEN_LOOP_SECONDS:
                self.position = loop.position
                raise self.error(
                    f"this loop has no known bound, and is over the limit of {MAX_OPEN_LOOP_SECONDS} seconds",
                    "check that it can end, or bound it by a size",
                )
            outcome = self.block(loop.body)
            if outcome is Jump.BREAK or isinstance(outcome, Value):
                return outcome if isinstance(outcome, Value) else None
            self.block(loop.step)
            self.end_trip(loop)
        return None
