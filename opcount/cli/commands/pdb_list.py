"""List the bundled databases, and those that 'opcount measure' has saved."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from opcount.cli import options
from opcount.cli.output import emit
from opcount.databases import list_databases, load_database
from opcount.errors import OpcountError
from opcount.reporting.databases import catalogue_table

EXAMPLE = "opcount pdb list"


def configure(parser: ArgumentParser) -> None:
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    databases, warnings = [], []
    for name in list_databases():
        try:
            databases.append(load_database(name))
        except OpcountError as error:  # one damaged file must not hide the rest
            warnings.append(replace(error.diagnostic, severity="warning"))
    inputs = [path for database in databases for path in database.paths]
    return emit(catalogue_table(databases, warnings), arguments, inputs)
