"""Compare two databases operation by operation. The ratio is B's cost over A's."""

from argparse import ArgumentParser, Namespace

from opcount.cli import options
from opcount.cli.output import emit
from opcount.databases import load_database
from opcount.databases.units import UNITS
from opcount.reporting.databases import difference_table

EXAMPLE = "opcount pdb diff bd17-bn-128 bd17-kss16-128"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help="a name, a file, or GP files joined by commas")
    parser.add_argument("second", metavar="B", help="the database to compare with it")
    parser.add_argument("--unit", choices=UNITS, help="convert costs, where the databases allow it")
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    first, second = load_database(arguments.first), load_database(arguments.second)
    if arguments.unit:
        first, second = first.in_unit(arguments.unit), second.in_unit(arguments.unit)
    table = difference_table(first, second, keep_units=bool(arguments.unit))
    return emit(table, arguments, (*first.paths, *second.paths))
