"""Timing tapes on a machine whose speed keeps changing.

A neighbour on the same core slows everything by half or so, for milliseconds or for seconds. So the tapes
take turns over many rounds, and a short, fixed probe runs between any two. `denoising` then tells from
the probes which samples to believe.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from opcount.kernel.machine import Machine, Tape
from opcount.measuring.cpu import has_cpu_clock
from opcount.measuring.denoising import Sample
from opcount.measuring.progress import Progress

_PROBE_NS = 16_000
_PROBE_SHARE = 0.04
_MOST_PROBES = 100
_SHORTEST_SAMPLE_NS = 30_000
# A shorter piece runs once untimed, or reloading its code would be a visible part of its time.
_WARM_BELOW_NS = 600_000
_PIECE_NS = 300_000
_ROUNDS = 60


@dataclass(frozen=True, slots=True)
class Piece:
    """The steps of a tape from `start` to `stop`. A greater `weight` earns more samples."""

    tape: Tape
    start: int
    stop: int
    nanoseconds: float
    weight: float = 1.0


def pieces_of(tape: Tape, weight: float) -> Iterator[Piece]:
    """A long tape in parts, each of which has a chance of running undisturbed."""
    start = spent = 0
    for step in range(len(tape)):
        spent += tape.replay(cpu_time=has_cpu_clock(), start=step, stop=step + 1)
        if spent >= _PIECE_NS or step + 1 == len(tape):
            yield Piece(tape, start, step + 1, spent, weight)
            start, spent = step + 1, 0


class Stopwatch:
    def __init__(self, machine: Machine) -> None:
        group = next(iter(machine.groups.values()))
        product, factor = group.random(), group.random()
        self._probe = machine.tape()
        self._overhead = min(self._probe.replay(cpu_time=has_cpu_clock()) for _ in range(100))
        with machine.recording(self._probe):
            while min(self._probe.replay(), self._probe.replay()) < _PROBE_NS:
                product = group.mul(product, factor)

    def sample(self, pieces: Sequence[Piece], seconds: float, progress: Progress) -> list[list[Sample]]:
        """Samples of each piece, spread over about `seconds`. Each gets at least one."""
        samples: list[list[Sample]] = [[] for _ in pieces]
        visits = _visits(pieces, seconds)
        for turn in range(_ROUNDS):
            progress("timing", turn / _ROUNDS)
            for index, piece in enumerate(pieces):
                # Pieces with few visits are staggered, so that every round takes about as long.
                if (turn + 1 + index) * visits[index] // _ROUNDS > (turn + index) * visits[index] // _ROUNDS:
                    samples[index].append(self._sample(piece))
        return samples

    def _sample(self, piece: Piece) -> Sample:
        repetitions, probes = 1, min(ceil(_PROBE_SHARE * piece.nanoseconds / _PROBE_NS), _MOST_PROBES)
        if piece.nanoseconds < _WARM_BELOW_NS:
            warm = piece.tape.replay(start=piece.start, stop=piece.stop)
            repetitions = ceil(_SHORTEST_SAMPLE_NS / max(warm, 100))
        before = self._probe_time(probes)
        spent = piece.tape.replay(repetitions, cpu_time=has_cpu_clock(), start=piece.start, stop=piece.stop)
        return Sample(max(spent - self._overhead, 1) / repetitions, before, self._probe_time(probes))

    def _probe_time(self, repetitions: int) -> float:
        self._probe.replay(stop=min(4, len(self._probe)))
        return (self._probe.replay(repetitions, cpu_time=has_cpu_clock()) - self._overhead) / repetitions


def _visits(pieces: Sequence[Piece], seconds: float) -> list[int]:
    """How often to sample each piece: in proportion to its weight over the root of its time."""
    costs = [
        3 * _PROBE_NS
        + (max(2 * p.nanoseconds, _SHORTEST_SAMPLE_NS) if p.nanoseconds < _WARM_BELOW_NS else p.nanoseconds)
        for p in pieces
    ]

    def at(scale: float) -> list[int]:
        return [
            min(_ROUNDS, 1 + int(scale * p.weight / cost**0.5)) for p, cost in zip(pieces, costs, strict=True)
        ]

    scale = 1e7
    while scale > 1 and sum(n * cost for n, cost in zip(at(scale), costs, strict=True)) > seconds * 1e9:
        scale *= 0.9
    return at(scale)
