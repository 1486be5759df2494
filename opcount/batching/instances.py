"""A scheme whose verifier takes many instances, and checks them one by one."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from opcount.batching import expressions as make
from opcount.batching.analysis import analyse
from opcount.batching.effects import returns_in
from opcount.batching.expressions import names_in, whole
from opcount.batching.flattening.frames import UnsupportedError
from opcount.batching.flattening.verifier import Instances
from opcount.batching.instance_tests import Columns, mixed_test, redirected
from opcount.batching.naming import index_name
from opcount.errors import OpcountError, suggest
from opcount.language import tree
from opcount.language.names import fresh_name
from opcount.language.tree import Kind, Type


@dataclass(frozen=True, slots=True)
class ManyInstances:
    """`program` has the plain verifier of many instances, which calls `single` on each."""

    program: tree.Program
    single: tree.Function
    instances: Instances


def for_many(
    program: tree.Program, verifier: tree.Function, count: int, shared: Collection[str]
) -> ManyInstances:
    """The scheme's tests call the new verifier on copies of their instance; other callers keep the old."""
    if verifier.result not in (None, Type(Kind.BOOL), Type(Kind.INTEGER)):
        raise OpcountError(
            f"'{verifier.name}' does not return true or false, so its instances have no joint result",
            verifier.position,
            "name the verifier with -f",
        )
    if _rejects_with_a_code(program, verifier):
        raise OpcountError(
            f"'{verifier.name}' returns a code other than 0 on failure, which would pass for true",
            verifier.position,
            "return false on failure and true on success",
        )
    nodes = tree.walk(program.params, program.globals, program.functions)
    taken = {str(getattr(node, "name", "")) for node in nodes}
    size = next((letter for letter in "MN" if letter not in taken), fresh_name("instances", taken))
    instances = Instances(size, _shared_parameters(program, verifier, shared))
    columns = Columns(verifier, instances, index_name(taken))
    single_name, copies_name = (
        fresh_name(f"_{verifier.name.strip('_')}_{end}", taken) for end in ("single", "copies")
    )
    single = replace(redirected(verifier, verifier.name, single_name), name=single_name)
    tests = [function for function in program.functions if function.name.startswith("test_")]
    functions: list[tree.Function] = []
    for function in program.functions:
        if function is verifier:
            functions += [single, _one_by_one(columns, single_name), _on_copies(columns, copies_name)]
        else:
            functions.append(
                redirected(function, verifier.name, copies_name if function in tests else single_name)
            )
    functions += next(filter(None, (mixed_test(test, columns, single_name, taken) for test in tests)), [])
    params = (*program.params, tree.Param(size, make.number(count), position=verifier.position))
    return ManyInstances(replace(program, params=params, functions=tuple(functions)), single, instances)


def _rejects_with_a_code(program: tree.Program, verifier: tree.Function) -> bool:
    """Returning -1 or "reject", or C's habit of returning 0 for success."""
    results = [found.value for found in returns_in(verifier)]
    if any(isinstance(result, tree.Text) or (whole(result) or 0) < 0 for result in results):
        return True
    try:
        return any(whole(check.failure) for check in analyse(program, verifier, None).batched)
    except UnsupportedError:
        return False


def _shared_parameters(
    program: tree.Program, verifier: tree.Function, shared: Collection[str]
) -> frozenset[str]:
    """Those named, and those that give the length of another."""
    parameters = [parameter.name for parameter in verifier.parameters]
    for name in shared:
        if name not in parameters and name not in make.outer_names(program):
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


def _one_by_one(columns: Columns, single: str) -> tree.Function:
    verifier, index = columns.verifier, columns.index
    own = [make.name(parameter.name) for parameter in verifier.parameters]
    one = make.call(single, columns.choose(own, [make.subscript(array, make.name(index)) for array in own]))
    has_result = any(found.value for found in returns_in(verifier))
    step = make.unless(one, make.returning(make.FALSE)) if has_result else make.evaluate(one)
    return replace(
        verifier,
        parameters=tuple(map(columns.instances.parameter, verifier.parameters)),
        result=Type(Kind.BOOL) if has_result else None,
        body=(make.for_each(index, columns.count, step), *[make.returning(make.TRUE)] * has_result),
        local_names=frozenset((*names_in(*own), index)),
    )


def _on_copies(columns: Columns, name: str) -> tree.Function:
    own = [make.name(parameter.name) for parameter in columns.verifier.parameters]
    body = (make.returning(columns.call(own, own)),)
    local_names = frozenset((*names_in(*own), columns.index))
    return replace(columns.verifier, name=name, result=None, body=body, local_names=local_names)
