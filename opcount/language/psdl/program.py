"""A PSDL file as a `tree.Program`: the signatures, then the bodies, then the globals that they use."""

import re
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import pairwise

from lark import Token

from opcount.errors import OpcountError, Position
from opcount.files.reading import Source
from opcount.language import literals, names, tree
from opcount.language.grammars import Syntax
from opcount.language.pasted import as_meant
from opcount.language.psdl.constructors import is_number, kind_named, type_shown
from opcount.language.psdl.context import Context, Frame, Parameter, name_of, string_parts, unwrapped
from opcount.language.psdl.effects import names_assigned_in
from opcount.language.psdl.iteration import number
from opcount.language.psdl.lines import (
    COMMENTS_AND_STRINGS,
    Line,
    closing_bracket,
    outside_brackets,
    read_lines,
)
from opcount.language.psdl.outline import Outline, is_inline
from opcount.language.psdl.sharing import check_sharing
from opcount.language.psdl.sizes import names_used_as_lengths, names_used_as_sizes
from opcount.language.psdl.statements import Block, Statements, declaration, has_shape

_PREPARSED = r"(?m)^(_sage_const_|from sage\.all_cmdline import)"
_INTEGER = tree.Type(tree.Kind.INTEGER)


def parse_psdl(source: Source) -> tree.Program:
    text = as_meant(source.text, COMMENTS_AND_STRINGS)
    lines = read_lines(text, source)
    every_line = [line for top in lines for line in top.walk()]
    if source.name.lower().endswith(".sage.py") or re.search(_PREPARSED, text):
        for line in every_line:
            line.tokens[:] = map(_as_python_reads_it, line.tokens)
    context = Context(source, text, Outline(lines, source))
    return _File(context, [_inline(line, context) for line in every_line if is_inline(line)]).program()


def _as_python_reads_it(token: Token) -> Token:
    """Sage's preparser writes powers as `**`, which leaves `^` for exclusive-or."""
    if token in ("^", "^="):
        return token.update("XOR" if token == "^" else "UPDATE", "^" + token)
    return token


def _calls_any(heading: Line, functions: Container[str]) -> bool:
    return any(token in functions and after == "(" for token, after in pairwise(heading.tokens[2:]))


def _inline(line: Line, context: Context) -> tree.Inline:
    strings = line.tokens[2:-1]
    if not strings or any(token.type != "STRING" for token in strings):
        raise context.refuse(line.word, "inline takes one string", 'write inline("""text""")')
    parts = [string_parts(token) for token in strings]
    text = "".join(as_meant(inner) if "r" in opening else literals.gp_text(inner) for opening, inner in parts)
    position = context.at(strings[0])
    return tree.Inline(text, position=replace(position, column=position.column + len(parts[0][0])))


class _File:
    def __init__(self, context: Context, inlines: list[tree.Inline]) -> None:
        self.context = context
        self.outline = context.outline
        self.inlines = inlines
        self.statements = Statements(context)
        self.expressions = self.statements.expressions
        self.results: dict[str, tree.Type | None] = {}
        self.outer = context.frame  # what signatures and globals read, and then what the bodies read of them

    def program(self) -> tree.Program:
        context, definitions = self.context, self.outline.functions
        if {"Group0", "Group2"} <= self.outline.words:
            remedy = "number the source groups either Group0 and Group1, or Group1 and Group2"
            position = context.source.position_at(context.text.find("Group2"))
            raise OpcountError("this file uses both Group0 and Group2", position, remedy)
        context.signatures.update(dict.fromkeys(definitions))
        sage_calls = {name: self.outline.sage_call_under(line) for name, line in definitions.items()}
        # A default that calls a function needs that function's signature, so such headings come last.
        for name in sorted(definitions, key=lambda name: _calls_any(definitions[name], definitions)):
            with self._skipping_if_unused(name):
                context.signatures[name] = self._signature(definitions[name], bool(sage_calls[name]))
        functions: list[tree.Function] = []
        for name, line in definitions.items():
            if name in context.signatures:
                with self._skipping_if_unused(name):
                    call = sage_calls[name]
                    functions += [self._operation(line, call)] if call else self._function(line)
        check_sharing(context, functions)
        variables = sorted(self._globals(), key=lambda variable: variable.position)
        return tree.Program(
            context.source.name,
            tuple(each for each in variables if isinstance(each, tree.Param)),
            tuple(each for each in variables if isinstance(each, tree.Declare)),
            (*functions, *self.outer.helpers),
            tuple(self.inlines),
            "Group0" in self.outline.words,
            names.in_order([*self.outline.warnings, *context.warnings]),
            names.in_order(context.beyond_csdl),
        )

    @contextmanager
    def _skipping_if_unused(self, name: str) -> Iterator[None]:
        """A private function that no other calls may hold any Python, as the top level may."""
        try:
            yield
        except OpcountError as error:
            others = (line for other, line in self.outline.functions.items() if other != name)
            if not name.startswith("_") or any(name in line.tokens for top in others for line in top.walk()):
                raise
            del self.context.signatures[name]
            self.context.frame = self.outer
            message = f"'{name}' is skipped: {error.diagnostic.message}"
            self.context.warnings[replace(error.diagnostic, severity="warning", message=message)] = None

    def _signature(self, line: Line, is_operation: bool) -> tuple[Parameter, ...] | None:
        try:
            heading = self.context.parse(self._without_sage_defaults(line.tokens))
            parameters = tuple(self._parameter(*each.children) for each in heading.children[1].children)
            self.results[str(line.tokens[1])] = self._annotated(heading.children[2])
        except OpcountError:
            if is_operation:
                return None
            raise
        names.check_distinct(parameter.declare for parameter in parameters)
        return parameters

    def _without_sage_defaults(self, heading: list[Token]) -> list[Token]:
        """A default that only Sage can work out says nothing of its parameter, as `None` does."""
        end = closing_bracket(heading, 2)
        inside, kept = heading[3:end], heading[:3]
        commas = outside_brackets(inside, ",")
        for start, stop in pairwise([-1, *commas, len(inside)]):
            parameter = inside[start + 1 : stop]
            blank = (
                [*parameter[:2], parameter[0].update(value="None")] if parameter[1:2] == ["="] else parameter
            )
            kept += [*(self.outline.without_sage(parameter) or blank), *inside[stop : stop + 1]]
        return kept + heading[end:]

    def _parameter(
        self, name: Token | Syntax, annotation: Syntax | None, default: Syntax | None
    ) -> Parameter:
        declared, value = declaration(self.expressions, default, True) if default else (None, None)
        is_example = default and declared and not type_shown(self.expressions, default, as_default=False)
        example = default if is_example and value is None else None
        declared = declared or self._annotated(annotation)
        loose = default is not None and is_number(default)  # `msg=0` only fills the place
        pattern = None if isinstance(name, Token) else name
        written = self.context.temporary("packed") if pattern else str(name)
        declare = tree.Declare(written, declared, value, loose, position=self.context.at(name))
        return Parameter(declare, default is not None, example, pattern, self._is_tuple(default))

    def _is_tuple(self, default: Syntax | None) -> bool:
        if default and (name := name_of(default)):
            value, path = self.context.bound_value(name) or (None, ())
            default = None if path else value
        return default is not None and unwrapped(default).data == "items"

    def _annotated(self, annotation: Syntax | None) -> tree.Type | None:
        if annotation is None:
            return None
        kind = kind_named(name_of(annotation) or "", self.outline)
        return tree.Type(kind) if kind else type_shown(self.expressions, annotation)

    def _heading(self, line: Line) -> tree.Function:
        name = line.tokens[1]
        parameters = tuple(parameter.declare for parameter in self.context.signatures[name] or ())
        local_names = frozenset(parameter.name for parameter in parameters)
        return tree.Function(
            str(name), parameters, self.results.get(name), None, local_names, position=self.context.at(name)
        )

    def _operation(self, line: Line, sage_call: Token) -> tree.Function:
        function = self._heading(line)
        self.context.warn(
            f"'{function.name}' calls into Sage ('{sage_call}'), so it is the operation call_{function.name}",
            self.context.at(sage_call),
            f"price it with --price call_{function.name}=COST, or write it with PSDL's built-ins",
        )
        return replace(function, result=function.result or self._constructor_returned(line))

    def _constructor_returned(self, function: Line) -> tree.Type | None:
        lines = list(function.walk())
        assigned = {str(line.word): line.tokens[2:] for line in lines if line.tokens[1:2] == ["="]}
        for value in (line.tokens[1:] for line in reversed(lines) if line.word == "return"):
            if len(value) == 1:
                value = assigned.get(value[0], value)
            tokens = self.outline.without_sage(value, always=True)
            with suppress(OpcountError):
                if tokens and (found := type_shown(self.expressions, self.context.parse_expression(tokens))):
                    return found
        return None

    def _function(self, line: Line) -> list[tree.Function]:
        """The function, after the helpers that stand for its `all` and `any`."""
        function = self._heading(line)
        frame = Frame(function.name, frozenset(function.local_names | names_assigned_in(line.body)))
        body = self._body(function, line, frame)
        variables = frozenset(frame.reads.keys() | frame.assigned)
        if frame.indices & variables or frame.read_after_loop:
            frame = Frame(function.name, frame.bound_words, variables, frozenset(frame.read_after_loop))
            body = self._body(function, line, frame)
        self._note_loose_messages(function, body)
        helpers = {helper.name for helper in frame.helpers}
        local_names = ((frame.assigned - frame.declared_global) | frame.indices | frame.temporaries) - helpers
        for name, position in (
            *frame.reads.items(),
            *((name, function.position) for name in frame.declared_global),
        ):
            if name not in local_names:
                self.outer.reads.setdefault(name, position)
        function = replace(function, parameters=tuple(self._with_sizes(function, body)))
        return [*frame.helpers, replace(function, body=body, local_names=frozenset(local_names))]

    def _note_loose_messages(self, function: tree.Function, body: Block) -> None:
        """Printed as CSDL, `msg=0` would be an integer, which converts the bytes that it is given."""
        hashes = (node for node in tree.walk(body) if isinstance(node, tree.Builtin) and "hash" in node.name)
        hashed = {node.name for node in tree.walk(*hashes) if isinstance(node, tree.Name)}
        others = (top for name, top in self.outline.functions.items() if name != function.name)
        loose = [each for each in function.parameters if each.loose and each.name in hashed]
        if loose and any(function.name in line.tokens for top in others for line in top.walk()):
            remedy = "give it a default of its type, such as Integer() or bytes(32)"
            what = f"let '{loose[0].name}' take any type: it is hashed as an integer"
            self.context.note_beyond_csdl(what, loose[0].position, remedy, is_sure=False)

    def _with_sizes(self, function: tree.Function, body: Block) -> Iterator[tree.Declare]:
        """The parameters. A number as a default is only a type, except where the function needs a size."""
        sizes, lengths = names_used_as_sizes(function.parameters, body), names_used_as_lengths(body)
        for parameter in self.context.signatures[function.name] or ():
            declare = parameter.declare
            if parameter.example and declare.name in sizes | lengths and declare.type == _INTEGER:
                value = self.expressions.lower(parameter.example)
                if declare.name in sizes or value != number(0, value.position):  # no length is 0
                    declare = replace(declare, value=value)
            yield declare

    def _body(self, function: tree.Function, line: Line, frame: Frame) -> Block:
        frame.parameters = function.local_names
        frame.assigned.update(function.local_names)
        frame.shaped.update(parameter.name for parameter in function.parameters if has_shape(parameter.type))
        self.context.frame = frame
        body: Block = ()
        for parameter in self.context.signatures[function.name] or ():
            if parameter.is_tuple:
                frame.tuples.add(parameter.declare.name)
            if parameter.pattern:
                packed = tree.Name(parameter.declare.name, position=parameter.declare.position)
                body += self.statements.assignment(parameter.pattern, packed)
        body += self.statements.block(line.body)
        self.context.frame = self.outer
        return body

    def _globals(self) -> Iterator[tree.Param | tree.Declare]:
        """Every size, and each other global that something uses. The rest is only there for Sage."""
        for name, binding in self.outline.bindings.items():
            if binding.value[:2] == ["Param", "("] or (binding.path and "Param" in binding.value):
                self.outer.reads.setdefault(name, self.context.at(binding.name))
        supplied = names.supplied_names(self.inlines)
        done: set[str] = set()
        while self.outer.reads:  # a global's value may read more of them
            name, position = self.outer.reads.popitem()
            if name in done:
                continue
            done.add(name)
            if variable := self._global(name):
                yield variable
            elif name not in supplied:
                self._warn_of_unknown(name, position)

    def _global(self, name: str) -> tree.Param | tree.Declare | None:
        bound = self.context.bound_value(name)
        if bound is None:
            return None
        syntax, path = bound
        position = self.context.at(self.outline.bindings[name].name)
        if name in self.outline.changed or name in self.outline.bindings[name].value:
            raise self._changed(self.outline.changed.get(name, self.outline.bindings[name].name))
        self._question_reuse(name)
        if syntax.data == "call" and name_of(syntax.children[0]) == "Param" and len(syntax.children) < 3:
            default = self.expressions.lower(syntax.children[1]) if syntax.children[1:] else None
            return tree.Param(name, default, position=position)
        declared, value = declaration(self.expressions, syntax, as_default=False)
        for at in path:
            whole = value or tree.Placeholder(declared or tree.Type(tree.Kind.LIST), position=position)
            declared, value = None, tree.Index(whole, number(at, position), position=position)
        return tree.Declare(name, declared, value, position=position) if declared or value else None

    def _changed(self, name: Token) -> OpcountError:
        message = f"'{name}' is changed at the top level, where statements are not run"
        return self.context.refuse(
            name, message, "give it its final value in one assignment, or use another name here"
        )

    def _question_reuse(self, name: str) -> None:
        """Test code is not part of the scheme, so the count keeps the value that was assigned."""
        if (token := self.outline.reused.get(name)) and name in self.outline.read_after_reuse:
            binding, change = self.outline.bindings[name], self._changed(token).diagnostic
            value = "its value" if binding.path else f"'{self.context.written(binding.value)}'"
            message = f"{change.message}; the count uses {value}, from line {binding.name.line}"
            self.context.warnings[replace(change, severity="warning", message=message)] = None

    def _warn_of_unknown(self, name: str, position: Position) -> None:
        remedy = f"give it a type, as in '{name} = Integer()', or make it a size with '{name} = Param()'"
        if name in self.outline.sage_names or name in self.outline.bindings:
            written = self.outline.bindings[name].name if name in self.outline.bindings else name
            self.context.warn(f"'{written}' is made by Sage, so its value is unknown", position, remedy)
        else:
            self.context.warnings[names.undeclared(name, position, remedy)] = None
