"""One measurement of a curve: check the kernel, record the benchmarks, and time or count them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median

from opcount.curves.spec import GroupSpec
from opcount.databases.records import DatabaseRecord
from opcount.kernel.groups import DEFAULT_LAYOUT, TableLayout
from opcount.kernel.machine import Machine, Tape
from opcount.measuring import assembly
from opcount.measuring.assembly import Cost
from opcount.measuring.benchmarks import Series, field_series, other_series
from opcount.measuring.cpu import now_ns
from opcount.measuring.denoising import Timing, summarize, total
from opcount.measuring.operands import Operands
from opcount.measuring.progress import Progress
from opcount.measuring.recording import Recorder, Recording, time_of
from opcount.measuring.selfcheck import check_kernel
from opcount.measuring.timing import Piece, Stopwatch, pieces_of

_SECONDS = 10.0
_QUICK_SECONDS = 2.0
# A curve gets up to this many times as long when its dearest exponentiation takes over `_SLOW_NS`.
_MOST_STRETCH = 3
_SLOW_NS = 2_000_000
_RECORDING_SHARE = 0.45

# Most schemes spend their time in operations on so few elements, which therefore get more samples.
_FEW = 16
_COMMON_WEIGHT = 3
_FOCUS_WEIGHT = 30
_FOCUS_SAMPLES = 60


@dataclass(frozen=True, slots=True)
class Settings:
    """`command` is recorded in the database."""

    command: str
    quick: bool = False
    layout: TableLayout = DEFAULT_LAYOUT


@dataclass(frozen=True, slots=True)
class Outcome:
    """`spread` is that of a typical price. `guests` are the times of the guests' tapes."""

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

    def time(self, guests: Sequence[Tape] = (), focus: Collection[int] = ()) -> Outcome:
        """`guests` take turns with the benchmarks. They and the recordings in `focus` get most samples."""
        parts = [_pieces(recording, index in focus) for index, recording in enumerate(self.recordings)]
        timings = self._time(parts + [list(pieces_of(tape, _FOCUS_WEIGHT)) for tape in guests])
        costs = [
            Cost(
                recording.operation, recording.arguments, timing.nanoseconds / recording.calls, timing.spread
            )
            for recording, timing in zip(self.recordings, timings, strict=False)
        ]
        record = assembly.database(self._machine, self._settings.command, self.constants, costs)
        return Outcome(record, median(cost.spread for cost in costs), tuple(timings[len(costs) :]))

    def _time(self, parts: list[list[Piece]]) -> list[Timing]:
        def report(share: float) -> None:
            self._progress("timing", _RECORDING_SHARE + share * (1 - _RECORDING_SHARE))

        pieces = [piece for part in parts for piece in part]
        focused = sum(piece.cost for piece in pieces if piece.weight == _FOCUS_WEIGHT) / 1e9
        seconds = self._remaining + min(_FOCUS_SAMPLES * focused, 4 * self._remaining)
        in_order = iter(summarize(self._stopwatch.sample(pieces, seconds, report)))
        return [total([next(in_order) for _ in part]) for part in parts]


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


def _pieces(recording: Recording, in_focus: bool) -> list[Piece]:
    if recording.operation.endswith("_squares"):
        # The choice of inputs moves this mean far more than noise does, so one pass is enough.
        return list(pieces_of(recording.tape, 0))
    is_common = "bitexp" not in recording.operation and max(recording.arguments, default=1) <= _FEW
    weight = _FOCUS_WEIGHT if in_focus else _COMMON_WEIGHT if is_common else 1
    return [Piece(recording.tape, recording.spans, recording.nanoseconds, weight, recording.samples)]
