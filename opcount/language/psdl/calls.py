"""Calls in PSDL: of the scheme's functions, of constructors, and of the built-ins of PSDL and of Python."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from opcount.errors import OpcountError, Position
from opcount.language import literals, names, tree
from opcount.language.grammars import Syntax
from opcount.language.psdl import vocabulary
from opcount.language.psdl.constructors import construct, constructor_called, type_shown
from opcount.language.psdl.context import Parameter, items_of, name_of
from opcount.language.psdl.iteration import Form, combine, number
from opcount.language.psdl.strings import as_bytes

if TYPE_CHECKING:
    from opcount.language.psdl.expressions import Expressions

_NUMERAL = r"0x[0-9a-fA-F]+|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"  # as in RealNumber('0.5')
_USAGE = {
    "prod": "prod(x[i] for i in range(n))",
    "product": "product(n, x), or prod(x[i] for i in range(n))",
    "sum": "sum(x[i] for i in range(n))",
    "all": "all(check(x[i]) for i in range(n))",
    "any": "any(check(x[i]) for i in range(n))",
    "pow": "g^x; modulo a large prime or an RSA modulus, g is a Residue()",
    "log": "log2(x)",
    "Param": "n = Param(10), outside any function",
    "inline": 'inline("""text""") as a statement of its own',
}


class Calls:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.context = expressions.context

    def lower(self, call: Syntax, position: Position) -> tree.Expression:
        function, *arguments = call.children
        name = name_of(function)
        if name is None:
            self.expressions.lower(function)  # a method says why it is refused
            raise OpcountError("only a function's name can be called", position, "write * for a product")
        if name in self.context.signatures:
            return self._own(name, arguments, position)
        if name in vocabulary.CONSTRUCTORS:
            return self._constructed(call, position)
        if name == "Array" and (declared := type_shown(self.expressions, call)):
            return tree.Placeholder(declared, position=position)
        if name in vocabulary.ITERATORS:
            return self.expressions.iteration.gather("array", call)
        if name != "e" and name in names.SPECIAL_FORMS and name in self.context.frame.assigned:
            raise OpcountError(f"'{name}' is a variable here, so it cannot be called", position, "rename it")
        if name in _USAGE:
            return self._of_python(name, arguments, position)
        meant = names.renumbered(name) if "Group0" in self.context.outline.words else name
        if meant in ("min", "max") and len(arguments) == 1:
            arguments = items_of(arguments[0]) or arguments
        if meant in tree.BUILTINS:
            return names.builtin(meant, tuple(map(self.expressions.lower, arguments)), position)
        known = [*self.context.signatures, *vocabulary.CALLABLE]
        remedy = "define it, or import it if it is Sage's: the caller then becomes an operation of its own"
        raise names.unknown_function(name, known, position, remedy)

    def _own(self, name: str, arguments: list[Syntax], position: Position) -> tree.Call:
        parameters = self.context.signatures[name]
        if parameters is None:
            values = (each.children[1] if each.data == "keyword" else each for each in arguments)
            return tree.Call(name, tuple(map(self.expressions.lower, values)), position=position)
        order = [parameter.declare.name for parameter in parameters]
        remedy = f"match its parameters: {name}({', '.join(order)})"
        extra = arguments[len(order) :]
        if extra:
            self.context.warn(
                names.wrong_arity(name, (len(order), len(order)), len(arguments)), position, remedy
            )
        given: dict[str, tree.Expression] = {}
        for slot, argument in zip(order, arguments, strict=False):
            key, value = argument.children if argument.data == "keyword" else (slot, argument)
            if key not in order or key in given:
                raise self.context.refuse(argument, f"'{name}' has no unfilled parameter '{key}'", remedy)
            given[key] = self.expressions.lower(value)
        for parameter in parameters:
            if parameter.declare.name not in given and not parameter.optional:
                self.context.warn(f"'{name}' needs a value for '{parameter.declare.name}'", position, remedy)
        filled = (given.get(each.declare.name) or self._omitted(each) for each in parameters)
        return tree.Call(name, (*filled, *map(self.expressions.lower, extra)), position=position)

    def _omitted(self, parameter: Parameter) -> tree.Expression | None:
        """The default, unless a local of the caller hides a global that it names."""
        value = self.expressions.lower(parameter.example) if parameter.example else None
        read = (node.name for node in tree.walk(value) if isinstance(node, tree.Name))
        return None if any(map(self.context.frame.may_be_local, read)) else value

    def _constructed(self, call: Syntax, position: Position) -> tree.Expression:
        declared, wrapped = construct(self.expressions, call)
        if wrapped is None:
            return tree.Placeholder(declared, position=position)
        if declared.length or declared.fixed or declared.kind is tree.Kind.BIGINT:
            message = "a value takes this type only by being assigned"
            raise OpcountError(message, position, "give it a line of its own: x = BigInt(value, bits=k)")
        value = self.expressions.lower(wrapped)
        if declared.kind is tree.Kind.LIST and isinstance(value, tree.Name | tree.Index):
            copy = tree.Name(self.context.temporary("copy"), position=position)
            return tree.Let(copy.name, value, copy, position=position)
        if (
            isinstance(value, tree.Text)
            and declared.kind is tree.Kind.INTEGER
            and re.fullmatch(_NUMERAL, value.value)
        ):
            return tree.Number(literals.number(value.value, position), position=position)
        if constructor_called(call) in ("int", "long"):
            return names.builtin("trunc", (value,), position)
        if declared.kind is tree.Kind.BYTES and not isinstance(value, tree.Text):
            return as_bytes(value, position=position)
        return value

    def _of_python(self, name: str, arguments: list[Syntax], position: Position) -> tree.Expression:
        lower, iteration = self.expressions.lower, self.expressions.iteration
        form: Form = "sum" if name == "sum" else "product"
        match name, arguments:
            case "prod" | "product" | "sum", [iterable]:
                return iteration.gather(form, iterable)
            case "prod" | "sum", [iterable, start]:
                terms = iteration.gather(form, iterable)
                return combine(lower(start), "+" if name == "sum" else "*", terms)
            case "product", [count, term]:
                return tree.Over(
                    form, None, number(0, position), lower(count), lower(term), position=position
                )
            case "all" | "any", [iterable]:
                return iteration.quantify(name == "all", iterable)
            case "pow", [base, exponent]:
                return tree.Power(lower(base), lower(exponent), position=position)
            case "log", [value, base]:
                logarithm, divisor = (
                    names.builtin("log2", (lower(each),), position) for each in (value, base)
                )
                return (
                    logarithm
                    if divisor.arguments == (number(2, position),)
                    else combine(logarithm, "/", divisor)
                )
        raise OpcountError(f"'{name}' cannot be used like this", position, f"write {_USAGE[name]}")
