"""The outcome of an import, and its table."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path

from opcount.databases.records import DatabaseRecord
from opcount.databases.writing import write_database
from opcount.errors import Diagnostic
from opcount.importing.records import Skipped
from opcount.reporting.tables import Cost, Table


@dataclass(frozen=True, slots=True)
class ImportedRow:
    """A row of the file, and the price that it became."""

    row: str
    operation: str
    cost: float
    unit: str


@dataclass(frozen=True, slots=True)
class Import:
    """A database made from benchmarks, with the rows that went into it and those that did not."""

    record: DatabaseRecord
    rows: tuple[ImportedRow, ...]
    unused: tuple[Skipped, ...]
    warnings: tuple[Diagnostic, ...]

    def save(self, path: str | Path) -> None:
        write_database(self.record, path)

    def table(self) -> Table:
        provenance = self.record.provenance
        unused = [asdict(row) for row in self.unused]
        threads = provenance.host.get("threads")
        return Table(
            ("row", "operation", "cost"),
            [(row.row, row.operation, Cost(row.cost, row.unit)) for row in self.rows],
            [asdict(row) for row in self.rows],
            title=provenance.description,
            notes=[f"Threads: {threads or 'not stated in the file'}."],
            warnings=self.warnings,
            extra={"unused": unused, "curve": provenance.curve, "threads": threads and int(threads)},
            keep_units=True,
            appendices=[Table.of(unused, ("row", "reason"), title="Rows not used")] if unused else [],
        )

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
