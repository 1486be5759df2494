"""What the rules of evaluation ask of the pass that applies them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import Any

from opcount.errors import Diagnostic, OpcountError, Position
from opcount.language.tree import Kind
from opcount.semantics.values import Constant, Culprits, Scalar, Unknown, Value, Verdict, kind_of
from opcount.symbolic import ONE, Size
from opcount.symbolic.functions import floor


class Context(ABC):
    """The counter tallies each operation; the executor also performs it. `position` is the current node's."""

    def __init__(self, position: Position, paper_numbering: bool) -> None:
        self.position = position
        self.paper_numbering = paper_numbering
        self.symmetric_pairing: Position | None = None
        self.warnings: dict[Diagnostic, None] = {}
        self.repetitions: tuple[Size, ...] = ()  # the n of each enclosing Repeat(n, x) and product(n, x)

    @abstractmethod
    def perform(
        self, operation: str, *operands: Any, arguments: tuple[Size, ...] = (), times: Size = ONE
    ) -> Any:
        """Count an operation of the catalogue, and return its result's data."""

    @abstractmethod
    def compute(self, step: str, *operands: Any) -> Any:
        """The data of a step that is not counted, such as inverting a point."""

    @abstractmethod
    def repeated(self, times: Size) -> AbstractContextManager[None]:
        """Within this, each operation counts `times` times."""

    @abstractmethod
    def require(self, condition: Size, message: str, remedy: str) -> None:
        """It is an error to come here where `condition` is 0."""

    @abstractmethod
    def curve_constant(self, name: str) -> Size:
        """A number that the curve or database fixes, such as `Order`."""

    # Sizes are always known when a scheme runs, so only the counter overrides these.

    def culprits(self, *sizes: Size) -> Culprits:
        """What keeps these sizes from being numbers."""
        return frozenset()

    def insist(self, culprits: Culprits) -> None:  # noqa: B027
        """Start again with these sizes given values, or these loops unrolled."""

    def treat_as_sizes(self, names: frozenset[str]) -> None:  # noqa: B027
        """Start again with these valueless names as sizes."""

    def treat_as_elements(self, value: Value, kind: Kind) -> None:  # noqa: B027
        """Start again with the untyped names that `value` was made from as elements of this group."""

    def assume_never(self, condition: Size) -> bool:
        """Leave the sizes at which a rare condition holds out of the formula, if that can be done."""
        return condition == 0

    def seek_shape(self) -> None:  # noqa: B027
        """Start again with the shapes that callers give to the function's lists, if that is untried."""

    def error(self, message: str, remedy: str) -> OpcountError:
        return OpcountError(message, self.position, remedy)

    def warn(self, message: str, remedy: str) -> None:
        self.warnings[Diagnostic("warning", message, self.position, remedy)] = None

    def mismatch(self, message: str, remedy: str) -> None:
        """Something that cannot run, though its count is certain."""
        self.warn(message, remedy)

    def pairs_symmetrically(self) -> None:
        self.symmetric_pairing = self.symmetric_pairing or self.position

    def out_of_range(self, position: int, length: int) -> None:
        self.mismatch(
            f"index {position} is out of range: the length is {length}",
            "indices run from 0 to the length - 1",
        )

    def type_name(self, value: Value | Kind) -> str:
        kind = value if isinstance(value, Kind) else kind_of(value)
        if kind is None:
            return "value of unknown type"
        numbered = {Kind.GROUP1: "group0", Kind.GROUP2: "group1"} if self.paper_numbering else {}
        return numbered.get(kind, kind.value.lower())

    def a_type(self, value: Value | Kind) -> str:
        name = self.type_name(value)
        return "a byte string" if name == "bytes" else f"an {name}" if name == "integer" else f"a {name}"

    def constant_of(self, value: Value, purpose: str) -> Constant:
        """The value, which has to follow from the sizes."""
        if isinstance(value, Constant):
            return value
        self.insist(value.doubts)
        if isinstance(value, Scalar | Unknown | Verdict):
            self.treat_as_sizes(value.names)
        raise self.error(
            f"{purpose} depends on data, so its count would be a guess"
            if isinstance(value, Scalar | Unknown | Verdict)
            else f"{purpose} must be a number, not {self.a_type(value)}",
            "compute it from constants, `param` sizes and loop indices",
        )

    def size_of(self, value: Value, purpose: str) -> Size:
        number = self.constant_of(value, purpose)
        self.question_rounding(number)
        return floor(number.size)

    def question_rounding(self, *sizes: Constant) -> None:
        if any(size.rounded_early for size in sizes):
            self.warn(
                "a fraction in this size is rounded down before it is multiplied, as in C",
                "divide last, as in 3*n/2, or put floor() or ceil() around what is to be rounded",
            )
