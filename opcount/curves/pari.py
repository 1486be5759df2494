"""The one PARI instance, started on first use."""

from functools import cache
from typing import Any

_MAX_STACK_BYTES = 2**29


@cache
def pari() -> Any:
    """A `cypari2.Pari` whose stack grows silently. Call it from the main thread only."""
    import cypari2

    instance = cypari2.Pari(sizemax=_MAX_STACK_BYTES)
    instance.default("debugmem", 0)
    return instance
