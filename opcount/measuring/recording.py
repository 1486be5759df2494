"""Running each benchmark once, onto a tape, and deciding how far each table reaches."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from opcount.kernel.machine import Machine, Tape
from opcount.measuring.benchmarks import Call, Series
from opcount.measuring.cpu import now_ns
from opcount.measuring.timing import PIECE_NS

_MOST_CALLS = 32
# Further spans, which average the operands' luck, are recorded while they take less than this share.
_SPANS_SHARE = 0.003

_SHORT_SERIES = 8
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


def record_series(machine: Machine, series: Series, seconds: float, quick: bool) -> Iterator[Recording]:
    """The series' points that are within its reach, in a measurement that lasts `seconds`."""
    points = series.points[::2] if quick and len(series.points) > _SHORT_SERIES else series.points
    expected = 0.0
    for index, point in enumerate(points):
        if index >= (1 if quick else series.required) and expected > series.reach * seconds * 1e9:
            return
        start = now_ns()
        recording = _record(machine, series, point, seconds)
        if index + 1 < len(points):
            growth = (points[index + 1][-1] / max(point[-1], 1)) ** _GROWTH
            expected = growth * (now_ns() - start) / recording.calls / len(recording.spans)
        yield recording


def _record(machine: Machine, series: Series, point: tuple[int, ...], seconds: float) -> Recording:
    tape, least = machine.tape(), series.calls(*point)
    runs: list[tuple[int, int]] = []
    while len(runs) < least or (sum(spent for spent, _ in runs) < PIECE_NS and len(runs) < _MOST_CALLS):
        runs.append(_call(machine, tape, series.prepare(*point)))
    calls, ends = len(runs), [len(tape)]
    while (
        len(runs) < series.variety(*point) and sum(spent for spent, _ in runs) < _SPANS_SHARE * seconds * 1e9
    ):
        runs += [_call(machine, tape, series.prepare(*point)) for _ in range(calls)]
        ends.append(len(tape))
    nanoseconds, multiplications = map(fmean, zip(*runs, strict=True))
    spans = tuple(pairwise((0, *ends)))
    return Recording(series.operation, point, tape, spans, calls, calls * nanoseconds, multiplications)


def _call(machine: Machine, tape: Tape, call: Call) -> tuple[int, int]:
    """The call's time and its multiplications."""
    counted = machine.multiplications()
    with machine.recording(tape):
        start = now_ns()
        call()
        spent = now_ns() - start
    return spent, machine.multiplications() - counted
