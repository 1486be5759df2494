"""Finding a scheme by its path, or by its name in the bundled library."""

import os
from dataclasses import dataclass
from pathlib import Path

from opcount.errors import OpcountError, suggest
from opcount.files.locations import bundled
from opcount.files.reading import Source, read_source


def bundled_schemes() -> dict[str, Path]:
    """The file of each bundled scheme by name, ordered by subject."""
    paths = sorted(bundled("schemes").glob("*/*.[cp]sdl"), key=lambda path: (path.parent, path.stem))
    return {path.stem: path for path in paths}


def find_scheme(name_or_path: str | Path) -> Source:
    """The text of a file, of standard input for `-`, or else of the bundled scheme of that name."""
    name = str(name_or_path)
    if name == "-" or (os.path.exists(name) and not os.path.isdir(name)):
        return read_source(name)
    library = bundled_schemes()
    if name.lower() in library:
        return read_source(library[name.lower()])
    what = "is a folder, not a scheme" if os.path.isdir(name) else "is neither a file nor a bundled scheme"
    remedy = suggest(name, library, "check the path, or list the library with: opcount schemes")
    raise OpcountError(f"'{name}' {what}", remedy=remedy)


@dataclass(frozen=True)
class LibraryEntry:
    """A bundled scheme. Its `description` is the first line of its file."""

    name: str
    subject: str
    description: str


def list_schemes() -> list[LibraryEntry]:
    return [
        LibraryEntry(name, path.parent.name, _first_line(path)) for name, path in bundled_schemes().items()
    ]


def _first_line(path: Path) -> str:
    return read_source(path).lines[0].lstrip("/# ").removesuffix(".")
