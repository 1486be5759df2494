"""One measurement of a curve: check the kernel, record the benchmarks, time them, and make a database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from opcount import __version__
from opcount.curves.spec import CurveSpec
from opcount.databases.records import DatabaseRecord, Provenance
from opcount.kernel.backends import COMPILER
from opcount.kernel.groups import DEFAULT_LAYOUT, TableLayout
from opcount.kernel.machine import Machine, Tape
from opcount.measuring import assembly
from opcount.measuring.assembly import Cost
from opcount.measuring.benchmarks import Series, field_series, order_bits, other_series
from opcount.measuring.cpu import cpu_name, now_ns, pinned_to_one_core
from opcount.measuring.operands import Operands
from opcount.measuring.progress import Progress, no_progress
from opcount.measuring.recording import Recording, record_series
from opcount.measuring.selfcheck import check_kernel
from opcount.measuring.statistics import Timing, summarize, total
from opcount.measuring.timing import Piece, Stopwatch, pieces_of

_SECONDS = 10.0
_QUICK_SECONDS = 2.0
# The share of the time that recording takes, roughly.
_RECORDING = 0.35
# Most schemes spend their time in operations on so few elements, which are therefore sampled most.
_FEW = 16


@dataclass(frozen=True, slots=True)
class Settings:
    """`command` is recorded in the database."""

    quick: bool = False
    layout: TableLayout = DEFAULT_LAYOUT
    command: str = ""


@dataclass(frozen=True, slots=True)
class Outcome:
    """`guests` are the times of tapes that took turns with the benchmarks, and had no effect on `record`."""

    record: DatabaseRecord
    spread: float = 0.0
    guests: tuple[Timing, ...] = ()


def time_operations(
    machine: Machine, settings: Settings, progress: Progress = no_progress, guests: Sequence[Tape] = ()
) -> Outcome:
    operands = Operands(machine, settings.layout)
    with pinned_to_one_core():
        check_kernel(operands)
        seconds = _duration(operands, settings.quick)
        series = [*field_series(operands), *other_series(operands)]
        recordings = _record(machine, series, seconds, settings.quick, _part(progress, 0, _RECORDING))
        parts = [_pieces(recording) for recording in recordings] + [
            list(pieces_of(tape, 2)) for tape in guests
        ]
        guest_seconds = sum(piece.nanoseconds for part in parts[len(recordings) :] for piece in part) / 1e9
        samples = Stopwatch(machine).sample(
            [piece for part in parts for piece in part],
            (1 - _RECORDING) * seconds + min(10 * guest_seconds, 2 * seconds),
            _part(progress, _RECORDING, 1),
        )
    in_order = iter(summarize(samples))
    timings = [total([next(in_order) for _ in part]) for part in parts]
    costs = [
        Cost(recording.operation, recording.arguments, timing.nanoseconds / recording.calls, timing.spread)
        for recording, timing in zip(recordings, timings, strict=False)
    ]
    spread = sorted(cost.spread for cost in costs)[len(costs) // 2]
    host = {"cpu": cpu_name(), "backend": machine.backend, "compiler": COMPILER, "threads": "1"}
    record = _database(operands, settings, costs, "ns", host)
    return Outcome(record, spread, tuple(timings[len(recordings) :]))


def count_operations(machine: Machine, settings: Settings, progress: Progress = no_progress) -> Outcome:
    """The machine has the back end `counting`."""
    operands = Operands(machine, settings.layout)
    check_kernel(operands)
    seconds = _duration(operands, settings.quick)
    recordings = _record(machine, list(field_series(operands)), seconds, settings.quick, progress)
    costs = [Cost(r.operation, r.arguments, r.multiplications / r.calls, 0.0) for r in recordings]
    spec = machine.spec
    # Multiplications in fields of different sizes must not pass for one unit.
    unit = f"FM{(spec.p if isinstance(spec, CurveSpec) else spec.modulus).bit_length()}"
    return Outcome(_database(operands, settings, costs, unit, {}))


def _duration(operands: Operands, quick: bool) -> float:
    """A slow curve gets longer, though not in proportion."""
    group = list(operands.machine.groups.values())[-1]
    base, scalar = operands.elements(group, 1)[0], operands.scalars(1)[0]
    start = now_ns()
    group.pow(base, scalar)
    milliseconds = (now_ns() - start) / 1e6
    return _QUICK_SECONDS if quick else _SECONDS * float(max(1, milliseconds / 2) ** 0.5)


def _record(
    machine: Machine, series: list[Series], seconds: float, quick: bool, progress: Progress
) -> list[Recording]:
    recordings: list[Recording] = []
    for index, one in enumerate(series):
        progress(one.operation, index / len(series))
        recordings += record_series(machine, one, seconds, quick)
    return recordings


def _pieces(recording: Recording) -> list[Piece]:
    is_common = "bitexp" not in recording.operation and max(recording.arguments, default=1) <= _FEW
    if recording.calls > 1 and recording.nanoseconds > 2e6:
        return list(pieces_of(recording.tape, 0.2))
    return [Piece(recording.tape, 0, len(recording.tape), recording.nanoseconds, 3 if is_common else 1)]


def _part(progress: Progress, start: float, stop: float) -> Progress:
    return lambda activity, share: progress(activity, start + share * (stop - start))


def _database(
    operands: Operands, settings: Settings, costs: list[Cost], unit: str, host: dict[str, str]
) -> DatabaseRecord:
    spec = operands.machine.spec
    provenance = Provenance(
        kind="measured" if host else "theoretical",
        description=f"{spec.name} on this host" if host else f"{spec.name}, in base-field multiplications",
        source=f"the kernel of Opcount {__version__}",
        curve=spec.name,
        host={**host, "date": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", "command": settings.command},
    )
    symmetric = isinstance(spec, CurveSpec) and spec.pairing is not None and spec.pairing.is_symmetric
    return DatabaseRecord(
        unit, provenance, assembly.prices(costs, order_bits(spec)), assembly.constants(operands), symmetric
    )
