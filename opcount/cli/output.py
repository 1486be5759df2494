"""Results to standard output or a file, and diagnostics to standard error."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from opcount.errors import Diagnostic
from opcount.files.writing import refuse_to_overwrite, write_atomically
from opcount.reporting.tables import Table

_FORMAT_OF_SUFFIX = {
    ".json": "json",
    ".csv": "csv",
    ".md": "markdown",
    ".tex": "latex",
    ".html": "html",
    ".htm": "html",
}
_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36"}
_OUTPUTS = ("output", "plot")
_NOT_FILES = (*_OUTPUTS, "format", "functions", "unit", "emit")


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_diagnostic(diagnostic: Diagnostic) -> None:
    text, label = str(diagnostic), f" {diagnostic.severity}:"
    if wants_colour(sys.stderr):
        text = text.replace(label, f"\x1b[{_COLOURS[diagnostic.severity]}m{label}\x1b[0m", 1)
    print(text, file=sys.stderr)


def escalate(diagnostic: Diagnostic, arguments: Namespace) -> Diagnostic:
    strict = diagnostic.severity == "warning" and getattr(arguments, "strict", False)
    return replace(diagnostic, severity="error") if strict else diagnostic


def warn(diagnostics: Iterable[Diagnostic], arguments: Namespace) -> int:
    """Print each diagnostic once a run. Returns 1 after an error, which under `--strict` a warning is."""
    status = 0
    for diagnostic in diagnostics:
        diagnostic = escalate(diagnostic, arguments)
        if diagnostic.severity == "error":
            status = 1
        if diagnostic not in arguments.reported:
            arguments.reported.add(diagnostic)
            print_diagnostic(diagnostic)
    return status


def chosen_format(arguments: Namespace) -> str:
    suffix = Path(getattr(arguments, "output", None) or "").suffix.lower()
    return arguments.format or _FORMAT_OF_SUFFIX.get(suffix, "text")


def emit(table: Table, arguments: Namespace, inputs: Iterable[str | Path] = ()) -> int:
    """Print a table's warnings and then, unless one is an error, the table. Returns the exit status."""
    if warn(table.warnings, arguments):
        return 1
    if getattr(arguments, "no_notes", False):
        table = replace(table, notes=())
    colour = not getattr(arguments, "output", None) and wants_colour(sys.stdout)
    write(table.render(chosen_format(arguments), colour=colour), arguments, inputs)
    return 0


def write(text: str, arguments: Namespace, inputs: Iterable[str | Path] = ()) -> None:
    """Send a result to `-o`, or else to standard output."""
    output = getattr(arguments, "output", None)
    if output in (None, "-"):
        sys.stdout.write(text)
    else:
        refuse_to_overwrite(output, inputs)
        write_atomically(output, text)


def protect_inputs(arguments: Namespace) -> None:
    """Refuse, before any work is done, an output file that the command line also names as an input."""
    protect(list(_named_files(arguments)), arguments)


def protect(inputs: Sequence[str | Path], arguments: Namespace) -> None:
    for option in _OUTPUTS:
        if output := getattr(arguments, option, None):
            refuse_to_overwrite(output, inputs)


def _named_files(arguments: Namespace) -> Iterator[str]:
    for option, value in vars(arguments).items():
        for word in value if isinstance(value, list) else [value]:
            if option not in _NOT_FILES and isinstance(word, str | Path):
                yield "/dev/stdin" if word == "-" else str(word)
                yield from str(word).split(",")
