"""Tables for programs: JSON and CSV, at full precision."""

import csv
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from opcount.reporting.tables.table import Record, Table

# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@")


def to_json(table: Table) -> str:
    """One result a line, which is quick to write and easy to grep."""
    encode = json.JSONEncoder(default=_plain, allow_nan=False).encode
    results = ",".join(f"\n  {encode(record)}" for record in table.records)
    extra = {**table.extra, "notes": list(dict.fromkeys(table.notes))} if table.notes else table.extra
    others = "".join(f",\n {encode(key)}: {encode(value)}" for key, value in extra.items())
    return f'{{"results": [{results}\n ]{others}}}\n'


def dump_json(value: object) -> str:
    """For a result that is one object rather than rows."""
    return json.dumps(value, default=_plain, allow_nan=False, indent=2) + "\n"


def to_csv(records: Sequence[Record], headings: Sequence[str]) -> str:
    """One row a record. A nested mapping becomes columns; `headings` serve when there is no record."""
    rows = [dict(_flatten(record)) for record in records]
    keys = list(dict.fromkeys(key for row in rows for key in row)) or list(headings)
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(map(_field, keys))
    writer.writerows([_field(row.get(key)) for key in keys] for row in rows)
    return buffer.getvalue()


def _plain(value: object) -> object:
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else float(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")


def _flatten(record: Record) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{name}" if name in record else name, item) for name, item in value.items())
        elif not (isinstance(value, list | tuple) and value and isinstance(value[0], dict)):
            yield key, value


def _field(value: Any) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Fraction):
        return _plain(value)
    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    if isinstance(value, str):
        value = value.replace("\r", " ")
        if value.startswith("\t") or value.lstrip().startswith(_FORMULA_STARTS):
            return f"'{value}"
    return value
