"""Execute a scheme's test_* functions on a real curve. The exit status is 1 if one fails."""

from argparse import ArgumentParser, Namespace

from opcount.cli import options
from opcount.cli.output import emit, warn
from opcount.reporting import runs

EXAMPLE = """
opcount run bls --curve bls12-381
opcount run ahnop --curve bn254 --set n=3 --seed 7
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "scheme", metavar="SCHEME", help="a file, a bundled scheme's name, or - for standard input"
    )
    parser.add_argument(
        "--curve", required=True, help="a name from 'opcount curve list', rsa-BITS, composite-BITS, or a file"
    )
    parser.add_argument(
        "-f",
        "--function",
        dest="functions",
        action="append",
        default=[],
        metavar="TEST",
        help="a test to run; repeatable (default: all)",
    )
    options.add_sizes(parser)
    parser.add_argument("--seed", type=int, help="repeat the random choices of an earlier run")
    options.add_strict(parser)
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    result = runs.run(arguments.scheme, arguments.curve, arguments.functions, arguments.sizes, arguments.seed)
    reasons = (reason for row in result.rows for reason in (row.failure, row.cause))
    warn((*result.warnings, *filter(None, reasons)), arguments)
    return emit(result.table(), arguments) or int(not result.passed)
