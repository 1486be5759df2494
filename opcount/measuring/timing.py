"""Timing tapes on a machine whose speed keeps changing.

A neighbour on the same core slows everything by half or so, for milliseconds or for seconds. So the tapes
take turns, a short fixed probe runs around every sample, and a tape that met the neighbour comes back sooner.
"""

import heapq
from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from operator import mul

from opcount.kernel.machine import Machine, Tape
from opcount.measuring.cpu import has_cpu_clock, now_ns
from opcount.measuring.denoising import Sample, is_quiet

PIECE_NS = 150_000

_PROBE_NS = 16_000
_PROBE_SHARE = 0.04
_MOST_PROBES = 100
_SHORTEST_SAMPLE_NS = 50_000
# A shorter piece first runs untimed, or reloading its code would be a visible part of its time.
_WARM_BELOW_NS = 2_000_000
_MOST_VISITS = 80
# What a disturbed sample counts for, as a part of a quiet one.
_DISTURBED_CREDIT = 0.3
_REPORT_NS = 200_000_000


@dataclass(frozen=True, slots=True)
class Piece:
    """Spans of a tape's steps that do the same work on different values, and are sampled in rotation.

    `nanoseconds` is the rough time of one span. A greater `weight` earns more `samples` than those it has.
    """

    tape: Tape
    spans: tuple[tuple[int, int], ...]
    nanoseconds: float
    weight: float = 0
    samples: tuple[Sample, ...] = ()

    @property
    def is_short(self) -> bool:
        return self.nanoseconds < _WARM_BELOW_NS

    @property
    def cost(self) -> float:
        """The time that a sample takes."""
        return 3 * _PROBE_NS + self.nanoseconds * (2 if self.is_short else 1)


def pieces_of(tape: Tape) -> Iterator[Piece]:
    """A long tape in parts, each of which has a chance of running undisturbed."""
    start = spent = 0
    for stop in range(1, len(tape) + 1):
        spent += tape.replay(cpu_time=has_cpu_clock(), start=stop - 1, stop=stop)
        if spent >= PIECE_NS or stop == len(tape):
            yield Piece(tape, ((start, stop),), spent)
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

    def sample(
        self, pieces: Sequence[Piece], seconds: float, progress: Callable[[float], None]
    ) -> list[list[Sample]]:
        """Samples of each piece, spread over about `seconds`. Each gets at least one."""
        samples = [list(piece.samples) for piece in pieces]
        visits, probes = _visits(pieces, seconds), list[float]()
        # A piece is due at the share of its visits that it has had. The first are staggered.
        queue = sorted((index * 0.618 % 1 / max(n, 3), index) for index, n in enumerate(visits) if n)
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
                progress(min(1, (reported - start) / seconds / 1e9))
        return samples

    def around(self, run: Callable[[], float], nanoseconds: float) -> Sample:
        """The time that `run` returns, between probes that are longer when it is expected to be."""
        probes = min(max(1, ceil(_PROBE_SHARE * nanoseconds / _PROBE_NS)), _MOST_PROBES)
        before = self._probe_time(probes)
        return Sample(run(), before, self._probe_time(probes))

    def _sample(self, piece: Piece, visit: int) -> Sample:
        start, stop = piece.spans[visit % len(piece.spans)]
        repetitions = 1
        if piece.is_short:
            repetitions = ceil(_SHORTEST_SAMPLE_NS / max(piece.tape.replay(start=start, stop=stop), 100))

        def run() -> float:
            spent = piece.tape.replay(repetitions, cpu_time=has_cpu_clock(), start=start, stop=stop)
            return max(spent - self._overhead, 1) / repetitions

        return self.around(run, piece.nanoseconds)

    def _probe_time(self, repetitions: int) -> float:
        self._probe.replay(stop=min(4, len(self._probe)))
        return (self._probe.replay(repetitions, cpu_time=has_cpu_clock()) - self._overhead) / repetitions


def _visits(pieces: Sequence[Piece], seconds: float) -> list[int]:
    """How often to sample each piece: in proportion to its weight over the cube root of its cost."""
    costs = [piece.cost for piece in pieces]
    scale = 1e5
    while True:
        visits = [
            min(_MOST_VISITS, int(scale * piece.weight / cost ** (1 / 3)) + (not piece.samples))
            for piece, cost in zip(pieces, costs, strict=True)
        ]
        if scale < 0.1 or sum(map(mul, visits, costs)) <= seconds * 1e9:
            return visits
        scale *= 0.9
