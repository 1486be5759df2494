"""Write a database as GP, for gp and the 2019 filter. Every rule for a missing price is written out."""

from argparse import ArgumentParser, Namespace

from opcount.cli.output import warn, write
from opcount.databases import load_database
from opcount.databases.gp.export import export_gp, export_warnings

EXAMPLE = """
opcount pdb export bd17-bn-128 --format gp -o bn.gp
opcount bn.gp -p < scheme.csdl | gp -q
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("database", metavar="DB", help="a name, a file, or GP files joined by commas")
    parser.add_argument("--format", choices=("gp",), default="gp", help="the format to write (default: gp)")
    parser.add_argument(
        "--paper-numbering",
        action="store_true",
        help="name the source groups GROUP0 and GROUP1, for a scheme that uses group0",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write to FILE")


def run(arguments: Namespace) -> int:
    database = load_database(arguments.database)
    warn((*database.warnings, *export_warnings(database, arguments.paper_numbering)), arguments)
    write(export_gp(database, arguments.paper_numbering), arguments, database.paths)
    return 0
