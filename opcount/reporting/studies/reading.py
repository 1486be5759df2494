"""From a YAML file to a Study, with its schemes and databases loaded."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from opcount.databases import Database, load_databases
from opcount.errors import OpcountError, suggest
from opcount.files.locations import bundled
from opcount.files.yaml import Node, check_format, read_yaml
from opcount.reporting.plots import SCALES
from opcount.reporting.ranges import parse_over, parse_range, parse_size
from opcount.reporting.studies.expressions import Expression, located, parse_expression
from opcount.reporting.studies.study import Choice, Claim, Entry, PlotPlan, Range, Settings, Study, TablePlan
from opcount.reporting.tables.cells import CYCLES, SECONDS
from opcount.scheme import Scheme, load_scheme

_STRATEGIES = ("none", "g1", "g2", "full", "best")
_PLURALS = {"schemes": "scheme", "functions": "function", "databases": "database"}
_FAMILIES = ("set", "price", "where", "host")
_SETTINGS = (
    *_PLURALS,
    *_PLURALS.values(),
    *_FAMILIES,
    *("batch", "bits", "instances", "shared", "unit", "show", "returned", "calibration", "missing"),
)

Fields = Mapping[str, Node]


def bundled_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted((bundled("schemes") / "studies").glob("*.yaml"))}


def read_study(name_or_path: str | Path) -> Study:
    path, studies = Path(name_or_path), bundled_studies()
    if not path.is_file() and str(path).lower() in studies:
        path = studies[str(path).lower()]
    elif not path.suffix and not path.exists() and str(path) != "-":
        remedy = suggest(str(path), studies, "give a YAML file, or one of " + ", ".join(studies))
        raise OpcountError(f"there is no study '{path}'", remedy=remedy)
    root = read_yaml(path)
    check_format(root, "study")
    return _Reader(path).study(root)


def read_expression(node: Node) -> Expression:
    node.refuse_decimal_comma()
    return parse_expression(node.text(), node.position)


def _text(fields: Fields, key: str) -> str:
    return fields[key].text().strip() if key in fields else ""


def _items(fields: Fields, key: str) -> list[Node]:
    return fields[key].sequence() if key in fields else []


def _notes(fields: Fields) -> tuple[str, ...]:
    return tuple(note.text().strip() for note in _items(fields, "notes"))


def _sizes(node: Node) -> list[object]:
    with located(node.position):
        if ".." in node.text():
            return list(parse_range(node.text()))
        node.refuse_decimal_comma()
        return [parse_size(node.text())]


def _choice(node: Node, read: Callable[[Node], list[Any]]) -> Choice:
    values = tuple(value for item in node.sequence() for value in read(item))
    if not values:
        raise (node.key or node).error("this setting is empty", "give it a value, or remove it")
    return Choice(values, node.position)


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._schemes: dict[str, Scheme] = {}
        self._databases: dict[str, list[Database]] = {}
        self._inputs = [path]
        self._sizes: dict[str, Node] = {}
        self._hosted: dict[str, Node] = {}
        self._mentioned: set[str] = set()

    def study(self, root: Node) -> Study:
        keys = ("format", "title", "description", "source", "notes", "tables", "plots", "findings")
        fields = root.fields(optional=(*keys, *_SETTINGS))
        settings = self._settings(fields)
        tables = [
            self._table(node, settings, number) for number, node in enumerate(_items(fields, "tables"), 1)
        ]
        plots = [self._plot(node, settings) for node in _items(fields, "plots")]
        claims = [self._claim(node, settings) for node in _items(fields, "findings")]
        if not (tables or plots or claims):
            tables = [TablePlan("costs", "", settings, root.position)]
        self._check_names()
        return Study(
            _text(fields, "title") or self._path.stem,
            _text(fields, "description"),
            _text(fields, "source"),
            _notes(fields),
            tuple(tables),
            tuple(plots),
            tuple(claims),
            tuple(self._inputs),
        )

    def _check_names(self) -> None:
        """Settings apply only where they fit, so a misspelt name would otherwise change nothing, silently."""
        sizes = {*(size for scheme in self._schemes.values() for size in scheme.sizes), *self._mentioned}
        databases = {database.name for loaded in self._databases.values() for database in loaded}
        for kind, used, known in (("size", self._sizes, sizes), ("database", self._hosted, databases)):
            for name, node in used.items():
                if name not in known:
                    raise node.error(f"the study has no {kind} '{name}'", suggest(name, known, "remove it"))

    def _expression(self, node: Node) -> Expression:
        expression = read_expression(node)
        self._mentioned |= expression.names
        return expression

    def _range(self, node: Node) -> Range:
        with located(node.position):
            size, points = parse_over(node.text())
        self._sizes[size] = node
        return Range(size, points)

    def _table(self, node: Node, outer: Settings, number: int) -> TablePlan:
        fields = node.fields(optional=("title", "name", "notes", "rows", "columns", "best", *_SETTINGS))
        return TablePlan(
            _text(fields, "name") or _text(fields, "title") or f"table {number}",
            _text(fields, "title"),
            outer | self._settings(fields),
            node.position,
            self._entries(fields, "rows", "cells"),
            self._entries(fields, "columns"),
            fields["best"].choice(("row", "column", "none")) if "best" in fields else None,
            _notes(fields),
        )

    def _plot(self, node: Node, outer: Settings) -> PlotPlan:
        fields = node.fields(["over"], ("title", "notes", "lines", "x_label", "y_label", "scale", *_SETTINGS))
        return PlotPlan(
            _text(fields, "title"),
            outer | self._settings(fields),
            node.position,
            self._range(fields["over"]),
            self._entries(fields, "lines"),
            _text(fields, "x_label"),
            _text(fields, "y_label"),
            fields["scale"].choice(SCALES) if "scale" in fields else None,
            _notes(fields),
        )

    def _claim(self, node: Node, outer: Settings) -> Claim:
        fields = node.fields(["claim", "check"], ("over", "note", *_SETTINGS))
        return Claim(
            _text(fields, "claim"),
            self._expression(fields["check"]),
            outer | self._settings(fields),
            node.position,
            self._range(fields["over"]) if "over" in fields else None,
            _text(fields, "note"),
        )

    def _entries(self, fields: Fields, axis: str, *extra_keys: str) -> tuple[Entry, ...]:
        keys = ("label", "note", "published", *extra_keys, *_SETTINGS)
        return tuple(self._entry(node.fields(optional=keys)) for node in _items(fields, axis)) or (Entry(),)

    def _entry(self, fields: Fields) -> Entry:
        cells = fields["cells"].mapping() if "cells" in fields else {}
        return Entry(
            self._settings(fields),
            _text(fields, "label"),
            _text(fields, "note"),
            fields.get("published"),
            {label: (node, self._only_settings(node)) for label, node in cells.items()},
        )

    def _only_settings(self, node: Node) -> Settings:
        return self._settings(node.fields(optional=_SETTINGS))

    def _settings(self, fields: Fields) -> Settings:
        settings: Settings = {}
        for spelling, node in fields.items():
            key = _PLURALS.get(spelling, spelling)
            if key in settings:
                raise node.error(f"both '{key}' and '{key}s' are given", "keep one of them")
            if key in _FAMILIES:
                settings |= {
                    f"{key}.{name}": self._member(key, name, item) for name, item in node.mapping().items()
                }
            elif key in _SETTINGS:
                settings[key] = self._setting(key, node)
        return settings

    def _member(self, family: str, name: str, node: Node) -> Choice:
        if family == "set":
            self._sizes[name] = node.key or node
            return _choice(node, _sizes)
        if family == "where":
            return Choice((self._only_settings(node),), node.position)
        if family == "price":
            node.refuse_decimal_comma()
            return Choice((node.text(),), node.position)
        # A stand-in is named but not loaded, since loading it may start a measurement.
        self._hosted[name] = node.key or node
        return Choice(((node.text(), self._path.parent),), node.position)

    def _setting(self, key: str, node: Node) -> Choice:
        lists: dict[str, Callable[[Node], list[Any]]] = {
            "scheme": self._scheme,
            "database": self._database,
            "function": lambda item: [item.text()],
            "batch": lambda item: [item.choice(_STRATEGIES)],
            "show": lambda item: [self._expression(item)],
            "bits": lambda item: [item.integer(1, 10**6)],
            "instances": lambda item: [item.integer(1, 10**18)],
        }
        if key in lists:
            return _choice(node, lists[key])
        single: dict[str, Callable[[], object]] = {
            "unit": lambda: node.choice((*SECONDS, *CYCLES)),
            "calibration": node.boolean,
            "missing": node.text,
            "shared": lambda: tuple(item.text() for item in node.sequence()),
            "returned": lambda: tuple(item.text() for item in node.sequence()),
        }
        return Choice((single[key](),), node.position)

    def _scheme(self, node: Node) -> list[Scheme]:
        name = node.text()
        if name not in self._schemes:
            with located(node.position):
                beside = self._path.parent / name.replace("\\", "/")
                is_file = beside.is_file() or Path(name).suffix.lower() in (".csdl", ".psdl", ".sage", ".py")
                self._schemes[name] = load_scheme(beside if is_file else name)
            self._inputs.append(beside)
        return [self._schemes[name]]

    def _database(self, node: Node) -> list[Database]:
        name = node.text()
        if name not in self._databases:
            with located(node.position):
                self._databases[name] = load_databases(name.replace("\\", "/"), self._path.parent)
            self._inputs += [Path(path) for database in self._databases[name] for path in database.paths]
        return self._databases[name]
