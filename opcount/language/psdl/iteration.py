"""Python's iterables as a range of indices with an element for each, and the comprehensions over them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Literal

from opcount.errors import OpcountError, Position
from opcount.language import tree
from opcount.language.grammars import Syntax
from opcount.language.psdl.context import items_of, name_of, unwrapped
from opcount.language.psdl.holding import Holder
from opcount.language.psdl.vocabulary import ITERATORS

if TYPE_CHECKING:
    from opcount.language.psdl.expressions import Expressions

Form = Literal["product", "sum", "array"]


def number(value: int, position: Position) -> tree.Number:
    return tree.Number(value, position=position)


def combine(left: tree.Expression, operator: tree.Operator, right: tree.Expression | int) -> tree.Expression:
    """Arithmetic on indices, leaving out what changes nothing."""
    right = number(right, left.position) if isinstance(right, int) else right
    match left, operator, right:
        case (_, "+" | "-", tree.Number(0)) | (_, "*" | "//", tree.Number(1)):
            return left
        case tree.Number(0), "+", _:
            return right
        case tree.Number(first), "+" | "-", tree.Number(second):
            return tree.Number(first + second if operator == "+" else first - second, position=left.position)
    return tree.Chain(left, ((operator, right),), position=left.position)


def length(sequence: tree.Expression) -> tree.Expression:
    if isinstance(sequence, tree.ListOf):
        return number(len(sequence.items), sequence.position)
    return tree.Builtin("len", (sequence,), position=sequence.position)


def extreme(name: str, *sizes: tree.Expression) -> tree.Expression:
    """`min` or `max` of the sizes that differ."""
    distinct = tuple(dict.fromkeys(sizes))
    return tree.Builtin(name, distinct, position=sizes[0].position) if distinct[1:] else distinct[0]


def element_at(sequence: tree.Expression, index: tree.Expression) -> tree.Expression:
    match sequence, index:
        case tree.ListOf(items), tree.Number(int(at)) if 0 <= at < len(items):
            return items[at]
    return tree.Index(sequence, index, position=sequence.position)


@dataclass(frozen=True)
class Span:
    """`element(i)` for `start <= i < stop`. A plain range has no `element`: its indices are its values."""

    start: tree.Expression
    stop: tree.Expression
    element: Callable[[tree.Expression], tree.Expression] | None = None

    def count(self) -> tree.Expression:
        return combine(self.stop, "-", self.start)

    def size(self) -> tree.Expression:
        """The count as an array's size, which cannot be negative."""
        return extreme("max", number(0, self.stop.position), self.count())

    def at(self, index: tree.Expression) -> tree.Expression:
        return self.element(index) if self.element else index

    def nth(self, offset: tree.Expression) -> tree.Expression:
        return self.at(combine(self.start, "+", offset))


class Iteration:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.context = expressions.context

    def over(self, syntax: Syntax, hold: Holder) -> Span:
        """`hold` stores a costly value in a variable, since a span mentions its parts more than once."""
        syntax = unwrapped(syntax)
        position = self.context.at(syntax)
        function = name_of(syntax.children[0]) if syntax.data == "call" else None
        with self.context.nesting.at(position):
            if function in ITERATORS and function not in self.context.signatures:
                return self._iterator(function, syntax, hold)
            if syntax.data == "span":
                first, last = (hold.size(self.expressions.lower(end)) for end in syntax.children)
                return Span(first, combine(last, "+", 1))
            if syntax.data == "slice":
                return self._slice(syntax, hold)
            sequence = hold.value(self.expressions.lower(syntax))
            return Span(number(0, position), length(sequence), lambda index: element_at(sequence, index))

    def size_of(self, syntax: Syntax) -> tree.Expression:
        hold = Holder(self.context)
        return hold.around(self.over(syntax, hold).size())

    def _slice(self, syntax: Syntax, hold: Holder) -> Span:
        whole, low, high = syntax.children
        sequence = hold.value(self.expressions.lower(whole))
        start: tree.Expression = number(0, sequence.position)
        stop = length(sequence)
        if low:  # a bound outside the list is moved to its end
            start = extreme("max", start, _place(sequence, hold.size(self.expressions.lower(low))))
        if high:
            stop = extreme("min", stop, _place(sequence, hold.size(self.expressions.lower(high))))
        return Span(start, stop, lambda index: element_at(sequence, index))

    def _iterator(self, function: str, call: Syntax, hold: Holder) -> Span:
        position = self.context.at(call)
        zero = number(0, position)
        match function, call.children[1:]:
            case "zip", [_, *_] as arguments:
                spans = [self.over(argument, hold) for argument in arguments]
                count = extreme("min", *(span.count() for span in spans))
                return Span(
                    zero, count, lambda i: tree.ListOf(tuple(s.nth(i) for s in spans), position=position)
                )
            case "enumerate", [inner, *first] if len(first) < 2:
                span = self.over(inner, hold)
                if first and first[0].data == "keyword" and first[0].children[0] == "start":
                    first = first[0].children[1:]
                start = hold.size(self.expressions.lower(first[0])) if first else zero
                return Span(
                    zero,
                    span.count(),
                    lambda i: tree.ListOf((combine(start, "+", i), span.nth(i)), position=position),
                )
            case "reversed", [inner]:
                span = self.over(inner, hold)
                return Span(
                    zero, span.count(), lambda i: span.at(combine(combine(span.stop, "-", 1), "-", i))
                )
            case "ellipsis_range" | "ellipsis_iter", [first, dots, last] if name_of(dots) == "Ellipsis":
                start, end = (hold.size(self.expressions.lower(each)) for each in (first, last))
                return Span(start, combine(end, "+", 1))
            case "range" | "xrange" | "srange", arguments if 1 <= len(arguments) <= 3:
                bounds = [hold.size(self.expressions.lower(argument)) for argument in arguments]
                return self._range(*([zero, *bounds] if len(bounds) == 1 else bounds))
        raise self.context.refuse(
            call, f"'{function}' cannot take these arguments", "loop over range(lo, hi)"
        )

    def _range(
        self, start: tree.Expression, stop: tree.Expression, step: tree.Expression | None = None
    ) -> Span:
        if step is None or step == number(1, step.position):
            return Span(start, stop)
        if step == number(0, step.position):
            raise OpcountError("a range cannot step by 0", step.position, "give it a step such as 1")
        sign: tree.Operator = "+"
        distance, stride = combine(stop, "-", start), step
        if isinstance(step, tree.Unary) and step.operator == "-":
            sign, distance, stride = "-", combine(start, "-", stop), step.operand
        unit: tree.Expression = number(1, step.position)
        if not isinstance(stride, tree.Number):  # a variable may be negative too
            unit = extreme("max", number(-1, step.position), extreme("min", unit, stride))
        count = combine(combine(distance, "+", combine(stride, "-", unit)), "//", stride)
        return Span(number(0, start.position), count, lambda i: combine(start, sign, combine(i, "*", stride)))

    @contextmanager
    def _bound(self, clause: Syntax, hold: Holder) -> Iterator[tuple[str, Span]]:
        """Inside, the targets of `for targets in iterable` stand for the element at the index yielded."""
        targets, iterable = clause.children
        span, frame = self.over(iterable, hold), self.context.frame
        index = name_of(targets) if span.element is None else None
        if index is None or index in frame.reserved or index in frame.substitutions:
            index = self.context.temporary("index")
        frame.indices.add(index)
        values = dict(
            self._destructure(targets, span.at(tree.Name(index, position=self.context.at(targets))))
        )
        with frame.substituting(values), self.context.nesting.at(self.context.at(targets)):
            yield index, span

    def _destructure(self, targets: Syntax, value: tree.Expression) -> Iterator[tuple[str, tree.Expression]]:
        items = items_of(targets)
        if name := name_of(unwrapped(targets)):
            yield name, value
        elif items is None:
            raise self.context.refuse(targets, "a comprehension can only bind names", "write for x in ...")
        with self.context.nesting.at(value.position):
            for at, item in enumerate(items or ()):
                yield from self._destructure(item, element_at(value, number(at, value.position)))

    def gather(self, form: Form, syntax: Syntax) -> tree.Expression:
        """The product, sum or array of a comprehension, or of the elements of any other iterable."""
        syntax = unwrapped(syntax)
        position = self.context.at(syntax)
        if syntax.data == "comprehension":
            body, *clauses = syntax.children
            if form == "array" and len(clauses) > 1:
                message = "a list comprehension can have one 'for' and no 'if'"
                raise self.context.refuse(
                    clauses[1], message, "nest two comprehensions, or fill an Array in a loop"
                )
            return self._clauses(form, body, clauses, position)
        if form != "array" and (items := items_of(syntax)):
            first, *rest = map(self.expressions.lower, items)
            operator: tree.Operator = "*" if form == "product" else "+"
            return (
                tree.Chain(first, tuple((operator, item) for item in rest), position=position)
                if rest
                else first
            )
        hold = Holder(self.context)
        span, index = self.over(syntax, hold), self.context.temporary("index")
        element = span.at(tree.Name(index, position=position))
        return hold.around(tree.Over(form, index, span.start, span.stop, element, position=position))

    def _clauses(
        self, form: Form, body: Syntax, clauses: list[Syntax], position: Position
    ) -> tree.Expression:
        if not clauses:
            return self.expressions.lower(body)
        if filters := list(takewhile(lambda clause: clause.data == "if_clause", clauses)):
            tests = tuple(self.expressions.lower(clause.children[0]) for clause in filters)
            condition = tree.Logical("&&", tests, position=tests[0].position) if tests[1:] else tests[0]
            with self.context.nesting.at(condition.position):
                term = self._clauses(form, body, clauses[len(filters) :], position)
            nothing = number(int(form == "product"), position)
            return tree.Conditional(condition, term, nothing, filters=True, position=position)
        hold = Holder(self.context)
        with self._bound(clauses[0], hold) as (index, span):
            term = self._clauses(form, body, clauses[1:], position)
        return hold.around(tree.Over(form, index, span.start, span.stop, term, position=position))

    def quantify(self, wanted: bool, syntax: Syntax) -> tree.Expression:
        """`all` if `wanted`, else `any`, as a call of a helper that loops and returns early."""
        syntax = unwrapped(syntax)
        position = self.context.at(syntax)
        if items := items_of(syntax):
            operands = tuple(map(self.expressions.lower, items))
            return (
                tree.Logical("&&" if wanted else "||", operands, position=position)
                if items[1:]
                else operands[0]
            )
        if syntax.data == "comprehension":
            loop = self._search(wanted, syntax.children[0], syntax.children[1:])
        else:
            hold = Holder(self.context)
            span, index = self.over(syntax, hold), self.context.temporary("index")
            test = _stop_unless(wanted, span.at(tree.Name(index, position=position)))
            loop = (*hold.declarations(), counting_loop(index, span, (test,)))
        body = (*loop, tree.Return(tree.Truth(wanted, position=position), position=position))
        return self._helper(f"_{'all' if wanted else 'any'}_in_{self.context.frame.name}", body, position)

    def _helper(self, wanted: str, body: tuple[tree.Statement, ...], position: Position) -> tree.Call:
        """A call of a new function with this body, which is passed the locals that it reads."""
        frame, nodes = self.context.frame, list(tree.walk(body))
        own = {node.name for node in nodes if isinstance(node, tree.Declare | tree.Let)}
        own |= {node.index for node in nodes if isinstance(node, tree.Over) and node.index}
        read = (node for node in nodes if isinstance(node, tree.Name) and node.name not in own)
        passed = dict.fromkeys(node for node in read if frame.may_be_local(node.name))
        parameters = tuple(tree.Declare(each.name, None, position=each.position) for each in passed)
        name, result = self.context.temporary(wanted), tree.Type(tree.Kind.BOOL)
        local_names = frozenset(own | {each.name for each in passed})
        frame.helpers.append(tree.Function(name, parameters, result, body, local_names, position=position))
        return tree.Call(name, tuple(passed), position=position)

    def _search(self, wanted: bool, body: Syntax, clauses: list[Syntax]) -> tuple[tree.Statement, ...]:
        if not clauses:
            return (_stop_unless(wanted, self.expressions.lower(body)),)
        if clauses[0].data == "if_clause":
            condition = self.expressions.lower(clauses[0].children[0])
            with self.context.nesting.at(condition.position):
                inner = self._search(wanted, body, clauses[1:])
            return (tree.If(condition, inner, position=condition.position),)
        hold = Holder(self.context)
        with self._bound(clauses[0], hold) as (index, span):
            inner = self._search(wanted, body, clauses[1:])
        return (*hold.declarations(), counting_loop(index, span, inner))


def _place(sequence: tree.Expression, bound: tree.Expression) -> tree.Expression:
    """A bound of a slice, which counts from the end if its value is negative."""
    position = bound.position
    match bound:
        case tree.Number(value) if value >= 0:
            return bound
        case tree.Unary("-", tree.Number(value) as back) if value > 0:
            return combine(length(sequence), "-", back)
    whole = tree.Builtin("floor", (bound,), position=position)  # this makes a name with no value a size
    is_negative = tree.Compare("<", whole, number(0, position), position=position)
    return combine(bound, "+", combine(length(sequence), "*", is_negative))


def _stop_unless(wanted: bool, value: tree.Expression) -> tree.If:
    position = value.position
    leave = tree.Return(tree.Truth(not wanted, position=position), position=position)
    return tree.If(
        tree.Unary("!", value, position=position) if wanted else value, (leave,), position=position
    )


def counting_loop(index: str, span: Span, body: tuple[tree.Statement, ...]) -> tree.Loop:
    """`for (integer index = start; index < stop; index++) body`."""
    position = span.stop.position
    name = tree.Name(index, position=position)
    setup = tree.Declare(index, tree.Type(tree.Kind.INTEGER), span.start, position=position)
    step = tree.Assign(name, combine(name, "+", 1), yields_old=True, position=position)
    condition = tree.Compare("<", name, span.stop, position=position)
    return tree.Loop((setup,), condition, (tree.Evaluate(step, position=position),), body, position=position)
