"""A test of the verifier of many instances, made from a scheme's test of one."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from opcount.batching import expressions as make
from opcount.batching.effects import assigned, exposed_reads, returns_in, writes_outside
from opcount.batching.expressions import GENERATED, is_simple, names_in
from opcount.batching.flattening.verifier import Instances
from opcount.language import tree
from opcount.language.names import fresh_name
from opcount.language.tree import Expression, Statement

_Piece = TypeVar("_Piece")


@dataclass(frozen=True, slots=True)
class Columns:
    """The parameters of a verifier of many instances: each is shared, or an array over `index`."""

    verifier: tree.Function
    instances: Instances
    index: str

    @property
    def count(self) -> Expression:
        return make.name(self.instances.size)

    def choose(self, if_shared: Sequence[_Piece], otherwise: Sequence[_Piece]) -> list[_Piece]:
        rows = zip(self.verifier.parameters, if_shared, otherwise, strict=True)
        return [one if parameter.name in self.instances.shared else other for parameter, one, other in rows]

    def array(self, item: Expression) -> Expression:
        return make.over("array", self.index, self.count, item)

    def call(self, shared: Sequence[Expression], items: Sequence[Expression]) -> Expression:
        return make.call(self.verifier.name, self.choose(shared, [self.array(item) for item in items]))


def redirected(piece: _Piece, old: str, new: str) -> _Piece:
    def replacement(node: tree.Node) -> tree.Node | None:
        if isinstance(node, tree.Call) and node.function == old:
            return replace(node, function=new, arguments=make.rewrite(node.arguments, replacement))
        return None

    return make.rewrite(piece, replacement)


def mixed_test(
    model: tree.Function, columns: Columns, single: str, taken: Container[str]
) -> list[tree.Function]:
    """A test that accepts distinct honest instances, and rejects each bad one of `model` among them.

    It comes after a function that makes one honest instance, by repeating the steps of `model` that
    follow the making of what is shared. There is none if `model` asserts no acceptance.
    """
    body, verifier = model.body or (), columns.verifier.name
    end = next((place for place, statement in enumerate(body) if _asserted(statement, verifier, True)), None)
    if end is None or returns_in(body):
        return []
    arguments = _asserted(body[end], verifier, True)
    common = columns.choose(arguments, [make.TRUE] * len(arguments))
    if not all(map(is_simple, common)):
        return []
    start = max(
        (place for place, step in enumerate(body[:end], 1) if _sets_up(step, common, model)), default=0
    )
    setup, steps, rest = (
        redirected(part, verifier, single) for part in (body[:start], body[start:end], body[end + 1 :])
    )
    maker = replace(_maker(model, setup, steps, arguments), name=fresh_name("_honest_instance", taken))
    honest = fresh_name("honest", taken)
    instance = make.call(maker.name, (make.name(parameter.name) for parameter in maker.parameters))
    items = [
        make.subscript(make.name(honest), make.name(columns.index), make.number(k))
        for k in range(len(arguments))
    ]
    statements = (
        *setup,
        make.declare(honest, None, columns.array(instance)),
        make.evaluate(make.builtin("assert", columns.call(arguments, items))),
        *steps,
        *(_among_honest(statement, single, items, columns) for statement in rest),
    )
    name = fresh_name(f"test_{verifier.strip('_')}_instances", taken)
    return [
        maker,
        replace(model, name=name, body=statements, local_names=model.local_names | {honest, columns.index}),
    ]


def _asserted(statement: Statement, function: str, accepted: bool) -> list[Expression]:
    """The arguments of `assert(function(...))`, or of `assert(!function(...))`."""
    match statement:
        case tree.Evaluate(tree.Builtin("assert", (claim,))):
            match claim if accepted else make.negation(claim):
                case tree.Call(called, arguments) if called == function and all(arguments):
                    return list(filter(None, arguments))
    return []


def _sets_up(step: Statement, common: Sequence[Expression], model: tree.Function) -> bool:
    """Whether the step may change what the instances share."""
    is_bare_call = isinstance(step, tree.Evaluate) and isinstance(step.expression, tree.Call)
    return (
        is_bare_call or writes_outside(model, step) or not assigned(step).keys().isdisjoint(names_in(*common))
    )


def _maker(
    model: tree.Function,
    setup: Sequence[Statement],
    steps: Sequence[Statement],
    arguments: Sequence[Expression],
) -> tree.Function:
    body = (*steps, make.returning(make.list_of(arguments)))
    types = {step.name: step.type for step in setup if isinstance(step, tree.Declare)}
    given = assigned(*(step for step in setup if not isinstance(step, tree.Declare) or step.value))
    reads = [name for name in exposed_reads(body) if name in given and name in model.local_names]
    unset = [
        make.declare(name, types[name]) for name in names_in(body) if name in types and name not in reads
    ]
    return replace(
        model, parameters=tuple(make.declare(name, types.get(name)) for name in reads), body=(*unset, *body)
    )


def _among_honest(
    statement: Statement, single: str, honest: Sequence[Expression], columns: Columns
) -> Statement:
    """An assertion that one instance is rejected, as one about a batch in which it is the last."""
    if not (altered := _asserted(statement, single, False)):
        return statement
    is_last = make.equal(make.name(columns.index), make.chain(columns.count, ("-", make.number(1))))
    mixed = [
        tree.Conditional(is_last, bad, good, position=GENERATED)
        for bad, good in zip(altered, honest, strict=True)
    ]
    return make.evaluate(make.builtin("assert", make.negation(columns.call(altered, mixed))))
