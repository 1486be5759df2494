"""Running each benchmark once, onto a tape, and deciding how far each table reaches."""

from collections.abc import Iterator
from dataclasses import dataclass

from opcount.kernel.machine import Machine, Tape
from opcount.measuring.benchmarks import Series
from opcount.measuring.cpu import now_ns

# A tape holds calls on different operands, enough to average them and to defeat the branch predictor.
_TAPE_NS = 300_000
_MOST_CALLS = 64

_SHORT_SERIES = 8
# Costs grow about as this power of the size, over the range of a table.
_GROWTH = 0.85


@dataclass(frozen=True, slots=True)
class Recording:
    """`calls` of one operation at the same arguments. `nanoseconds` is a first, rough time of the tape."""

    operation: str
    arguments: tuple[int, ...]
    tape: Tape
    calls: int
    nanoseconds: int
    multiplications: int


def record_series(machine: Machine, series: Series, seconds: float, quick: bool) -> Iterator[Recording]:
    """The series' points that are within its reach, in a measurement that lasts `seconds`."""
    points = series.points[::2] if quick and len(series.points) > _SHORT_SERIES else series.points
    expected = 0.0
    for index, point in enumerate(points):
        if index >= (1 if quick else series.required) and expected > series.reach * seconds * 1e9:
            return
        start = now_ns()
        recording = _record(machine, series, point)
        if index + 1 < len(points):
            growth = (points[index + 1][-1] / max(point[-1], 1)) ** _GROWTH
            expected = growth * (now_ns() - start) / recording.calls
        yield recording


def _record(machine: Machine, series: Series, point: tuple[int, ...]) -> Recording:
    tape, least = machine.tape(), series.calls(*point)
    calls = nanoseconds = multiplications = 0
    while calls < least or (nanoseconds < _TAPE_NS and calls < _MOST_CALLS):
        call = series.prepare(*point)
        multiplications -= machine.multiplications()
        with machine.recording(tape):
            nanoseconds -= now_ns()
            call()
            nanoseconds += now_ns()
        multiplications += machine.multiplications()
        calls += 1
    return Recording(series.operation, point, tape, calls, nanoseconds, multiplications)
