"""The one route from a machine's operations to its kernel, which a tape can take over."""

from collections.abc import Sequence
from typing import Protocol

from opcount._kernel import Kernel, Tape, Value

Operand = Value | Sequence[Value] | int


class _Call(Protocol):
    def __call__(self, instruction: str, /, *operands: Operand) -> Value: ...


class _ListCall(Protocol):
    def __call__(self, instruction: str, /, *operands: Operand) -> tuple[Value, ...]: ...


class _NumberCall(Protocol):
    def __call__(self, instruction: str, /, *operands: Operand) -> int: ...


class _TruthCall(Protocol):
    def __call__(self, instruction: str, /, *operands: Operand) -> bool: ...


class Port:
    """Typed views of one call. `constant` is never recorded: it makes inputs and does no work of a scheme."""

    value: _Call
    values: _ListCall
    number: _NumberCall
    truth: _TruthCall

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.constant: _Call = kernel.call
        self.route(None)

    def route(self, tape: Tape | None) -> None:
        self.tape = tape
        self.value = self.values = self.number = self.truth = (self.kernel if tape is None else tape).call

    def from_integers(self, kind: str, coefficients: Sequence[int]) -> Value:
        return self.constant(f"{kind}_import", [self.kernel.bigint(number) for number in coefficients])

    def to_integers(self, kind: str, element: Value) -> list[int]:
        return [int(coefficient) for coefficient in self.kernel.call(f"{kind}_export", element)]
