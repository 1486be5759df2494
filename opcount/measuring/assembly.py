"""From the costs of benchmarks to a database."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import median

from opcount import __version__
from opcount.curves.spec import CurveSpec, GroupSpec
from opcount.databases.records import DatabaseRecord, Growth, Measured, MeasuredTable, Provenance
from opcount.kernel.backends import COMPILER
from opcount.kernel.machine import Machine
from opcount.measuring.benchmarks import distinct_groups, order_bits
from opcount.measuring.cpu import cpu_name
from opcount.measuring.operands import Operands
from opcount.operations import GROUPS

_COUNTING_RULES = "A squaring counts 1, an inversion 25, and an addition or a product by a small constant 0."

Costs = dict[tuple[int, ...], float]


@dataclass(frozen=True, slots=True)
class Cost:
    """One call of an operation at these arguments. `spread` is relative."""

    operation: str
    arguments: tuple[int, ...]
    value: float
    spread: float


def database(
    machine: Machine, command: str, constants: dict[str, int], costs: Iterable[Cost]
) -> DatabaseRecord:
    spec, made = machine.spec, {"date": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", "command": command}
    source = f"the kernel of Opcount {__version__}"
    if machine.backend == "counting":
        # Multiplications in fields of different sizes must not pass for one unit.
        unit = f"FM{field_bits(spec)}"
        description = f"{spec.name}, in base-field multiplications"
        provenance = Provenance("theoretical", description, source, spec.name, made, (_COUNTING_RULES,))
    else:
        host = {"cpu": cpu_name(), "backend": machine.backend, "compiler": COMPILER, "threads": "1", **made}
        # Every table cites the source, and back ends differ by a factor of up to three.
        source += f", {machine.backend} back end"
        unit, provenance = "ns", Provenance("measured", f"{spec.name} on this host", source, spec.name, host)
    symmetric = isinstance(spec, CurveSpec) and spec.pairing is not None and spec.pairing.is_symmetric
    return DatabaseRecord(unit, provenance, prices(costs, constants["Order"]), constants, symmetric)


def field_bits(spec: GroupSpec) -> int:
    return (spec.p if isinstance(spec, CurveSpec) else spec.modulus).bit_length()


def prices(costs: Iterable[Cost], order: int) -> dict[str, Measured | MeasuredTable]:
    values: dict[str, Costs] = defaultdict(dict)
    spreads: dict[str, list[float]] = defaultdict(list)
    for cost in costs:
        values[cost.operation][cost.arguments] = float(f"{cost.value:.5g}")
        spreads[cost.operation].append(cost.spread)
    _share_points(values, order)
    return {name: _price(name, points, round(median(spreads[name]), 4)) for name, points in values.items()}


def _share_points(values: dict[str, Costs], order: int) -> None:
    """A computation that has a place in two tables is measured once, so that they agree."""
    for prefix in (f"{group}_{fixed}" for group in GROUPS for fixed in ("", "fixed_")):
        if f"{prefix}pow" in values:
            batch = values[f"{prefix}batch"]
            batch[1,] = values[f"{prefix}pow"][()]
            values[f"{prefix}bitexp"].update({(order, n): cost for (n,), cost in batch.items()})
    if "pairing" in values:
        plain, fixed = values["pairing_batch"], values["pairing_fixed_batch"]
        plain[1,] = values["pairing"][()]
        rows = [n for n, _ in fixed if (n,) in plain]
        values["pairing_fixed_batch"] = {
            (n, f): fixed[n, n] if f else plain[n,] for n in rows for f in (0, n)
        }


def _price(operation: str, points: Costs, spread: float) -> Measured | MeasuredTable:
    if () in points:
        return Measured(points[()], spread)
    if len(next(iter(points))) == 1:
        # Decompositions grow as the cube of a short length, and tend to its fourth power.
        is_quartic = operation.endswith("_squares") and max(points) >= (1024,)
        by_length: dict[str, Growth] = {"k": "quartic"} if is_quartic else {}
        return MeasuredTable({n: cost for (n,), cost in points.items()}, spread, by_length)
    rows: dict[int, dict[int, float]] = defaultdict(dict)
    for (first, second), cost in points.items():
        rows[first][second] = cost
    # On a curve the kernel reduces an exponent that is longer than the order.
    reduces = operation.endswith("_bitexp") and not operation.startswith("RESIDUE")
    growth: dict[str, Growth] = {"k": "constant"} if reduces else {}
    return MeasuredTable(dict(rows), spread, growth)


def constants(operands: Operands) -> dict[str, int]:
    spec = operands.machine.spec
    found = {"Order": order_bits(spec), "INTEGER_bytes": operands.machine.scalars.bytes}
    if isinstance(spec, CurveSpec) and spec.security_bits:
        found["Sep"] = spec.security_bits
    if isinstance(spec, CurveSpec) and spec.pairing:
        found["EmbDeg"] = spec.pairing.embedding_degree
        found["ExtDeg"] = operands.machine.fields["eF"].degree
    for group in distinct_groups(operands):
        found[f"{group.kind}_bytes"] = group.bytes
        found[f"{group.kind}_table_bytes"] = operands.tables(group, 1)[0].size
    return found
