"""Lowering PSDL's expressions. Each method takes the node of the grammar's rule of that name."""

from collections.abc import Callable
from typing import Any, cast

from opcount.errors import OpcountError, Position
from opcount.language import literals, tree
from opcount.language.grammars import Syntax
from opcount.language.psdl import strings
from opcount.language.psdl.calls import Calls
from opcount.language.psdl.context import Context, items_of
from opcount.language.psdl.holding import Holder
from opcount.language.psdl.iteration import Iteration, combine, length, number
from opcount.language.psdl.vocabulary import PREPARSED_LITERAL

_METHODS = {
    **dict.fromkeys(("bit_or", "bit_xor", "bit_and", "shift", "sum"), "chain"),
    **dict.fromkeys(("either", "both"), "logical"),
    **dict.fromkeys(("items", "list"), "list"),
    **dict.fromkeys(("comprehension", "span", "slice"), "array"),
}
_TRUTHS = {"True": True, "False": False}


def operator_of(written: str) -> tree.Operator:
    return cast(tree.Operator, "xor" if written in ("^", "^^", "⊕") else str(written))


def _is_zero(value: tree.Expression) -> bool:
    return value == number(0, value.position)


def _may_be_fraction(value: tree.Expression, may_be_element: bool) -> bool:
    match value:
        case tree.Chain(first, rest):
            divisors = (operand for operator, operand in rest if operator == "/")
            return any(isinstance(each, tree.Number) or not may_be_element for each in divisors) or any(
                _may_be_fraction(each, may_be_element) for each in (first, *(operand for _, operand in rest))
            )
    return isinstance(value, tree.Builtin) and value.name in ("sqrt", "log2")


def _shows_fraction(value: tree.Expression) -> bool:
    """Whether a fraction is written here. One that a variable holds is a size, which rounds down."""
    match value:
        case tree.Number(written):
            return written.denominator != 1
        case tree.Chain(first, rest):
            return _shows_fraction(first) or any(sign == "/" or _shows_fraction(each) for sign, each in rest)
        case tree.Unary(_, operand):
            return _shows_fraction(operand)
        case tree.Power(first, second) | tree.Conditional(_, first, second):
            return _shows_fraction(first) or _shows_fraction(second)
        case tree.Builtin("min" | "max", arguments):
            return any(map(_shows_fraction, arguments))
    return isinstance(value, tree.Builtin) and value.name in ("sqrt", "log2")


class Expressions:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.iteration = Iteration(self)
        self.calls = Calls(self)

    def lower(self, syntax: Syntax) -> tree.Expression:
        position = self.context.at(syntax)
        rule = _METHODS.get(syntax.data, syntax.data)
        method: Callable[[Syntax, Position], tree.Expression] = getattr(self, "_" + rule)
        with self.context.nesting.at(position):
            return method(syntax, position)

    def variable(self, name: str, position: Position) -> tree.Name:
        frame = self.context.frame
        frame.reads.setdefault(name, position)
        if name in frame.finished_loops:
            frame.read_after_loop.add(name)
        return tree.Name(name, position=position)

    def _name(self, syntax: Syntax, position: Position) -> tree.Expression:
        name = str(syntax.children[0])
        if name in self.context.frame.substitutions:
            return self.context.frame.substitute(name, position)
        if name in _TRUTHS:
            return tree.Truth(_TRUTHS[name], position=position)
        if name == "None":
            raise OpcountError(
                "None has no type", position, "write a value of the type meant, such as Group1()"
            )
        if name.startswith(PREPARSED_LITERAL) and (bound := self.context.bound_value(name)):
            literal = self.lower(bound[0])
            return (
                tree.Number(literal.value, position=position) if isinstance(literal, tree.Number) else literal
            )
        return self.variable(name, position)

    def _number(self, syntax: Syntax, position: Position) -> tree.Expression:
        return tree.Number(literals.number(syntax.children[0], position), position=position)

    def _text(self, syntax: Syntax, position: Position) -> tree.Expression:
        return strings.lower_string(self, syntax.children, position)

    def _group(self, syntax: Syntax, position: Position) -> tree.Expression:
        return self.lower(syntax.children[1])

    def _list(self, syntax: Syntax, position: Position) -> tree.Expression:
        return tree.ListOf(tuple(map(self.lower, items_of(syntax) or ())), position=position)

    def _array(self, syntax: Syntax, position: Position) -> tree.Expression:
        return self.iteration.gather("array", syntax)

    def _call(self, syntax: Syntax, position: Position) -> tree.Expression:
        return self.calls.lower(syntax, position)

    def _keyword(self, syntax: Syntax, position: Position) -> tree.Expression:
        raise OpcountError("this function takes no named arguments", position, "pass the value alone")

    def _attribute(self, syntax: Syntax, position: Position) -> tree.Expression:
        name = syntax.children[1]
        remedy = "a list has only the statements L.append(x) and L.extend(M); else use an Array or slices"
        raise self.context.refuse(name, f"'.{name}' cannot be counted here", remedy)

    def _index(self, syntax: Syntax, position: Position) -> tree.Expression:
        whole, inside = syntax.children
        value, hold = self.lower(whole), Holder(self.context)
        indices = inside.children if inside.data == "items" else [inside]
        with self.context.nesting.at(position, len(indices) - 1):
            for index in map(self.lower, indices):
                if isinstance(index, tree.Unary) and index.operator == "-" and not _is_zero(index.operand):
                    value = hold.value(value)
                    index = combine(length(value), "-", index.operand)
                value = tree.Index(value, index, position=position)
        return hold.around(value)

    def _power(self, syntax: Syntax, position: Position) -> tree.Expression:
        base, exponent = map(self.lower, syntax.children)
        return tree.Power(base, exponent, position=position)

    def _term(self, syntax: Syntax, position: Position) -> tree.Expression:
        match syntax.children:
            case [left, "*", right]:
                for row, size in ((left, right), (right, left)):
                    if len(items := items_of(row) or []) == 1:
                        return self._copies(self.lower(items[0]), self.lower(size), position)
        return self._chain(syntax, position)

    def _copies(self, item: tree.Expression, count: tree.Expression, position: Position) -> tree.Expression:
        hold, index = Holder(self.context), self.context.temporary("index")
        value = hold.value(item)
        copies = tree.Over("array", index, number(0, position), count, value, position=position)
        return hold.around(copies)

    def _chain(self, syntax: Syntax, position: Position) -> tree.Expression:
        first, *operands = map(self.lower, syntax.children[::2])
        links = list(zip(map(operator_of, syntax.children[1::2]), operands, strict=True))
        texts = [each for each in (first, *operands) if isinstance(each, tree.Text)]
        if isinstance(first, tree.Text) and links[0][0] == "%":
            first, links = strings.formatted(first, links[0][1]), links[1:]
        elif len(texts) == 1 and all(operator == "*" for operator, _ in links):
            count, *factors = (each for each in (first, *operands) if each is not texts[0])
            if factors:
                count = tree.Chain(count, tuple(("*", each) for each in factors), position=position)
            return strings.as_bytes(self._copies(texts[0], count, position), position=position)
        return tree.Chain(first, tuple(links), position=position) if links else first

    def _logical(self, syntax: Syntax, position: Position) -> tree.Expression:
        operands = tuple(map(self.lower, syntax.children[::2]))
        return tree.Logical("&&" if syntax.data == "both" else "||", operands, position=position)

    def _comparison(self, syntax: Syntax, position: Position) -> tree.Expression:
        operators = [token.value.replace("<>", "!=") for token in syntax.children[1::2]]
        first, *others = map(self.lower, syntax.children[::2])
        exact = any(map(_shows_fraction, (first, *others)))
        return self._compared(first, list(zip(operators, others, strict=True)), exact)

    def _compared(
        self, left: tree.Expression, links: list[tuple[Any, tree.Expression]], exact: bool
    ) -> tree.Expression:
        """`a < b < c` is `a < b and b < c`, with b worked out once, and c only if it is reached."""
        (operator, right), *later = links
        hold, position = Holder(self.context), left.position
        right = hold.value(right) if later else right
        test = tree.Compare(operator, left, right, exact=exact, position=position)
        if any(_may_be_fraction(side, operator in ("==", "!=")) for side in (left, right)):
            remedy = "multiply out, as in 3*i < n, or round with //, floor or ceil"
            self.context.note_beyond_csdl("compare with a fraction", position, remedy)
        if not later:
            return test
        with self.context.nesting.at(position):
            rest = self._compared(right, later, exact)
        tests = rest.operands if isinstance(rest, tree.Logical) else (rest,)
        return hold.around(tree.Logical("&&", (test, *tests), position=position))

    def _choice(self, syntax: Syntax, position: Position) -> tree.Expression:
        then, condition, otherwise = map(self.lower, syntax.children)
        return tree.Conditional(condition, then, otherwise, position=position)

    def _prefix(self, syntax: Syntax, position: Position) -> tree.Expression:
        operator, operand = syntax.children[0], self.lower(syntax.children[1])
        if operator == "+":
            return operand
        if operator == "~":  # in Sage, the inverse
            return combine(number(1, position), "/", operand)
        return tree.Unary("-" if operator == "-" else "!", operand, position=position)
