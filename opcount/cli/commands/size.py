"""Count the elements and bytes of what each function returns: keys, signatures and proofs.

Element counts are symbolic in every param that is not --set. Points are compressed.
"""

from argparse import ArgumentParser, Namespace

from opcount.cli import options
from opcount.cli.inputs import databases_of, schemes_of
from opcount.cli.output import emit
from opcount.reporting.sizes import size

EXAMPLE = "opcount size ahnop --set n=10 --pdb bd17-bls12-128"


def configure(parser: ArgumentParser) -> None:
    options.add_schemes(parser)
    options.add_databases(parser, required=False)
    options.add_functions(parser)
    options.add_sizes(parser)
    parser.add_argument(
        "--uncompressed",
        action="store_true",
        help="count both coordinates of each point, and GT elements in full",
    )
    options.add_strict(parser)
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    result = size(
        schemes_of(arguments),
        databases_of(arguments),
        arguments.functions,
        arguments.sizes,
        compressed=not arguments.uncompressed,
    )
    return emit(result.table(), arguments)
