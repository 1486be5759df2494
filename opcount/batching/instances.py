"""A scheme whose verifier takes many instances: its plain form, and tests that reach it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from opcount.batching import expressions as make
from opcount.batching.effects import assigned, exposed_reads, returns_in
from opcount.batching.expressions import GENERATED, names_in
from opcount.batching.flattening.verifier import Instances
from opcount.batching.naming import index_name
from opcount.errors import OpcountError, suggest
from opcount.language import tree
from opcount.language.names import fresh_name
from opcount.language.tree import Expression, Kind, Statement, Type


@dataclass(frozen=True, slots=True)
class ManyInstances:
    """`program` has the plain verifier of many instances, which calls `single` on each."""

    program: tree.Program
    single: tree.Function
    instances: Instances


def for_many(
    program: tree.Program, verifier: tree.Function, count: int, shared: Collection[str]
) -> ManyInstances:
    if verifier.result not in (None, Type(Kind.BOOL), Type(Kind.INTEGER)):
        raise OpcountError(
            f"'{verifier.name}' does not return true or false, so its instances have no joint result",
            verifier.position,
            "name the verifier with -f",
        )
    nodes = tree.walk(program.params, program.globals, program.functions)
    taken = {str(getattr(node, "name", "")) for node in nodes}
    size = next((letter for letter in "MN" if letter not in taken), fresh_name("instances", taken))
    instances = Instances(size, _shared_parameters(program, verifier, shared))
    stem = verifier.name.strip("_")
    single_name, copies_name = (fresh_name(f"_{stem}_{suffix}", taken) for suffix in ("single", "copies"))
    single = replace(_redirected(verifier, verifier.name, single_name), name=single_name)
    builder = _Builder(verifier, instances, taken)
    functions: list[tree.Function] = []
    for function in program.functions:
        if function is verifier:
            functions += [single, builder.plain(single_name), builder.copies(copies_name)]
        else:
            is_test = function.name.startswith("test_")
            functions.append(_redirected(function, verifier.name, copies_name if is_test else single_name))
    tests = (
        builder.test(function, single_name)
        for function in program.functions
        if function.name.startswith("test_")
    )
    functions += next(filter(None, tests), [])
    param = tree.Param(size, make.number(count), position=verifier.position)
    return ManyInstances(
        replace(program, params=(*program.params, param), functions=tuple(functions)), single, instances
    )


def _shared_parameters(
    program: tree.Program, verifier: tree.Function, shared: Collection[str]
) -> frozenset[str]:
    """Those named, and those that give the length of another."""
    parameters = [parameter.name for parameter in verifier.parameters]
    outer = make.outer_names(program)
    for name in shared:
        if name not in parameters and name not in outer:
            remedy = suggest(name, parameters, f"its parameters are {', '.join(parameters) or 'none'}")
            raise OpcountError(
                f"'{verifier.name}' has no parameter '{name}' to share", verifier.position, remedy
            )
    common = frozenset((*shared, *names_in(tuple(parameter.type for parameter in verifier.parameters))))
    if common.issuperset(parameters):
        raise OpcountError(
            f"the instances of '{verifier.name}' would all be the same",
            verifier.position,
            "pass what differs between them as parameters, and leave those out of --shared",
        )
    return common


def _redirected(function: tree.Function, old: str, new: str) -> tree.Function:
    def replacement(node: tree.Node) -> tree.Node | None:
        if isinstance(node, tree.Call) and node.function == old:
            return replace(node, function=new, arguments=make.rewrite(node.arguments, replacement))
        return None

    return make.rewrite(function, replacement)


class _Builder:
    def __init__(self, verifier: tree.Function, instances: Instances, taken: set[str]) -> None:
        self._verifier, self._instances, self._taken = verifier, instances, taken
        self._index, self._count = index_name(taken), make.name(instances.size)
        self._varies = [parameter.name not in instances.shared for parameter in verifier.parameters]
        self._own = [make.name(parameter.name) for parameter in verifier.parameters]

    def _function(self, name: str, parameters: Sequence[tree.Declare], *body: Statement) -> tree.Function:
        local_names = frozenset((*assigned(tuple(parameters), body), self._index))
        return tree.Function(
            name, tuple(parameters), None, body, local_names, position=self._verifier.position
        )

    def _array(self, item: Expression) -> Expression:
        return make.over("array", self._index, self._count, item)

    def plain(self, single: str) -> tree.Function:
        index = make.name(self._index)
        arguments = [
            make.subscript(own, index) if varies else own
            for own, varies in zip(self._own, self._varies, strict=True)
        ]
        one = make.call(single, arguments)
        parameters = [self._instances.parameter(parameter) for parameter in self._verifier.parameters]
        if not any(found.value for found in returns_in(self._verifier)):
            return self._function(
                self._verifier.name, parameters, make.for_each(self._index, self._count, make.evaluate(one))
            )
        loop = make.for_each(self._index, self._count, make.unless(one, make.returning(make.FALSE)))
        function = self._function(self._verifier.name, parameters, loop, make.returning(make.TRUE))
        return replace(function, result=Type(Kind.BOOL))

    def copies(self, name: str) -> tree.Function:
        """What the scheme's own tests call: the new verifier, on copies of their one instance."""
        arguments = [
            self._array(own) if varies else own for own, varies in zip(self._own, self._varies, strict=True)
        ]
        return self._function(
            name, self._verifier.parameters, make.returning(make.call(self._verifier.name, arguments))
        )

    def test(self, model: tree.Function, single: str) -> list[tree.Function]:
        """A test like `model` that accepts distinct instances, and rejects a bad one among them."""
        body = model.body or ()
        honest = next((place for place, each in enumerate(body) if self._asserted(each, True)), None)
        if honest is None or returns_in(body):
            return []
        arguments = self._asserted(body[honest], True)
        common = names_in(tuple(a for a, varies in zip(arguments, self._varies, strict=True) if not varies))
        calls = [isinstance(each, tree.Evaluate) and isinstance(each.expression, tree.Call) for each in body]
        is_setup = [
            calls[place]
            or not assigned(each).keys().isdisjoint(common)
            or bool(assigned(each).keys() - model.local_names)
            for place, each in enumerate(body[:honest])
        ]
        start = max((place for place, found in enumerate(is_setup, 1) if found), default=0)
        if any(
            isinstance(node, tree.Call | tree.Builtin)
            for a, v in zip(arguments, self._varies, strict=True)
            if not v
            for node in tree.walk(a)
        ):
            return []
        maker = self._maker(model, body[:start], body[start:honest], arguments)
        made = fresh_name("honest", self._taken)
        each = make.subscript(make.name(made), make.name(self._index))
        items = [make.subscript(each, make.number(place)) for place in range(len(arguments))]
        instance = make.call(maker.name, (make.name(parameter.name) for parameter in maker.parameters))
        statements = [
            *body[:start],
            make.declare(made, None, self._array(instance)),
            self._assertion(arguments, items, True),
            *body[start:honest],
        ]
        is_last = make.equal(make.name(self._index), make.chain(self._count, ("-", make.number(1))))
        for statement in body[honest + 1 :]:
            if altered := self._asserted(statement, False):
                mixed = [
                    tree.Conditional(is_last, bad, good, position=GENERATED)
                    for bad, good in zip(altered, items, strict=True)
                ]
                statement = self._assertion(altered, mixed, False)
            else:
                statement = _redirected(self._function("", (), statement), self._verifier.name, single).body[
                    0
                ]  # type: ignore[index]
            statements.append(statement)
        test = self._function(
            fresh_name(f"test_{self._verifier.name.strip('_')}_instances", self._taken), (), *statements
        )
        return [maker, replace(test, local_names=model.local_names | {made, self._index})]

    def _maker(
        self,
        model: tree.Function,
        setup: Sequence[Statement],
        steps: Sequence[Statement],
        arguments: Sequence[Expression],
    ) -> tree.Function:
        """The function that makes one more honest instance, as the model test makes its own."""
        body = (*steps, make.returning(make.list_of(arguments)))
        declared = {each.name: each for each in setup if isinstance(each, tree.Declare)}
        given = assigned(tuple(each for each in setup if not isinstance(each, tree.Declare) or each.value))
        reads = [name for name in exposed_reads(body) if name in given and name in model.local_names]
        unset = [each for name, each in declared.items() if name in names_in(body) and name not in reads]
        parameters = [make.declare(name, declared[name].type if name in declared else None) for name in reads]
        maker = self._function(
            fresh_name("_honest_instance", self._taken),
            parameters,
            *(replace(each, value=None) for each in unset),
            *body,
        )
        return replace(maker, local_names=model.local_names)

    def _asserted(self, statement: Statement, accepted: bool) -> list[Expression]:
        """The arguments of `assert(verify(...))`, or of `assert(!verify(...))`."""
        match statement:
            case tree.Evaluate(tree.Builtin("assert", (claim,))):
                call = claim if accepted else make.negation(claim)
                if (
                    isinstance(call, tree.Call)
                    and call.function == self._verifier.name
                    and all(call.arguments)
                ):
                    return list(filter(None, call.arguments))
        return []

    def _assertion(
        self, common: Sequence[Expression], items: Sequence[Expression], accepted: bool
    ) -> Statement:
        columns = zip(common, items, self._varies, strict=True)
        call = make.call(
            self._verifier.name, (self._array(item) if varies else one for one, item, varies in columns)
        )
        return make.evaluate(make.builtin("assert", call if accepted else make.negation(call)))
