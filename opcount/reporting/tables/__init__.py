"""One record for every table that Opcount prints, and its renderings."""

from opcount.reporting.tables.cells import Cell, Cost, Math, Percent, Remarked, mark_best
from opcount.reporting.tables.table import FORMATS, Record, Table, Tabular

__all__ = [
    "FORMATS",
    "Cell",
    "Cost",
    "Math",
    "Percent",
    "Record",
    "Remarked",
    "Table",
    "Tabular",
    "mark_best",
]
