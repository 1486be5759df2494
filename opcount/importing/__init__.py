"""Making a database from another library's benchmark output."""

from opcount.importing.importer import import_benchmarks
from opcount.importing.result import Import, ImportedRow

__all__ = ["Import", "ImportedRow", "import_benchmarks"]
