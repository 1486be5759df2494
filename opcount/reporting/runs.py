"""`run`: the outcome of a scheme's tests on a real curve."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from secrets import randbits
from typing import TYPE_CHECKING

from opcount.errors import Diagnostic
from opcount.reporting.selection import Sizes, as_schemes
from opcount.reporting.tables import Table, Tabular
from opcount.scheme import Scheme

if TYPE_CHECKING:
    from opcount.execution import TestResult


@dataclass(frozen=True, repr=False)
class Run(Tabular):
    """Running again with `seed` repeats every random choice."""

    scheme: str
    curve: str
    seed: int
    rows: Sequence[TestResult]
    warnings: Sequence[Diagnostic]

    @property
    def passed(self) -> bool:
        return all(row.passed for row in self.rows)

    def table(self) -> Table:
        records = [
            {"test": row.test, "passed": row.passed, "failure": row.failure.message if row.failure else None}
            for row in self.rows
        ]
        return Table.of(
            records,
            ("test", "passed"),
            notes=[f"{self.scheme} on {self.curve}, with seed {self.seed}."],
            warnings=self.warnings,
            extra={"seed": self.seed},
        )


def run(
    scheme: Scheme | str | Path,
    curve: str,
    tests: Sequence[str] = (),
    sizes: Sizes | None = None,
    seed: int | None = None,
) -> Run:
    """Execute the `test_*` functions, or those in `tests`, on the kernel."""
    [loaded] = as_schemes(scheme)
    seed = randbits(32) if seed is None else seed
    rows = loaded.run(curve, seed=seed, tests=tests or None, **(sizes or {}))
    return Run(loaded.name, curve, seed, tuple(rows), loaded.warnings)
