"""Flattening a whole verifier, for one instance or for many."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from opcount.batching import expressions as make
from opcount.batching.definitions import Definitions
from opcount.batching.effects import Effect, assigned, writes_outside
from opcount.batching.expressions import names_in
from opcount.batching.flattening.frames import NOTHING, Exit, Frame, UnsupportedError
from opcount.batching.flattening.preparing import exits_as_asserts
from opcount.batching.flattening.statements import Flattener
from opcount.batching.naming import renamed
from opcount.language import tree
from opcount.language.tree import Expression, Kind, Statement, Type


@dataclass(frozen=True, slots=True)
class Instances:
    """The name of the size that counts the instances, and the parameters that they have in common."""

    size: str
    shared: Collection[str]

    def parameter(self, parameter: tree.Declare) -> tree.Declare:
        """The parameter of a verifier of all the instances."""
        if parameter.name in self.shared:
            return parameter
        type = parameter.type or Type(Kind.LIST)
        return replace(
            parameter, type=replace(type, dimensions=(make.name(self.size), *type.dimensions)), value=None
        )


@dataclass(frozen=True, slots=True)
class FlatVerifier:
    """`prologue` runs as written. Then each of `exits` is passed, for all `ranges`, and `final` is returned.

    `worked_out` has every value that the source computes, used or not, with the branch that it is in.
    `assumptions` say that arrays have their declared lengths.
    """

    table: Definitions
    function: tree.Function
    parameters: tuple[tree.Declare, ...]
    prologue: tuple[Statement, ...]
    ranges: tuple[str, ...]
    exits: tuple[Exit, ...]
    final: Expression
    worked_out: tuple[tuple[Expression, tree.Node | None], ...]
    assumptions: tuple[Expression, ...]


def flatten(
    program: tree.Program,
    function: tree.Function,
    instances: Instances | None,
    kept: Mapping[int, str],
    trusts_lengths: bool,
) -> FlatVerifier:
    """Flatten a `prepared` function, leaving as they are the constructs whose `id` is in `kept`."""
    table, frame = Definitions(program), Frame(function)
    flattener = Flattener(table, frame, kept)
    flattener.trusts_lengths = trusts_lengths
    prologue, body = _split_prologue(function, table)
    if prologue and instances:
        raise UnsupportedError("the verifier has side effects, so its instances cannot be interleaved")
    parameters = tuple(map(instances.parameter, function.parameters)) if instances else function.parameters
    given = (*parameters, *(node for node in tree.walk(prologue) if isinstance(node, tree.Declare)))
    indices = [node.index for node in tree.walk(prologue) if isinstance(node, tree.Over) and node.index]
    variables = (*assigned(parameters, prologue), *indices)
    names = {variable: table.fresh(variable) for variable in variables if frame.is_local(variable)}
    frame.values = {variable: make.name(name) for variable, name in names.items()}
    for declaration in given:
        table.types[names[declaration.name]] = renamed(declaration.type, names)
    for declaration in (*given, *function.parameters):
        frame.declared[declaration.name] = declaration.type
        frame.types[declaration.name] = renamed(declaration.type, names)
    if instances:
        table.instance = table.index(make.name(instances.size), "j", ())
        flattener.active = (table.instance,)
        for variable in frame.values.keys() - set(instances.shared):
            frame.values[variable] = make.subscript(frame.values[variable], make.name(table.instance))
    final = flattener.block(body, is_tail=True) or NOTHING
    return FlatVerifier(
        table,
        function,
        renamed(parameters, names),
        renamed(exits_as_asserts(prologue), names),
        flattener.active,
        tuple(frame.exits),
        final,
        tuple(flattener.worked_out),
        tuple(flattener.assumptions),
    )


def _split_prologue(
    function: tree.Function, table: Definitions
) -> tuple[tuple[Statement, ...], tuple[Statement, ...]]:
    """No check may move past a side effect, so everything up to the last one stays in place."""
    body, end = function.body or (), 0
    for place, statement in enumerate(body, 1):
        if Effect.INTERFERES in table.effects.of(statement) or writes_outside(function, statement):
            end = place
    used = names_in(body[:end])
    is_idle = [isinstance(s, tree.Declare) and not s.value and s.name not in used for s in body[:end]]
    prologue = tuple(statement for statement, idle in zip(body, is_idle, strict=False) if not idle)
    return prologue, (
        *(statement for statement, idle in zip(body, is_idle, strict=False) if idle),
        *body[end:],
    )
