"""Checking the kernel on a curve before timing it: the time of a wrong computation means nothing."""

from collections.abc import Iterator

from opcount.errors import OpcountError
from opcount.kernel.groups import Group
from opcount.measuring.benchmarks import distinct_groups
from opcount.measuring.operands import Operands

_BASES = 3


def check_kernel(operands: Operands) -> None:
    machine = operands.machine
    for law, holds in _laws(operands):
        if not holds:
            raise OpcountError(
                f"the {machine.backend} kernel fails its check on {machine.spec.name}: {law}",
                remedy="try --backend portable, and report this",
            )


def _laws(operands: Operands) -> Iterator[tuple[str, bool]]:
    for group in distinct_groups(operands):
        yield from _group_laws(operands, group)
    if "TARGET" in operands.machine.groups:
        yield from _pairing_laws(operands)


def _group_laws(operands: Operands, group: Group) -> Iterator[tuple[str, bool]]:
    machine = operands.machine
    order = machine.bigints.constant(machine.scalars.order)
    yield f"the generator of {group.kind} is trivial", not group.eq(group.generator, group.identity)
    killed = group.plain_batch([group.generator], [order])
    yield f"the generator of {group.kind} has the wrong order", group.eq(killed, group.identity)
    bases, scalars = operands.elements(group, _BASES), operands.scalars(_BASES)
    plain = group.plain_batch(bases, [machine.scalars.lift(scalar) for scalar in scalars])
    yield f"two exponentiations in {group.kind} disagree", group.eq(group.batch(bases, scalars), plain)
    fixed = group.fixed_batch([group.table_setup(bases[0], 0, operands.layout)], scalars[:1])
    yield f"a table in {group.kind} gives the wrong power", group.eq(fixed, group.pow(bases[0], scalars[0]))


def _pairing_laws(operands: Operands) -> Iterator[tuple[str, bool]]:
    machine, (a, b) = operands.machine, operands.scalars(2)
    first, second, target = (machine.groups[name] for name in ("GROUP1", "GROUP2", "TARGET"))
    p, q = first.pow(first.generator, a), second.pow(second.generator, b)
    expected = target.pow(target.generator, machine.scalars.mul(a, b))
    yield "the pairing is not bilinear", target.eq(machine.pairings.product([(p, q)]), expected)
    product = machine.pairings.product([(p, q)], [(p, machine.pairings.setup(q))])
    yield "a product of pairings is wrong", target.eq(product, target.square(expected))
