"""Lowering CSDL's expressions. Each method takes the children of the grammar's rule of that name."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, cast

from lark import Token

from opcount.errors import OpcountError, Position
from opcount.language import literals, names, tree
from opcount.language.csdl.context import Context
from opcount.language.csdl.mistakes import unsupported
from opcount.language.grammars import Syntax

_CHAINS = ("bit_or", "bit_xor", "bit_and", "shift", "sum", "term")
_METHODS = dict.fromkeys(_CHAINS, "chain") | {"either": "logical", "both": "logical"}
_XOR_SPELLINGS = {"(+)": "xor", "⊕": "xor", "xor_eq": "xor"}
_TRUTHS = {"true": True, "false": False}


def _operator(written: str) -> tree.Operator:
    return cast(tree.Operator, _XOR_SPELLINGS.get(written, str(written)))


def _is_concatenation(syntax: Syntax) -> bool:
    return (
        syntax.data == "either"
        and all(operator == "||" for operator in syntax.children[1::2])
        and not any(operand.data in ("compare", "both") for operand in syntax.children[::2])
    )


class Expressions:
    def __init__(self, context: Context) -> None:
        self.context = context

    def lower(self, syntax: Syntax) -> tree.Expression:
        position = self.context.at(syntax)
        method: Callable[..., tree.Expression] = getattr(self, "_" + _METHODS.get(syntax.data, syntax.data))
        with self.context.nesting.at(position):
            return method(position, *syntax.children)

    def _name(self, position: Position, name: Token) -> tree.Expression:
        if name in _TRUTHS and not self.context.is_variable(name):
            return tree.Truth(_TRUTHS[name], position=position)
        return tree.Name(self.context.scopes.use(str(name), position), position=position)

    def _number(self, position: Position, token: Token) -> tree.Expression:
        return tree.Number(literals.c_number(token, position), position=position)

    def _character(self, position: Position, token: Token) -> tree.Expression:
        return tree.Number(ord(literals.string(token[1:-1])[0]), position=position)

    def _text(self, position: Position, *tokens: Token) -> tree.Expression:
        return tree.Text("".join(literals.string(token[1:-1]) for token in tokens), position=position)

    def _group(self, position: Position, _: Token, inner: Syntax) -> tree.Expression:
        return self.lower(inner)

    def _cast(self, position: Position, *parts: Any) -> tree.Expression:
        return self.lower(parts[-1])

    def _list(self, position: Position, _: Token, *items: Syntax) -> tree.Expression:
        return tree.ListOf(tuple(map(self.lower, items)), position=position)

    _braces = _list

    def _commas(self, position: Position, *items: Syntax) -> tree.Expression:
        """C's comma operator: all are evaluated, and the last is the value."""
        evaluated = tree.ListOf(tuple(map(self.lower, items)), position=position)
        return tree.Index(evaluated, tree.Number(len(items) - 1, position=position), position=position)

    def _index(self, position: Position, sequence: Syntax, index: Syntax) -> tree.Expression:
        if index.data == "commas":
            raise OpcountError("an index is one number", self.context.at(index), "write M[i][j]")
        return tree.Index(self.lower(sequence), self.lower(index), position=position)

    def _power(self, position: Position, base: Syntax, exponent: Syntax) -> tree.Expression:
        return tree.Power(self.lower(base), self.lower(exponent), position=position)

    def _chain(self, position: Position, first: Syntax, *rest: Any) -> tree.Expression:
        head = self.lower(first)
        links = zip(map(_operator, rest[::2]), map(self.lower, rest[1::2]), strict=True)
        return tree.Chain(head, tuple(links), position=position)

    def _logical(self, position: Position, *parts: Any) -> tree.Expression:
        operands = tuple(map(self.lower, parts[::2]))
        return tree.Logical("&&" if parts[1].type == "AND" else "||", operands, position=position)

    def _compare(self, position: Position, left: Syntax, operator: Token, right: Syntax) -> tree.Expression:
        return tree.Compare(operator.value, self.lower(left), self.lower(right), position=position)

    def _choice(self, position: Position, *parts: Syntax) -> tree.Expression:
        condition, then, otherwise = map(self.lower, parts)
        return tree.Conditional(condition, then, otherwise, position=position)

    def _prefix(self, position: Position, operator: Token, operand: Syntax) -> tree.Expression:
        value = self.lower(operand)
        match operator.type:
            case "PLUS":
                return value
            case "STAR":
                first = tree.Number(0, position=position)
                if isinstance(value, tree.Power) and operand.data in ("power", "prefix"):  # *k^x is (*k)^x
                    base = tree.Index(value.base, first, position=position)
                    return tree.Power(base, value.exponent, position=position)
                return tree.Index(value, first, position=position)
            case "STEP":
                return self._update(value, operator[0], tree.Number(1, position=position))
            case "AMPERSAND":
                raise OpcountError(
                    "an address can only be passed to one of the scheme's functions",
                    position,
                    "return several results as a list: (a, b) = f(x);",
                )
        return tree.Unary("!" if operator.type == "NOT" else operator.value, value, position=position)

    def _step(self, position: Position, target: Syntax, operator: Token) -> tree.Expression:
        update = self._update(self.lower(target), operator[0], tree.Number(1, position=position))
        return tree.Assign(update.target, update.value, yields_old=True, position=position)

    def _assign(self, position: Position, target: Syntax, operator: Token, value: Syntax) -> tree.Expression:
        if operator == "=":
            return tree.Assign(self._target(self.lower(target)), self.lower(value), position=position)
        return self._update(self.lower(target), operator.removesuffix("="), self.lower(value))

    def _update(self, target: tree.Expression, operator: str, operand: tree.Expression) -> tree.Assign:
        names.check_repeatable(target)
        position = target.position
        value: tree.Expression
        if operator == "^":
            value = tree.Power(target, operand, position=position)
        else:
            value = tree.Chain(target, ((_operator(operator), operand),), position=position)
        return tree.Assign(self._target(target), value, position=position)

    def _target(self, target: tree.Expression) -> tree.Expression:
        match target:
            case tree.Name(name):
                self.context.scopes.assigned.add(name)
            case tree.Index(tree.Name() | tree.Index() as sequence):
                self._target(sequence)
            case tree.ListOf(items):
                for item in items:
                    self._target(item)
            case _:
                raise names.not_assignable(target.position)
        return target

    def _call(self, position: Position, token: Token, *arguments: Syntax) -> tree.Expression:
        name, signature = str(token), self.context.signatures.get(token)
        if signature and not signature.builtin:
            self._check_arity(name, len(arguments), position)
            return self._own_call(name, arguments, position)
        meant = names.renumbered(name) if self.context.paper_numbering else name
        meant = (signature and signature.builtin) or meant
        if self.context.is_variable(name) and (name in names.SPECIAL_FORMS or meant not in names.ARITIES):
            raise OpcountError(
                f"'{name}' is a variable here, so it cannot be called", position, "rename the variable"
            )
        if meant in names.RANGED_FORMS:
            return self._over(cast(Literal["product", "sum", "array"], meant), arguments, position)
        if meant in tree.BUILTINS:
            return self._builtin(meant, signature.length if signature else None, arguments, position)
        if name == "sizeof":
            raise unsupported(name, position)
        remedy = f"define it, or declare it as an operation with a price of its own: integer {name}();"
        raise names.unknown_function(name, self.context.signatures, position, remedy)

    def _builtin(
        self, name: str, length: tree.Expression | None, arguments: Sequence[Syntax], position: Position
    ) -> tree.Expression:
        for node in tree.walk(length):
            if isinstance(node, tree.Name):  # a prototype's names are global, so no local may take them
                self.context.scopes.free.setdefault(node.name, node.position)
        given = self._message(arguments) if name.startswith("hash") else map(self.lower, arguments)
        return names.builtin(name, (length, *given) if length else tuple(given), position)

    def _message(self, arguments: Sequence[Syntax]) -> Iterator[tree.Expression]:
        """What is hashed. Here `x || y` is `x, y`, even between numbers."""
        for argument in arguments:
            if argument.data == "group":
                yield from self._nested_message(argument, argument.children[1:])
            elif _is_concatenation(argument):
                yield from self._nested_message(argument, argument.children[::2])
            elif argument.data == "list":
                items = self._nested_message(argument, argument.children[1:])
                yield tree.ListOf(items, position=self.context.at(argument))
            else:
                yield self.lower(argument)

    def _nested_message(self, whole: Syntax, parts: Sequence[Syntax]) -> tuple[tree.Expression, ...]:
        with self.context.nesting.at(self.context.at(whole)):
            return tuple(self._message(parts))

    def _check_arity(self, name: str, given: int, position: Position) -> None:
        signature = self.context.signatures[name]
        if not names.accepts(signature.arity, given):
            remedy = f"match its parameters on line {signature.position.line}"
            self.context.warn(names.wrong_arity(name, signature.arity, given), position, remedy)

    def _own_call(self, name: str, arguments: tuple[Syntax, ...], position: Position) -> tree.Expression:
        """An argument `&x` is passed as an array of one element, which is copied back after the call."""
        before, passed, after = [], [], []
        for argument in arguments:
            if argument.data != "prefix" or argument.children[0] != "&":
                passed.append(self.lower(argument))
                continue
            variable = self._target(self.lower(argument.children[1]))
            names.check_repeatable(variable)
            cell = tree.Name(self.context.scopes.temporary("cell", None), position=position)
            content = tree.Index(cell, tree.Number(0, position=position), position=position)
            before.append(tree.Assign(cell, tree.ListOf((variable,), position=position), position=position))
            passed.append(cell)
            after.append(tree.Assign(variable, content, position=position))
        call = tree.Call(name, tuple(passed), position=position)
        steps = tree.ListOf((*before, call, *after), position=position)
        return (
            tree.Index(steps, tree.Number(len(before), position=position), position=position)
            if before
            else call
        )

    def _over(
        self, form: Literal["product", "sum", "array"], arguments: tuple[Syntax, ...], position: Position
    ) -> tree.Expression:
        if len(arguments) == 2:
            count, body = map(self.lower, arguments)
            return tree.Over(form, None, tree.Number(0, position=position), count, body, position=position)
        if len(arguments) != 4 or arguments[0].data != "name":
            raise OpcountError(
                f"'{form}' takes an index, two bounds and a term, or a count and a term",
                position,
                f"write {form}(i, 0, n, x[i]) or {form}(n, x)",
            )
        start, stop = map(self.lower, arguments[1:3])
        with self.context.scopes.block():
            index = self.context.scopes.declare(str(arguments[0].children[0]), tree.Type(tree.Kind.INTEGER))
            return tree.Over(form, index, start, stop, self.lower(arguments[3]), position=position)
