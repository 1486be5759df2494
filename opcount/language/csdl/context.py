"""What the lowering of one CSDL file knows so far."""

from dataclasses import dataclass, field

from lark import Token

from opcount.errors import Diagnostic, Position
from opcount.files.reading import Source
from opcount.language import tree
from opcount.language.csdl.scopes import Scopes
from opcount.language.grammars import Syntax, position_of
from opcount.language.limits import Nesting


@dataclass(frozen=True)
class Signature:
    """What a call needs to know. `builtin` is the built-in that a prototype stands for.

    `length` goes before the arguments, where the prototype's result states one.
    """

    arity: tuple[int, int | None]
    defined: bool
    builtin: str | None
    position: Position
    length: tree.Expression | None = None


@dataclass
class Context:
    source: Source
    text: str
    paper_numbering: bool
    signatures: dict[str, Signature] = field(default_factory=dict)
    global_names: set[str] = field(default_factory=set)
    typedefs: dict[str, tree.Type | None] = field(default_factory=dict)
    # Arrays of these are strings.
    byte_types: set[str] = field(default_factory=lambda: {"char", "void", "uint8_t"})
    # C types such as uint64_t, by where a variable is named.
    widths: dict[Position, str] = field(default_factory=dict)
    scopes: Scopes = field(default_factory=Scopes)
    nesting: Nesting = field(default_factory=Nesting)
    warnings: dict[Diagnostic, None] = field(default_factory=dict)

    def at(self, syntax: Syntax | Token) -> Position:
        return position_of(syntax, self.source)

    def between(self, before: Token, after: Token) -> str:
        return " ".join(self.text[before.end_pos : after.start_pos].split())

    def is_variable(self, name: str) -> bool:
        return name in self.global_names or self.scopes.find(name) is not None

    def warn(self, message: str, position: Position, remedy: str) -> None:
        self.warnings[Diagnostic("warning", message, position, remedy)] = None
