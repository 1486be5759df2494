"""Statements that cannot be opened up move, unchanged, into a function of their own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from opcount.batching import expressions as make
from opcount.batching.definitions import Definitions, hint_of
from opcount.batching.effects import assigned, exposed_reads
from opcount.batching.expressions import names_in
from opcount.batching.flattening.frames import Frame
from opcount.language import tree
from opcount.language.names import fresh_name
from opcount.language.tree import Statement


def outline(
    table: Definitions, frame: Frame, body: Sequence[Statement], result: tree.Type | None = None
) -> tree.Call:
    """A call that runs `body` on the present values of the variables that it reads."""
    body = tuple(body)
    mentioned = [variable for variable in names_in(body) | assigned(body) if frame.is_local(variable)]
    types = {variable: frame.declared.get(variable) for variable in mentioned}
    reads = names_in(tuple(types.values())) | exposed_reads(body)
    inputs = [name for name in reads if name in frame.values and not table.is_unset(frame.values[name])]
    unset = [
        make.declare(variable, type)
        for variable, type in types.items()
        if type and variable not in inputs and not _is_declared_first(variable, body)
    ]
    # An array is passed by reference, so one that the body stores into is copied first.
    copied = {v: f"{hint_of(v)}_before#" for v in inputs if v in assigned(body) and v in _indexed(body)}
    copies = [make.declare(variable, types[variable], make.name(given)) for variable, given in copied.items()]
    indices = [node.index for node in tree.walk(body) if isinstance(node, tree.Over) and node.index]
    helper = tree.Function(
        "",
        tuple(make.declare(copied.get(variable, variable), types.get(variable)) for variable in inputs),
        result,
        (*copies, *unset, *body),
        frozenset((*mentioned, *inputs, *copied.values(), *indices)),
        position=body[0].position,
    )
    name = next((name for name, known in table.helpers.items() if replace(known, name="") == helper), "")
    if not name:
        name = fresh_name(f"_{frame.function.name.strip('_')}_part", table.program.by_name, table.helpers)
        table.helpers[name] = replace(helper, name=name)
        table.effects.add(table.helpers[name])
    return tree.Call(name, tuple(frame.values[variable] for variable in inputs), position=body[0].position)


def _indexed(body: tuple[Statement, ...]) -> dict[str, None]:
    return names_in(tuple(node.sequence for node in tree.walk(body) if isinstance(node, tree.Index)))


def _is_declared_first(variable: str, body: tuple[Statement, ...]) -> bool:
    mentions = (n for n in tree.walk(body) if isinstance(n, tree.Name | tree.Declare) and n.name == variable)
    return isinstance(next(mentions), tree.Declare)
