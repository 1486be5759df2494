"""Timing tapes on a machine whose speed keeps changing.

A neighbour on the same core slows everything by half or so, for milliseconds or for seconds. So the tapes
take turns, a short fixed probe runs around every sample, and a tape that met the neighbour comes back sooner.
"""

import heapq
from bisect import insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from opcount.kernel.machine import Machine, Tape
from opcount.measuring.cpu import has_cpu_clock, now_ns
from opcount.measuring.denoising import Sample, is_quiet
from opcount.measuring.progress import Progress

PIECE_NS = 150_000

_PROBE_NS = 16_000
_PROBE_SHARE = 0.04
_MOST_PROBES = 100
_SHORTEST_SAMPLE_NS = 20_000
# A shorter piece first runs untimed, or reloading its code would be a visible part of its time.
_WARM_BELOW_NS = 600_000
_MOST_VISITS = 60
# What a disturbed sample counts for, as a part of a quiet one.
_DISTURBED_CREDIT = 0.3
_REPORT_NS = 200_000_000


@dataclass(frozen=True, slots=True)
class Piece:
    """Spans of a tape's steps that do the same work on different values, and are sampled in rotation.

    `nanoseconds` is the rough time of one span. A greater `weight` earns more samples.
    """

    tape: Tape
    spans: tuple[tuple[int, int], ...]
    nanoseconds: float
    weight: float

    @property
    def is_short(self) -> bool:
        return self.nanoseconds < _WARM_BELOW_NS


def pieces_of(tape: Tape, weight: float) -> Iterator[Piece]:
    """A long tape in parts, each of which has a chance of running undisturbed."""
    start = spent = 0
    for stop in range(1, len(tape) + 1):
        spent += tape.replay(cpu_time=has_cpu_clock(), start=stop - 1, stop=stop)
        if spent >= PIECE_NS or stop == len(tape):
            yield Piece(tape, ((start, stop),), spent, weight)
            start, spent = stop, 0


class Stopwatch:
    def __init__(self, machine: Machine) -> None:
        group = next(iter(machine.groups.values()))
        product, factor = group.random(), group.random()
        self._probe = machine.tape()
        self._overhead = min(self._probe.replay(cpu_time=has_cpu_clock()) for _ in range(100))
        with machine.recording(self._probe):
            while min(self._probe.replay() for _ in range(3)) < _PROBE_NS:
                product = group.mul(product, factor)

    def sample(self, pieces: Sequence[Piece], seconds: float, progress: Progress) -> list[list[Sample]]:
        """Samples of each piece, spread over about `seconds`. Each gets at least one."""
        samples: list[list[Sample]] = [[] for _ in pieces]
        visits, probes = _visits(pieces, seconds), list[float]()
        # A piece is due at the share of its visits that it has had. The first are staggered.
        queue = sorted((index * 0.618 % 1 / max(n, 3), index) for index, n in enumerate(visits))
        start = reported = now_ns()
        while queue:
            due, index = heapq.heappop(queue)
            if samples[index] and now_ns() - start > seconds * 1e9:
                continue
            sample = self._sample(pieces[index], len(samples[index]))
            samples[index].append(sample)
            insort(probes, sample.before)
            credit = 1 if is_quiet(sample, probes) or visits[index] == 1 else _DISTURBED_CREDIT
            if (due := due + credit / visits[index]) < 1:
                heapq.heappush(queue, (due, index))
            if now_ns() - reported > _REPORT_NS:
                reported = now_ns()
                progress("timing", min(1, (reported - start) / seconds / 1e9))
        return samples

    def _sample(self, piece: Piece, visit: int) -> Sample:
        start, stop = piece.spans[visit % len(piece.spans)]
        repetitions, probes = 1, min(ceil(_PROBE_SHARE * piece.nanoseconds / _PROBE_NS), _MOST_PROBES)
        if piece.is_short:
            repetitions = ceil(_SHORTEST_SAMPLE_NS / max(piece.tape.replay(start=start, stop=stop), 100))
        before = self._probe_time(probes)
        spent = piece.tape.replay(repetitions, cpu_time=has_cpu_clock(), start=start, stop=stop)
        return Sample(max(spent - self._overhead, 1) / repetitions, before, self._probe_time(probes))

    def _probe_time(self, repetitions: int) -> float:
        self._probe.replay(stop=min(4, len(self._probe)))
        return (self._probe.replay(repetitions, cpu_time=has_cpu_clock()) - self._overhead) / repetitions


def _visits(pieces: Sequence[Piece], seconds: float) -> list[int]:
    """How often to sample each piece: in proportion to its weight over the root of its time."""
    costs = [3 * _PROBE_NS + piece.nanoseconds * (2 if piece.is_short else 1) for piece in pieces]

    def at(scale: float) -> list[int]:
        wanted = (scale * piece.weight / cost**0.5 for piece, cost in zip(pieces, costs, strict=True))
        return [min(_MOST_VISITS, 1 + int(visits)) for visits in wanted]

    scale = 1e6
    while scale > 1 and sum(n * cost for n, cost in zip(at(scale), costs, strict=True)) > seconds * 1e9:
        scale *= 0.9
    return at(scale)
