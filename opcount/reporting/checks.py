"""`check`: every diagnostic of some schemes, as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from opcount.errors import Diagnostic, OpcountError
from opcount.reporting.tables import Table, Tabular
from opcount.scheme import load_scheme


@dataclass(frozen=True, repr=False)
class Checks(Tabular):
    diagnostics: Sequence[Diagnostic]

    @property
    def passed(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)

    def table(self) -> Table:
        records = [
            {
                **{key: getattr(diagnostic.position, key, None) for key in ("file", "line", "column")},
                "severity": diagnostic.severity,
                "message": diagnostic.message,
                "remedy": diagnostic.remedy,
            }
            for diagnostic in self.diagnostics
        ]
        return Table.of(records, ("file", "line", "column", "severity", "message", "remedy"))


def check(*schemes: str | Path) -> Checks:
    """Type-check and lint scheme files. One that cannot be read or parsed gives a diagnostic too."""
    diagnostics: list[Diagnostic] = []
    for name in schemes:
        try:
            diagnostics += load_scheme(name).check()
        except OpcountError as error:
            diagnostics.append(error.diagnostic)
    return Checks(tuple(dict.fromkeys(diagnostics)))
