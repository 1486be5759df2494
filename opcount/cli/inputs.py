"""Loading the schemes and databases of a command line, none of whose files an output may replace."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from opcount.cli.output import protect
from opcount.reporting.selection import as_databases, as_schemes
from opcount.scheme import Scheme

if TYPE_CHECKING:
    from opcount.databases import Database


def schemes_of(arguments: Namespace) -> list[Scheme]:
    schemes = as_schemes(arguments.schemes)
    protect([scheme.program.file for scheme in schemes], arguments)
    return schemes


def databases_of(arguments: Namespace) -> list[Database]:
    """As they are stored, without --price and --unit."""
    databases = as_databases(arguments.databases) if arguments.databases else []
    protect([path for database in databases for path in database.paths], arguments)
    return databases
