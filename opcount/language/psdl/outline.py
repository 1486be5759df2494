"""What the top level of a PSDL file defines, and which of its code is only there for Sage."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain, dropwhile

from lark import Token

from opcount.errors import Diagnostic, OpcountError
from opcount.files.reading import Source
from opcount.language.grammars import position_of
from opcount.language.names import fresh_name
from opcount.language.psdl import vocabulary
from opcount.language.psdl.effects import list_method
from opcount.language.psdl.lines import Line, closing_bracket, outside_brackets
from opcount.language.psdl.top_level import defaults_in, names_set_by, run_with, target_paths

_SKIPPED_WORDS = ("print", "import", "from", "pass", "del", "@")


@dataclass(frozen=True)
class Binding:
    """A top-level assignment. `path` leads to the name inside a tuple of targets."""

    name: Token
    value: list[Token]
    path: tuple[int, ...]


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
        self.reused: dict[
            str, Token
        ] = {}  # the same, by a demonstration: under `__main__`, or as a loop's variable
        self._readers: dict[
            str, list[tuple[list[Token], int]]
        ] = {}  # where defaults and values read each binding
        self.imports_everything = False
        self.warnings: list[Diagnostic] = []
        self.words = {str(token) for top in lines for line in top.walk() for token in line.tokens}
        for line in lines:
            self._add(line)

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
            self._keep_for_readers(str(name))
            self.bindings[str(name)] = Binding(name, value, path)
            self.changed.pop(name, None)
            self.reused.pop(name, None)
        return True

    def _note_reads(self, tokens: list[Token], places: Iterable[int]) -> None:
        for at in places:
            if tokens[at] in self.bindings and tokens[at - 1] != "." and tokens[at + 1 : at + 2] != ["="]:
                self._readers.setdefault(str(tokens[at]), []).append((tokens, at))

    def _keep_for_readers(self, name: str) -> None:
        """A default or a value that read a name keeps what it held then, under a name of its own."""
        if readers := self._readers.pop(name, None):
            earlier = fresh_name(f"{name}_line_{self.bindings[name].name.line}", self.words)
            self.words.add(earlier)
            self.bindings[earlier] = self.bindings[name]
            for changes in (self.changed, self.reused):
                if name in changes:
                    changes[earlier] = changes[name]
            for tokens, at in readers:
                tokens[at] = tokens[at].update(value=earlier)

    def _skip(self, line: Line) -> None:
        if line.word == "class":
            self.sage_names.update(line.tokens[1:2])
            return
        is_main = "__name__" in line.tokens
        for inner in run_with(line):
            for name in (*names_set_by(inner), *self._lists_grown_by(inner)):
                if name in self.bindings:
                    (self.reused if is_main or inner.word == "for" else self.changed)[str(name)] = name
                elif not is_main:
                    self.sage_names.add(str(name))

    def _lists_grown_by(self, line: Line) -> Iterator[Token]:
        """The global lists that the functions called here may lengthen or replace."""
        for call in (token for token in line.tokens if token in self.functions):
            body = list(self.functions[call].walk())
            parameters = self.functions[call].tokens[3:]
            suspects = [token for each in body if each.word == "global" for token in each.tokens[1:]]
            if any(
                each.word in parameters and (list_method(each) or "+=" in each.tokens[1:2]) for each in body
            ):
                suspects += line.tokens
            for name in suspects:
                if name in self.bindings and self.bindings[name].value[:1] == ["["]:
                    yield call.update(value=str(name))

    def _add_import(self, tokens: list[Token]) -> None:
        if tokens[-1] == "*":
            self.imports_everything |= tokens[1] not in ("sage", "opcount")
        imported = dropwhile(lambda token: token != "import", tokens)
        self.sage_names.update(str(token) for token in imported if token.type == "NAME")

    def sage_call_in(self, tokens: list[Token]) -> Token | None:
        """The first of `tokens` that names something of Sage's or of an imported module."""
        neighbours = zip([None, *tokens], tokens, [*tokens[1:], None], strict=False)
        for at, (before, token, after) in enumerate(neighbours):
            if token == "ZZ" and after == "(" and _has_several_arguments(tokens, at + 1):
                return token  # it reads digits in a base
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

    def sage_call_under(self, function: Line) -> Token | None:
        for line in function.walk():
            if line is function or is_skipped(line) or line.word == "raise":
                continue
            message = outside_brackets(line.tokens, ",")[:1] if line.word == "assert" else []
            if token := self.sage_call_in(line.tokens[: message[0]] if message else line.tokens):
                return token
        return None


def _has_several_arguments(tokens: list[Token], opening: int) -> bool:
    return bool(outside_brackets(tokens[opening + 1 : closing_bracket(tokens, opening)], ","))
