"""List the bundled schemes, or print the source of one to start from."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from opcount.cli import options
from opcount.cli.output import emit, write
from opcount.language import find_scheme, list_schemes
from opcount.reporting.tables import Table

EXAMPLE = """opcount schemes
opcount schemes bls -o mine.csdl"""

_NOTES = (
    "Print one with: opcount schemes NAME",
    "Missing: jor and ajor, whose constructions could not be reconstructed faithfully.",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="NAME", nargs="?", help="the scheme to print")
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    if arguments.scheme is None:
        records = [asdict(entry) for entry in list_schemes()]
        return emit(Table.of(records, ("name", "subject", "description"), notes=_NOTES), arguments)
    if arguments.format not in (None, "text"):
        raise options.UsageError("--format applies to the list; a scheme is printed as it is written")
    source = find_scheme(arguments.scheme)
    write(source.text, arguments, [source.name])
    return 0
