"""Running a scheme's tests, and recording its functions' kernel calls for timing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import randbits
from typing import Any

from opcount.curves.catalogue import find_curve
from opcount.errors import Diagnostic, OpcountError, Position
from opcount.execution.executor import AssertionFailed, Executor
from opcount.execution.preflight import refuse_too_much_work
from opcount.kernel.machine import Machine, Tape
from opcount.language import tree
from opcount.semantics.joining import as_data, summary
from opcount.semantics.sequences import copied
from opcount.semantics.values import Constant, Element, Items, Scalar, Value
from opcount.symbolic import Rational


@dataclass(frozen=True)
class TestResult:
    """One test's outcome. `cause` is the equation behind a failed assertion; `seed` repeats the run."""

    __test__ = False  # not a pytest class

    test: str
    passed: bool
    seed: int
    failure: Diagnostic | None = None
    cause: Diagnostic | None = None
    operations: Mapping[tuple[str, tuple[Rational, ...]], int] = field(
        default_factory=dict, repr=False, hash=False
    )


@dataclass(frozen=True)
class RecordedCall:
    """The kernel calls of one function. `sizes` are the integer arguments that were constants."""

    function: str
    tape: Tape
    sizes: Mapping[str, Rational]


def run_tests(
    program: tree.Program,
    curve: str | Path,
    tests: Sequence[str],
    sizes: Mapping[str, Rational],
    seed: int | None,
) -> tuple[TestResult, ...]:
    _require_tests(program, tests)
    machine = Machine(find_curve(str(curve)))
    seed = randbits(32) if seed is None else seed
    return tuple(_run_test(Executor(program, machine, sizes), test, seed) for test in tests)


def _require_tests(program: tree.Program, tests: Sequence[str]) -> None:
    if not tests:
        raise OpcountError(
            "there is no test_* function to run",
            Position(program.file),
            "add one: test_honest() { ...; assert(verify(pk, m, signature)); }",
        )


def _execute(executor: Executor, test: str) -> None:
    executor.loops_are_bounded = refuse_too_much_work(executor.program, test, executor.sizes)
    with executor.guarded():
        executor.define_globals()
        executor.call(executor.program.by_name[test], ())


def _run_test(executor: Executor, test: str, seed: int) -> TestResult:
    executor.machine.seed(seed)  # so that a test repeats whichever others run with it
    try:
        _execute(executor, test)
    except OpcountError as error:
        cause = error.cause if isinstance(error, AssertionFailed) else None
        return TestResult(test, False, seed, error.diagnostic, cause)
    operations = {
        (operation, tuple(argument.evaluate({}) for argument in arguments)): times
        for (operation, arguments), times in executor.performed.items()
    }
    return TestResult(test, True, seed, operations=operations)


def record_calls(
    program: tree.Program, machine: Machine, sizes: Mapping[str, Rational]
) -> list[RecordedCall]:
    """Each function that the tests call, at its first call outside a `!`. A failed test raises."""
    tests = [function.name for function in program.functions if function.name.startswith("test_")]
    _require_tests(program, tests)
    recorded: dict[str, RecordedCall] = {}
    for test in tests:
        _execute(_Recorder(program, machine, sizes, recorded), test)
    return [recorded[function.name] for function in program.functions if function.name in recorded]


class _Recorder(Executor):
    def __init__(
        self,
        program: tree.Program,
        machine: Machine,
        sizes: Mapping[str, Rational],
        recorded: dict[str, RecordedCall],
    ) -> None:
        super().__init__(program, machine, sizes)
        self.recorded = recorded
        self.is_recording = False

    def call(self, function: tree.Function, arguments: Sequence[Value | None]) -> Any:
        is_reported = not function.name.startswith(("test_", "_"))
        if is_reported and function.name not in self.recorded and not (self.negations or self.is_recording):
            self._record(function, arguments)
        return super().call(function, arguments)

    def _record(self, function: tree.Function, arguments: Sequence[Value | None]) -> None:
        """Run the function apart, knowing only what its parameters declare, as `estimate` does."""
        sizes: dict[str, Rational] = {}
        plain: list[Value | None] = []
        for parameter, argument in zip(function.parameters, arguments, strict=False):
            if isinstance(argument, Constant) and parameter.type in (None, tree.Type(tree.Kind.INTEGER)):
                sizes[parameter.name] = argument.size.evaluate({})
                plain.append(replace(argument, full_length=True))
            else:
                plain.append(argument and _plain(copied(argument), keeps_lengths=parameter.type is None))
        tape, position = self.machine.tape(), self.position
        state = {name: copied(value) for name, value in self.globals.values.items()}
        self.is_recording = True
        with self.machine.recording(tape):
            super().call(function, plain)
        self.is_recording, self.globals.values, self.position = False, state, position
        self.recorded[function.name] = RecordedCall(function.name, tape, sizes)


def _plain(value: Value, keeps_lengths: bool) -> Value:
    match value:
        case Element():
            return replace(value, fixed=False)
        case Constant() | Scalar() if not keeps_lengths and as_data(value).kind == tree.Kind.INTEGER:
            return Scalar(data=value.data)
        case Items():
            data = [entry and _plain(entry, keeps_lengths) for entry in value.data]
            return replace(value, element=summary(data), known=tuple(data) if value.listed else (), data=data)
    return value
