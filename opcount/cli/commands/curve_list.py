"""List the catalogue of curves."""

from argparse import ArgumentParser, Namespace

from opcount.cli import options
from opcount.cli.output import emit
from opcount.curves.catalogue import list_curves
from opcount.reporting.curves import catalogue_table

EXAMPLE = "opcount curve list --format csv"


def configure(parser: ArgumentParser) -> None:
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    return emit(catalogue_table(list_curves()), arguments)
