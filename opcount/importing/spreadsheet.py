"""The reader of a table typed from a paper, as people and spreadsheets save it."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal

from opcount.errors import OpcountError, Position
from opcount.files.reading import Source
from opcount.importing.curve_names import find_label
from opcount.importing.headings import require_single_time, unit_in
from opcount.importing.records import Benchmarks, Skipped, Timing, Unit, find_unit, plain_text, to_decimal

_DIGITS = r"[-+]?[.,]?\d(?:[\d.,'’]|[ ](?=\d{3}))*(?:[eE][-+]?\d{1,3})?"
_FIGURE = re.compile(rf"[~≈]? ?({_DIGITS}) ?([^\d±+]*?) ?(?:(?:±|\+/?-) ?{_DIGITS} ?([^\d]*))?")
_ABSENT = re.compile(r"[-–—?]*|n/?a|#n/a|null|none", re.IGNORECASE)
_LONGEST_CELL = 300
_ROLES = {
    "unit": r"units?",
    "size": r"n|size|count|bases|points|pairs|terms|length|bytes|arguments?|args?",
    "ignored": r"(std|sd\b|dev|spread|error|±|\+/-|note|comment|remark|source|iter|runs|#|no\b|index).*|",
    "curve": r"curves?",
    "group": r"groups?|fields?",
}
_HEADING = re.compile(r"(op|operation|name|benchmark|time|timing|cost|value|unit)s?(?![a-z])", re.IGNORECASE)
_WORDED = re.compile(r"operation|description|meaning|definition", re.IGNORECASE)
_EXTREME = re.compile(r"(min|max)(imum)?(?![a-z])", re.IGNORECASE)
_HEADER_REMEDY = "start the table with a header such as 'operation,time,unit' or 'operation,n,time (ms)'"


@dataclass(frozen=True, slots=True)
class _Row:
    cells: list[str]
    position: Position

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class _Layout:
    name: int
    values: list[int]
    roles: dict[str, int]
    width: int


def read_spreadsheet(source: Source, decimal_mark: str | None, unit: Unit | None) -> Benchmarks:
    delimiter, rows = max(((mark, _split(source, mark)) for mark in "\t;|,"), key=lambda t: _score(t[1]))
    if not _score(rows):
        return Benchmarks("CSV", ())
    above, header, body = _find_header(rows)
    data = [row for row in body if _is_data(row)]
    whole = _lay_out(header, data)
    layout = replace(whole, values=_one_unit(whole.values, header, data, unit))
    figures = [
        (found[1], row.position)
        for row in body
        for column in layout.values
        if (found := _figure(row.cell(column)))
    ]
    decimal_mark = decimal_mark or _decimal_mark(figures, delimiter)
    title_unit = unit_in(" ".join(cell for row in above for cell in row.cells))
    results: list[Timing | Skipped] = []
    section = next(filter(None, map(_section_curve, reversed(above))), None)
    for row in body:
        if curve := _section_curve(row):
            section = curve
            continue
        for column in layout.values:
            result = _read_cell(row, column, header, layout, title_unit, decimal_mark)
            if isinstance(result, Timing) and not (result.label or find_label(result.name)):
                result = replace(result, label=section)
            results.append(result)
    timings = tuple(result for result in results if isinstance(result, Timing))
    skipped = tuple(result for result in results if isinstance(result, Skipped))
    return Benchmarks("CSV", timings, skipped, is_chosen_by_unit=layout != whole)


def _section_curve(row: _Row) -> str | None:
    """A curve's name alone on a line heads the rows below it."""
    text = "".join(row.cells).removesuffix(":")
    return text if find_label(text) == text else None


def _split(source: Source, delimiter: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(source.text), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for record in reader:
            cells = [" ".join(plain_text(cell).split()) for cell in record]
            if any(cells) and not re.match(r"#.|sep=|//", cells[0]):
                rows.append(_Row(_rejoin_brackets(cells, delimiter), source.position(reader.line_num)))
    except csv.Error:
        return []
    return rows


def _rejoin_brackets(cells: list[str], delimiter: str) -> list[str]:
    """People type `GROUP1_batch(16,0),2.5` without quotes."""
    if len(cells) > 2 and re.search(r"\w\(\d+$", cells[0]):
        for end in (1, 2):
            if re.fullmatch(r"\d+\)", cells[end]):
                return [delimiter.join(cells[: end + 1]), *cells[end + 1 :]]
    return cells


def _figure(cell: str) -> re.Match[str] | None:
    found = _FIGURE.fullmatch(cell) if len(cell) < _LONGEST_CELL else None
    return found if found and (not found[2] or find_unit(found[2])) else None


def _is_data(row: _Row) -> bool:
    """Whether it has both a figure and a name."""
    return len({bool(_figure(cell)) for cell in row.cells if cell}) == 2


def _find_header(rows: list[_Row]) -> tuple[list[_Row], _Row, list[_Row]]:
    """The titles, the header and the body. A row of units under the header is joined to it."""
    first = next(index for index, row in enumerate(rows) if _is_data(row))
    candidates = [index for index in range(first) if sum(map(bool, rows[index].cells)) > 1]
    worded = [index for index in candidates if any(map(_HEADING.match, rows[index].cells))]
    if not candidates:
        return rows[:first], _Row([], rows[first].position), rows[first:]
    place = (worded or candidates)[-1]
    header, body = rows[place], [row for row in rows[place + 1 :] if row.cells != rows[place].cells]
    if all(find_unit(cell.strip("()[]")) for cell in body[0].cells if not _ABSENT.fullmatch(cell)):
        units = body.pop(0)
        header = _Row(
            [f"{cell} {units.cell(i)}".strip(" -–—") for i, cell in enumerate(header.cells)], header.position
        )
    return rows[:place], header, body


def _score(rows: list[_Row]) -> int:
    """Rows of data, less those that still hold a likelier delimiter."""
    return sum(_is_data(row) and not re.search(r";\s*\d", row.cells[0]) for row in rows)


def _lay_out(header: _Row, data: list[_Row]) -> _Layout:
    widths = Counter(max(i for i, cell in enumerate(row.cells) if cell) + 1 for row in data)
    width = len(header.cells) or widths.most_common(1)[0][0]
    names: list[int] = []
    values, roles = [], {}
    for column in range(width):
        cells = [cell for row in data if not _ABSENT.fullmatch(cell := row.cell(column))]
        title = header.cell(column).lower()
        role = next((role for role, words in _ROLES.items() if title and re.fullmatch(words, title)), None)
        if role or not cells:
            roles[role or "ignored"] = column
        elif 2 * sum(bool(_figure(cell)) for cell in cells) >= len(cells):
            values += [column] if names or title else []
        elif all(map(find_unit, cells)):
            roles["unit"] = column
        elif all(find_label(cell) == cell for cell in cells):
            roles["curve"] = column
        else:
            names.append(column)
    values = [column for column in values if not _EXTREME.match(header.cell(column))] or values
    if not names or not values:
        raise OpcountError("cannot tell the operations from their times", header.position, _HEADER_REMEDY)
    if len(values) > 1 and not all(header.cell(column) for column in values):
        raise OpcountError(
            "there are several columns of numbers, and no header says what they are",
            data[0].position,
            f"{_HEADER_REMEDY}; put a number with a comma in quotes",
        )
    # Beside a column of a paper's symbols, the words are what can be understood.
    name = next((column for column in names if _WORDED.match(header.cell(column))), names[0])
    return _Layout(name, values, roles, width)


def _one_unit(columns: list[int], header: _Row, data: list[_Row], wanted: Unit | None) -> list[int]:
    """Of one curve's columns in several units, such as times and cycles, the one in `wanted`."""
    by_curve: dict[str | None, dict[int, Unit | None]] = {}
    for column in columns:
        beside = (find_unit(found[2]) for row in data if (found := _figure(row.cell(column))))
        title = header.cell(column)
        by_curve.setdefault(find_label(title), {})[column] = unit_in(title) or next(beside, None)
    kept: list[int] = []
    for units in by_curve.values():
        if len(units) == 1 or not all(units.values()) or len(set(units.values())) < len(units):
            kept += units
            continue
        alike = [column for column, unit in units.items() if unit and wanted and unit.base == wanted.base]
        chosen = [column for column in alike if units[column] == wanted] or alike
        if len(chosen) != 1:
            raise OpcountError(
                f"the table has figures in several units: {', '.join(map(header.cell, units))}",
                header.position,
                "say which column with --unit",
            )
        kept += chosen
    return kept


def _read_cell(
    row: _Row, column: int, header: _Row, layout: _Layout, title_unit: Unit | None, decimal_mark: str
) -> Timing | Skipped:
    name, text, unit_text = row.cell(layout.name), row.cell(column), row.cell(layout.roles.get("unit"))
    if any(_figure(cell) for cell in row.cells[layout.width :]):
        raise OpcountError(
            "this row has more numbers than the table has columns",
            row.position,
            "put a number with a comma in quotes, or write it with a decimal point",
        )
    if _ABSENT.fullmatch(text):
        return Skipped(name, "it has no value")
    if not (found := _figure(text)):
        raise OpcountError(
            f"'{text[:40]}' is not a time", row.position, "write a number, as in 1.5 or 1.5 ms"
        )
    if unit_text and not find_unit(unit_text):
        raise OpcountError(f"unknown unit '{unit_text}'", row.position, "use ns, us, ms, s, cycles or Mclk")
    title = header.cell(column)
    require_single_time(title, header.position)
    unit = find_unit(found[2] or found[3] or unit_text)
    bracketed = re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]", name[:_LONGEST_CELL])
    if bracketed and find_unit(bracketed[2]):
        name, unit = bracketed[1], unit or find_unit(bracketed[2])
    if not _ABSENT.fullmatch(group := row.cell(layout.roles.get("group"))):
        name = f"{group} {name}"
    if size := row.cell(layout.roles.get("size")):
        name += "" if _ABSENT.fullmatch(size) else "/" + re.sub(r"[,. ](?=\d{3}\b)|[.,]00?$", "", size)
    label = row.cell(layout.roles.get("curve")) or (title if len(layout.values) > 1 else find_label(title))
    value = _number(found[1], decimal_mark, row.position)
    return Timing(name, value, unit or unit_in(title) or title_unit, row.position, label=label)


def _is_written_with(text: str, decimal_mark: str) -> bool:
    grouping = re.escape("," if decimal_mark == "." else ".")
    whole = rf"\d*|[1-9]\d{{0,2}}(?:[{grouping} '’]\d{{2,3}})*[{grouping} '’]\d{{3}}"
    return bool(re.fullmatch(rf"[-+]?({whole})({re.escape(decimal_mark)}\d*)?([eE][-+]?\d+)?", text))


def _decimal_mark(figures: list[tuple[str, Position]], delimiter: str) -> str:
    """The mark under which every figure is a number. `1,234` alone could be either."""
    marks = [mark for mark in ".," if all(_is_written_with(text, mark) for text, _ in figures)]
    if len(marks) == 1:
        return marks[0]
    for text, position in figures:
        if "," in text or ("." in text and delimiter == ";"):
            raise OpcountError(
                f"cannot tell whether '{text}' has a decimal mark or a thousands separator",
                position,
                "pass --decimal point or --decimal comma",
            )
    return "."


def _number(text: str, decimal_mark: str, position: Position) -> Decimal:
    if not _is_written_with(text, decimal_mark):
        raise OpcountError(
            f"'{text}' is not a number with the decimal mark '{decimal_mark}'",
            position,
            "write all numbers in one way",
        )
    grouping = "," if decimal_mark == "." else "."
    return to_decimal(re.sub(rf"[{grouping} '’]", "", text).replace(",", "."), position)
