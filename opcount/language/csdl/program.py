"""A CSDL file as a `tree.Program`: first every name at the top level, then the bodies."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lark import Token

from opcount.errors import OpcountError
from opcount.files.reading import Source
from opcount.language import literals, names, tree
from opcount.language.csdl import habits
from opcount.language.csdl.context import Context, Signature
from opcount.language.csdl.declarators import (
    declared_type,
    kind_named,
    note_width,
    parameter_type,
    type_words,
)
from opcount.language.csdl.prototypes import with_result
from opcount.language.csdl.scopes import Scopes
from opcount.language.csdl.statements import Statements
from opcount.language.csdl.syntax import parse_syntax, plain_text
from opcount.language.grammars import Syntax, position_of

_HOLD_DECLARATIONS = ("start", "function", "block", "if_", "while_", "do", "for_", "switch")


@dataclass(frozen=True)
class _Heading:
    """A function's definition or prototype. `old_style` declares parameters after the brackets."""

    specifiers: Syntax | None
    head: Syntax
    old_style: tuple[Syntax, ...] = ()
    body: Syntax | None = None

    @property
    def name(self) -> Token:
        name: Token = self.head.children[1]
        return name

    @property
    def parameters(self) -> list[Syntax | Token]:
        listed = [item for item in self.head.children[2].children if not _is_ellipsis(item)]
        return [] if len(listed) == 1 and _is_void(listed[0]) else listed

    @property
    def arity(self) -> tuple[int, int | None]:
        listed = self.head.children[2].children
        is_open = any(map(_is_ellipsis, listed)) or not listed
        return len(self.parameters), None if is_open and self.body is None else len(self.parameters)


def _is_ellipsis(parameter: Syntax | Token) -> bool:
    return isinstance(parameter, Token) and parameter.type == "ELLIPSIS"


def _is_void(parameter: Syntax | Token) -> bool:
    if isinstance(parameter, Token):
        return False
    specifiers, pointers = parameter.children[:2]
    return type_words(specifiers) == ["void"] and not pointers.children


def parse_csdl(source: Source) -> tree.Program:
    text = plain_text(source)
    syntax, tokens = parse_syntax(text, source)
    return _File(Context(source, text, _uses_paper_numbering(tokens, source)), syntax).program()


def _uses_paper_numbering(tokens: list[Token], source: Source) -> bool:
    types = {str(token): token for token in reversed(tokens) if token.type == "TYPE"}
    if "group0" in types and "group2" in types:
        raise OpcountError(
            f"this file uses both group2 and, on line {types['group0'].line}, group0",
            position_of(types["group2"], source),
            "number the source groups either group0 and group1, or group1 and group2",
        )
    return "group0" in types


def _items(root: Syntax) -> Iterator[Syntax]:
    """Every declaration and statement, in source order."""
    pending = [root]
    while pending:
        item = pending.pop()
        yield item
        if item.data in _HOLD_DECLARATIONS:
            pending.extend(part for part in reversed(item.children) if part and not isinstance(part, Token))


class _File:
    def __init__(self, context: Context, syntax: Syntax) -> None:
        self.context = context
        self.syntax = syntax
        self.statements = Statements(context)
        self.headings: dict[str, _Heading] = {}
        self.inlines: list[tree.Inline] = []
        self.params: dict[str, tree.Param] = {}
        self.globals: dict[str, tree.Declare] = {}
        for item in _items(syntax):
            self._gather(item)
        self.supplied = names.supplied_names(self.inlines)

    def program(self) -> tree.Program:
        for item in self.syntax.children:
            self.context.global_names.update(_global_names(item))
        for item in self.syntax.children:
            self._top_level(item)
            self._give_lengths(item)
        for item in _items(self.syntax):  # and those of the prototypes inside functions
            self._give_lengths(item)
        self._warn_of_undeclared()
        signatures = self.context.signatures
        functions = [
            self._function(each) for name, each in self.headings.items() if not signatures[name].builtin
        ]
        program = tree.Program(
            self.context.source.name,
            tuple(self.params.values()),
            tuple(self.globals.values()),
            tuple(functions),
            tuple(self.inlines),
            self.context.paper_numbering,
        )
        found = (
            *habits.stores_through_aliases(program),
            *habits.ignored_widths(program, self.context.widths),
        )
        return replace(program, warnings=names.in_order(self.context.warnings | dict.fromkeys(found)))

    def _gather(self, item: Syntax) -> None:
        match item.data, item.children:
            case "function", [specifiers, head, *old_style, body]:
                self._add(_Heading(specifiers, head, tuple(old_style), body))
            case "prototype", [head]:
                self._add(_Heading(None, head))
            case "declaration", [specifiers, *declarators]:
                for declarator in declarators:
                    if declarator.data == "head":
                        self._add(_Heading(specifiers, declarator))
            case "inline", [_, first, *more]:
                position = self.context.at(first)
                text = "".join(literals.gp_text(string[1:-1]) for string in (first, *more))
                self.inlines.append(tree.Inline(text, position=replace(position, column=position.column + 1)))

    def _add(self, heading: _Heading) -> None:
        name, position = str(heading.name), self.context.at(heading.name)
        earlier = self.context.signatures.get(name)
        if earlier and heading.body is None:
            return
        if earlier and earlier.defined:
            raise names.defined_twice(name, position, earlier.position)
        self.headings.pop(name, None)
        self.headings[name] = heading
        builtin = None if heading.body else self._builtin_meant(heading)
        self.context.signatures[name] = Signature(heading.arity, bool(heading.body), builtin, position)

    def _builtin_meant(self, prototype: _Heading) -> str | None:
        """The built-in that a prototype declares; `group1 hash(char *);` is `hash_to_group1`."""
        name = str(prototype.name)
        name = names.renumbered(name) if self.context.paper_numbering else name
        kinds = [kind_named(word, self.context.paper_numbering) for word in type_words(prototype.specifiers)]
        # A built-in that ends in _bytes takes a length, which `bytes<16> random();` states instead.
        is_sized = any(not isinstance(part, Token) for part in getattr(prototype.specifiers, "children", ()))
        takes_length = name == "random" and (bool(prototype.parameters) or not is_sized)
        if not prototype.head.children[0].children:
            suffixes = [
                kind.value.lower() for kind in kinds if kind and (kind != tree.Kind.BYTES or takes_length)
            ]
            typed = (f"{name}{joint}{suffix}" for joint in ("_", "_to_") for suffix in suffixes)
            name = next((candidate for candidate in typed if candidate in tree.BUILTINS), name)
        least, most = prototype.arity
        return (
            name
            if name in names.ARITIES and (most is None or names.accepts(names.ARITIES[name], least))
            else None
        )

    def _give_lengths(self, item: Syntax) -> None:
        """Keep the result lengths of the built-ins that this declares, now that its typedefs are known."""
        for head in item.children[1:] if item.data == "declaration" else ():
            heading = _Heading(item.children[0], head)
            signature = self.context.signatures[heading.name] if head.data == "head" else None
            if signature is None or not signature.builtin or signature.length:
                continue
            outer, self.context.scopes = self.context.scopes, Scopes()
            result = declared_type(self.statements.expressions, heading.specifiers, head.children[0])
            parameters = self._parameters(heading) if result and result.length else ()
            self.context.scopes = outer
            self.context.signatures[heading.name] = with_result(self.context, signature, result, parameters)

    def _top_level(self, item: Syntax) -> None:
        if item.data == "declaration":
            for variable in self.statements.variables(*item.children):
                self._add_global(variable)
        elif item.data == "enumeration":
            self._add_constants(item.children[2:])
        elif item.data == "params":
            for param in item.children[1:]:
                name, default = param.children
                position = self.context.at(name)
                if earlier := self.params.get(name) or self.globals.get(name):
                    raise names.defined_twice(name, position, earlier.position)
                value = default and self.statements.expressions.lower(default)
                self.params[str(name)] = tree.Param(str(name), value, position=position)

    def _add_constants(self, enumerators: list[Syntax]) -> None:
        following: tree.Expression = tree.Number(0, position=self.context.at(enumerators[0]))
        for name, written in (enumerator.children for enumerator in enumerators):
            position = self.context.at(name)
            value = self.statements.expressions.lower(written) if written else following
            self._add_global(tree.Declare(str(name), tree.Type(tree.Kind.INTEGER), value, position=position))
            one = tree.Number(1, position=position)
            following = tree.Chain(tree.Name(str(name), position=position), (("+", one),), position=position)

    def _add_global(self, variable: tree.Declare) -> None:
        name, position = variable.name, variable.position
        if name in self.params:
            raise names.defined_twice(name, position, self.params[name].position)
        if earlier := self.globals.get(name):
            if earlier.type != variable.type or (earlier.value and variable.value):
                raise names.defined_twice(name, position, earlier.position)
            self.context.warn(f"'{name}' is declared again", position, "remove or rename one")
        if not (earlier and earlier.value):
            self.globals[name] = variable

    def _function(self, heading: _Heading) -> tree.Function:
        function = self._lower_function(heading, frozenset())
        scopes = self.context.scopes
        if scopes.free.keys() & scopes.locals.keys():  # some local took the name of an outer variable in use
            function = self._lower_function(heading, frozenset(scopes.free))
            scopes = self.context.scopes
        self._warn_of_undeclared()
        undeclared = (scopes.free.keys() & scopes.assigned) - self.context.global_names
        return replace(function, local_names=frozenset(scopes.locals.keys() | undeclared))

    def _lower_function(self, heading: _Heading, reserved: frozenset[str]) -> tree.Function:
        self.context.scopes = Scopes(reserved)
        parameters = self._parameters(heading)
        result = declared_type(self.statements.expressions, heading.specifiers, heading.head.children[0])
        body = self.statements.sequence(heading.body) if heading.body else None
        return tree.Function(
            str(heading.name), parameters, result, body, position=self.context.at(heading.name)
        )

    def _parameters(self, heading: _Heading) -> tuple[tree.Declare, ...]:
        scopes = self.context.scopes
        listed = heading.parameters
        tokens = [item if isinstance(item, Token) else item.children[2] for item in listed]
        # All are named before any is typed, since a length may mention a later parameter.
        for token in filter(None, tokens):
            scopes.declare(str(token), None)
        old_style = {
            v.name: v.type for item in heading.old_style for v in self.statements.variables(*item.children)
        }
        if strays := old_style.keys() - set(tokens):
            message = f"'{min(strays)}' is not a parameter of '{heading.name}'"
            raise OpcountError(message, self.context.at(heading.name), "end a prototype with ';'")
        parameters = []
        for item, token in zip(listed, tokens, strict=True):
            declared = (
                old_style.get(item)
                if isinstance(item, Token)
                else parameter_type(self.statements.expressions, item)
            )
            if token and not isinstance(item, Token):
                note_width(self.context, item.children[0], token)
            name = scopes.blocks[0][token] if token else scopes.temporary("unnamed", None)
            parameters.append(tree.Declare(name, declared, position=self.context.at(token or item)))
        names.check_distinct(parameters)
        return tuple(parameters)

    def _warn_of_undeclared(self) -> None:
        for name, position in self.context.scopes.free.items():
            if name not in self.context.global_names and name not in self.supplied:
                remedy = f"give it a type, as in 'integer {name};', or make it a size with 'param {name};'"
                self.context.warnings[names.undeclared(name, position, remedy)] = None


def _global_names(item: Syntax) -> list[str]:
    if item.data in ("params", "enumeration"):
        return [str(part.children[0]) for part in item.children if part and not isinstance(part, Token)]
    if item.data == "declaration" and "typedef" not in type_words(item.children[0]):
        return [str(part.children[1]) for part in item.children[1:] if part.data == "variable"]
    return []
