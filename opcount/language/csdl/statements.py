"""Lowering CSDL's statements. Each method takes the children of the grammar's rule of that name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from lark import Token

from opcount.errors import OpcountError, Position
from opcount.language import tree
from opcount.language.csdl.context import Context
from opcount.language.csdl.declarators import declared_type, note_width, type_words
from opcount.language.csdl.expressions import Expressions
from opcount.language.csdl.switches import Block, Label, as_branches
from opcount.language.grammars import Syntax


class Statements:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.expressions = Expressions(context)
        self.enclosing: list[str] = []  # "loop" and "switch", innermost last

    def lower(self, syntax: Syntax) -> Block:
        position = self.context.at(syntax)
        if syntax.data == "block":
            with self.context.scopes.block(), self.context.nesting.at(position):
                return self.sequence(syntax)
        method: Callable[..., Block] = getattr(self, "_" + syntax.data.rstrip("_"))
        return method(position, *syntax.children)

    def sequence(self, block: Syntax) -> Block:
        """The statements of a block, in the current scope."""
        return tuple(statement for item in block.children[1:] for statement in self.lower(item))

    def variables(self, specifiers: Syntax, *declarators: Syntax) -> Iterator[tree.Declare]:
        """The variables of a declaration under their written names, each lowered when it is asked for."""
        for declarator in declarators:
            if declarator.data != "variable":
                continue
            pointers, name, dimensions, initializer = declarator.children
            declared = declared_type(self.expressions, specifiers, pointers, dimensions)
            if "typedef" in type_words(specifiers):
                self.context.typedefs[str(name)] = declared
                if "uint8_t" in type_words(specifiers) and declared == tree.Type(tree.Kind.INTEGER):
                    self.context.byte_types.add(str(name))
                continue
            note_width(self.context, specifiers, name)
            value = initializer and self.expressions.lower(initializer)
            if declared is None and value is None and "auto" not in type_words(specifiers):
                raise OpcountError(f"'{name}' has no type", self.context.at(name), f"write 'integer {name}'")
            yield tree.Declare(str(name), declared, value, position=self.context.at(name))

    def _nested(self, syntax: Syntax | None) -> Block:
        """The body of a branch or a loop, which is one level deeper with or without braces."""
        if syntax is None or syntax.data == "block":
            return self.lower(syntax) if syntax else ()
        with self.context.nesting.at(self.context.at(syntax)):
            return self.lower(syntax)

    @contextmanager
    def _inside(self, construct: str) -> Iterator[None]:
        self.enclosing.append(construct)
        yield
        self.enclosing.pop()

    def _declaration(self, position: Position, specifiers: Syntax, *declarators: Syntax) -> Block:
        words = type_words(specifiers)
        if "static" in words and "const" not in words:
            message = "a local variable cannot keep its value between calls"
            raise OpcountError(message, position, "declare it outside the function, or remove 'static'")
        variables = self.variables(specifiers, *declarators)
        declared = [self._local(variable) for variable in variables if not self._is_extern(variable, words)]
        return tuple(variable for variable in declared if variable.type or variable.value)

    def _is_extern(self, variable: tree.Declare, words: list[Token]) -> bool:
        return "extern" in words and variable.name in self.context.global_names

    def _local(self, variable: tree.Declare) -> tree.Declare:
        if variable.name in self.context.scopes.blocks[-1]:
            self.context.warn(
                f"'{variable.name}' is declared again", variable.position, "remove or rename one"
            )
        name = self.context.scopes.declare(variable.name, variable.type)
        return tree.Declare(name, variable.type, variable.value, position=variable.position)

    def _inline(self, position: Position, *_: Token) -> Block:
        return ()  # gathered for the whole file

    def _simple(self, position: Position, expression: Syntax | None, *_: Token) -> Block:
        if expression is None:
            return ()
        parts = expression.children if expression.data == "commas" else [expression]
        return tuple(
            tree.Evaluate(value, position=value.position) for value in map(self.expressions.lower, parts)
        )

    def _header(self, header: Syntax) -> tuple[tree.Expression, str]:
        opening, condition, closing = header.children
        return self.expressions.lower(condition), self.context.between(opening, closing)

    def _if(
        self, position: Position, _: Token, header: Syntax, then: Syntax, otherwise: Syntax | None
    ) -> Block:
        opening, test, closing = header.children
        *effects, condition = map(self.expressions.lower, test.children if test.data == "commas" else [test])
        if effects:
            self.context.warn(
                "every part of this condition is evaluated, and only the last is tested",
                self.context.at(test),
                "write 'if (c) a; else b;' to choose, or join conditions with &&",
            )
        text = self.context.between(opening, closing)
        branch = tree.If(condition, self._nested(then), self._nested(otherwise), text, position=position)
        return (*(tree.Evaluate(effect, position=effect.position) for effect in effects), branch)

    def _loop_body(self, body: Syntax) -> Block:
        with self._inside("loop"):
            return self._nested(body)

    def _while(self, position: Position, _: Token, header: Syntax, body: Syntax) -> Block:
        condition, text = self._header(header)
        return (tree.Loop((), condition, (), self._loop_body(body), True, ("", text, ""), position=position),)

    def _do(self, position: Position, _: Token, body: Syntax, header: Syntax) -> Block:
        statements = self._loop_body(body)
        condition, text = self._header(header)
        return (tree.Loop((), condition, (), statements, False, ("", text, ""), position=position),)

    def _for(self, position: Position, *parts: Any) -> Block:
        _, opening, first, test, separator, last, closing, body = parts
        setup_text, _, test_text = self.context.between(opening, separator).partition(";")
        texts = (setup_text.strip(), test_text.strip(), self.context.between(separator, closing))
        with self.context.scopes.block():
            setup = self.lower(first)
            condition = self.expressions.lower(test) if test else tree.Truth(True, position=position)
            step = self._simple(position, last)
            return (tree.Loop(setup, condition, step, self._loop_body(body), True, texts, position=position),)

    def _switch(self, position: Position, _: Token, header: Syntax, block: Syntax) -> Block:
        subject, _text = self._header(header)
        before: Block = ()
        if not isinstance(subject, tree.Name | tree.Number):
            name = self.context.scopes.temporary("selector", tree.Type(tree.Kind.INTEGER))
            before = (tree.Declare(name, tree.Type(tree.Kind.INTEGER), subject, position=position),)
            subject = tree.Name(name, position=position)
        labels: list[Label] = []
        body: list[tree.Statement] = []
        cases = sum(item.data == "case" for item in block.children[1:])
        with (
            self.context.scopes.block(),
            self._inside("switch"),
            self.context.nesting.at(position, cases + 1),
        ):
            for item in block.children[1:]:
                if item.data in ("case", "default"):
                    value = self.expressions.lower(item.children[1]) if item.data == "case" else None
                    labels.append(Label(value, len(body), self.context.at(item)))
                else:
                    body.extend(self.lower(item))
            return before + as_branches(subject, labels, tuple(body), self.context.nesting.depth)

    def _case(self, position: Position, word: Token, *_: Syntax) -> Block:
        raise OpcountError(f"this '{word}' is not directly inside a switch", position, "check the braces")

    _default = _case

    def _jump(self, position: Position, word: Token) -> Block:
        if word == "break" and self.enclosing:
            return (tree.Break(position=position),)
        if word == "continue" and "loop" in self.enclosing:
            return (tree.Continue(position=position),)
        raise OpcountError(f"this '{word}' is not inside a loop", position, "leave a function with return")

    def _return(self, position: Position, _: Token, value: Syntax | None) -> Block:
        if value is not None and value.data == "commas":
            self.context.warn("a list needs round brackets", self.context.at(value), "write return (a, b);")
            items = tuple(map(self.expressions.lower, value.children))
            return (tree.Return(tree.ListOf(items, position=position), position=position),)
        return (tree.Return(self.expressions.lower(value) if value else None, position=position),)
