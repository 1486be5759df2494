"""What a benchmark hands over to be written as a database."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

FORMAT_VERSION = 1

Growth = Literal["constant", "linear", "pippenger", "nlogn", "quadratic", "cubic", "quartic"]


@dataclass(frozen=True, slots=True)
class Provenance:
    """Where a database's figures came from.

    `host` describes the machine; a host database has the keys cpu, backend, compiler, threads, date and
    command. `calibration` names the prices that were solved from the results that they reproduce.
    """

    kind: str = ""
    description: str = ""
    source: str = ""
    curve: str = ""
    host: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    calibration: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Measured:
    """A cost in the database's unit. `spread` is relative: 0.01 is 1 %."""

    value: float
    spread: float = 0.0


@dataclass(frozen=True, slots=True)
class MeasuredTable:
    """Costs by an operation's arguments, in their order and without `m`: {n: cost} or {k: {n: cost}}.

    `growth` names, by argument, how the cost grows, where that is not the operation's usual way.
    """

    points: Mapping[int, float] | Mapping[int, Mapping[int, float]]
    spread: float = 0.0
    growth: Mapping[str, Growth] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class DatabaseRecord:
    """A whole database. A price given as text is a formula, under a key such as `hash(bytes)`."""

    unit: str
    provenance: Provenance
    prices: Mapping[str, Measured | MeasuredTable | str]
    constants: Mapping[str, int] = field(default_factory=dict)
    symmetric: bool = False
    clock_hz: float | None = None
