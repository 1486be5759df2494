"""From disturbed samples to the time on an undisturbed core."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Sample(NamedTuple):
    """A time, and those of the probe just before and after it."""

    nanoseconds: float
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Timing:
    """`spread` is relative."""

    nanoseconds: float
    spread: float


def summarize(samples: Sequence[Sequence[Sample]]) -> list[Timing]:
    return [Timing(min(s.nanoseconds for s in piece), 0.0) for piece in samples]


def total(parts: Sequence[Timing]) -> Timing:
    nanoseconds = sum(part.nanoseconds for part in parts)
    return Timing(nanoseconds, sum(part.nanoseconds * part.spread for part in parts) / (nanoseconds or 1))
