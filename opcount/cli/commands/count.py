"""Print how often each function performs each operation, symbolic in every param that is not --set."""

from argparse import ArgumentParser, Namespace

from opcount.cli import options
from opcount.cli.inputs import schemes_of
from opcount.cli.output import emit, warn, write
from opcount.reporting.counts import count

EXAMPLE = """
opcount count ahnop -f verify
opcount count ahnop bls --set n=20 --format latex
"""


def configure(parser: ArgumentParser) -> None:
    options.add_schemes(parser)
    options.add_functions(parser)
    options.add_sizes(parser)
    options.add_strict(parser)
    options.add_output(parser, extra=("gp",))


def run(arguments: Namespace) -> int:
    if arguments.format == "gp":
        return _print_gp(arguments)
    return emit(count(schemes_of(arguments), arguments.functions, arguments.sizes).table(), arguments)


def _print_gp(arguments: Namespace) -> int:
    from opcount.legacy.gp_text import counts_as_gp

    if len(arguments.schemes) > 1:
        raise options.UsageError(
            "--format gp takes one scheme, since GP names functions without their scheme"
        )
    [scheme] = schemes_of(arguments)
    if warn(count(scheme, arguments.functions, arguments.sizes).warnings, arguments):
        return 1
    write(counts_as_gp(scheme, arguments.functions, arguments.sizes), arguments)
    return 0
