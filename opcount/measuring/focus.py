"""Which benchmarks an estimate leans on, so that a validation can sample those most."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import log

from opcount.counting.formula import Formula
from opcount.measuring.recording import Recording

_LEAST_SHARE = 0.02

# Each of these is the point at n = 1 of a table.
_TABLE_OF = {"pow": "batch", "pairing": "pairing_batch"}

Point = tuple[float, ...]


def influential(
    recordings: Sequence[Recording], formulas: Iterable[Formula], constants: Mapping[str, int]
) -> dict[int, float]:
    """By index, the largest share that a recording's part of a table has in the cost of any formula."""
    tables: dict[str, dict[Point, int]] = defaultdict(dict)
    for index, recording in enumerate(recordings):
        table, point = _place(recording)
        tables[table][point] = index
    shares: dict[int, float] = {}
    for formula in formulas:
        costs: dict[int, float] = defaultdict(float)
        for use in formula.uses({symbol: constants.get(symbol, 1) for symbol in formula.symbols}):
            neighbours = _neighbours(tables, use.operation, tuple(map(float, use.arguments)))
            for index in neighbours:
                call = recordings[index].nanoseconds / recordings[index].calls
                costs[index] += float(use.count) * call / len(neighbours)
        whole = sum(costs.values())
        for index, cost in costs.items():
            if cost > _LEAST_SHARE * whole:
                shares[index] = max(shares.get(index, 0), cost / whole)
    return shares


def _place(recording: Recording) -> tuple[str, Point]:
    prefix, separator, last = recording.operation.rpartition("_")
    if last in _TABLE_OF:
        return prefix + separator + _TABLE_OF[last], (1,)
    return recording.operation, recording.arguments


def _neighbours(tables: dict[str, dict[Point, int]], operation: str, wanted: Point) -> list[int]:
    if operation == "pairing_fixed_batch" and wanted[1] < wanted[0]:
        ends = (("pairing_batch", wanted[:1]), (operation, wanted[:1] * 2))
        return [index for end in ends for index in _neighbours(tables, *end)]

    def distance(point: Point) -> float:
        return sum(abs(log((a + 0.5) / (b + 0.5))) for a, b in zip(point, wanted, strict=False))

    table = tables.get(operation) or tables.get(_in_first_group(operation), {})
    nearest = sorted(table, key=distance)
    count = 2 * len(nearest[0]) if nearest and distance(nearest[0]) else 1
    return [table[point] for point in nearest[:count]]


def _in_first_group(operation: str) -> str:
    """GROUP, and GROUP2 on a symmetric curve, are measured as GROUP1."""
    return operation.replace("GROUP_", "GROUP1_").replace("GROUP2_", "GROUP1_")
