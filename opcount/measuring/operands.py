"""Random operands for benchmarks."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable

from opcount.kernel.groups import Group, TableLayout
from opcount.kernel.machine import Machine, Value

# Pools hold at least this many values, so that consecutive benchmarks meet different ones.
_POOL = 64
_COSTLY_POOL = 2

# Up to this length an exponent is taken to be a constant, which has its top bit set.
_CONSTANT_BITS = 16


class Operands:
    """Pools that grow on demand. Each request gives distinct values."""

    def __init__(self, machine: Machine, layout: TableLayout) -> None:
        self.machine = machine
        self.layout = layout
        self._random = random.Random(0)
        self._pools: dict[Hashable, list[Value]] = defaultdict(list)

    def elements(self, group: Group, count: int) -> list[Value]:
        def product_of_earlier(pool: list[Value]) -> Value:
            if len(pool) < 2:
                return group.random()
            return group.mul(pool[-1], pool[self._random.randrange(len(pool) - 1)])

        return self._draw(group.kind, count, _POOL, product_of_earlier)

    def tables(self, group: Group, count: int, bits: int = 0) -> list[Value]:
        def table(_: object) -> Value:
            return group.table_setup(self.elements(group, 1)[0], bits, self.layout)

        return self._draw((group.kind, bits), count, _COSTLY_POOL, table)

    def lines(self, count: int) -> list[Value]:
        pairings, second = self.machine.pairings, self.machine.groups["GROUP2"]
        return self._draw("lines", count, _COSTLY_POOL, lambda _: pairings.setup(self.elements(second, 1)[0]))

    def scalars(self, count: int) -> list[Value]:
        return self._draw("scalars", count, 16 * _POOL, lambda _: self.machine.scalars.random())

    def bigints(self, bits: int, count: int) -> list[Value]:
        top = 1 << bits - 1 if bits <= _CONSTANT_BITS else 0
        return [self.machine.bigints.constant(self._random.getrandbits(bits) | top) for _ in range(count)]

    def string(self, length: int) -> Value:
        return self.machine.strings.constant(self._random.randbytes(length))

    def _draw(
        self, key: Hashable, count: int, least: int, make: Callable[[list[Value]], Value]
    ) -> list[Value]:
        pool = self._pools[key]
        while len(pool) < max(count, least):
            pool.append(make(pool))
        # Neighbours in the pool are neighbours in memory, as the items of a user's array would be.
        start = self._random.randrange(len(pool) - count + 1)
        return pool[start : start + count]
