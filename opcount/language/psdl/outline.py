"""What the top level of a PSDL file defines, and which of its code is only there for Sage."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain, dropwhile, pairwise

from lark import Token

from opcount.errors import Diagnostic, OpcountError
from opcount.files.reading import Source
from opcount.language.grammars import position_of
from opcount.language.names import fresh_name
from opcount.language.psdl import vocabulary
from opcount.language.psdl.effects import list_method, names_grown_in
from opcount.language.psdl.lines import Line, closing_bracket, outside_brackets
from opcount.language.psdl.top_level import (
    defaults_in,
    globals_in,
    in_brackets,
    names_set_by,
    run_with,
    split_at_commas,
    target_paths,
)
from opcount.language.tree import Kind

_SKIPPED_WORDS = ("print", "import", "from", "pass", "del", "@")


@dataclass(frozen=True)
class Binding:
    """A top-level assignment. `path` leads to the name inside a tuple of targets."""

    name: Token
    value: list[Token]
    path: tuple[int, ...]

    @property
    def own_value(self) -> list[Token]:
        """This name's part of the value, as far as the tuple is written out."""
        value = self.value
        for at in self.path:
            parts = split_at_commas(value)
            if len(parts) == 1 and value[:1] in (["("], ["["]):
                parts = split_at_commas(value[1:-1])
            value = parts[at] if at < len(parts) else value
        return value

    @property
    def is_size(self) -> bool:
        """Whether `--set` or inline text may give it a value, which they do by its name."""
        value = self.own_value
        is_valueless = value[1:] == ["(", ")"] and vocabulary.CONSTRUCTORS.get(value[0]) is Kind.INTEGER
        return is_valueless or value[:2] == ["Param", "("]


def is_skipped(line: Line) -> bool:
    return line.word in _SKIPPED_WORDS or all(token.type == "STRING" for token in line.tokens)


def is_inline(line: Line) -> bool:
    return line.tokens[:2] == ["inline", "("]


class Outline:
    def __init__(self, lines: list[Line], source: Source) -> None:
        self.source = source
        self.functions: dict[str, Line] = {}
        self.bindings: dict[str, Binding] = {}
        self.sage_names: set[str] = set()  # imported, or set by a skipped statement
        self.changed: dict[str, Token] = {}  # bound, and later set again by a skipped statement
        self.reused: dict[str, Token] = {}  # the same, by test code: a loop, a call or `__main__`
        self.read_after_reuse: set[str] = set()
        self._readers: dict[str, list[tuple[list[Token], int]]] = {}  # the defaults and values that read each
        self._renamed: dict[str, str] = {}  # for a size, the name of the value that was assigned over it
        self.imports_everything = False
        self.warnings: list[Diagnostic] = []
        self.words = {str(token) for top in lines for line in top.walk() for token in line.tokens}
        for line in lines:
            self._add(line)
        for function in self.functions.values() if self._renamed or self.reused else ():
            for tokens, at in globals_in(function):
                self.read(tokens, at)

    def _add(self, line: Line) -> None:
        if line.word == "def":
            self._add_function(line)
        elif line.body or not self._add_bindings(line.tokens):
            self._skip(line)
        for inner in line.walk():
            if inner.word in ("import", "from"):
                self._add_import(inner.tokens)

    def _add_function(self, line: Line) -> None:
        if [token.type for token in line.tokens[1:3]] != ["NAME", "LPAR"]:
            position = position_of(line.word, self.source)
            raise OpcountError("expected a name and its parameters after 'def'", position, "write def f(x):")
        name = line.tokens[1]
        if earlier := self.functions.pop(name, None):
            message = f"'{name}' replaces its definition on line {earlier.word.line}"
            position = position_of(name, self.source)
            self.warnings.append(Diagnostic("warning", message, position, "remove or rename one of the two"))
        if name in ("product", "Repeat", "bitexp"):
            message = f"this definition hides the special form '{name}', so its body is what is counted"
            remedy = "rename it; or, if it is only there for Sage, import it from another file"
            self.warnings.append(Diagnostic("warning", message, position_of(name, self.source), remedy))
        if name not in vocabulary.NEVER_REDEFINED:
            self.functions[str(name)] = line
            self._note_reads(line.tokens, defaults_in(line.tokens))

    def _add_bindings(self, tokens: list[Token]) -> bool:
        signs = outside_brackets(tokens, "=")
        targets = [tokens[start + 1 : end] for start, end in zip([-1, *signs], signs, strict=False)]
        paths = [target_paths(target) for target in targets]
        if not signs or not all(paths):
            return False
        value = tokens[signs[-1] + 1 :]
        self._note_reads(value, range(len(value)))
        for name, path in (each for found in paths for each in found):
            binding = Binding(name, value, path)
            key = self._make_room(binding)
            self.bindings[key] = binding
            self.changed.pop(key, None)
            self.reused.pop(key, None)
            self.read_after_reuse.discard(key)
        return True

    def _note_reads(self, tokens: list[Token], places: Iterable[int]) -> None:
        for at in places:
            if tokens[at] in self.bindings and tokens[at - 1] != "." and tokens[at + 1 : at + 2] != ["="]:
                self._readers.setdefault(self.read(tokens, at), []).append((tokens, at))

    def read(self, tokens: list[Token], at: int) -> str:
        """Points a token that reads a global at the latest binding, and returns the name of that."""
        if tokens[at] in self._renamed:
            tokens[at] = tokens[at].update(value=self._renamed[tokens[at]])
        if tokens[at] in self.reused:
            self.read_after_reuse.add(str(tokens[at]))
        return str(tokens[at])

    def _make_room(self, new: Binding) -> str:
        """The name for a new value. A size that was read keeps its own, as it is set by name."""
        name = str(new.name)
        if name not in self._readers or not self.bindings[name].is_size:
            self._keep_for_readers(name)
        elif not new.is_size:
            self._renamed[name] = fresh_name(f"{name}_line_{new.name.line}", self.words)
            self.words.add(self._renamed[name])
        else:
            self._renamed.pop(name, None)
            if new.own_value != self.bindings[name].own_value:
                message = (
                    f"this replaces the size '{name}' of line {self.bindings[name].name.line} everywhere"
                )
                position = position_of(new.name, self.source)
                self.warnings.append(Diagnostic("warning", message, position, "rename one of the two"))
        return self._renamed.get(name, name)

    def _keep_for_readers(self, name: str) -> None:
        """A default or a value that read a name keeps what it held then, under a name of its own."""
        if readers := self._readers.pop(name, None):
            earlier = fresh_name(f"{name}_line_{self.bindings[name].name.line}", self.words)
            self.words.add(earlier)
            self.bindings[earlier] = self.bindings[name]
            for changes in (self.changed, self.reused):
                if name in changes:
                    changes[earlier] = changes[name]
            if name in self.read_after_reuse:
                self.read_after_reuse.add(earlier)
            for tokens, at in readers:
                tokens[at] = tokens[at].update(value=earlier)

    def _skip(self, line: Line) -> None:
        if line.word == "class":
            self.sage_names.update(line.tokens[1:2])
            return
        is_main = "__name__" in line.tokens
        for inner in run_with(line):
            for name in names_set_by(inner):
                if name not in self.bindings:
                    self.sage_names.update(() if is_main else [str(name)])
                elif is_main or inner.word == "for":
                    self._reuse(name, in_place=inner.word == name and inner.tokens[1] in ("[", ".", "+="))
                else:
                    self.changed[self._renamed.get(name, str(name))] = name
            for at, (token, after) in enumerate(pairwise(inner.tokens)):
                if token in self.functions and after == "(":
                    self._note_call(token, in_brackets(inner.tokens, at + 1))

    def _reuse(self, name: Token, in_place: bool) -> None:
        key = self._renamed.get(name, str(name))
        self.reused[key] = name
        if in_place and self._is_list(key):  # the defaults that read it hold the same list
            self.read_after_reuse.add(key)

    def _is_list(self, name: str) -> bool:
        return name in self.bindings and self.bindings[name].own_value[:1] == ["["]

    def _note_call(self, call: Token, arguments: list[list[Token]]) -> None:
        """A function that the top level calls may replace or lengthen a global list."""
        body = list(self.functions[call].walk())
        for name in (token for each in body if each.word == "global" for token in each.tokens[1:]):
            if self._is_list(self._renamed.get(name, name)):
                self._reuse(call.update(value=str(name)), in_place=name in names_grown_in(body))
        grown = {each.word for each in body if list_method(each) or "+=" in each.tokens[1:2]}
        for parameter, argument in zip(in_brackets(body[0].tokens, 2), arguments, strict=False):
            slot, value = (argument[0], argument[2:]) if argument[1:2] == ["="] else (parameter[0], argument)
            if slot in grown and value and self._is_list(self._renamed.get(value[0], value[0])):
                self._reuse(value[0], in_place=True)

    def _add_import(self, tokens: list[Token]) -> None:
        if tokens[-1] == "*":
            self.imports_everything |= tokens[1] not in ("sage", "opcount")
        imported = dropwhile(lambda token: token != "import", tokens)
        self.sage_names.update(str(token) for token in imported if token.type == "NAME")

    def sage_call_in(self, tokens: list[Token], elements: Container[str] = ()) -> Token | None:
        """The first of `tokens` that names something of Sage's or of an imported module."""
        neighbours = zip([None, *tokens], tokens, [*tokens[1:], None], strict=False)
        for at, (before, token, after) in enumerate(neighbours):
            if token == "ZZ" and after == "(" and _converts(in_brackets(tokens, at + 1), elements):
                return token
            if before == "." and token not in vocabulary.LIST_METHODS:
                return token
            if token.type == "NAME" and after == "(" and before not in (".", "def") and self._is_sage(token):
                return token
        return None

    def without_sage(self, tokens: list[Token], always: bool = False) -> list[Token] | None:
        """`tokens` with `Group1(<Sage code>)` cut down to `Group1()`; None if other Sage code remains.

        With `always`, every constructor loses what it wraps.
        """
        if not always and self.sage_call_in(tokens) is None:
            return tokens
        kept: list[Token] = []
        at = 0
        while at < len(tokens):
            kept.append(tokens[at])
            if tokens[at] in vocabulary.CONSTRUCTORS and tokens[at + 1 : at + 2] == ["("]:
                end = closing_bracket(tokens, at + 1)
                inner = tokens[at + 2 : end]
                signs = outside_brackets(inner, "=")
                wrapped = inner[: max(signs[0] - 1, 0)] if signs else inner
                if always or self.sage_call_in(wrapped):
                    inner = inner[len(wrapped) :]
                kept += [tokens[at + 1], *inner, tokens[end]]
                at = end
            at += 1
        return None if self.sage_call_in(kept) else kept

    def _is_sage(self, name: str) -> bool:
        if name in self.functions or name in vocabulary.CALLABLE:
            return False
        if name in self.sage_names or name in self.bindings or name in vocabulary.SAGE:
            return True
        # A star import may bring any name, but one so like a known name is a slip of the hand.
        known = (each.casefold() for each in chain(self.functions, vocabulary.CALLABLE))
        if self.imports_everything and not get_close_matches(name.casefold(), known, cutoff=0.75):
            self.sage_names.add(name)
        return name in self.sage_names

    def _shows_element(self, default: list[Token]) -> bool:
        pending, seen = list(default), set()
        while pending:
            token = pending.pop()
            if vocabulary.CONSTRUCTORS.get(token, Kind.LIST).is_group:
                return True
            if token in self.bindings and token not in seen:
                seen.add(token)
                pending += self.bindings[token].own_value
        return False

    def sage_call_under(self, function: Line) -> Token | None:
        parameters = in_brackets(function.tokens, 2)
        elements = {str(part[0]) for part in parameters if self._shows_element(part[1:])}
        for line in function.walk():
            if line is function or is_skipped(line) or line.word == "raise":
                continue
            message = outside_brackets(line.tokens, ",")[:1] if line.word == "assert" else []
            if token := self.sage_call_in(line.tokens[: message[0]] if message else line.tokens, elements):
                return token
        return None


def _converts(arguments: list[list[Token]], elements: Container[str]) -> bool:
    """Whether `ZZ` reads digits in a base, or an element that no call has made a number of."""
    if len(arguments) != 1:
        return bool(arguments)
    tokens, at = arguments[0], 0
    while at < len(tokens) and tokens[at] not in elements:
        is_call = tokens[at].type == "NAME" and tokens[at] != "e" and tokens[at + 1 : at + 2] == ["("]
        at = (closing_bracket(tokens, at + 1) if is_call else at) + 1
    return at < len(tokens)
