"""Prices and ratios that no implementation shows, and that betray a wrong unit or a wrong name."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from opcount.errors import Diagnostic, Position
from opcount.operations import GROUPS

Prices = Mapping[str, Mapping[tuple[int, ...], float]]

# The dearer operation, the cheaper one, and the widest range of their ratio.
_RATIOS = (
    *((f"{group}_pow", f"{group}_mul", 20, 20_000) for group in GROUPS),
    *((f"{group}_pow", f"{group}_fixed_pow", 0.5, 100) for group in GROUPS),
    ("GROUP2_pow", "GROUP1_pow", 0.7, 60),
    ("TARGET_pow", "GROUP1_pow", 0.05, 300),
    ("pairing", "GROUP1_pow", 0.5, 400),
    ("pairing", "GROUP2_pow", 0.3, 100),
    ("pairing", "TARGET_pow", 0.2, 100),
    ("pairing", "Miller_Loop", 0.95, 30),
    ("pairing", "Final_Exponentiation", 0.95, 100),
    *(("pairing", f"{group}_mul", 20, 1_000_000) for group in ("GROUP1", "GROUP2", "TARGET")),
    ("GROUP1_mul", "FM", 4, 200),
    ("FM", "FA", 0.9, 200),
)
_BATCHES = {"pairing_batch": "pairing", **{f"{group}_batch": f"{group}_pow" for group in GROUPS}}
_LARGEST_LOGARITHM = 30
# In ns or cycles. Ratios cannot show that a whole table is in the wrong unit.
_LEAST_COSTS = {"pairing": 20_000, **{f"{group}_pow": 1000 for group in GROUPS}}
_REMEDY = "check the rows' units and meanings; --map ROW=OPERATION corrects one, and --map ROW=none drops it"
_SIZE_REMEDY = "if so, give each row its size with --map"


def implausible(prices: Prices, position: Position) -> Iterator[Diagnostic]:
    single = {operation: points[()] for operation, points in prices.items() if () in points}
    for dear, cheap, least, most in _RATIOS:
        if (
            dear in single
            and cheap in single
            and not least <= (ratio := single[dear] / single[cheap]) <= most
        ):
            message = (
                f"{dear} costs {ratio:.3g} times {cheap}, which is implausible (usual: {least} to {most})"
            )
            yield Diagnostic("warning", message, position, _REMEDY)
    if fast := [name for name, least in _LEAST_COSTS.items() if single.get(name, least) < least]:
        yield Diagnostic("warning", f"the cost of {fast[0]} is implausibly low", position, _REMEDY)
    lengths = [arguments[0] for arguments in prices.get("fft", {})]
    if any(n.bit_count() > 1 for n in lengths) and max(lengths) <= _LARGEST_LOGARITHM:
        message = f"fft has sizes from {min(lengths)} to {max(lengths)}: are these powers of 2?"
        yield Diagnostic("warning", message, position, _SIZE_REMEDY)
    for batch, one in _BATCHES.items():
        points = sorted((arguments[0], cost) for arguments, cost in prices.get(batch, {}).items())
        if _sizes_are_logarithms(points):
            message = f"{batch} grows too fast from {points[0][0]} to {points[-1][0]}: are these powers of 2?"
            yield Diagnostic("warning", message, position, _SIZE_REMEDY)
        elif problem := _batch_problem(batch, points, single.get(one)):
            yield Diagnostic("warning", problem, position, "for one core's costs, benchmark on one thread")


def _sizes_are_logarithms(points: list[tuple[int, float]]) -> bool:
    if len(points) < 2 or points[-1][0] > _LARGEST_LOGARITHM:
        return False
    (first, first_cost), (last, last_cost) = points[0], points[-1]
    return last_cost / last > 1.5 * first_cost / first


def _batch_problem(batch: str, points: list[tuple[int, float]], one: float | None) -> str | None:
    for (smaller, before), (larger, after) in pairwise(points):
        if after < 0.9 * before:
            return f"{batch} is cheaper at {larger} than at {smaller}, as when more threads join in"
    for size, cost in points if one else ():
        # Pippenger's method gains a factor of about log2(size); a product of pairings at most 10.
        most_gain = 10 if batch == "pairing_batch" else 3 * size.bit_length()
        if one and not 1 / most_gain <= cost / (size * one) <= 5:
            return (
                f"{batch} of {size} costs {cost / one:.3g} times {_BATCHES[batch]}, "
                "which is implausible on one thread"
            )
    return None
