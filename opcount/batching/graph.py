"""The combined equation as a graph: each pair of bases is an edge, and one of its ends is its pivot."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from opcount.batching.equations import Base
from opcount.batching.rewriting import System
from opcount.language.tree import Expression


@dataclass(frozen=True, slots=True)
class Share:
    """What one equation adds to an exponent: its randomiser * number * scalars, summed over `summed`."""

    equation: int
    number: int
    scalars: tuple[Expression, ...]
    summed: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Edge:
    """e(*bases) to the sum of `shares`, for each value of their indices. A lone base is a constant in GT."""

    bases: tuple[Base, ...]
    shares: tuple[Share, ...]

    def is_free(self, unit: int | None) -> bool:
        """Whether the exponent is 1 or -1 when the randomiser of equation `unit` is 1."""
        share = self.shares[0]
        is_bare = abs(share.number) == 1 and not share.scalars and not share.summed
        return len(self.shares) == 1 and share.equation == unit and is_bare


@dataclass(frozen=True, eq=False)
class Graph:
    system: System
    edges: tuple[Edge, ...]
    constants: tuple[Edge, ...]

    @cached_property
    def vertices(self) -> dict[tuple[int, Base], list[int]]:
        """The places of the edges at each base, which is on side 0 or 1."""
        around: dict[tuple[int, Base], list[int]] = {}
        for place, edge in enumerate(self.edges):
            for side, base in enumerate(edge.bases):
                around.setdefault((side, base), []).append(place)
        return around


@dataclass(frozen=True, slots=True)
class Plan:
    """`sides` has the end of each edge that is its pivot: 0 in G1, 1 in G2. The other end takes the exponent.

    With `levels_lengths`, short exponents that differ by a carry share one multi-exponentiation.
    """

    graph: Graph
    unit: int | None
    sides: tuple[int, ...]
    levels_lengths: bool = True

    @property
    def degree(self) -> int:
        """A false input passes with probability at most degree / 2^bits (Schwartz and Zippel)."""
        equations = enumerate(self.graph.system.equations)
        return max((equation.folds + (place != self.unit) for place, equation in equations), default=0)


def graph_of(system: System) -> Graph:
    numbers: dict[tuple[Base, ...], dict[tuple[int, tuple[Expression, ...], tuple[str, ...]], int]] = {}
    for place, equation in enumerate(system.equations):
        for term in equation.terms:
            own = {index for base in term.bases for index in base.indices}
            key = (place, term.scalars, tuple(index for index in term.ranges if index not in own))
            alike = numbers.setdefault(term.bases, {})
            alike[key] = alike.get(key, 0) + term.number
    edges = [
        Edge(bases, shares)
        for bases, alike in numbers.items()
        if (shares := tuple(Share(key[0], number, key[1], key[2]) for key, number in alike.items() if number))
    ]
    pairs = tuple(edge for edge in edges if len(edge.bases) == 2)
    return Graph(system, pairs, tuple(edge for edge in edges if len(edge.bases) == 1))
