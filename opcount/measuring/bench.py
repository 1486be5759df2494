"""One measurement of a curve: check the kernel, record the benchmarks, time them, and make a database."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import median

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
from opcount.measuring.denoising import Timing, summarize, total
from opcount.measuring.operands import Operands
from opcount.measuring.progress import Progress, no_progress
from opcount.measuring.recording import Recording, record_series
from opcount.measuring.selfcheck import check_kernel
from opcount.measuring.timing import Piece, Stopwatch, pieces_of

_SECONDS = 10.0
_QUICK_SECONDS = 2.0
# The share of the time that recording takes, roughly.
_RECORDING = 0.35
# Most schemes spend their time in operations on so few elements, which are therefore sampled most.
_FEW = 16
_COMMON_WEIGHT = 3
_FOCUS_WEIGHT = 30
_FOCUS_SAMPLES = 40


@dataclass(frozen=True, slots=True)
class Settings:
    """`command` is recorded in the database."""

    quick: bool = False
    layout: TableLayout = DEFAULT_LAYOUT
    command: str = ""


@dataclass(frozen=True, slots=True)
class Outcome:
    """`spread` is the typical one. `guests` are the times of the guests' tapes."""

    record: DatabaseRecord
    spread: float = 0.0
    guests: tuple[Timing, ...] = ()


class Bench:
    """The benchmarks of one curve, recorded and ready to be timed."""

    def __init__(self, machine: Machine, settings: Settings, progress: Progress) -> None:
        self._settings, self._progress = settings, progress
        start = now_ns()
        self._operands = operands = Operands(machine, settings.layout)
        check_kernel(operands)
        self.constants = assembly.constants(operands)
        self.seconds = _duration(operands, settings.quick)
        series = [*field_series(operands), *other_series(operands)]
        self.recordings = _record(
            machine, series, self.seconds, settings.quick, _part(progress, 0, _RECORDING)
        )

        self._remaining = max(self.seconds - (now_ns() - start) / 1e9, self.seconds / 2)

    def time(self, guests: Sequence[Tape] = (), focus: Collection[int] = ()) -> Outcome:
        """`guests` take turns with the benchmarks. They and the recordings in `focus` get most samples."""
        machine, count = self._operands.machine, len(self.recordings)
        parts = [_pieces(recording, index in focus) for index, recording in enumerate(self.recordings)]
        parts += [list(pieces_of(tape, _FOCUS_WEIGHT)) for tape in guests]
        pieces = [piece for part in parts for piece in part]
        focused = sum(piece.nanoseconds for piece in pieces if piece.weight == _FOCUS_WEIGHT) / 1e9
        seconds = self._remaining + min(_FOCUS_SAMPLES * focused, 3 * _SECONDS)
        with pinned_to_one_core():
            samples = Stopwatch(machine).sample(pieces, seconds, _part(self._progress, _RECORDING, 1))
        in_order = iter(summarize(samples))
        timings = [total([next(in_order) for _ in part]) for part in parts]
        costs = [
            Cost(
                recording.operation, recording.arguments, timing.nanoseconds / recording.calls, timing.spread
            )
            for recording, timing in zip(self.recordings, timings[:count], strict=True)
        ]
        host = {"cpu": cpu_name(), "backend": machine.backend, "compiler": COMPILER, "threads": "1"}
        record = _database(self._operands, self._settings, costs, "ns", host)
        return Outcome(record, median(cost.spread for cost in costs), tuple(timings[count:]))


def count_operations(machine: Machine, settings: Settings, progress: Progress = no_progress) -> Outcome:
    """The machine has the back end `counting`."""
    operands = Operands(machine, settings.layout)
    check_kernel(operands)
    seconds = _duration(operands, settings.quick)
    recordings = _record(machine, list(field_series(operands)), seconds, settings.quick, progress)
    costs = [Cost(r.operation, r.arguments, r.multiplications, 0.0) for r in recordings]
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
    return _QUICK_SECONDS if quick else _SECONDS * min(max(1, milliseconds / 2), 3)


def _record(
    machine: Machine, series: list[Series], seconds: float, quick: bool, progress: Progress
) -> list[Recording]:
    recordings: list[Recording] = []
    for index, one in enumerate(series):
        progress(one.operation, index / len(series))
        recordings += record_series(machine, one, seconds, quick)
    return recordings


def _pieces(recording: Recording, in_focus: bool) -> list[Piece]:
    is_common = "bitexp" not in recording.operation and max(recording.arguments, default=1) <= _FEW
    weight = _FOCUS_WEIGHT if in_focus else _COMMON_WEIGHT if is_common else 1
    if recording.operation.endswith("_squares"):
        # The choice of inputs moves this mean far more than noise does.
        return list(pieces_of(recording.tape, 0))
    return [Piece(recording.tape, recording.spans, recording.nanoseconds, weight)]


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
