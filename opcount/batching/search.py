"""The plans worth counting for each strategy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import product

from opcount.batching.analysis import Analysis
from opcount.batching.equations import EquationReader, Opening
from opcount.batching.graph import Graph, Plan, graph_of
from opcount.batching.mincut import cheapest_sides
from opcount.batching.rewriting import System, folded, merged, randomiser, turned
from opcount.batching.weights import Weights

# How many edges the cuts for one graph's unit randomiser may have in all. Every choice is tried below it.
_UNIT_BUDGET = 4000
# Past this many terms, the arguments of pairings are not opened up and equations are not folded.
_LARGE = 2000
# Every unit randomiser is tried on this many graphs, if they are within the margin of the cheapest.
_FINALISTS, _MARGIN = 2, 1.02

_SIDES = ((), (0,), (1,), (0, 1))


class Variants:
    """The graphs that one verifier's equations can be written as. They do not depend on prices."""

    def __init__(self, analysis: Analysis, bits: int) -> None:
        self._analysis, self._bases = analysis, analysis.bases
        self._rhos = [randomiser(analysis.bases, hint, bits) for hint in ("rho", "sigma")]

    @cached_property
    def readings(self) -> list[System]:
        """The equations with their arguments opened up in each way that differs, the plainest first."""
        read = cache(self._read)
        systems = [read((Opening.NONE, Opening.NONE), False)]
        if _size(systems[0]) <= _LARGE:
            left = {self._signature(read((each, Opening.NONE), False)): each for each in reversed(Opening)}
            right = {self._signature(read((Opening.NONE, each), False)): each for each in reversed(Opening)}
            has_constants = any(len(term.bases) == 1 for each in systems[0].equations for term in each.terms)
            for opens_globals in (False, True) if has_constants else (False,):
                systems += (
                    read(sides, opens_globals)
                    for sides in product(sorted(left.values()), sorted(right.values()))
                )
        systems += [turned(system) for system in systems]
        distinct = {self._signature(system): system for system in reversed(systems)}
        return sorted(
            (system for system in distinct.values() if _size(system) <= max(_LARGE, _size(systems[0]))),
            key=systems.index,
        )

    def _signature(self, system: System) -> object:
        """Each reading gives counting-only products new indices, which are no real difference."""
        anonymous = self._bases.table.anonymous
        return tuple(
            tuple(term if anonymous.isdisjoint(term.ranges) else None for term in equation.terms)
            for equation in system.equations
        )

    def _read(self, openings: tuple[Opening, Opening], opens_globals: bool) -> System:
        reader = EquationReader(self._bases, self._analysis.frozen, openings, opens_globals)
        plain = EquationReader(self._bases, self._analysis.frozen)
        equations = [reader.read(check) or plain.read(check) for check in self._analysis.batched]
        assert all(equations)
        return System(tuple(filter(None, equations)))

    @cached_property
    def plain(self) -> list[Graph]:
        return [graph_of(system) for system in self.readings]

    @cached_property
    def merged(self) -> list[list[Graph]]:
        """For each reading, itself and its mergers."""
        return [_distinct([self._merged(system, sides) for sides in _SIDES]) for system in self.readings]

    @cached_property
    def rewritten(self) -> list[list[Graph]]:
        """For each reading, its mergers with either side folded, both or neither."""
        return [
            _distinct([self._folded(graph.system, sides) for graph in graphs for sides in _SIDES])
            if _size(graphs[0].system) <= _LARGE
            else graphs
            for graphs in self.merged
        ]

    def _merged(self, system: System, sides: tuple[int, ...]) -> System:
        for side in sides:
            system = merged(system, side, self._bases)
        return system

    def _folded(self, system: System, sides: tuple[int, ...]) -> System:
        for side in sides:
            system = folded(system, side, self._bases, self._rhos[side])
        return system


def _size(system: System) -> int:
    return sum(len(equation.terms) for equation in system.equations)


def _distinct(systems: list[System]) -> list[Graph]:
    return [graph_of(system) for system in {system.equations: system for system in systems}.values()]


def pairings_of(plan: Plan, weights: Weights) -> int:
    pivots = {(side, edge.bases[side]) for side, edge in zip(plan.sides, plan.graph.edges, strict=True)}
    return sum(weights.members(base.indices) for _, base in pivots)


def one_sided(variants: Variants, weights: Weights, side: int) -> list[Plan]:
    """Every pivot on one side: the readings with the fewest pairings."""
    plans = [Plan(graph, None, (side,) * len(graph.edges)) for graph in variants.plain]
    return [_with_best_unit(plan, weights) for plan in _with_fewest_pairings(plans, weights)]


def fewest_pairings(variants: Variants, weights: Weights) -> list[Plan]:
    """Minimum vertex covers. A merger is taken only where it saves a pairing."""
    covers = [
        min((_cut(graph, weights, True) for graph in graphs), key=lambda plan: pairings_of(plan, weights))
        for graphs in variants.merged
    ]
    return [_best_cut(plan.graph, weights, True) for plan in _with_fewest_pairings(covers, weights)]


def cheapest(variants: Variants, weights: Weights) -> Iterator[Plan]:
    """For each reading, rank its graphs under the likeliest unit randomiser, then try each on the best."""
    for graphs in variants.rewritten:
        ranked = sorted((_cut(graph, weights) for graph in graphs), key=weights.cost)
        close = [plan for plan in ranked if weights.cost(plan) <= _MARGIN * weights.cost(ranked[0])]
        yield min((_best_cut(plan.graph, weights) for plan in close[:_FINALISTS]), key=weights.cost)


def _with_fewest_pairings(plans: list[Plan], weights: Weights) -> list[Plan]:
    least = min(pairings_of(plan, weights) for plan in plans)
    return [plan for plan in plans if pairings_of(plan, weights) == least]


def _units(graph: Graph) -> Sequence[int | None]:
    """The equations whose randomiser may be 1, those with the most to gain first.

    A family is not among them: one unit randomiser for each of its members would let errors cancel.
    """
    gains = {place: 0 for place, equation in enumerate(graph.system.equations) if not equation.ranges}
    for edge in (*graph.edges, *graph.constants):
        if edge.is_free(place := edge.shares[0].equation) and place in gains:
            gains[place] += 1 + 10 * any(base.indices for base in edge.bases) + 3 * (len(edge.bases) == 1)
    ranked = sorted(gains, key=lambda place: -gains[place])
    return ranked[: 1 + _UNIT_BUDGET // (1 + len(graph.edges))] or [None]


def _cut(graph: Graph, weights: Weights, pairings_first: bool = False, choice: int = 0) -> Plan:
    unit = _units(graph)[choice]
    return Plan(graph, unit, cheapest_sides(len(graph.edges), weights.charges(graph, unit, pairings_first)))


def _best_cut(graph: Graph, weights: Weights, pairings_first: bool = False) -> Plan:
    choices = range(len(_units(graph)))
    return min((_cut(graph, weights, pairings_first, choice) for choice in choices), key=weights.cost)


def _with_best_unit(plan: Plan, weights: Weights) -> Plan:
    return min((replace(plan, unit=unit) for unit in _units(plan.graph)), key=weights.cost)
