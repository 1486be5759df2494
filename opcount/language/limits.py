"""The limits on a scheme's text, which keep every later pass quick and within Python's stack."""

from collections.abc import Iterator
from contextlib import contextmanager

from opcount.errors import OpcountError, Position
from opcount.language.tree import Kind, Type

MAX_TOKENS = 500_000
MAX_NESTING = 100
MAX_DIGITS = 3000
MAX_SHAPE_ITEMS = 10_000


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


def list_type(items: tuple[Type, ...], position: Position) -> Type:
    """The type of a list of `items`. Shapes built from named shapes could double at every step."""
    level, size = items, 0
    for _ in range(MAX_NESTING):
        size += len(level)
        if size > MAX_SHAPE_ITEMS:
            message = f"this list's shape has more than {MAX_SHAPE_ITEMS} items"
            raise OpcountError(message, position, "use an array")
        level = tuple(inner for item in level for inner in item.items or ())
    if level:
        raise too_deep(position)
    return Type(Kind.LIST, items=items)


def check_digits(digits: int, position: Position) -> None:
    if digits > MAX_DIGITS:
        raise OpcountError(
            f"this number has more than {MAX_DIGITS} digits",
            position,
            "write it as a power, or declare a bigint of that length",
        )
