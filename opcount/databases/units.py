"""Units of cost. Times convert to times and cycles to cycles; a clock rate joins the two."""

import re

from opcount.errors import OpcountError, Position

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
CYCLES = {"cycles": 1.0, "Mclk": 1e6}
UNITS = (*SECONDS, *CYCLES)

_SPELLINGS = {
    spelling: unit
    for unit, spellings in {
        "ns": "ns nsec nanosecond nanoseconds",
        "us": "us μs usec microsecond microseconds",
        "ms": "ms msec millisecond milliseconds",
        "s": "s sec second seconds",
        "cycles": "cycles cycle clk clocks",
        "Mclk": "mclk mcycles",
    }.items()
    for spelling in spellings.split()
}
_HERTZ = {"hz": 1.0, "khz": 1e3, "mhz": 1e6, "ghz": 1e9}


def standard_unit(name: str) -> str:
    """Our spelling of a known unit. Any other word is a unit of its own, which converts to nothing."""
    # A capital S is how papers write a squaring, so it must not be read as a second.
    return name if name in ("S", "MS") else _SPELLINGS.get(name.casefold(), name)


def conversion(source: str, target: str, clock_hz: float | None) -> float | None:
    """What a figure in `source` is multiplied by to be in `target`, if that is known."""
    if source == target:
        return 1.0
    for family in (SECONDS, CYCLES):
        if source in family and target in family:
            return float(f"{family[source] / family[target]:.0e}")
    if clock_hz and source in CYCLES and target in SECONDS:
        return CYCLES[source] / clock_hz / SECONDS[target]
    if clock_hz and source in SECONDS and target in CYCLES:
        return SECONDS[source] * clock_hz / CYCLES[target]
    return None


def inconvertible(source: str, target: str, position: Position | None, subject: str) -> OpcountError:
    if source in UNITS and target in UNITS:
        remedy = f"use {source if position is None else target}, or add a line such as 'clock: 3 GHz' to it"
        return OpcountError(f"{subject} has no clock rate to convert {source} to {target}", position, remedy)
    remedy = f"use its own unit, {source if position is None else target}"
    if position and source not in UNITS:
        remedy += f"; write a product with *, as in 2*{source}"
    return OpcountError(f"{subject} cannot convert '{source}' to '{target}'", position, remedy)


def parse_clock(text: str, position: Position) -> float:
    match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?(?:e\+?[0-9]{1,2})?) *([kmg]?hz)", text.strip().lower())
    if not match or not float(match[1]):
        raise OpcountError(f"'{text[:40]}' is not a clock rate", position, "write one such as 2.2 GHz")
    return float(match[1]) * _HERTZ[match[2]]
