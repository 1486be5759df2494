"""One measurement of a curve: check the kernel, record the benchmarks, and time or count them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from statistics import median

from opcount.curves.spec import GroupSpec
from opcount.databases.records import DatabaseRecord
from opcount.kernel.groups import DEFAULT_LAYOUT, TableLayout
from opcount.kernel.machine import Machine, Tape
from opcount.measuring import assembly
from opcount.measuring.assembly import Cost
from opcount.measuring.benchmarks import Series, field_series, other_series
from opcount.measuring.cpu import now_ns
from opcount.measuring.denoising import Timing, mean, summarize
from opcount.measuring.operands import Operands
from opcount.measuring.progress import Progress
from opcount.measuring.recording import Recorder, Recording, time_of
from opcount.measuring.selfcheck import check_kernel
from opcount.measuring.timing import Piece, Stopwatch, pieces_of

_SECONDS = 10.0
_QUICK_SECONDS = 2.0
# A curve gets up to this many times as long when its dearest exponentiation takes over `_SLOW_NS`.
_MOST_STRETCH = 3
_SLOW_NS = 3_000_000
_RECORDING_SHARE = 0.45

# Most schemes spend their time in operations on so few elements, which therefore get more samples.
_FEW = 16
_COMMON_WEIGHT = 3
_FOCUS_WEIGHT = 40
# A validation adds the time for this many samples in focus, up to a multiple of the usual time.
_FOCUS_SAMPLES = 80
_MOST_FOCUS = 8

# Alternative runs of one computation, each in consecutive pieces.
Runs = list[list[Piece]]


@dataclass(frozen=True, slots=True)
class Settings:
    """`command` is recorded in the database."""

    command: str
    quick: bool = False
    layout: TableLayout = DEFAULT_LAYOUT


@dataclass(frozen=True, slots=True)
class Outcome:
    """`spread` is that of a typical price. `guests` are the mean times of the guests."""

    record: DatabaseRecord
    spread: float = 0.0
    guests: tuple[Timing, ...] = ()


def count_operations(spec: GroupSpec, settings: Settings, progress: Progress) -> Outcome:
    """A database in base-field multiplications, which is the same on every run."""
    machine = Machine(spec, "counting", seed=0)
    operands = Operands(machine, settings.layout)
    # A nominal time for each multiplication decides how far the tables reach.
    nanoseconds = 20 + (assembly.field_bits(spec) // 48) ** 2
    recorder = _recorder(operands, settings, lambda: nanoseconds * machine.multiplications(), None)
    recordings = _record(recorder, list(field_series(operands)), progress, 1)
    costs = [Cost(one.operation, one.arguments, one.multiplications, 0.0) for one in recordings]
    return Outcome(assembly.database(machine, settings.command, assembly.constants(operands), costs))


class Bench:
    """The benchmarks of one curve, recorded and ready to be timed."""

    def __init__(self, machine: Machine, settings: Settings, progress: Progress) -> None:
        start, operands = now_ns(), Operands(machine, settings.layout)
        self._machine, self._settings, self._progress = machine, settings, progress
        self._stopwatch = Stopwatch(machine)
        recorder = _recorder(operands, settings, now_ns, self._stopwatch)
        series = [*field_series(operands), *other_series(operands)]
        self.recordings = _record(recorder, series, progress, _RECORDING_SHARE)
        self.constants = assembly.constants(operands)
        self._remaining = recorder.seconds - min(
            (now_ns() - start) / 1e9, _RECORDING_SHARE * recorder.seconds
        )

    def time(
        self, guests: Sequence[Sequence[Tape]] = (), focus: Mapping[int, float] | None = None
    ) -> Outcome:
        """Each guest is some runs of one function. They take turns with the benchmarks.

        `focus` gives the share that a recording, by its index, has in an estimate, and so earns it samples.
        """
        parts = [_parts(one, (focus or {}).get(index, 0)) for index, one in enumerate(self.recordings)]
        timings = self._time(parts + [_guest_parts(runs) for runs in guests])
        costs = [
            Cost(
                recording.operation, recording.arguments, timing.nanoseconds / recording.calls, timing.spread
            )
            for recording, timing in zip(self.recordings, timings, strict=False)
        ]
        record = assembly.database(self._machine, self._settings.command, self.constants, costs)
        return Outcome(record, median(cost.spread for cost in costs), tuple(timings[len(costs) :]))

    def _time(self, subjects: list[Runs]) -> list[Timing]:
        def report(share: float) -> None:
            self._progress("timing", _RECORDING_SHARE + share * (1 - _RECORDING_SHARE))

        pieces = [piece for runs in subjects for run in runs for piece in run]
        focused = sum(piece.cost * piece.weight for piece in pieces if piece.weight > _COMMON_WEIGHT) / 1e9
        seconds = self._remaining + min(
            _FOCUS_SAMPLES * focused / _FOCUS_WEIGHT, _MOST_FOCUS * self._remaining
        )
        in_order = iter(summarize(self._stopwatch.sample(pieces, seconds, report)))
        return [mean([[next(in_order) for _ in run] for run in runs]) for runs in subjects]


def _recorder(
    operands: Operands, settings: Settings, clock: Callable[[], int], stopwatch: Stopwatch | None
) -> Recorder:
    check_kernel(operands)
    group = list(operands.machine.groups.values())[-1]
    dearest = time_of(partial(group.batch, operands.elements(group, 1), operands.scalars(1)), clock)
    seconds = _QUICK_SECONDS if settings.quick else _SECONDS * min(max(1, dearest / _SLOW_NS), _MOST_STRETCH)
    return Recorder(operands.machine, clock, stopwatch, seconds, settings.quick)


def _record(recorder: Recorder, series: list[Series], progress: Progress, share: float) -> list[Recording]:
    recordings: list[Recording] = []
    for index, one in enumerate(series):
        progress(one.operation, share * index / len(series))
        recordings += recorder.record(one)
    return recordings


def _parts(recording: Recording, share: float) -> Runs:
    if recording.operation.endswith("_squares"):
        # The choice of inputs moves this mean far more than noise does, so one pass is enough.
        return [list(pieces_of(recording.tape))]
    is_common = "bitexp" not in recording.operation and max(recording.arguments, default=1) <= _FEW
    weight: float = _COMMON_WEIGHT if is_common else 1
    whole = Piece(recording.tape, recording.spans, recording.nanoseconds, weight, recording.samples)
    if not share:
        return [[whole]]
    # With samples to spare, each span is timed on its own, as each run of a guest is.
    weight = _focus_weight(share / len(recording.spans))
    return [[replace(whole, spans=(span,), weight=weight)] for span in recording.spans]


def _guest_parts(tapes: Sequence[Tape]) -> Runs:
    runs = [list(pieces_of(tape)) for tape in tapes]
    whole = sum(piece.nanoseconds for run in runs for piece in run) or 1
    return [
        [replace(piece, weight=_focus_weight(piece.nanoseconds / whole)) for piece in run] for run in runs
    ]


def _focus_weight(share: float) -> float:
    """Errors in separate parts partly cancel, so a small part needs fewer samples."""
    return _FOCUS_WEIGHT * max(sqrt(share), 0.2)
