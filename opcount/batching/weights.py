"""A database's prices as the charges of a minimum cut. They guide the search, and are never reported."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import pairwise

from opcount.batching.definitions import Definitions, hint_of
from opcount.batching.equations import Base
from opcount.batching.expressions import whole
from opcount.batching.graph import Edge, Graph, Plan
from opcount.batching.mincut import Charge
from opcount.databases import Database
from opcount.language import tree
from opcount.language.tree import Expression, Kind

# Weights are whole numbers, in this fraction of a Miller loop.
_MILLER_LOOP = 10**7
_UNPRICED = 1000 * _MILLER_LOOP
_UNKNOWN_LENGTH = 10

# In Miller loops, roughly as on BLS12-381: what breaks ties when there is no database.
_USUAL_POWER = {Kind.GROUP1: 0.4, Kind.GROUP: 0.4, Kind.GROUP2: 0.8, Kind.TARGET: 1.5}
_USUAL_BITS = 256

_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "<<": lambda value, shift: value * 2**shift,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "min": min,
    "max": max,
    "ceil": math.ceil,
    "floor": math.floor,
    "log2": math.log2,
    "sqrt": math.sqrt,
}


class Weights:
    def __init__(
        self, table: Definitions, database: Database | None, sizes: Mapping[str, int | Fraction], bits: int
    ) -> None:
        self._table, self._database, self._sizes, self._bits = table, database, sizes, bits
        self._length = cache(self._length_of)
        self._powers = cache(self._multi_exponentiation)
        self._pieces = cache(self._concave_pieces)
        self._partners = cache(lambda graph, unit, side, pivot: list(self._partner(graph, unit, side, pivot)))
        self.cost = cache(self._cost)
        self._scale = 1.0
        self._miller = {False: _MILLER_LOOP, True: _MILLER_LOOP // 2}
        if database:
            one, nine = (database.quote("pairing_batch", (count,)).cost for count in (1, 9))
            self._scale = 8 * _MILLER_LOOP / (nine - one if nine > one else one or 1)
            fixed = database.quote("pairing_fixed_batch", (9, 8)).cost
            self._miller[True] = max(1, round((fixed - one) * self._scale / 8))

    def members(self, indices: Iterable[str]) -> int:
        return math.prod(map(self._length, indices))

    def charges(self, graph: Graph, unit: int | None, pairings_first: bool = False) -> list[Charge]:
        """With `pairings_first`, one pairing outweighs all the exponentiations."""
        charges = []
        for vertex, places in graph.vertices.items():
            is_touched = any(
                share.equation == unit for place in places for share in graph.edges[place].shares
            )
            charges += self._partners(graph, unit if is_touched else None, *vertex)
        dominant = 1 + sum(charge.cap for charge in charges) if pairings_first else 0
        for (side, pivot), places in graph.vertices.items():
            prepared = pivot.fixed and (side == 1 or pivot.kind is Kind.GROUP)
            cap = self.members(pivot.indices) * (dominant or self._miller[prepared])
            charges.append(Charge(side, dict.fromkeys(places, cap), cap))
        return charges

    def _cost(self, plan: Plan) -> int:
        charges = self.charges(plan.graph, plan.unit)
        return sum(charge.cost(plan.sides) for charge in charges) + self._overhead(plan.graph, plan.unit)

    def _overhead(self, graph: Graph, unit: int | None) -> int:
        """What does not depend on the pivots: constants in GT, and merged and folded bases."""
        cost = 0
        for edge in graph.constants:
            if not edge.is_free(unit):
                constant = edge.bases[0]
                cost += self._powers(
                    Kind.TARGET,
                    constant.fixed,
                    self._length_in_bits(edge, unit),
                    self.members(constant.indices),
                )
        for work in {work.base: work for work in graph.system.preparations}.values():
            each = work.multiplications * self._multiplication(work.base.kind)
            each += self._powers(work.raised.kind, work.raised.fixed, self._bits, 1) if work.raised else 0
            cost += each * self.members(work.ranges)
        return cost

    def _partner(self, graph: Graph, unit: int | None, side: int, pivot: Base) -> Iterator[Charge]:
        """The cost of the multi-exponentiations that a pivot is paired with."""
        alike: dict[tuple[Kind, bool, int | None], dict[int, int]] = {}
        for place in graph.vertices[side, pivot]:
            edge = graph.edges[place]
            other = edge.bases[1 - side]
            count = self.members(index for index in other.indices if index not in pivot.indices)
            alike.setdefault((other.kind, other.fixed, self._length_in_bits(edge, unit)), {})[place] = count
        copies = self.members(pivot.indices)
        for (kind, fixed, bits), counts in alike.items():
            if len(counts) == 1:
                cost = copies * self._powers(kind, fixed, bits, sum(counts.values()))
                yield Charge(side, dict.fromkeys(counts, cost), cost)
                continue
            for slope, reach in self._pieces(kind, fixed, bits, sum(counts.values())):
                weights = {place: copies * slope * count for place, count in counts.items()}
                yield Charge(side, weights, copies * slope * reach)

    def _length_in_bits(self, edge: Edge, unit: int | None) -> int | None:
        """0 for a free edge, and None for a full-length exponent."""
        if edge.is_free(unit):
            return 0
        longest = 0
        for share in edge.shares:
            types = [self._table.type_of(scalar) for scalar in share.scalars]
            lengths = [whole(type.length) if type else None for type in types]
            if None in lengths:
                return None
            own = self._bits * (share.equation != unit) + (abs(share.number) - 1).bit_length()
            longest = max(longest, 1, own + sum(filter(None, lengths)))
        return longest

    def _concave_pieces(self, kind: Kind, fixed: bool, bits: int | None, most: int) -> list[tuple[int, int]]:
        """Pairs (w, t) whose terms w * min(k, t) sum to the concave hull of the cost of k bases."""
        counts = sorted({0, most, *(min(most, 2**power) for power in range(most.bit_length()))})
        hull: list[tuple[int, int]] = []
        for point in ((count, self._powers(kind, fixed, bits, count)) for count in counts):
            while len(hull) > 1 and _slope(hull[-2], hull[-1]) <= _slope(hull[-1], point) + 1:
                hull.pop()
            hull.append(point)
        slopes = [*(max(0, _slope(*ends)) for ends in pairwise(hull)), 0]
        drops = zip(pairwise(slopes), hull[1:], strict=True)
        return [(before - after, count) for (before, after), (count, _) in drops if before > after]

    def _multi_exponentiation(self, kind: Kind, fixed: bool, bits: int | None, count: int) -> int:
        if bits == 0 or count == 0:
            return count * self._multiplication(kind)
        if not self._database:
            return round(count * _USUAL_POWER[kind] * _MILLER_LOOP * (bits or _USUAL_BITS) / _USUAL_BITS)
        operation = f"{kind.value}_{'fixed_' * fixed}{'bitexp' if bits else 'batch'}"
        quote = self._database.quote(operation, (bits, count, 0) if bits else (count, 0))
        is_lost = quote.missing and not quote.cost
        return count * _UNPRICED if is_lost else round(quote.cost * self._scale)

    def _multiplication(self, kind: Kind) -> int:
        return round(self._database.quote(f"{kind.value}_mul").cost * self._scale) if self._database else 0

    def _length_of(self, index: str) -> int:
        try:
            return max(1, int(self._number(self._table.counts[index])))
        except (KeyError, ArithmeticError, ValueError, TypeError):
            return _UNKNOWN_LENGTH

    def _number(self, size: Expression) -> float:
        while looked := self._table.look(size):
            size = looked
        match size:
            case tree.Number(value):
                return float(value)
            case tree.Name(name):
                return float(self._sizes[hint_of(name)])
            case tree.Power(base, exponent):
                return math.pow(self._number(base), self._number(exponent))
            case tree.Chain(first, rest):
                result = self._number(first)
                for sign, operand in rest:
                    result = _OPERATORS[sign](result, self._number(operand))
                return result
            case tree.Builtin("len", (array,)) if (type := self._table.type_of(array)) and any(
                type.dimensions[:1]
            ):
                return self._number(next(filter(None, type.dimensions)))
            case tree.Builtin(name, arguments):
                return _FUNCTIONS[name](*map(self._number, arguments))
        raise KeyError(size)


def _slope(start: tuple[int, int], end: tuple[int, int]) -> int:
    return (end[1] - start[1]) // (end[0] - start[0])
