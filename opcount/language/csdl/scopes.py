"""C's block scopes, flattened so that within a function each name is one variable."""

from collections.abc import Iterator
from contextlib import contextmanager

from opcount.errors import Position
from opcount.language.names import fresh_name
from opcount.language.tree import Type


class Scopes:
    """The variables of one function. No local is given a name in `reserved`."""

    def __init__(self, reserved: frozenset[str] = frozenset()) -> None:
        self.reserved = reserved
        self.blocks: list[dict[str, str]] = [{}]
        self.locals: dict[str, Type | None] = {}
        self.free: dict[str, Position] = {}  # names used where no local of that name is in scope
        self.assigned: set[str] = set()
        self._last_renaming: dict[str, str] = {}

    @contextmanager
    def block(self) -> Iterator[None]:
        self.blocks.append({})
        yield
        self.blocks.pop()

    def find(self, written: str) -> str | None:
        return next((block[written] for block in reversed(self.blocks) if written in block), None)

    def use(self, written: str, position: Position) -> str:
        name = self.find(written)
        if name is None:
            self.free.setdefault(written, position)
        return name or written

    def declare(self, written: str, declared: Type | None) -> str:
        """The variable's name in the tree. One out of scope lends its name to another of its type."""
        name = self._last_renaming.get(written)
        if name is None or self.locals[name] != declared or self._hidden_by_this(written, name):
            name = self.temporary(written, declared)
        self._last_renaming[written] = self.blocks[-1][written] = name
        return name

    def temporary(self, wanted: str, declared: Type | None) -> str:
        if wanted in self.locals and f"{wanted}_9" in self.locals:
            wanted += f"_{len(self.locals)}"  # keeps the search short however often a name returns
        name = fresh_name(wanted, self.locals, self.reserved)
        self.locals[name] = declared
        return name

    def _hidden_by_this(self, written: str, name: str) -> bool:
        return any(block.get(written) == name for block in self.blocks[:-1])
