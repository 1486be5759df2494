"""Variables: declaring, reading and assigning them, and passing them to functions."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from opcount.errors import Position
from opcount.language import tree
from opcount.language.tree import Kind
from opcount.semantics import sequences
from opcount.semantics.builtins import length_argument
from opcount.semantics.conforming import conform, is_of_another_type, question_narrowing
from opcount.semantics.context import Context
from opcount.semantics.joining import summary
from opcount.semantics.loops import Updates, names_in, roots
from opcount.semantics.values import (
    ByteString,
    Element,
    Items,
    Origin,
    Scalar,
    Unknown,
    Value,
    Verdict,
    as_given,
    constant,
    kind_of,
    repeated,
)
from opcount.symbolic import Rational, Size


@dataclass(eq=False)
class Frame:
    """The variables of one call, or the globals."""

    function: tree.Function | None = None
    values: dict[str, Value] = field(default_factory=dict)
    types: dict[str, Value] = field(default_factory=dict)
    reassigned: set[str] = field(default_factory=set)
    stored_into: set[str] = field(default_factory=set)


class Variables(Context):
    def __init__(self, program: tree.Program, sizes: Mapping[str, Rational]) -> None:
        super().__init__(Position(program.file), program.paper_numbering)
        self.program = program
        self.sizes = sizes
        self.globals = self.frame = Frame()
        self._updates: dict[int, Updates] = {}

    @abstractmethod
    def value(self, node: tree.Expression, use: Kind | None = None) -> Value:
        """The expression's value, paid for."""

    @abstractmethod
    def unset(self, name: str, declared: Value | None) -> Value:
        """What reading a variable gives when nothing was assigned to it."""

    def frame_of(self, name: str) -> Frame:
        frame = self.frame
        is_local = name in frame.values or (frame.function is not None and name in frame.function.local_names)
        return frame if is_local else self.globals

    def peek(self, name: str) -> Value | None:
        return self.frame_of(name).values.get(name)

    def known(self, name: str) -> Value | None:
        """The variable's value, or else its declared type."""
        return self.peek(name) or self.frame_of(name).types.get(name)

    def certain(self, name: str) -> Value | None:
        """The same, with no doubt about an array's entries."""
        value = self.known(name)
        if isinstance(value, Items) and isinstance(value.element, Scalar):
            self.insist(value.element.doubts)
        return value

    def read(self, name: str) -> Value:
        frame = self.frame_of(name)
        return frame.values.get(name) or self.unset(name, frame.types.get(name))

    def declared_type(self, declared: tree.Type | None) -> Value | None:
        if declared is None:
            return None
        length = declared.length and length_argument(self, self.value(declared.length), "a length")
        entry: Value
        if declared.kind.is_group:
            entry = Element(declared.kind, declared.fixed)
        elif declared.kind in (Kind.INTEGER, Kind.BIGINT):
            entry = Scalar(declared.kind, length.size, length.origin) if length else Scalar(declared.kind)
            if length and declared.kind == Kind.INTEGER:
                entry = replace(entry, stated=length.size)
        elif declared.kind == Kind.BYTES:
            entry = ByteString(length.size if length else None)
        elif declared.items is not None:
            known = tuple(self.declared_type(item) for item in declared.items)
            entry = Items(Size.of(len(known)), element=summary(known), known=known)
        else:
            entry = Verdict() if declared.kind == Kind.BOOL else Unknown()
        for dimension in reversed(declared.dimensions):
            size = length_argument(self, self.value(dimension), "an array's size").size if dimension else None
            entry = Items(size, entry)
        return entry

    def declare(self, node: tree.Declare) -> None:
        frame = self.frame_of(node.name)
        declared = self.declared_type(node.type)
        self.position = node.position
        frame.types.pop(node.name, None)
        if declared is not None:
            frame.types[node.name] = declared
        if node.value is not None and not isinstance(node.value, tree.Placeholder):
            self.assign(tree.Name(node.name, position=node.position), node.value)
        elif isinstance(declared, Items):
            array = as_given(declared) if frame is self.globals or node.value else declared
            frame.values[node.name] = replace(array, data=self.compute("allocate", declared))
        else:
            frame.values.pop(node.name, None)

    def assign(self, target: tree.Expression, source: tree.Expression, retypes: bool = False) -> Value:
        declared = self._declared_target(target)
        value = self.value(source, kind_of(declared))
        self.position = target.position
        if isinstance(declared, Element) and declared.fixed and names_in(source).intersection(roots(target)):
            self.warn(
                "this fixed base is computed from itself, and is still priced as if its table were ready",
                "work on a copy that is not fixed",
            )
        stored = self._store(target, sequences.copied(value), retypes)
        kind = kind_of(stored)
        if isinstance(target, tree.ListOf):
            self.perform("LIST_LITERAL_assign")
            if isinstance(value, Unknown) and isinstance(source, tree.Name):
                self.put(source, stored)  # a list has the shape of how it is unpacked
        elif kind in (Kind.LIST, None):
            self.perform("LIST_VARIABLE_assign")
        else:
            self.perform(f"{kind.value if kind.is_group else 'INTEGER'}_assign")
        return stored

    def _declared_target(self, target: tree.Expression) -> Value | None:
        if isinstance(target, tree.Name):
            return self.frame_of(target.name).types.get(target.name)
        array = self._declared_target(target.sequence) if isinstance(target, tree.Index) else None
        return array.declared if isinstance(array, Items) else None

    def _store(self, target: tree.Expression, value: Value, retypes: bool) -> Value:
        if isinstance(target, tree.ListOf):
            return self._unpack(target, value, retypes)
        self.position = target.position
        declared = self._declared_target(target)
        is_retyped = retypes and isinstance(target, tree.Name) and is_of_another_type(value, declared)
        if is_retyped and isinstance(declared, Element) and not isinstance(value, Element | Items):
            is_retyped = self._is_parameter(target)  # `h = Group1()` in a body says what h is to hold
        if retypes:
            question_narrowing(self, value, declared)
        value = conform(self, value, None if is_retyped else declared)
        self.put(target, value)
        if isinstance(target, tree.Name):
            self.frame_of(target.name).reassigned.add(target.name)
        return value

    def _is_parameter(self, target: tree.Expression) -> bool:
        parameters = self.frame.function.parameters if self.frame.function else ()
        return any(parameter.name in roots(target) for parameter in parameters)

    def put(self, target: tree.Expression, value: Value) -> None:
        """Make `target` hold `value` as it is."""
        indices: list[Value] = []
        while isinstance(target, tree.Index):
            indices.insert(0, self.value(target.index))
            target = target.sequence
        self.position = target.position
        if not isinstance(target, tree.Name):
            raise self.error("this cannot be assigned to", "assign to a variable, an entry or a list of them")
        updated = self._updated(self.read(target.name), indices, value) if indices else value
        frame = self.frame_of(target.name)
        frame.values[target.name] = updated
        frame.stored_into.add(target.name)

    def _updated(self, container: Value, indices: Sequence[Value], value: Value) -> Value:
        if isinstance(container, Unknown):
            container = Items()
        if not isinstance(container, Items):
            self.mismatch(f"{self.a_type(container)} is indexed", "declare it as an array: x[n]")
            return container
        if len(indices) > 1:
            value = self._updated(sequences.read(self, container, indices[0]), indices[1:], value)
        return sequences.store(self, container, indices[0], value)

    def _unpack(self, target: tree.ListOf, value: Value, retypes: bool) -> Value:
        wanted = len(target.items)
        length = (
            value.length if isinstance(value, Items) else None if isinstance(value, Unknown) else Size.of(1)
        )
        available = wanted if length is None or length.constant is None else int(length.constant)
        if available != wanted:
            self.position = target.position
            self.mismatch(f"a list of {available} is unpacked into {wanted}", "make the lengths agree")
        parts = [
            repeated(sequences.read(self, value, constant(position)), value.copies)
            if isinstance(value, Items) and position < available
            else Unknown()
            for position in range(wanted)
        ]
        return sequences.list_of(
            self, [self._store(item, part, retypes) for item, part in zip(target.items, parts, strict=True)]
        )

    def bind(self, function: tree.Function, arguments: Sequence[Value | None]) -> None:
        """Fill the current frame. Numbers come first, as other parameters' sizes may name them."""
        pairs = list(zip(function.parameters, [*arguments, *[None] * len(function.parameters)], strict=False))
        call = self.position
        for parameter, argument in sorted(pairs, key=lambda pair: pair[0].type != tree.Type(Kind.INTEGER)):
            if argument is None and parameter.value is not None:
                argument = self.value(parameter.value)
            self._bind_dimension(parameter.type, argument)
            is_retyped = parameter.loose and isinstance(argument, ByteString | Element | Items)
            declared = None if is_retyped else self.declared_type(parameter.type)
            if declared is not None:
                self.frame.types[parameter.name] = declared
            self.position = call
            if argument is not None:
                question_narrowing(self, argument, declared)
                self.frame.values[parameter.name] = conform(self, argument, declared, passing=True)

    def _bind_dimension(self, declared: tree.Type | None, argument: Value | None) -> None:
        """In `f(group1 a[m])`, an `m` with no value of its own is the length of the argument."""
        dimension = declared.dimensions[0] if declared and declared.dimensions else None
        is_free = isinstance(dimension, tree.Name) and self.peek(dimension.name) is None
        if is_free and isinstance(dimension, tree.Name) and isinstance(argument, Items) and argument.length:
            self.frame.values[dimension.name] = constant(argument.length, Origin.SIZE)

    def updates(self, loop: tree.Loop) -> Updates:
        if id(loop) not in self._updates:
            self._updates[id(loop)] = Updates.of(loop)
        return self._updates[id(loop)]

    def start_loop(self, loop: tree.Loop) -> None:
        updates = self.updates(loop)
        for name, value in {**updates.counters(self.peek), **updates.accumulators(self.certain)}.items():
            self.redescribe(name, value)

    def end_trip(self, loop: tree.Loop) -> None:
        updates = self.updates(loop)
        for name in updates.assigned:
            frame = self.frame_of(name)
            declared = frame.types.get(name)
            keeps_length = isinstance(declared, Scalar) and declared.bits is not None
            if not keeps_length and (carried := updates.carried(name, frame.values.get(name))):
                self.redescribe(name, carried)

    def redescribe(self, name: str, value: Value) -> None:
        """Give a variable a new description of the value that it has."""
        self.frame_of(name).values[name] = value
