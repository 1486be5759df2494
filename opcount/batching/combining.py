"""A plan as one comparison: a product of pairings, one for each pivot, against the constants in GT."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from opcount.batching import expressions as make
from opcount.batching.equations import Base, Bases
from opcount.batching.expressions import Signed
from opcount.batching.graph import Edge, Plan, Share
from opcount.batching.rewriting import randomiser
from opcount.language import tree
from opcount.language.tree import Expression

# A factor, and the indices over which it is repeated.
_Ranged = tuple[tuple[str, ...], Signed]


class _Combiner:
    def __init__(self, plan: Plan, bases: Bases, bits: int) -> None:
        self._plan, self._table, self._bits = plan, bases.table, bits
        drawn = [
            (place, each) for place, each in enumerate(plan.graph.system.equations) if place != plan.unit
        ]
        self._randomisers = {
            place: randomiser(bases, f"r{count}" if len(drawn) > 1 else "r", bits, equation.ranges)
            for count, (place, equation) in enumerate(drawn, 1)
        }

    def equation(self) -> Expression:
        around: dict[tuple[int, Base], list[Edge]] = {}
        for side, edge in zip(self._plan.sides, self._plan.graph.edges, strict=True):
            around.setdefault((side, edge.bases[side]), []).append(edge)
        pairings = []
        for (side, pivot), edges in around.items():
            sign, partner = _leading_positive(self._powers(edges, 1 - side, pivot.indices))
            arguments = (partner, pivot.expression) if side == 1 else (pivot.expression, partner)
            pairings.append((pivot.indices, (sign, make.builtin("e", *arguments))))
        factors = self._over_ranges(pairings)
        constants = self._powers(self._plan.graph.constants, 0, ())
        if not constants:
            return make.equal(make.number(1), _leading_positive(factors)[1]) if factors else make.TRUE
        sign, right = _leading_positive(constants)
        return make.equal(make.product([(-sign * own, factor) for own, factor in factors]), right)

    def _powers(self, edges: Sequence[Edge], side: int, outer: tuple[str, ...]) -> list[Signed]:
        """The bases on `side`, each raised to its edge's exponent."""
        carries = [self._carry(edge) for edge in edges]
        levelled = self._plan.levels_lengths and len(set(carries) - {None}) > 1
        short: list[_Ranged] = []
        others: list[_Ranged] = []
        for edge, carry in zip(edges, carries, strict=True):
            base = edge.bases[side]
            sign, exponent = self._exponent(edge)
            factor = base.expression if make.whole(exponent) == 1 else make.power(base.expression, exponent)
            entry = (tuple(index for index in base.indices if index not in outer), (sign, factor))
            (short if levelled and carry is not None else others).append(entry)
        factors = self._over_ranges(others)
        if short:
            sign, joined = _leading_positive(self._over_ranges(short))
            length = make.number(self._bits + max(carry or 0 for carry in carries))
            factors.append((sign, make.builtin("bitexp", length, joined)))
        return factors

    def _carry(self, edge: Edge) -> int | None:
        """The bits by which an exponent outgrows one randomiser, where that is a constant."""
        is_random = any(share.equation != self._plan.unit for share in edge.shares)
        if not is_random or any(share.scalars or share.summed for share in edge.shares):
            return None
        carry = (sum(abs(share.number) for share in edge.shares) - 1).bit_length()
        return carry if carry <= self._bits // 8 else None

    def _exponent(self, edge: Edge) -> Signed:
        """A sign and an exponent. The point is inverted, never the scalar, which would then be long."""
        sign = 1 if any(share.number > 0 for share in edge.shares) else -1
        return sign, make.total([(sign * share.number, self._share(share)) for share in edge.shares])

    def _share(self, share: Share) -> Expression:
        factors = [make.number(abs(share.number))] * (abs(share.number) != 1)
        factors += filter(None, [self._randomisers.get(share.equation), *share.scalars])
        return self._nested("sum", share.summed, make.product([(1, factor) for factor in factors]))

    def _over_ranges(self, entries: Iterable[_Ranged]) -> list[Signed]:
        """Factors over the same indices share one indexed product."""
        alike: dict[tuple[str, ...], list[Signed]] = {}
        for indices, factor in entries:
            alike.setdefault(indices, []).append(factor)
        factors = alike.pop((), [])
        for indices, members in alike.items():
            sign, body = _leading_positive(members)
            factors.append((sign, self._nested("product", indices, body)))
        return factors

    def _nested(self, form: str, indices: tuple[str, ...], body: Expression) -> Expression:
        for index in reversed(indices):
            over: tree.Over = make.over(form, index, self._table.counts[index], body)
            body = replace(over, index=None) if index in self._table.anonymous else over
        return body


def _leading_positive(factors: Sequence[Signed]) -> Signed:
    """A sign and a product, so that no product starts with `1 /`."""
    sign = -1 if factors and all(own < 0 for own, _ in factors) else 1
    return sign, make.product([(sign * own, factor) for own, factor in factors])


def combined_equation(plan: Plan, bases: Bases, bits: int) -> Expression:
    return _Combiner(plan, bases, bits).equation()
