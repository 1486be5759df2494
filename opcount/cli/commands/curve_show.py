"""Print a curve's parameters, and the chains and cycles that it forms with the catalogue's curves."""

from argparse import ArgumentParser, Namespace

from opcount.cli import options
from opcount.cli.output import emit
from opcount.curves.catalogue import find_curve
from opcount.reporting.curves import curve_table

EXAMPLE = "opcount curve show bw6-761"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("curve", metavar="CURVE", help="a name, rsa-BITS, composite-BITS, or a curve file")
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    return emit(curve_table(find_curve(arguments.curve)), arguments)
