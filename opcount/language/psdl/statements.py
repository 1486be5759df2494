"""Lowering the statements of a PSDL function."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from opcount.errors import OpcountError, Position
from opcount.language import names, tree
from opcount.language.grammars import Syntax
from opcount.language.psdl.constructors import construct, constructor_called, type_shown
from opcount.language.psdl.context import Context, items_of, name_of, unwrapped
from opcount.language.psdl.effects import list_method
from opcount.language.psdl.expressions import Expressions, operator_of
from opcount.language.psdl.iteration import combine
from opcount.language.psdl.lines import Line, outside_brackets, with_alternatives
from opcount.language.psdl.loops import ForLoop
from opcount.language.psdl.outline import is_inline, is_skipped
from opcount.language.psdl.prints import warn_of_skipped_work

Block = tuple[tree.Statement, ...]


class Statements:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.expressions = Expressions(context)
        self.loops: list[Mapping[str, tree.Index]] = []  # for each loop around, where it appends

    @contextmanager
    def in_loop(self, slots: Mapping[str, tree.Index]) -> Iterator[None]:
        self.loops.append(slots)
        yield
        self.loops.pop()

    def block(self, lines: list[Line]) -> Block:
        statements: list[tree.Statement] = []
        empty_lists: set[str] = set()
        with self.context.nesting.at(self.context.at(lines[0].word)):
            for line, *alternatives in with_alternatives(lines):
                statements += self._statement(line, alternatives, empty_lists)
                if empty_lists:
                    mentioned = (inner for each in (line, *alternatives) for inner in each.walk())
                    empty_lists.difference_update(token for inner in mentioned for token in inner.tokens)
                empty_lists.update(_made_empty(line))
        return tuple(statements)

    def _statement(self, line: Line, alternatives: list[Line], empty_lists: set[str]) -> Block:
        position = self.context.at(line.word)
        if line.word == "del" and "[" in line.tokens:
            remedy = "keep the other entries, as in L = L[:i] + L[i + 1:]"
            raise OpcountError("deleting an entry cannot be counted", position, remedy)
        if line.word == "print":
            warn_of_skipped_work(self.context, line)
        if is_skipped(line) or is_inline(line):
            return ()
        if line.word in ("break", "continue", "raise"):
            return self._jump(line, position)
        if line.word in ("def", "elif", "else"):
            raise OpcountError(f"this '{line.word}' is out of place", position, "check its indentation")
        if line.word == "if":
            return self._branch([line, *alternatives])
        message = outside_brackets(line.tokens, ",")[:1] if line.word == "assert" else []
        syntax = self.context.parse(line.tokens[: message[0]] if message else line.tokens)
        if syntax.data == "for_":
            loop = ForLoop(self, line).lower(syntax.children[0], syntax.children[1], empty_lists)
            return loop + self._after_loop(line, alternatives)
        if syntax.data == "while_":
            return self._while(line, syntax) + self._after_loop(line, alternatives)
        if method := list_method(line):
            return (self._append(str(line.word), method, syntax, position),)
        return self._simple(syntax, position)

    def _simple(self, syntax: Syntax, position: Position) -> Block:
        lower = self.expressions.lower
        match syntax.data, syntax.children:
            case "return_", [value]:
                is_empty = value is None or name_of(value) == "None"
                return (tree.Return(None if is_empty else lower(value), position=position),)
            case "assert_", [condition, _]:
                return (
                    tree.Evaluate(names.builtin("assert", (lower(condition),), position), position=position),
                )
            case "global_", declared:
                self.context.frame.declared_global.update(map(str, declared))
                return ()
            case "update", [target, operator, operand]:
                return (self._update(target, operator.removesuffix("="), operand),)
            case "annotated", [name, _, value]:
                return self._assign_name(str(name), value, position) if value else ()
            case "assign", [expression]:
                return (tree.Evaluate(lower(expression), position=position),)
        *targets, value = syntax.children
        return self._assign(targets, value, position)

    def _jump(self, line: Line, position: Position) -> Block:
        if line.word == "raise":
            failure = names.builtin("assert", (tree.Truth(False, position=position),), position)
            return tree.Evaluate(failure, position=position), tree.Return(None, position=position)
        if not self.loops or line.tokens[1:]:
            message = f"'{line.word}' stands alone, inside a loop"
            raise OpcountError(message, position, "leave a function with return")
        return (tree.Break(position=position) if line.word == "break" else tree.Continue(position=position),)

    def _branch(self, clauses: list[Line]) -> Block:
        if not clauses:
            return ()
        line, position = clauses[0], self.context.at(clauses[0].word)
        syntax = self.context.parse(line.tokens)
        if syntax.data == "else_":
            return self.block(line.body)
        condition, then = self.expressions.lower(syntax.children[0]), self.block(line.body)
        with self.context.nesting.at(position, int(len(clauses) > 1 and clauses[1].word == "elif")):
            otherwise = self._branch(clauses[1:])
        return (
            tree.If(condition, then, otherwise, self.context.written(line.tokens[1:]), position=position),
        )

    def _while(self, line: Line, syntax: Syntax) -> Block:
        condition = self.expressions.lower(syntax.children[0])
        with self.in_loop({}):
            body = self.block(line.body)
        texts = ("", self.context.written(line.tokens[1:]))
        return (tree.Loop((), condition, (), body, True, texts, position=self.context.at(line.word)),)

    def _after_loop(self, loop: Line, alternatives: list[Line]) -> Block:
        if alternatives and (
            alternatives[0].word == "elif" or any(line.word == "break" for line in loop.walk())
        ):
            message = "the 'else' of a loop that breaks cannot be counted"
            raise self.context.refuse(alternatives[0].word, message, "return from the loop instead")
        return self._branch(alternatives)

    def note_assignment(self, name: str) -> None:
        self.context.frame.assigned.add(name)
        self.context.frame.finished_loops.discard(name)

    def store(self, target: tree.Expression, value: tree.Expression) -> tree.Statement:
        assignment = tree.Assign(target, value, retypes=True, position=target.position)
        return tree.Evaluate(assignment, position=target.position)

    def declare(
        self, name: str, declared: tree.Type | None, value: tree.Expression | None, position: Position
    ) -> tree.Declare:
        self.note_assignment(name)
        if has_shape(declared):
            self.context.frame.shaped.add(name)
        if declared and value is None:  # `Group1()` is some value, where `group1 x;` is none
            value = tree.Placeholder(declared, position=position)
        return tree.Declare(name, declared, value, position=position)

    def assignment(self, target: Syntax, value: tree.Expression) -> Block:
        """Stores a loop's element; a tuple that `zip` or `enumerate` makes is taken apart at no cost."""
        items = items_of(target)
        if items and isinstance(value, tree.ListOf) and len(items) == len(value.items):
            parts = zip(items, value.items, strict=True)
            return tuple(statement for item, part in parts for statement in self.assignment(item, part))
        return (self.store(self._target(target), value),)

    def _target(self, syntax: Syntax) -> tree.Expression:
        syntax = unwrapped(syntax)
        position = self.context.at(syntax)
        if name := name_of(syntax):
            self.note_assignment(name)
            return tree.Name(name, position=position)
        if (items := items_of(syntax)) is not None:
            with self.context.nesting.at(position):
                return tree.ListOf(tuple(map(self._target, items)), position=position)
        target = root = self.expressions.lower(syntax)
        while isinstance(root, tree.Index):
            root = root.sequence
        if syntax.data != "index" or not isinstance(root, tree.Name):
            raise names.not_assignable(position)
        return target

    def _assign(self, targets: list[Syntax], value: Syntax, position: Position) -> Block:
        written = [name_of(target) for target in targets]
        if len(targets) == 1 and written[0]:
            return self._assign_name(written[0], value, position)
        if declared := self._declared_together(targets, value):
            return declared
        result = self.expressions.lower(value)
        with self.context.nesting.at(position, len(targets)):
            for target in reversed(targets):
                result = tree.Assign(self._target(target), result, retypes=True, position=position)
        return (tree.Evaluate(result, position=position),)

    def _declared_together(self, targets: list[Syntax], value: Syntax) -> Block:
        """`a = b = Group1()` and `a, b = Group1(), Group2()`, which declare and do not assign."""
        pairs = [(target, value) for target in targets]
        left, right = items_of(targets[0]), items_of(value)
        if len(targets) == 1 and left and right and len(left) == len(right):
            pairs = list(zip(left, right, strict=True))
        if not all(name_of(name) and type_shown(self.expressions, part, False) for name, part in pairs):
            return ()
        blocks = (self._assign_name(name_of(name) or "", part, self.context.at(name)) for name, part in pairs)
        return tuple(statement for block in blocks for statement in block)

    def _assign_name(self, name: str, syntax: Syntax, position: Position) -> Block:
        declared, value = declaration(self.expressions, syntax, as_default=False)
        self.note_assignment(name)
        if declared and name not in self.context.frame.declared_global:
            return (self.declare(name, declared, value, position),)
        return (self._rebind(name, value, position),) if value else ()

    def _rebind(self, name: str, value: tree.Expression, position: Position) -> tree.Statement:
        """Unlike a C array, a Python variable takes the shape of each new value."""
        if name in self.context.frame.shaped:
            return self.declare(name, None, value, position)
        return self.store(tree.Name(name, position=position), value)

    def _update(self, syntax: Syntax, operator: str, operand: Syntax) -> tree.Statement:
        old, value = self.expressions.lower(syntax), self.expressions.lower(operand)
        names.check_repeatable(old)
        if operator in ("^", "**"):
            return self.store(self._target(syntax), tree.Power(old, value, position=old.position))
        updated = tree.Chain(old, ((operator_of(operator), value),), position=old.position)
        target = self._target(syntax)
        if isinstance(target, tree.Name):
            is_tuple = unwrapped(operand).data == "items" or target.name in self.context.frame.tuples
            if operator == "+" and not is_tuple:  # a tuple's += makes a new one
                return self._in_place(target.name, updated, target.position, is_list=False)
            return self._rebind(target.name, updated, target.position)
        return self.store(target, updated)

    def _append(self, name: str, method: str, syntax: Syntax, position: Position) -> tree.Statement:
        call = syntax.children[0]
        is_plain = syntax.data == "assign" and len(syntax.children) == 1 and call.data == "call"
        if not is_plain or len(call.children) != 2 or call.children[0].children[0].data != "name":
            message = f"{method} takes one value and has no result"
            raise OpcountError(message, position, f"write {name}.{method}(x)")
        value = self.expressions.lower(call.children[1])
        if self.loops and name in self.loops[-1]:
            return self.store(replace(self.loops[-1][name], position=position), value)
        more = tree.ListOf((value,), position=position) if method == "append" else value
        return self.grow(name, more, position)

    def grow(self, name: str, more: tree.Expression, position: Position) -> tree.Statement:
        if name not in self.context.frame.assigned:
            remedy = "make the list in this function, or pass it in"
            raise OpcountError(f"'{name}' is not a local list, so it cannot be lengthened", position, remedy)
        longer = combine(self.expressions.variable(name, position), "+", more)
        return self._in_place(name, longer, position, is_list=True)

    def _in_place(
        self, name: str, total: tree.Expression, position: Position, is_list: bool
    ) -> tree.Statement:
        """`name = total`, where a list stays the same list, and so grows for the caller too."""
        self.context.growths.setdefault(position, {})[name] = is_list
        if name not in self.context.frame.parameters:
            return self._rebind(name, total, position)
        target = tree.Name(name, position=position)
        assignment = tree.Assign(target, total, retypes=True, in_place=True, position=position)
        return tree.Evaluate(assignment, position=position)


def _made_empty(line: Line) -> list[str]:
    """The variables of `L = []` or of `A, B = [], []`."""
    sign = next(iter(outside_brackets(line.tokens, "=")), 0)
    targets = list(map(str, line.tokens[:sign:2]))
    is_plain = all(token == "," for token in line.tokens[1:sign:2])
    values = "".join(line.tokens[sign + 1 :]).replace("list()", "[]")
    return targets if is_plain and values == ",".join(["[]"] * len(targets)) else []


def has_shape(declared: tree.Type | None) -> bool:
    return bool(declared and (declared.dimensions or declared.items))


def declaration(
    expressions: Expressions, syntax: Syntax, as_default: bool
) -> tuple[tree.Type | None, tree.Expression | None]:
    """The type that the right side of an assignment states, and its value unless it is only a type."""
    if name_of(syntax) == "None":
        return None, None
    if declared := type_shown(expressions, syntax, as_default):
        return declared, None
    if constructor_called(syntax):
        declared, wrapped = construct(expressions, syntax)
        if wrapped and (declared.kind.is_group or declared.length or declared.kind is tree.Kind.BIGINT):
            return declared, expressions.lower(wrapped)
    return None, expressions.lower(syntax)
