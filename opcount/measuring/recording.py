"""Running each benchmark once, onto a tape, and deciding how far each table reaches."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from opcount.kernel.machine import Machine, Tape
from opcount.measuring.benchmarks import Call, Series
from opcount.measuring.denoising import Sample
from opcount.measuring.timing import PIECE_NS, Stopwatch

_MOST_CALLS = 32
# Further spans, which average the operands' luck, are recorded while they take less than this share.
_SPANS_SHARE = 0.003
# A call this long hides the interpreter and the cold start, so its recording serves as its first sample.
_LONG_NS = 40_000_000

_SHORT_SERIES = 6
# Costs grow about as this power of the size, over the range of a table.
_GROWTH = 0.85


@dataclass(frozen=True, slots=True)
class Recording:
    """One operation at the same arguments. Each span of the tape has `calls` of it, on different operands.

    `nanoseconds` is a first, rough time of a span, and `multiplications` is the mean count of a call.
    """

    operation: str
    arguments: tuple[int, ...]
    tape: Tape
    spans: tuple[tuple[int, int], ...]
    calls: int
    nanoseconds: float
    multiplications: float
    samples: tuple[Sample, ...]


@dataclass(frozen=True, slots=True)
class Recorder:
    """Records for a measurement that lasts `seconds`. A `quick` one takes every second point of a table."""

    machine: Machine
    clock: Callable[[], int]
    stopwatch: Stopwatch | None
    seconds: float
    quick: bool

    def record(self, series: Series) -> Iterator[Recording]:
        points = series.points[::2] if self.quick and len(series.points) > _SHORT_SERIES else series.points
        required = min(series.required, 2) if self.quick and points != series.points else series.required
        expected = 0.0
        for index, (point, following) in enumerate(zip_longest(points, points[1:])):
            if index >= required and expected > series.reach * self.seconds * 1e9:
                return
            start = self.clock()
            recording = self._record(series, point, is_long=expected > _LONG_NS)
            if following:
                # The time of drawing the operands counts too, since fixed-base tables are dear to build.
                spent = (self.clock() - start) / recording.calls / len(recording.spans)
                expected = spent * (following[-1] / max(point[-1], 1)) ** _GROWTH
            yield recording

    def _record(self, series: Series, point: tuple[int, ...], is_long: bool) -> Recording:
        tape, counted = self.machine.tape(), list[int]()
        times: list[float] = []
        samples: list[Sample] = []

        def run(call: Call) -> None:
            before = self.machine.multiplications()
            with self.machine.recording(tape):
                if is_long and self.stopwatch:
                    samples.append(self.stopwatch.around(lambda: time_of(call, self.clock), _LONG_NS))
                times.append(samples[-1].nanoseconds if samples else time_of(call, self.clock))
            counted.append(self.machine.multiplications() - before)

        while len(times) < series.calls(*point) or (sum(times) < PIECE_NS and len(times) < _MOST_CALLS):
            run(series.prepare(*point))
        calls, ends = len(times), [len(tape)]
        while len(times) < series.variety(*point) and sum(times) < _SPANS_SHARE * self.seconds * 1e9:
            for _ in range(calls):
                run(series.prepare(*point))
            ends.append(len(tape))
        usable = tuple(sample for sample in samples if calls == 1 and sample.nanoseconds > _LONG_NS)
        spans, mean = tuple(pairwise((0, *ends))), sum(counted) / len(counted)
        return Recording(series.operation, point, tape, spans, calls, sum(times) / len(ends), mean, usable)


def time_of(call: Call, clock: Callable[[], int]) -> int:
    start = clock()
    call()
    return clock() - start
