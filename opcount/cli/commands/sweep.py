"""Price schemes over a range of one size, and locate exactly where one overtakes another."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from opcount.cli import options
from opcount.cli.inputs import databases_of, schemes_of
from opcount.cli.output import chosen_format, emit, warn
from opcount.errors import Diagnostic
from opcount.reporting.plots import SCALES, image_format
from opcount.reporting.ranges import RangeError, parse_over
from opcount.reporting.sweeps import sweep

EXAMPLE = """
opcount sweep ahnop -f verify --pdb 'bd17-*-128' --over n=1..1024:x2 --plot verify.svg
"""


def configure(parser: ArgumentParser) -> None:
    options.add_schemes(parser)
    options.add_databases(parser)
    parser.add_argument(
        "--over",
        required=True,
        type=_range,
        metavar="NAME=RANGE",
        help="the size and its points: a..b, a..b:step, a..b:x2, or a list such as 1,5,20",
    )
    options.add_functions(parser)
    options.add_sizes(parser)
    options.add_pricing(parser)
    parser.add_argument("--plot", metavar="FILE", help="also draw the sweep, as .svg, .pdf or .png")
    parser.add_argument("--scale", choices=SCALES, help="the plot's axes (default: to suit the data)")
    options.add_strict(parser)
    options.add_output(parser)


def _range(text: str) -> str:
    try:
        parse_over(text)
    except RangeError as error:
        raise ArgumentTypeError(error.diagnostic.message) from error
    return text


def run(arguments: Namespace) -> int:
    if arguments.plot:
        image_format(arguments.plot)
        if arguments.plot == arguments.output:
            raise options.UsageError("--plot and -o name the same file")
    result = sweep(
        schemes_of(arguments),
        databases_of(arguments),
        arguments.over,
        arguments.functions,
        arguments.sizes,
        prices=arguments.prices,
        unit=arguments.unit,
    )
    if warn(result.warnings, arguments):
        return 1
    if arguments.plot:
        result.plot(arguments.scale).save(arguments.plot)
    if chosen_format(arguments) == "csv":
        changes = (
            f"{each.after} overtakes {each.before} at {result.size} = {each.at}" for each in result.crossovers
        )
        warn((Diagnostic("note", change) for change in changes), arguments)
    return emit(result.table(), arguments)
