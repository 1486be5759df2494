"""The limits on a scheme's text, which keep every later pass quick and within Python's stack."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from opcount.errors import OpcountError, Position

MAX_NESTING = 100
MAX_DIGITS = 3000


class Nesting:
    """Counts the levels that a front end is inside: `with nesting.at(position): ...`."""

    def __init__(self) -> None:
        self.depth = 0

    @contextmanager
    def at(self, position: Position, levels: int = 1) -> Iterator[None]:
        self.depth += levels
        try:
            if self.depth > MAX_NESTING:
                raise too_deep(position)
            yield
        finally:
            self.depth -= levels


def too_deep(position: Position) -> OpcountError:
    return OpcountError(
        f"this is nested more than {MAX_NESTING} levels deep",
        position,
        "move the inner part into a variable or a function",
    )


def check_digits(digits: int, position: Position) -> None:
    if digits > MAX_DIGITS:
        raise OpcountError(
            f"this number has more than {MAX_DIGITS} digits",
            position,
            "write it as a power, or declare a bigint of that length",
        )


def decimal(text: str, position: Position) -> int | Fraction:
    """The exact value of a literal such as 12, 0.25 or 1e6."""
    check_digits(len(text), position)
    check_digits(len(text) + abs(int(text.lower().partition("e")[2] or 0)), position)
    value = Fraction(text)
    return value.numerator if value.denominator == 1 else value
