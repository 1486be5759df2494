"""From a benchmark file to a database: detect the format, pick the curve's rows, and name their prices."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fnmatch import fnmatchcase
from pathlib import Path
from statistics import median

from opcount.curves.spec import RsaSpec
from opcount.databases.records import DatabaseRecord, Measured, MeasuredTable, Provenance
from opcount.errors import Diagnostic, OpcountError, Position, suggest
from opcount.files.reading import Source, read_source
from opcount.importing.curve_names import Subject, choose_subject, doubtful_curve, find_label
from opcount.importing.json_formats import read_json
from opcount.importing.names import Interpreter, Meaning, parse_operation, with_size
from opcount.importing.phrases import size_in
from opcount.importing.plausibility import implausible
from opcount.importing.records import NANOSECOND, Benchmarks, Skipped, Timing, Unit, find_unit
from opcount.importing.result import Import, ImportedRow
from opcount.importing.spreadsheet import read_spreadsheet
from opcount.importing.text_formats import TEXT_READERS

MAX_BENCHMARK_BYTES = 8 * 2**20
MAX_ROWS = 20_000

# Repeated runs that differ by more than this factor are not runs of one thing.
_WIDEST_REPEAT = 20
_NOISY_SPREAD = 0.3


@dataclass(frozen=True, slots=True)
class _Price:
    """One row, its repetitions joined, in the database's unit."""

    timing: Timing
    meaning: Meaning
    cost: float
    spread: float
    unit: str


def import_benchmarks(
    path: str | Path,
    curve: str | None = None,
    *,
    mapping: Mapping[str, str] | None = None,
    unit: str | None = None,
    threads: int | None = None,
    decimal_mark: str | None = None,
) -> Import:
    """Read a library's benchmark output as a database.

    `mapping` takes rows' names, or globs over them, to operations or to "none". `curve`, `unit`,
    `threads` and `decimal_mark` settle what the file leaves open.
    """
    source = read_source(path, MAX_BENCHMARK_BYTES)
    start = Position(source.name)
    stated_unit = _stated_unit(unit)
    benchmarks = _detect(source, decimal_mark, stated_unit)
    timings = [
        replace(timing, label=timing.label or find_label(timing.name)) for timing in benchmarks.timings
    ]
    subject = choose_subject(curve, [timing.label for timing in timings if timing.label], start)
    default_unit = stated_unit or (NANOSECOND if benchmarks.format == "zkalc" else None)
    if benchmarks.format == "zkalc":
        timings = [replace(timing, unit=None) for timing in timings]
    unused = list(benchmarks.skipped)
    overrides = _overrides(mapping or {}, timings, start)
    prices = []
    for runs, meaning in _interpret(timings, subject, overrides, threads, default_unit, unused):
        prices.append(_join_runs(runs, meaning, default_unit, benchmarks.format))
    warnings = [*doubtful_curve(curve, subject, start), *_rivals(prices)]
    prices = _preferred(prices, unused)
    if not prices:
        examples = ", ".join(f"'{row.row}'" for row in unused[:3])
        raise OpcountError(
            f"no row names an operation on {subject.name}; the rows include {examples}",
            start,
            "say what they are with --map ROW=OPERATION",
        )
    record = _record(prices, subject, benchmarks, source, threads)
    rows = tuple(ImportedRow(p.timing.name, str(p.meaning), p.cost, p.unit) for p in prices)
    warnings += _warnings(prices, start)
    if unit and not benchmarks.is_chosen_by_unit and all(price.timing.unit for price in prices):
        warnings.append(Diagnostic("warning", "--unit is ignored: the file states its own units", start))
    return Import(record, rows, tuple(dict.fromkeys(unused)), tuple(warnings))


def _detect(source: Source, decimal_mark: str | None, unit: Unit | None) -> Benchmarks:
    found = read_json(source) or next((b for read in TEXT_READERS if (b := read(source)).timings), None)
    found = found or read_spreadsheet(source, decimal_mark, unit)
    if not found.timings:
        raise OpcountError(
            "the file holds no timings in a known format",
            Position(source.name),
            "give the output of zkalc, go test -bench, Criterion, Google Benchmark (JSON), RELIC, mcl or "
            "openssl speed, or a CSV table of operations and times",
        )
    if len(found.timings) > MAX_ROWS:
        raise OpcountError(f"the file is over the limit of {MAX_ROWS} rows", Position(source.name), "cut it")
    return found


def _stated_unit(name: str | None) -> Unit | None:
    unit = find_unit(name or "")
    if name and not unit:
        raise OpcountError(f"unknown unit '{name}'", remedy="use ns, us, ms, s, cycles or Mclk")
    return unit


def _overrides(
    mapping: Mapping[str, str], timings: list[Timing], start: Position
) -> dict[str, Meaning | str]:
    names = list(dict.fromkeys(timing.name for timing in timings))
    overrides: dict[str, Meaning | str] = {}
    for pattern, target in mapping.items():
        # A row may be quoted as Go prints it, with its prefix and processor count.
        spellings = (
            pattern,
            re.sub(r"^Benchmark_?", "", pattern),
            re.sub(r"^Benchmark_?|-\d+$", "", pattern),
        )
        rows = [name for name in names if name.casefold() in map(str.casefold, spellings)] or [
            name for name in names if fnmatchcase(name, spellings[1]) or name.startswith(f"{spellings[1]}/")
        ]
        if not rows:
            remedy = suggest(pattern, names, "name a row as the list of unused rows does")
            raise OpcountError(f"--map names '{pattern}', but no row is called that", start, remedy)
        for row in rows:
            overrides[row] = "--map drops it" if target == "none" else _mapped(row, target, start)
    return overrides


def _mapped(row: str, target: str, start: Position) -> Meaning:
    meaning = with_size(parse_operation(target), size_in(row))
    if meaning is None:
        raise OpcountError(
            f"'{row}' does not give the arguments of {target}", start, "state them, as in pairing_batch(10)"
        )
    return replace(meaning, rank=-2)


def _interpret(
    timings: list[Timing],
    subject: Subject,
    overrides: Mapping[str, Meaning | str],
    threads: int | None,
    default_unit: Unit | None,
    unused: list[Skipped],
) -> Iterator[tuple[list[Timing], Meaning]]:
    """The runs of each row that has a meaning. The other rows are added to `unused`."""
    rows: dict[tuple[str, str, str | None], list[Timing]] = {}
    for timing in timings:
        if timing.label and timing.label not in subject.labels:
            unused.append(Skipped(timing.name, f"it measures {timing.label}"))
        else:
            rows.setdefault((timing.name, timing.package, timing.label), []).append(timing)
    interpreter = Interpreter([runs[0] for runs in rows.values()], subject, default_unit)
    for (name, _, _), runs in rows.items():
        meaning = overrides.get(name) or interpreter.meaning(runs[0])
        if isinstance(meaning, str):
            unused.append(Skipped(name, meaning))
            continue
        counts = {run.threads or threads or 1 for run in runs}
        wanted = threads or min(counts)
        for count in sorted(counts - {wanted}):
            unused.append(Skipped(name, f"it ran on {count} thread{'s' * (count > 1)}"))
        runs = [run for run in runs if (run.threads or wanted) == wanted]
        if not all(run.value for run in runs):
            unused.append(Skipped(name, "its time is zero"))
        elif not _fits_a_table(meaning):
            unused.append(Skipped(name, f"a database cannot hold the single point {meaning}"))
        elif runs:
            yield runs, meaning


def _fits_a_table(meaning: Meaning) -> bool:
    sizes = meaning.arguments
    if _has_plain_factors(meaning.operation):
        return all(sizes[:-1]) and not sizes[-1]
    return all(sizes) and meaning.operation != "pairing_fixed_batch"


def _has_plain_factors(operation: str) -> bool:
    return operation.endswith(("_batch", "_bitexp")) and not operation.startswith(("pairing", "call_"))


def _join_runs(runs: Sequence[Timing], meaning: Meaning, default: Unit | None, format_name: str) -> _Price:
    """The median of repeated runs."""
    costs, bases = [], set()
    for run in runs:
        if not (unit := run.unit or default):
            raise OpcountError(f"the time of '{run.name}' has no unit", run.position, "say which with --unit")
        costs.append(run.value * unit.scale)
        bases.add(unit.base)
    widest = 1 if format_name == "CSV" else _WIDEST_REPEAT
    if len(bases) > 1 or max(costs) > widest * min(costs):
        raise OpcountError(
            f"'{runs[0].name}' appears again with another time",
            runs[-1].position,
            "keep one of the rows, or give them different names",
        )
    cost = median(costs)
    spread = (max(costs) - min(costs)) / (2 * cost) or (runs[0].deviation or Decimal(0)) / runs[0].value
    return _Price(runs[0], meaning, float(cost), min(float(spread), 0.99), bases.pop())


def _rivals(prices: list[_Price]) -> Iterator[Diagnostic]:
    """Rows with an equal claim to an operation, as when one file compares two libraries."""
    first: dict[Meaning, _Price] = {}
    warned = set()
    for price in prices:
        rival = first.setdefault(price.meaning, price)
        if rival is not price and price.meaning.operation not in warned:
            warned.add(price.meaning.operation)
            message = (
                f"'{rival.timing.name}' and '{price.timing.name}' are both {price.meaning}; the first is used"
            )
            yield Diagnostic("warning", message, price.timing.position, "drop one with --map ROW=none")


def _preferred(prices: list[_Price], unused: list[Skipped]) -> list[_Price]:
    """One row for each operation. A batch of one is the single operation."""
    chosen: dict[str, _Price] = {}
    for price in map(_singular, prices):
        rival = chosen.setdefault(str(price.meaning), price)
        if price.meaning.rank < rival.meaning.rank:
            chosen[str(price.meaning)], price, rival = price, rival, price
        if price is not rival:
            unused.append(Skipped(price.timing.name, f"'{rival.timing.name}' gives {price.meaning}"))
    return list(chosen.values())


def _singular(price: _Price) -> _Price:
    operation = price.meaning.operation
    if operation.endswith("_batch") and price.meaning.arguments in ((1,), (1, 0)):
        single = "pairing" if operation == "pairing_batch" else operation.replace("_batch", "_pow")
        return replace(price, meaning=Meaning(single, (), price.meaning.rank + 60))
    return price


def _warnings(prices: list[_Price], start: Position) -> Iterator[Diagnostic]:
    costs: dict[str, dict[tuple[int, ...], float]] = {}
    for price in prices:
        costs.setdefault(price.meaning.operation, {})[price.meaning.arguments] = price.cost
        if price.spread > _NOISY_SPREAD:
            message = f"the runs of '{price.timing.name}' vary by {price.spread:.0%}"
            yield Diagnostic("warning", message, price.timing.position, "benchmark on a quiet machine")
    yield from implausible(costs, start)
    threads = max(price.timing.threads or 1 for price in prices)
    if threads > 1 and any(_has_plain_factors(operation) for operation in costs):
        message = f"the benchmarks ran with {threads} threads, which multi-exponentiations may have used"
        yield Diagnostic("warning", message, start, "for one core's costs, run them again with -cpu 1")


def _record(
    prices: list[_Price], subject: Subject, benchmarks: Benchmarks, source: Source, threads: int | None
) -> DatabaseRecord:
    if other := next((price for price in prices if price.unit != prices[0].unit), None):
        raise OpcountError(
            f"'{other.timing.name}' is in {other.unit}, but '{prices[0].timing.name}' is in {prices[0].unit}",
            other.timing.position,
            "convert one of them, or drop it with --map ROW=none",
        )
    threads = threads or max(price.timing.threads or 0 for price in prices)
    facts = {"cpu": benchmarks.cpu, "threads": threads and str(threads), "date": benchmarks.date}
    provenance = Provenance(
        kind="measured",
        description=f"{subject.name}, imported from {benchmarks.format} output",
        source=Path(source.name).name,
        curve=subject.name,
        host={key: value for key, value in facts.items() if value},
    )
    pairing = subject.curve.pairing if subject.curve else None
    symmetric = bool(pairing and pairing.is_symmetric)
    return DatabaseRecord(prices[0].unit, provenance, _entries(prices), _constants(subject), symmetric)


def _entries(prices: list[_Price]) -> dict[str, Measured | MeasuredTable | str]:
    by_operation: dict[str, list[_Price]] = {}
    for price in prices:
        by_operation.setdefault(price.meaning.operation, []).append(price)
    entries: dict[str, Measured | MeasuredTable | str] = {
        operation: _table(rows) if rows[0].meaning.arguments else Measured(rows[0].cost, rows[0].spread)
        for operation, rows in by_operation.items()
    }
    if "Miller_Loop" not in entries and {"Miller_Loop_fixed", "pairing_setup"} <= entries.keys():
        entries["Miller_Loop"] = "Miller_Loop_fixed + pairing_setup"
    # A scheme may call the one group of a pairing-free curve `group` or `group1`.
    twins = {
        name.replace("GROUP_", "GROUP1_"): entries[name] for name in entries if name.startswith("GROUP_")
    }
    return twins | entries


def _table(rows: list[_Price]) -> MeasuredTable:
    spread = median(row.spread for row in rows)
    keys = [
        row.meaning.arguments[: -1 if _has_plain_factors(row.meaning.operation) else None] for row in rows
    ]
    if len(keys[0]) == 1:
        return MeasuredTable({key[0]: row.cost for key, row in zip(keys, rows, strict=True)}, spread)
    nested: dict[int, dict[int, float]] = {}
    for (outer, inner), row in zip(keys, rows, strict=True):
        nested.setdefault(outer, {})[inner] = row.cost
    return MeasuredTable(nested, spread)


def _constants(subject: Subject) -> dict[str, int]:
    if isinstance(subject.spec, RsaSpec):
        bits = subject.spec.modulus.bit_length()
        return {"Order": bits, "RESIDUE_bytes": -(-bits // 8)}
    if not (curve := subject.curve):
        return {}
    constants = {"Sep": curve.security_bits or 0, "Order": curve.r.bit_length()}
    field_bytes = -(-curve.p.bit_length() // 8)
    constants["GROUP1_bytes"] = curve.p.bit_length() // 8 + 1
    if pairing := curve.pairing:
        degree = pairing.twist.field_degree if pairing.twist else 1
        constants |= {"EmbDeg": pairing.embedding_degree, "ExtDeg": degree}
        constants["GROUP2_bytes"] = (degree - 1) * field_bytes + constants["GROUP1_bytes"]
        constants["TARGET_bytes"] = pairing.embedding_degree * field_bytes // 2  # on its torus
    return {name: value for name, value in constants.items() if value}
