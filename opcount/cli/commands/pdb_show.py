"""Print a database's prices, how each is obtained, and where they came from."""

from argparse import ArgumentParser, Namespace

from opcount.cli import options
from opcount.cli.output import chosen_format, emit, warn, write
from opcount.databases import load_database
from opcount.reporting.databases import description, price_table
from opcount.reporting.tables.data import dump_json

EXAMPLE = """
opcount pdb show bd17-bn-128
opcount pdb show kiyo17-bls48 --unit ms --format json
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("database", metavar="DB", help="a name, a file, or GP files joined by commas")
    options.add_pricing(parser)
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    database = load_database(arguments.database).with_prices(arguments.prices)
    if arguments.unit:
        database = database.in_unit(arguments.unit)
    if chosen_format(arguments) != "json":
        return emit(price_table(database, keep_units=bool(arguments.unit)), arguments, database.paths)
    warn(database.warnings, arguments)
    write(dump_json(description(database)), arguments, database.paths)
    return 0
