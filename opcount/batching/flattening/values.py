"""The value of an expression, and the effect of an assignment, in terms of definitions."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from opcount.batching import expressions as make
from opcount.batching.definitions import Definitions
from opcount.batching.effects import Effect, assigned, targets_of
from opcount.batching.expressions import affine, is_reference, is_simple, map_children, path_of, whole
from opcount.batching.flattening.frames import Frame, UnsupportedError
from opcount.batching.kinds import element_type
from opcount.language import tree
from opcount.language.tree import Expression, Kind, Type

# Loops and arrays of a constant length up to this are taken apart, so that `c[0]` and `c[i]` can meet.
MAX_UNROLLED = 16

_LARGEST_FOLDED = 2**64
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_ROUNDING: dict[str, Callable[[int, int], int]] = {
    "/": operator.floordiv,
    "//": operator.floordiv,
    "%": operator.mod,
}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Evaluator(ABC):
    def __init__(self, table: Definitions, frame: Frame, kept: Mapping[int, str]) -> None:
        self.table = table
        self.frame = frame
        self.kept = kept  # by `id`, the constructs that must not be opened up, and why
        self.active: tuple[str, ...] = ()  # the indices of the enclosing loops
        self.worked_out: list[tuple[Expression, tree.Node | None]] = []  # with the branch that each is in
        self.assumptions: dict[Expression, None] = {}
        self.trusts_lengths = False  # whether len() of any input is its declared length, under a check
        self._branch: tree.Node | None = None
        self._verbatim = False

    @abstractmethod
    def inline(self, call: tree.Call, arguments: list[Expression | None]) -> Expression:
        """The value of a call, or UnsupportedError."""

    def value(self, expression: Expression) -> Expression:
        match expression:
            case tree.Name(name):
                return self._read(name) if self.frame.is_local(name) else expression
            case tree.Index(sequence, index):
                return self.table.select(self.named(self.value(sequence), "items"), self.size(index))
            case tree.Assign(target, assigned_value, yields_old, retypes):
                old = self.value(target) if yields_old else None
                self.assign(target, self.value(assigned_value), retypes)
                return old or self.value(target)
            case tree.Logical() | tree.Conditional():
                return self._short_circuit(expression)
            case tree.Over():
                return self._over(expression)
            case tree.Let(name, held, body):
                if self._verbatim:
                    raise UnsupportedError("it holds a value inside a repeated expression")
                self.frame.declared[name] = None
                self.frame.values[name] = self.named(self.value(held), "held")
                return self.value(body)
            case tree.Call():
                return self._call(expression)
            case tree.Placeholder(Type(Kind.LIST, dimensions=[_, *_]) as type):
                return self.table.define("items", None, self.sized(type), self.active)
            case tree.Builtin("Repeat"):
                return self._as_written(expression)
        result = self._folded(map_children(expression, self.value))
        is_new = _is_draw(result) or isinstance(result, tree.Placeholder)
        return self.named(result, "drawn") if is_new else result

    def to_assign(self, expression: Expression) -> Expression:
        """A draw goes straight into its variable, since only a fresh number is cut to a declared length."""
        return map_children(expression, self.value) if _is_draw(expression) else self.value(expression)

    def size(self, expression: Expression) -> Expression:
        """The value of a bound or an index."""
        return affine((1, _fold_chain(self.value(expression), _ARITHMETIC | _ROUNDING)))

    def sized(self, type: Type | None) -> Type | None:
        result = type and map_children(type, self.size)
        if self.table.indices_in(result):
            raise UnsupportedError("a length differs from one trip or instance to the next")
        return result

    def _read(self, name: str) -> Expression:
        if name not in self.frame.values:
            self.frame.values[name] = self.table.define(name, None, self.frame.types.get(name), self.active)
        return self.frame.values[name]

    def _folded(self, expression: Expression) -> Expression:
        match expression:
            case tree.Chain(tree.ListOf(items), [("+", tree.ListOf(more))]):
                return make.list_of(items + more)
            case tree.Chain():
                return _fold_chain(expression, _ARITHMETIC)
            case tree.Unary("!" | "-" as sign, operand) if (value := whole(operand)) is not None:
                return make.number(-value) if sign == "-" else (make.FALSE if value else make.TRUE)
            case tree.Compare(comparison, left, right):
                first, second = whole(left), whole(right)
                if first is not None and second is not None:
                    return make.TRUE if _COMPARISONS[comparison](first, second) else make.FALSE
            case tree.Builtin("len", (sequence,)):
                return self._len(expression, sequence)
            case tree.Builtin("min" | "max", arguments) if len(set(arguments)) == 1:
                return arguments[0]
        return expression

    def _len(self, expression: Expression, sequence: Expression) -> Expression:
        """An argument may be longer than declared, so a declared length is used only under a check."""
        length = self.length_of(sequence)
        if length and isinstance(self.table.look(sequence) or sequence, tree.ListOf | tree.Over):
            return length
        indices = self.table.indices_in(sequence)
        is_trusted = self.trusts_lengths and not indices and self._is_input(sequence)
        if length and (is_trusted or indices == (self.table.instance,)):
            self.assumptions[make.equal(expression, length)] = None
            return length
        return expression

    def _is_input(self, value: Expression) -> bool:
        """Whether it is a part of a parameter or a global, which can be looked at before any check."""
        sources = self.table.in_order(self.table.needed_by(value))
        return is_reference(value) and all(each.value and is_reference(each.value) for each in sources)

    def length_of(self, sequence: Expression) -> Expression | None:
        source, type = self.table.look(sequence) or sequence, self.table.type_of(sequence)
        if isinstance(sequence, tree.ListOf):
            return make.number(len(sequence.items))
        if isinstance(source, tree.Over) and source.form == "array":
            return affine((1, source.stop), (-1, source.start))
        if type and type.dimensions:
            match type.dimensions[0]:
                case tree.Builtin("max", (tree.Number(0), length)):
                    return length  # as a loop's count, which is empty below 0
            return type.dimensions[0]
        return make.number(len(type.items)) if type and type.items else None

    @contextmanager
    def branch(self, construct: tree.Node) -> Iterator[None]:
        """Marks the work that the source does only under some condition."""
        outer, self._branch = self._branch, construct
        try:
            yield
        finally:
            self._branch = outer

    @contextmanager
    def ranging_over(self, count: Expression, hint: str) -> Iterator[str]:
        if self.table.indices_in(count):
            raise UnsupportedError(
                "it is in a loop whose length differs from one trip or instance to the next"
            )
        outer = self.active
        self.active += (self.table.index(count, hint, outer),)
        try:
            yield self.active[-1]
        finally:
            self.active = outer

    def _short_circuit(self, expression: tree.Logical | tree.Conditional) -> Expression:
        # The first operand is always evaluated. PSDL's `a == b == c` assigns in it.
        if assigned(expression.operands[1:] if isinstance(expression, tree.Logical) else expression):
            raise UnsupportedError("it assigns a variable inside a condition")
        if id(expression) in self.kept:
            return self._as_written(expression)
        before = len(self.worked_out)
        with self.branch(expression):
            result = map_children(expression, self.value)
        if isinstance(result, tree.Conditional) and (decided := whole(result.condition)) is not None:
            del self.worked_out[before:]
            return result.then if decided else result.otherwise
        if len(self.worked_out) == before:
            return result
        return self.table.define("passed", result, None, self.active, construct=expression)

    def _as_written(self, expression: Expression) -> Expression:
        """Nothing is lifted out of the expression, since parts of it may be evaluated never, or often."""
        if assigned(expression):
            raise UnsupportedError("it assigns a variable inside a repeated expression")
        outer, self._verbatim = self._verbatim, True
        try:
            return map_children(expression, self.value)
        finally:
            self._verbatim = outer

    def _over(self, over: tree.Over) -> Expression:
        if over.index is None:
            return self._as_written(over)
        if assigned(over):
            raise UnsupportedError("it assigns a variable inside a repeated expression")
        start = self.size(over.start)
        count = affine((1, self.size(over.stop)), (-1, start))
        self.frame.declared[over.index] = None
        if 0 < (trips := whole(count) or 0) <= MAX_UNROLLED:
            items = [self._body_at(over, affine((1, start), (trip, make.number(1)))) for trip in range(trips)]
            join = {"product": make.product, "sum": make.total}.get(over.form)
            return join([(1, item) for item in items]) if join else make.list_of(items)
        with self.ranging_over(count, over.index) as index:
            body = self._body_at(over, affine((1, make.name(index)), (1, start)))
            body = self.named(body, "item") if over.form == "array" else body
        return replace(over, index=index, start=make.number(0), stop=count, body=body)

    def _body_at(self, over: tree.Over, place: Expression) -> Expression:
        self.frame.values[over.index or ""] = place
        return self.value(over.body)

    def _call(self, call: tree.Call) -> Expression:
        arguments = [argument and self.value(argument) for argument in call.arguments]
        reason = self.kept.get(id(call), "")
        if self._verbatim:
            return replace(call, arguments=tuple(arguments))
        if not reason:
            before = len(self.worked_out)
            try:
                return self.inline(call, arguments)
            except UnsupportedError as refusal:
                del self.worked_out[before:]
                reason = str(refusal)
        result = replace(call, arguments=tuple(arguments))
        if self.table.effects.of(result) & (Effect.VARIES | Effect.PAIRS):
            return self.define(call.function.strip("_") + "_value", result, reason=reason)
        return result

    def define(self, hint: str, value: Expression, type: Type | None = None, reason: str = "") -> Expression:
        reference = self.table.define(hint, value, type, self.active, reason=reason)
        if not is_simple(value.body if isinstance(value, tree.Over) and value.form == "array" else value):
            self.worked_out.append((reference, self._branch))
        return reference

    def named(self, value: Expression, hint: str, type: Type | None = None) -> Expression:
        """`value` as a variable of that type holds it: something that is free to write many times."""
        if self._verbatim:
            return value
        if value == make.list_of(()) and type and any(type.dimensions):
            return self.table.define(hint, None, type, self.active)
        if isinstance(value, tree.ListOf) and _holds_list(type, len(value.items)):
            return make.list_of(self.named(item, hint, element_type(type)) for item in value.items)
        is_plain_number = whole(value) is not None and type == Type(Kind.INTEGER)
        if is_plain_number or (is_simple(value) and self.table.has_type(value, type)):
            return value
        if type == Type(Kind.BOOL) and (truth := whole(value)) is not None:
            return make.TRUE if truth else make.FALSE
        return self.define(hint, value, type)

    def assign(self, target: Expression, value: Expression, retypes: bool = False) -> None:
        if retypes:
            self._drop_outgrown_types(target, value)
        if not isinstance(target, tree.ListOf):
            self._store(target, value)
            return
        source, first_new = self.named(value, "items"), len(self.table.entries)
        pattern = self._unpack(target, source)
        copies = list(islice(reversed(self.table.entries.values()), len(self.table.entries) - first_new))
        # If each part is a new copy of known type, the verifier can unpack the list as its source does.
        indices = [make.name(index) for index in self.table.indices_in(source)]
        references = [make.subscript(make.name(copy.name), *indices) for copy in reversed(copies)]
        are_typed = all(map(self.table.type_of, references))
        if is_reference(source) and list(targets_of(pattern)) == references and are_typed:
            unpacking = tree.Assign(pattern, source, position=target.position)
            self.table.unpackings |= {copy.name: unpacking for copy in copies}

    def _drop_outgrown_types(self, target: Expression, value: Expression) -> None:
        """A PSDL variable that is given an element of another type, or holds one no more, takes that type."""
        if isinstance(target, tree.ListOf) and isinstance(value, tree.ListOf):
            for part, item in zip(target.items, value.items, strict=False):
                self._drop_outgrown_types(part, item)
        elif isinstance(target, tree.Name) and whole(value) is None:
            old, new = self.frame.types.get(target.name), self.table.type_of(value)
            if old and new and old.kind != new.kind and (old.kind.is_group or new.kind.is_group):
                self.frame.types[target.name] = self.frame.declared[target.name] = None

    def _unpack(self, target: Expression, value: Expression) -> Expression:
        """What the target's variables now hold, in the target's shape."""
        if not isinstance(target, tree.ListOf):
            return self._store(target, value)
        if isinstance(value, tree.ListOf) and len(value.items) != len(target.items):
            raise UnsupportedError("it unpacks a list of another length")
        parts = (self.table.select(value, make.number(place)) for place in range(len(target.items)))
        return make.list_of(map(self._unpack, target.items, parts))

    def _store(self, target: Expression, value: Expression) -> Expression:
        root, subscripts = path_of(target)
        if not isinstance(root, tree.Name):
            raise UnsupportedError("it assigns to something that is not a variable")
        type = self.frame.types.get(root.name)
        if subscripts:
            places = [whole(self.size(subscript)) for subscript in subscripts]
            value = self._updated(self._read(root.name), places, value, root.name, type)
        elif isinstance(value, tree.Index) and is_reference(value) and whole(value.index) is not None:
            value = self.define(root.name, value, type)  # a part of a key reads better under its own name
        else:
            value = self.named(value, root.name, type)
        self.frame.values[root.name] = value
        return value

    def _updated(
        self, old: Expression, places: list[int | None], value: Expression, hint: str, type: Type | None
    ) -> Expression:
        if not places:
            return self.named(value, hint, type)
        length, place = whole(self.length_of(old)), places[0]
        if length is None or place is None or not 0 <= place < length <= MAX_UNROLLED:
            raise UnsupportedError("it goes through an array that is filled piecemeal")
        items = [self.table.select(old, make.number(other)) for other in range(length)]
        items[place] = self._updated(items[place], places[1:], value, f"{hint}{place}", element_type(type))
        return make.list_of(items)


def _is_draw(expression: Expression) -> bool:
    return isinstance(expression, tree.Builtin) and expression.name.startswith("random")


def _holds_list(type: Type | None, length: int) -> bool:
    if type and type.dimensions:
        return type.dimensions[0] in (None, make.number(length))
    return type is None or type.kind is Kind.LIST


def _fold_chain(expression: Expression, operations: Mapping[str, Callable[[int, int], int]]) -> Expression:
    if not isinstance(expression, tree.Chain) or (result := whole(expression.first)) is None:
        return expression
    for sign, operand in expression.rest:
        value = whole(operand)
        if value is None or sign not in operations or (sign in _ROUNDING and (value <= 0 or result < 0)):
            return expression
        if abs(result := operations[sign](result, value)) > _LARGEST_FOLDED:
            return expression
    return make.number(result)
