"""What a reader finds in a benchmark file, and the units in which it may be written."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from opcount.errors import OpcountError, Position

_SMALLEST, _LARGEST = Decimal("1e-30"), Decimal("1e30")

_SCALES = {
    "ns": {
        "ps psec picosecond": "1e-3",
        "ns nsec nanosec nanosecond": "1",
        "us usec microsec microsecond": "1e3",
        "ms msec millisec millisecond": "1e6",
        "s sec second": "1e9",
    },
    "cycles": {
        "cycle clk cc clock clockcycle cpucycle": "1",
        "kcycle kclk kcc kilocycle": "1e3",
        "mcycle mclk mcc megacycle": "1e6",
        "gcycle gclk": "1e9",
    },
}


@dataclass(frozen=True, slots=True)
class Unit:
    """A multiple of `ns` or of `cycles`."""

    base: str
    scale: Decimal


_UNITS = {
    spelling + plural: Unit(base, Decimal(scale))
    for base, scales in _SCALES.items()
    for spellings, scale in scales.items()
    for spelling in spellings.split()
    for plural in (("", "s") if len(spelling) > 2 else ("",))
}
NANOSECOND = _UNITS["ns"]


def plain_text(text: str) -> str:
    """Without typographic forms. Left to Unicode's own folding, 2¹⁰ would become 210."""
    return unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[⁻⁰¹²³⁴-⁹])", "^", text))


def find_unit(text: str) -> Unit | None:
    # The micro sign rarely survives a console or a code page, and no other prefix is outside ASCII.
    spelling = re.sub(r"^[^\x00-\x7f]{1,4}(?=s)", "u", text.strip()).lower()
    return _UNITS.get(re.sub(r"[ .]|/(op|iter)$", "", spelling))


@dataclass(frozen=True, slots=True)
class Timing:
    """One row. `label` names its curve, and `scope` its field, where something other than `name` does."""

    name: str
    value: Decimal
    unit: Unit | None
    position: Position
    deviation: Decimal | None = None
    label: str | None = None
    scope: str = ""
    threads: int | None = None
    package: str = ""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row that was not used, and why."""

    row: str
    reason: str


@dataclass(frozen=True, slots=True)
class Benchmarks:
    """A whole file."""

    format: str
    timings: tuple[Timing, ...]
    skipped: tuple[Skipped, ...] = ()
    cpu: str | None = None
    date: str | None = None
    is_chosen_by_unit: bool = False


def to_decimal(value: object, position: Position) -> Decimal:
    """A time or a rate, exactly as written."""
    try:
        number = Decimal(str(value))
        if number == 0 or _SMALLEST < number < _LARGEST:
            return number
    except InvalidOperation:
        pass
    raise OpcountError(f"'{str(value)[:40]}' is not a possible time", position, "correct or remove this row")
