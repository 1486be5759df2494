"""From disturbed samples to the time on an undisturbed core.

Each sample is scaled by how much slower than usual the probe ran around it. That correction is rough, so a
sample weighs less the more it needed. The time is a weighted mean that leaves out the extremes.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

# The probe is quiet when it runs within this factor of its fastest fiftieth.
_QUIET = 1.08
# The relative error of a quiet sample, and that of the correction.
_QUIET_ERROR = 0.015
_CORRECTION_ERROR = 0.2
# Disturbances only add time, so more is cut from the top.
_KEPT = (0.1, 0.6)


class Sample(NamedTuple):
    """A time, and those of the probe just before and after it."""

    nanoseconds: float
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Timing:
    """`spread` is the relative uncertainty."""

    nanoseconds: float
    spread: float


def is_quiet(sample: Sample, sorted_probes: Sequence[float]) -> bool:
    return max(sample.before, sample.after) <= _quiet_limit(sorted_probes)


def summarize(samples: Sequence[Sequence[Sample]]) -> list[Timing]:
    """One timing for each piece's samples."""
    probes = sorted(sample.before for piece in samples for sample in piece)
    usual = probes[bisect_right(probes, _quiet_limit(probes)) // 2]
    return [_timing(piece, usual) for piece in samples]


def mean(runs: Sequence[Sequence[Timing]]) -> Timing:
    """The mean time of runs that are each made of parts."""
    parts = [part for run in runs for part in run]
    whole = sum(part.nanoseconds for part in parts)
    return Timing(whole / len(runs), sum(part.nanoseconds * part.spread for part in parts) / (whole or 1))


def _quiet_limit(sorted_probes: Sequence[float]) -> float:
    return _QUIET * sorted_probes[len(sorted_probes) // 50]


def _timing(samples: Sequence[Sample], usual: float) -> Timing:
    weighted = sorted(
        (sample.nanoseconds * 2 * usual / (sample.before + sample.after), _error(sample, usual) ** -2)
        for sample in samples
    )
    centre = _mean_between(weighted, *_KEPT)
    # Two things limit the result: how far the samples lie apart, and how good the best of them can be.
    scatter = (_mean_between(weighted, 0.5, 0.9) - _mean_between(weighted, 0.1, 0.5)) / centre / 2
    weight = sum(weight for _, weight in weighted)
    return Timing(centre, max(scatter, weight**-0.5))


def _error(sample: Sample, usual: float) -> float:
    slowdown = max(sample.before, sample.after, usual) / usual - 1
    change = abs(sample.before - sample.after) / (sample.before + sample.after)
    return hypot(_QUIET_ERROR, _CORRECTION_ERROR * slowdown, change)


def _mean_between(weighted: Sequence[tuple[float, float]], low: float, high: float) -> float:
    """The mean of sorted (value, weight) pairs between two quantiles."""
    whole = sum(weight for _, weight in weighted)
    reached = mean = 0.0
    for value, weight in weighted:
        start, reached = reached, reached + weight / whole
        mean += value * max(0.0, min(reached, high) - max(start, low))
    return mean / (high - low)
