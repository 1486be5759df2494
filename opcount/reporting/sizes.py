"""`size`: the elements and bytes of what functions return, such as keys, signatures and proofs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from opcount.databases import Database
from opcount.errors import Diagnostic
from opcount.language.tree import Kind
from opcount.reporting.assumptions import assumed_sizes, size_notes
from opcount.reporting.counts import size_cell
from opcount.reporting.selection import Databases, Names, Schemes, Sizes, Subject, as_databases, select
from opcount.reporting.tables import Cell, Table, Tabular
from opcount.symbolic import ZERO, Rational, Size, SizeError
from opcount.symbolic.functions import ceil

ELEMENT_KEYS = ("group1", "group2", "target", "integer", "group", "residue")
_POINTS = ("group1", "group2", "group")


@dataclass(frozen=True)
class ValueSize:
    """One returned value. `counts` has the keys of ELEMENT_KEYS, and `other_bits` for bigints and strings.

    `bytes` is None if the database lacks an element's size. `default_bytes` is it at the default sizes.
    """

    scheme: str
    function: str
    database: str | None
    name: str
    counts: Mapping[str, Size]
    bytes: Size | None
    default_bytes: Rational | None

    def record(self) -> dict[str, object]:
        return {
            "scheme": self.scheme,
            "function": self.function,
            "database": self.database,
            "name": self.name,
            **{key: count.to_json() for key, count in self.counts.items()},
            "bytes": None if self.bytes is None else self.bytes.to_json(),
            "default_bytes": self.default_bytes,
        }


@dataclass(frozen=True, repr=False)
class ValueSizes(Tabular):
    """`groups` holds, for each function and database, the returned values followed by their total."""

    groups: Sequence[Sequence[ValueSize]]
    notes: Sequence[str]
    warnings: Sequence[Diagnostic]

    @property
    def rows(self) -> list[ValueSize]:
        return [row for group in self.groups for row in group[:-1]]

    def table(self) -> Table:
        shown = [row for group in self.groups for row in (group if len(group) > 2 else group[:1])]
        cells = [_cells(row) for row in shown]
        keys = [key for key in cells[0] if any(row[key] not in (0, None) for row in cells)] if cells else []
        return Table(
            keys,
            [[row[key] for key in keys] for row in cells],
            [row.record() for row in self.rows],
            notes=self.notes,
            warnings=self.warnings,
            extra={"totals": [group[-1].record() for group in self.groups]},
        )


def _cells(row: ValueSize) -> dict[str, Cell]:
    symbolic = row.bytes is not None and row.bytes.constant is None
    return {
        "scheme": row.scheme,
        "function": row.function,
        "database": row.database,
        "name": row.name,
        **{key.replace("_", " "): size_cell(count) for key, count in row.counts.items()},
        "bytes": size_cell(row.bytes) if row.bytes is not None else "unknown" if row.database else None,
        "bytes by default": row.default_bytes if symbolic else None,
    }


def size(
    schemes: Schemes,
    databases: Databases = (),
    functions: Names = (),
    sizes: Sizes | None = None,
    *,
    compressed: bool = True,
) -> ValueSizes:
    """Element counts of each returned value, and its bytes on each database, symbolic in unbound sizes."""
    subjects, warnings = select(schemes, functions, sizes)
    loaded: Sequence[Database | None] = as_databases(databases) if databases else [None]
    groups = []
    halved: dict[str, None] = {}
    for subject in subjects:
        values = returned_counts(subject, warnings)
        for database in loaded if values else ():
            rows = [_value_size(subject, database, name, counts, compressed) for name, counts in values]
            groups.append((*rows, _total(rows)))
            for _, counts in values:
                warnings += _unknown_sizes(_full_length(counts), database) if database else ()
            if database and groups[-1][-1].counts["target"] != 0 and _is_compressed("target", database):
                halved[database.name] = None
    notes = [] if groups else ["These functions return no group elements, scalars or strings."]
    if databases:
        notes.append("Points are compressed." if compressed else "A point counts twice its compressed size.")
    if halved and compressed:
        notes.append(f"On {', '.join(halved)}, elements of GT are compressed too, to half their size.")
    if any(row.bytes is not None and row.bytes.constant is None for group in groups for row in group):
        notes += assumed_sizes(subjects)
    else:
        notes += size_notes((subject.label, subject.sizes) for subject in subjects)
    return ValueSizes(tuple(groups), tuple(notes), tuple(dict.fromkeys(warnings)))


def returned_counts(subject: Subject, warnings: list[Diagnostic]) -> list[tuple[str, dict[str, Size]]]:
    """Each returned value's name and counts. A truth value has no size, and is left out.

    Beside the columns, the counts hold `short_integers` and their `short_bytes`, for `byte_count`.
    What the counter found is added to `warnings`.
    """
    values = []
    for value in subject.scheme.returned(subject.function, **subject.sizes):
        warnings += value.warnings
        counts = {key: value.elements.get(Kind(key.upper()), ZERO) for key in ELEMENT_KEYS}
        bits = value.other_bits
        for key in ELEMENT_KEYS:  # a serialized element is still one
            length = f"{key.upper()}_bytes"
            if atom := next((atom for atom in bits.atoms() if atom.name == length), None):
                slope, bits = bits.split(atom)
                counts[key] += slope * Fraction(1, 8)
        counts.update(other_bits=bits, short_integers=value.short_integers, short_bytes=value.short_bytes)
        if bits not in (0, 1) or any(counts[key] != 0 for key in ELEMENT_KEYS):
            values.append((value.name, counts))
    return values


def byte_count(
    subject: Subject, database: Database, counts: Mapping[str, Size], compressed: bool = True
) -> Size | None:
    """None if the database lacks the size of an element."""
    total = ceil(counts["other_bits"] * Fraction(1, 8)) + counts["short_bytes"]
    for key, count in _full_length(counts).items():
        if count != 0:
            if (each := database.element_bytes(key.upper())) is None:
                return None
            total += count * (each if compressed or not _is_compressed(key, database) else 2 * each)
    params = {param.name for param in subject.scheme.program.params}
    # An encoded element's length is a symbol, such as GROUP1_bytes.
    lengths = {
        name: database.element_bytes(name.removesuffix("_bytes"))
        for name in total.symbols
        if name.endswith("_bytes")
    }
    known = {**lengths, **database.for_program(subject.scheme.program).constants}
    return total.substitute(
        {name: value for name in total.symbols - params if (value := known.get(name)) is not None}
    )


def _full_length(counts: Mapping[str, Size]) -> dict[str, Size]:
    """The elements whose size the database gives."""
    elements = {key: counts[key] for key in ELEMENT_KEYS}
    return elements | {"integer": counts["integer"] - counts["short_integers"]}


def _is_compressed(key: str, database: Database) -> bool:
    """An element of GT is `EmbDeg` coordinates in full, and half as many on its torus."""
    if key != "target":
        return key in _POINTS
    target, point = database.element_bytes("TARGET"), database.element_bytes("GROUP1")
    return bool(target and point and 2 * target <= database.constants.get("EmbDeg", 0) * point)


def at_defaults(size: Size, subject: Subject, database: Database | None) -> Rational | None:
    """The value at the scheme's default sizes, if it has them."""
    constants = database.for_program(subject.scheme.program).constants if database else {}
    try:
        return size.evaluate({**constants, **subject.scheme.values(subject.sizes, constants)})
    except SizeError:
        return None


def _value_size(
    subject: Subject, database: Database | None, name: str, counts: Mapping[str, Size], compressed: bool
) -> ValueSize:
    total = byte_count(subject, database, counts, compressed) if database else None
    default = None if total is None else at_defaults(total, subject, database)
    return ValueSize(
        subject.scheme.name,
        subject.function,
        database.name if database else None,
        name,
        {key: counts[key] for key in (*ELEMENT_KEYS, "other_bits")},
        total,
        default,
    )


def _total(rows: Sequence[ValueSize]) -> ValueSize:
    known = [row.bytes for row in rows if row.bytes is not None]
    defaults = [row.default_bytes for row in rows if row.default_bytes is not None]
    return replace(
        rows[0],
        name="(total)",
        counts={key: Size.total(row.counts[key] for row in rows) for key in rows[0].counts},
        bytes=Size.total(known) if len(known) == len(rows) else None,
        default_bytes=sum(defaults) if len(defaults) == len(rows) else None,
    )


def _unknown_sizes(counts: Mapping[str, Size], database: Database) -> Iterator[Diagnostic]:
    for key in ELEMENT_KEYS:
        if counts[key] != 0 and database.element_bytes(key.upper()) is None:
            yield Diagnostic(
                "warning",
                f"{database.name} does not give the size of a {key} element",
                remedy=f"add {key.upper()}_bytes to its constants",
            )
