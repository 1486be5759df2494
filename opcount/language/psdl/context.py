"""What the lowering of one PSDL file, and of the function at hand, knows so far."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from lark import Token

from opcount.errors import Diagnostic, OpcountError, Position
from opcount.files.reading import Source
from opcount.language import tree
from opcount.language.grammars import Syntax, position_of
from opcount.language.limits import Nesting
from opcount.language.names import fresh_name
from opcount.language.psdl.lines import parse_tokens
from opcount.language.psdl.outline import Binding, Outline


@dataclass
class Frame:
    """One function. What a first pass learns too late, a second is told in `reserved` and `lasting`."""

    name: str = ""
    bound_words: frozenset[str] = frozenset()  # its locals, and perhaps more
    reserved: frozenset[str] = frozenset()  # variables, whose names a comprehension's index must not take
    lasting: frozenset[str] = frozenset()  # loop variables that are read after their loop
    parameters: frozenset[str] = frozenset()
    reads: dict[str, Position] = field(default_factory=dict)
    assigned: set[str] = field(default_factory=set)
    shaped: set[str] = field(default_factory=set)  # declared as arrays or tuples
    tuples: set[str] = field(default_factory=set)  # parameters whose default is a tuple
    declared_global: set[str] = field(default_factory=set)
    indices: set[str] = field(default_factory=set)
    temporaries: set[str] = field(default_factory=set)
    substitutions: dict[str, tree.Expression] = field(default_factory=dict)
    finished_loops: set[str] = field(default_factory=set)
    read_after_loop: set[str] = field(default_factory=set)
    helpers: list[tree.Function] = field(default_factory=list)

    def may_be_local(self, name: str) -> bool:
        return any(
            name in names for names in (self.bound_words, self.assigned, self.indices, self.temporaries)
        )

    def substitute(self, name: str, position: Position) -> tree.Expression:
        return replace(self.substitutions[name], position=position)

    @contextmanager
    def substituting(self, values: Mapping[str, tree.Expression]) -> Iterator[None]:
        outer = self.substitutions
        self.substitutions = {**outer, **values}
        yield
        self.substitutions = outer


@dataclass(frozen=True)
class Parameter:
    """`example` is a default that gave the parameter only its type, and stands for an omitted argument."""

    declare: tree.Declare
    optional: bool
    example: Syntax | None = None
    pattern: Syntax | None = None  # the targets that it is unpacked into
    is_tuple: bool = False


@dataclass
class Context:
    source: Source
    text: str
    outline: Outline
    signatures: dict[str, tuple[Parameter, ...] | None] = field(default_factory=dict)  # None takes anything
    frame: Frame = field(default_factory=Frame)
    nesting: Nesting = field(default_factory=Nesting)
    warnings: dict[Diagnostic, None] = field(default_factory=dict)
    beyond_csdl: dict[Diagnostic, None] = field(default_factory=dict)
    global_types: dict[str, tree.Type | None] = field(default_factory=dict)
    parsed_values: dict[int | None, Syntax | None] = field(default_factory=dict)  # by offset in the text
    # The variables that each statement lengthens in place, and whether they are surely lists.
    growths: dict[Position, dict[str, bool]] = field(default_factory=dict)

    def at(self, syntax: Syntax | Token) -> Position:
        return position_of(syntax, self.source)

    def parse(self, tokens: list[Token]) -> Syntax:
        return parse_tokens(tokens, self.source)

    def written(self, tokens: list[Token]) -> str:
        return " ".join(self.text[tokens[0].start_pos : tokens[-1].end_pos].split())

    def refuse(self, syntax: Syntax | Token, message: str, remedy: str) -> OpcountError:
        return OpcountError(message, self.at(syntax), remedy)

    def warn(self, message: str, position: Position, remedy: str) -> None:
        self.warnings[Diagnostic("warning", message, position, remedy)] = None

    def note_beyond_csdl(self, what: str, position: Position, remedy: str, is_sure: bool = True) -> None:
        message = f"a batch verifier is written in CSDL, which cannot {what}"
        self.beyond_csdl[Diagnostic("error" if is_sure else "warning", message, position, remedy)] = None

    def temporary(self, wanted: str) -> str:
        temporaries = self.frame.temporaries
        name = fresh_name(f"{wanted}_{len(temporaries) + 1}", self.outline.words, temporaries)
        temporaries.add(name)
        return name

    def bound_value(self, name: str) -> tuple[Syntax, tuple[int, ...]] | None:
        """What the top level assigns to `name`, and its place in that value. None if Sage makes it."""
        binding = self.outline.bindings.get(name)
        if binding is None or (value := self._parsed_value(binding)) is None:
            return None
        path = binding.path
        while path and (items := items_of(value)) and path[0] < len(items):
            value, path = items[path[0]], path[1:]
        return value, path

    def _parsed_value(self, binding: Binding) -> Syntax | None:
        if not binding.value:
            raise self.refuse(binding.name, f"'{binding.name}' is given no value", "write one after the =")
        start = binding.value[0].start_pos
        if start not in self.parsed_values:
            tokens = self.outline.without_sage(binding.value)
            self.parsed_values[start] = self.parse_expression(tokens) if tokens else None
        return self.parsed_values[start]

    def parse_expression(self, tokens: list[Token]) -> Syntax:
        statement = self.parse(tokens)
        if statement.data != "assign" or len(statement.children) > 1:
            raise self.refuse(tokens[0], "expected an expression", "write a value here")
        value: Syntax = statement.children[0]
        return value


def string_parts(token: Token) -> tuple[str, str]:
    """A string's prefix and opening quotes, and what they enclose."""
    opening = re.findall(r"""^\w*(?:"{3}|'{3}|["'])""", token)[0]
    quotes = len(opening.lstrip("bBrRuUfF"))
    return opening.lower(), token[len(opening) : -quotes]


def unwrapped(syntax: Syntax) -> Syntax:
    while syntax.data == "group":
        syntax = syntax.children[1]
    return syntax


def items_of(syntax: Syntax) -> list[Syntax] | None:
    """The items of a tuple or list that is written out."""
    syntax = unwrapped(syntax)
    return {"items": syntax.children, "list": syntax.children[1:]}.get(syntax.data)


def name_of(syntax: Syntax) -> str | None:
    return str(syntax.children[0]) if syntax.data == "name" else None
