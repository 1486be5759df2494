"""Operation counts, cost estimates and batch verifiers from cryptographic pseudo-code.

Each name is imported when it is first used, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opcount.batching import BatchOptions as BatchOptions
    from opcount.batching import compare_batches as compare_batches
    from opcount.batching import derive_batch as derive_batch
    from opcount.counting.formula import Formula as Formula
    from opcount.databases import Database as Database
    from opcount.databases import list_databases as list_databases
    from opcount.databases import load_database as load_database
    from opcount.databases import load_databases as load_databases
    from opcount.errors import Diagnostic as Diagnostic
    from opcount.errors import OpcountError as OpcountError
    from opcount.errors import Position as Position
    from opcount.estimating import Estimate as Estimate
    from opcount.importing import import_benchmarks as import_benchmarks
    from opcount.kernel.curve import Curve as Curve
    from opcount.kernel.curve import load_curve as load_curve
    from opcount.kernel.elements import Point as Point
    from opcount.kernel.elements import TargetElement as TargetElement
    from opcount.kernel.groups import TableLayout as TableLayout
    from opcount.kernel.modular import modexp as modexp
    from opcount.language import list_schemes as list_schemes
    from opcount.measuring.host import measure as measure
    from opcount.measuring.validation import validate as validate
    from opcount.reporting.checks import check as check
    from opcount.reporting.comparison import estimate as estimate
    from opcount.reporting.counts import count as count
    from opcount.reporting.ranking import rank as rank
    from opcount.reporting.runs import run as run
    from opcount.reporting.sizes import size as size
    from opcount.reporting.studies.reports import report as report
    from opcount.reporting.sweeps import sweep as sweep
    from opcount.reporting.tables import Table as Table
    from opcount.scheme import Scheme as Scheme
    from opcount.scheme import load_scheme as load_scheme
    from opcount.scheme import parse_scheme as parse_scheme
    from opcount.symbolic import Size as Size

__version__ = "1.0.0"

_EXPORTS = {
    "batching": "BatchOptions compare_batches derive_batch",
    "counting.formula": "Formula",
    "databases": "Database list_databases load_database load_databases",
    "errors": "Diagnostic OpcountError Position",
    "estimating": "Estimate",
    "importing": "import_benchmarks",
    "kernel.curve": "Curve load_curve",
    "kernel.elements": "Point TargetElement",
    "kernel.groups": "TableLayout",
    "kernel.modular": "modexp",
    "language": "list_schemes",
    "measuring.host": "measure",
    "measuring.validation": "validate",
    "reporting.checks": "check",
    "reporting.comparison": "estimate",
    "reporting.counts": "count",
    "reporting.ranking": "rank",
    "reporting.runs": "run",
    "reporting.sizes": "size",
    "reporting.studies.reports": "report",
    "reporting.sweeps": "sweep",
    "reporting.tables": "Table",
    "scheme": "Scheme load_scheme parse_scheme",
    "symbolic": "Size",
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'opcount' has no attribute '{name}'")
        return getattr(import_module(f"opcount.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
