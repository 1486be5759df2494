"""From what a user typed to databases: a name, a glob of names, a path, or GP files joined by commas."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from opcount.databases.database import Database
from opcount.databases.reading import read_database
from opcount.errors import Diagnostic, OpcountError, suggest
from opcount.files.locations import bundled, saved_databases
from opcount.files.reading import Source, read_bytes, read_source
from opcount.files.yaml import Node

_HOST = "host-"
_YAML_KEY = re.compile(r"""^[ {"']*(?:(?:extends|prices)["']? *:|format["']? *: *[0-9])""", re.MULTILINE)


def host_database_path(curve: str) -> Path:
    return saved_databases() / f"{_HOST}{curve.lower()}.yaml"


def list_databases() -> list[str]:
    """The names of the bundled and the saved databases."""
    return list(_named())


def load_database(spec: str | Path, relative_to: Path | None = None) -> Database:
    """One database: a name, a path, GP files joined by commas, or `host-CURVE`, measured on first use."""
    databases = load_databases(spec, relative_to)
    if len(databases) > 1:
        names = ", ".join(database.name for database in databases)
        raise OpcountError(f"'{spec}' matches several databases: {names}", remedy="name one of them")
    return databases[0]


def load_databases(spec: str | Path, relative_to: Path | None = None) -> list[Database]:
    """As `load_database`, and also a glob of names such as `bd17-*-128`."""
    text, folder = str(spec), relative_to or Path()
    path = folder / os.path.expanduser(text)
    if _is_file(path) or text == "-":
        return [_from_files([Path(text) if text == "-" else path])]
    if "," in text.strip(","):
        return [_from_files([_member(part.strip(), folder) for part in text.split(",") if part.strip()])]
    if found := _find_named(text):
        return [_from_name(found)]
    if not any(wildcard in text for wildcard in "*?["):
        raise _not_found(text)
    named = [_from_name(path) for name, path in _named().items() if fnmatchcase(name.lower(), text.lower())]
    databases = named or [
        _from_files([Path(file)]) for file in sorted(glob.glob(str(path))) if _is_file(file)
    ]
    if not databases:
        raise OpcountError(f"no database matches '{text}'", remedy="see the names in 'opcount pdb list'")
    return databases


def _is_file(path: str | Path) -> bool:
    return os.path.exists(path) and not os.path.isdir(path)  # a pipe, as from <(...), is one too


def _named() -> dict[str, Path]:
    """A saved database never hides a bundled one, whose name a paper may cite."""
    named: dict[str, Path] = {}
    for folder in (bundled("pdb"), saved_databases()):
        for file in sorted(glob.glob("*.yaml", root_dir=folder)):
            named.setdefault(file.removesuffix(".yaml"), folder / file)
    return named


def _find_named(name: str) -> Path | None:
    if re.fullmatch(r"[\w.-]+", name) and _is_file(path := bundled("pdb") / f"{name.lower()}.yaml"):
        return path
    for known, path in _named().items():
        if known.lower() == name.lower():
            return path
    if name.lower().startswith(_HOST) and not re.search(r"[*?\[]|\.(ya?ml|pdb|gp)$", name.lower()):
        return _host_database(name[len(_HOST) :])
    return None


def _host_database(curve: str) -> Path:
    from opcount.curves.catalogue import distinct_name, find_curve

    path = host_database_path(distinct_name(find_curve(curve)))
    if not _is_file(path):
        from opcount.measuring.host import measure_on_first_use

        measure_on_first_use(curve, path)
    return path


def _not_found(text: str) -> OpcountError:
    if os.sep in text or Path(text).suffix:
        return OpcountError(f"there is no database file {text}", remedy="check the path")
    from opcount.curves.catalogue import curve_names

    if text.lower() in curve_names():
        remedy = f"that is a curve; its database on this machine is {_HOST}{text.lower()}"
    else:
        remedy = suggest(text, _named(), "see the names in 'opcount pdb list'")
    return OpcountError(f"there is no database '{text}'", remedy=remedy)


def _member(text: str, folder: Path) -> Path:
    path = folder / os.path.expanduser(text)
    return path if _is_file(path) else _named().get(text, path)


def _from_name(path: Path) -> Database:
    try:
        return _from_files([path])
    except OpcountError as error:
        problem = error.diagnostic
        if not path.name.startswith(_HOST):
            raise
        remedy = f"{problem.remedy}; or measure it again: opcount measure {path.stem.removeprefix(_HOST)}"
        raise OpcountError(problem.message, problem.position, remedy) from error


def _from_files(paths: Sequence[Path]) -> Database:
    sources = [read_source(path) for path in paths]
    name = "+".join(path.stem for path in paths)
    if not any(map(_is_yaml, sources)):
        from opcount.databases.gp.reading import read_gp_database

        return read_gp_database(name, sources)
    if len(sources) > 1:
        raise OpcountError(
            f"commas join GP files, and {next(filter(_is_yaml, sources)).name} is YAML",
            remedy="repeat --pdb to compare databases, or use 'extends:' to build one on another",
        )
    # The tests check the bundled databases, so that loading all of them stays quick.
    database = read_database(name, sources[0], _find_parent, check=paths[0].parent != bundled("pdb"))
    stale = (*_other_processor(database, sources[0]), *_other_curve(database, sources[0]))
    return replace(database, warnings=(*database.warnings, *stale))


def _is_yaml(source: Source) -> bool:
    return Path(source.name).suffix.lower() in (".yaml", ".yml") or bool(_YAML_KEY.search(source.text))


def _find_parent(node: Node) -> Path:
    name = node.text()
    for path in (Path(node.source.name).parent / os.path.expanduser(name), bundled("pdb") / name):
        if _is_file(path):
            return path
    if found := _find_named(name):
        return found
    remedy = suggest(name, _named(), "give a database's name, or a path from this file's folder")
    raise node.error(f"there is no database '{name}' to extend", remedy)


def _other_processor(database: Database, source: Source) -> list[Diagnostic]:
    """Only a database that stands for this host is expected to match it."""
    host = database.provenance.host
    if "cpu" not in host or not (database.name.startswith(_HOST) or "backend" in host):
        return []
    from opcount.measuring.cpu import cpu_name

    if database.provenance.kind == "theoretical" or host["cpu"] == cpu_name():
        return []
    return [
        Diagnostic(
            "warning",
            f"{database.name} was measured on another CPU: {host['cpu']}, and this one is {cpu_name()}",
            source.position_at(max(0, source.text.find("cpu:"))),
            f"for this machine's figures, run: opcount measure {database.provenance.curve or 'CURVE'}",
        )
    ]


def file_digest(path: str | Path) -> str:
    """Nothing for what cannot be read again, such as a pipe or a file that has gone."""
    import hashlib

    try:
        return f"sha256:{hashlib.sha256(read_bytes(path)).hexdigest()}" if os.path.isfile(path) else ""
    except OpcountError:
        return ""


def _other_curve(database: Database, source: Source) -> list[Diagnostic]:
    host = database.provenance.host
    if not {"curve_file", "curve_digest"} <= host.keys():
        return []
    if file_digest(host["curve_file"]) in ("", host["curve_digest"]):
        return []
    return [
        Diagnostic(
            "warning",
            f"{database.name} was measured from {host['curve_file']}, which has changed since",
            source.position_at(max(0, source.text.find("curve_file:"))),
            "for the figures of the curve that it now holds, measure it again",
        )
    ]
