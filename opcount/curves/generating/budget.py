"""The limit on a search, and its progress."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar

from opcount.errors import OpcountError

T = TypeVar("T")

_REPORT_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Budget:
    """A search gives up after `seconds`. `progress` gets a description and the share of them spent."""

    seconds: float = 60.0
    progress: Callable[[str, float], None] | None = None

    def spend_on(self, candidates: Iterable[T], noun: str) -> Iterator[T]:
        start = reported = monotonic()
        for tried, candidate in enumerate(candidates):
            now = monotonic()
            if now - start > self.seconds:
                raise OpcountError(
                    f"no curve was found in {self.seconds:g} s, after {tried:,} {noun}",
                    remedy="raise --limit, or relax the conditions",
                )
            if self.progress and now - reported > _REPORT_SECONDS:
                self.progress(f"{tried:,} {noun} tried", (now - start) / self.seconds)
                reported = now
            yield candidate


DEFAULT_BUDGET = Budget()
