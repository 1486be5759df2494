"""The cheapest side for each of some items, by a minimum cut.

The cost is a sum of charges min(cap, the weight of the items on one side). A fixed charge, a linear
cost and, piece by piece, any concave cost have that form. Each takes one node of the network.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_SOURCE, _SINK = 0, 1


@dataclass(frozen=True, slots=True)
class Charge:
    side: int
    weights: Mapping[int, int]  # by item
    cap: int

    def cost(self, sides: Sequence[int]) -> int:
        return min(self.cap, sum(weight for item, weight in self.weights.items() if sides[item] == self.side))


def cheapest_sides(items: int, charges: Sequence[Charge]) -> tuple[int, ...]:
    """Side 1 is the source's. Of several cheapest answers, this is the one with the most items there."""
    network = _Network(2 + items + len(charges))
    for node, charge in enumerate(charges, 2 + items):
        arcs = [(node, _SINK, charge.cap), *((2 + item, node, w) for item, w in charge.weights.items())]
        for tail, head, capacity in arcs:
            if charge.side == 1:
                network.add(tail, head, capacity)
            else:
                network.add(_SOURCE if head == _SINK else head, tail, capacity)
    distances = network.saturate()
    return tuple(int(distances[2 + item] < 0) for item in range(items))


class _Network:
    """Dinic's maximum flow. Arc k and arc k ^ 1 are each other's reverse."""

    def __init__(self, nodes: int) -> None:
        self._leaving: list[list[int]] = [[] for _ in range(nodes)]
        self._heads: list[int] = []
        self._room: list[int] = []

    def add(self, tail: int, head: int, capacity: int) -> None:
        self._leaving[tail].append(len(self._heads))
        self._leaving[head].append(len(self._heads) + 1)
        self._heads += (head, tail)
        self._room += (capacity, 0)

    def saturate(self) -> list[int]:
        """Push all the flow, and give each node's distance to the sink: -1 if it is cut off."""
        while (distances := self._distances())[_SOURCE] >= 0:
            self._push_along(distances)
        return distances

    def _distances(self) -> list[int]:
        heads, room = self._heads, self._room
        distances = [-1] * len(self._leaving)
        distances[_SINK] = 0
        pending = deque([_SINK])
        while pending:
            node = pending.popleft()
            for arc in self._leaving[node]:
                if room[arc ^ 1] and distances[heads[arc]] < 0:
                    distances[heads[arc]] = distances[node] + 1
                    pending.append(heads[arc])
        return distances

    def _push_along(self, distances: list[int]) -> None:
        """Fill every shortest path."""
        heads, room = self._heads, self._room
        untried = [list(arcs) for arcs in self._leaving]
        path: list[int] = []
        while path or untried[_SOURCE]:
            node = heads[path[-1]] if path else _SOURCE
            arcs = untried[node]
            if node == _SINK:
                flow = min(room[arc] for arc in path)
                for arc in path:
                    room[arc] -= flow
                    room[arc ^ 1] += flow
                path.clear()
            elif not arcs:
                untried[heads[path.pop() ^ 1]].pop()
            elif room[arcs[-1]] and distances[heads[arcs[-1]]] == distances[node] - 1:
                path.append(arcs[-1])
            else:
                arcs.pop()
