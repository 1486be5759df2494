"""The table: a grid for people, and records for programs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from opcount.errors import Diagnostic, OpcountError
from opcount.reporting.tables.cells import Cell

FORMATS = ("text", "json", "csv", "markdown", "latex", "html")

Record = Mapping[str, Any]


@dataclass(frozen=True, repr=False)
class Table:
    """`headings` and `rows` are what text, Markdown, LaTeX and HTML show; `records` are JSON's and CSV's.

    JSON is `{"results": records}` plus `extra`. `notes` state assumptions and sources. Costs are
    rescaled to a readable unit unless `keep_units` is set. `appendices` follow the grid, for people.
    """

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    records: Sequence[Record] = ()
    title: str = ""
    notes: Sequence[str] = ()
    warnings: Sequence[Diagnostic] = ()
    extra: Record = field(default_factory=dict)
    keep_units: bool = False
    appendices: Sequence[Table] = ()

    @classmethod
    def of(cls, records: Iterable[Record], keys: Sequence[str], **details: Any) -> Table:
        """A table whose grid is the values of `keys` in each record."""
        records = tuple(records)
        rows = tuple(tuple(_as_cell(record.get(key)) for key in keys) for record in records)
        return cls(tuple(keys), rows, records, **details)

    def render(self, format: str = "text", colour: bool = False) -> str:
        """The table as text, json, csv, markdown, latex or html."""
        if format not in FORMATS:
            raise OpcountError(f"there is no format '{format}'", remedy="use one of " + ", ".join(FORMATS))
        if format in ("json", "csv"):
            from opcount.reporting.tables import data

            return data.to_json(self) if format == "json" else data.to_csv(self.records, self.headings)
        return self._for_people(format, colour, is_appendix=False)

    def _for_people(self, format: str, colour: bool, is_appendix: bool) -> str:
        from opcount.reporting.tables.layout import lay_out

        renderer = import_module(f"{__package__}.{format}")
        options = {"text": {"colour": colour}, "latex": {"is_appendix": is_appendix}}.get(format, {})
        parts = [renderer.render(lay_out(self), **options)]
        return "\n".join(parts + [appendix._for_people(format, colour, True) for appendix in self.appendices])

    def __repr__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        return self.render("html")


class Tabular(ABC):
    """A result that prints, and displays in Jupyter, as its table."""

    @abstractmethod
    def table(self) -> Table: ...

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table().render("html")


def _as_cell(value: Any) -> Cell:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
