"""Values that are assigned once, so that equal expressions are equal values wherever they stand.

A value worked out in a loop is a family, and is referred to as `name[i]`. Loops of equal length share
their index, so `M[i]` in one and `M[k]` in the next are the same expression. Names carry a serial number
after a `#` until the verifier is written out.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import count as serial_numbers

from opcount.batching import expressions as make
from opcount.batching.effects import Effect, Effects
from opcount.batching.expressions import is_reference, is_simple, names_in, path_of, substitute, whole
from opcount.batching.kinds import is_flag, type_of
from opcount.language import tree
from opcount.language.tree import Expression, Kind, Type


@dataclass(frozen=True, slots=True)
class Definition:
    """A named value; None for a variable that is read before it is assigned.

    `construct` is a branch, loop or call that was opened up to find the value. It has to be left as it
    was written if the value itself is wanted. `reason` says why the pairings in `value` are not batched.
    """

    name: str
    value: Expression | None
    type: Type | None
    indices: tuple[str, ...]
    construct: tree.Node | None = None
    reason: str = ""


class Definitions:
    def __init__(self, program: tree.Program) -> None:
        self.program = program
        self.effects = Effects(program)
        self.entries: dict[str, Definition] = {}
        self.unpackings: dict[str, tree.Assign] = {}  # one statement that gives this and other copies
        self.helpers: dict[str, tree.Function] = {}
        self.counts: dict[str, Expression] = {}  # the length of each index's range
        self.instance: str | None = None  # the index of the instances, if there are several
        self.anonymous: set[str] = set()  # the indices of counting-only products, whose terms all differ
        self.types: dict[str, Type | None] = {variable.name: variable.type for variable in program.globals}
        self.types |= {param.name: Type(Kind.INTEGER) for param in program.params}
        self.flags: set[str] = set()  # the names whose value is 0 or 1
        self._originals: dict[str, Expression] = {}
        self._known: dict[tuple[Expression, Type | None], Expression] = {}
        self._serial_numbers = serial_numbers(1)
        for variable in program.globals:
            if variable.type is None and variable.value:
                self.types[variable.name] = self.type_of(variable.value)

    def fresh(self, hint: str, type: Type | None = None) -> str:
        name = f"{hint_of(hint)}#{next(self._serial_numbers)}"
        self.types[name] = type
        return name

    def index(self, count: Expression, hint: str, taken: Collection[str]) -> str:
        """The index of the range 0 <= i < count, other than those in `taken`."""
        for index, length in self.counts.items():
            if length == count and index not in taken and index not in self.anonymous:
                return index
        is_unnamed = hint.startswith("index_")  # what PSDL calls the index of a loop over a list
        index = self.fresh("i" if is_unnamed else hint, Type(Kind.INTEGER))
        self.counts[index] = count
        return index

    def anonymous_index(self, count: Expression) -> str:
        index = self.index(count, "i", self.counts)
        self.anonymous.add(index)
        return index

    def indices_in(self, *pieces: object, also: Collection[str] = ()) -> tuple[str, ...]:
        names = names_in(*pieces)
        return tuple(index for index in self.counts if index in names or index in also)

    def type_of(self, expression: Expression) -> Type | None:
        return type_of(expression, self.types, self.program)

    def kind_of(self, expression: Expression) -> Kind | None:
        found = self.type_of(expression)
        return found.kind if found and not found.dimensions else None

    def is_flag(self, expression: Expression) -> bool:
        return self.kind_of(expression) is Kind.BOOL or is_flag(expression, self.is_flag, self.flags)

    def define(
        self,
        hint: str,
        value: Expression | None,
        type: Type | None = None,
        active: Collection[str] = (),
        *,
        construct: tree.Node | None = None,
        reason: str = "",
    ) -> Expression:
        """A reference to `value`. One that may vary is drawn anew for each trip of the `active` loops."""
        if value and type == Type(Kind.LIST):
            type = None  # a bare `list` takes any value
        varies = value is None or Effect.VARIES in self.effects.of(value)
        keeps_value = type is None or type.kind.is_group or type.kind is Kind.LIST
        key = None if value is None or varies else (self.identity(value), None if keeps_value else type)
        if key and not construct and (known := self._known.get(key)):
            if self.has_type(known, type):
                return known
            if (held := self.type_of(known)) is None or (type and held.kind is type.kind):
                value = known
        indices = self.indices_in(value, type, also=active if varies else ())
        element = self.type_of(value) if value and not type else type
        lengths = tuple(self.counts[index] for index in indices)
        name = self.fresh(hint, element and replace(element, dimensions=lengths + element.dimensions))
        self.entries[name] = Definition(name, value, type, indices, construct, reason)
        reference = make.subscript(make.name(name), *map(make.name, indices))
        if value and self.is_flag(value) and not (type and type.kind.is_group):
            self.flags.add(name)
        if value and keeps_value and is_reference(value):
            self._originals[name] = self.identity(value)
        if key and not construct:
            self._known[key] = reference
        return reference

    def abbreviated(self, expression: Expression) -> Expression:
        """The expression with each argument of a pairing that has a name replaced by it."""

        def replacement(node: Expression) -> Expression | None:
            if not (isinstance(node, tree.Builtin) and node.name == "e"):
                return None
            names = (
                self._known.get((self.identity(argument), None), argument) for argument in node.arguments
            )
            return replace(node, arguments=tuple(names))

        return make.rewrite(expression, replacement)

    def has_type(self, expression: Expression, wanted: Type | None) -> bool:
        """Whether a declaration of type `wanted` would say nothing new about the value."""
        if wanted is None or wanted == Type(Kind.LIST):
            return True
        known = self.type_of(expression)
        return (
            known is not None
            and (known.kind, len(known.dimensions)) == (wanted.kind, len(wanted.dimensions))
            and known.fixed >= wanted.fixed
            and wanted.length in (None, known.length)
        )

    def definition_of(self, expression: Expression) -> Definition | None:
        root, _ = path_of(expression)
        return self.entries.get(root.name) if isinstance(root, tree.Name) else None

    def look(self, expression: Expression) -> Expression | None:
        """What a reference stands for, one step back."""
        definition = self.definition_of(expression)
        return self._instance(definition, definition.value, expression) if definition else None

    def _instance(
        self, definition: Definition, value: Expression | None, use: Expression
    ) -> Expression | None:
        subscripts, rank = path_of(use)[1], len(definition.indices)
        if value is None or len(subscripts) < rank or (len(subscripts) > rank and not is_reference(value)):
            return None
        value = substitute(value, dict(zip(definition.indices, subscripts, strict=False)))
        return make.subscript(value, *subscripts[rank:])

    def identity(self, expression: Expression) -> Expression:
        """The expression with every copy replaced by what it is a copy of."""

        def original(node: Expression) -> Expression | None:
            definition = self.definition_of(node) if isinstance(node, tree.Name | tree.Index) else None
            return (
                self._instance(definition, self._originals.get(definition.name), node) if definition else None
            )

        return make.rewrite(expression, original)

    def select(self, sequence: Expression, index: Expression) -> Expression:
        """`sequence[index]`, or the item itself where it is known."""
        place = whole(index)
        match self.look(sequence) or sequence:
            case tree.ListOf(items) if (
                place is not None and 0 <= place < len(items) and all(map(is_simple, items))
            ):
                return items[place]
            case tree.Over("array", str(bound), start, _, body) if is_simple(body) and whole(start) == 0:
                return substitute(body, {bound: index})
        return make.subscript(sequence, index)

    def needed_by(self, *pieces: object, known: Collection[str] = ()) -> set[str]:
        """Every name on which the pieces depend, however indirectly, short of those that are `known`."""
        found: set[str] = set()
        pending = list(names_in(*pieces))
        while pending:
            if (name := pending.pop()) not in found and name not in known:
                found.add(name)
                if definition := self.entries.get(name):
                    pending += [*names_in(definition.value, definition.type), *definition.indices]
                pending += names_in(self.counts.get(name), self.unpackings.get(name))
        return found

    def in_order(self, names: Iterable[str]) -> list[Definition]:
        """The definitions among `names`, each after those that it uses."""
        present = (name for name in names if name in self.entries)
        return [self.entries[name] for name in sorted(present, key=lambda name: int(name.split("#")[1]))]

    def is_unset(self, expression: Expression) -> bool:
        definition = self.definition_of(expression)
        return definition is not None and definition.value is None


def hint_of(name: str) -> str:
    """The name without its serial number."""
    return name.partition("#")[0]
