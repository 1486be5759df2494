"""Price schemes on performance databases. Each database is a column."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from opcount.cli import options
from opcount.cli.inputs import databases_of, schemes_of
from opcount.cli.output import chosen_format, emit, warn, write
from opcount.errors import Diagnostic
from opcount.reporting.comparison import estimate
from opcount.reporting.selection import as_databases

EXAMPLE = """
opcount estimate ahnop --pdb 'bd17-*-128'
opcount estimate ahnop -f verify --set n=100 --pdb host-bls12-381 --explain
opcount estimate ahnop -f verify --pdb 'bd17-*' --security 128
"""


def configure(parser: ArgumentParser) -> None:
    options.add_schemes(parser)
    options.add_databases(parser)
    options.add_functions(parser)
    options.add_sizes(parser)
    options.add_pricing(parser)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--explain", action="store_true", help="split each cost by operation and source line")
    mode.add_argument(
        "--security",
        type=options.positive_integer,
        metavar="BITS",
        help="rank the databases that offer BITS plus the scheme's security_loss",
    )
    mode.add_argument("--cmd", metavar="SCRIPT", help="print what a 2019 CMD script, in GP, prints")
    options.add_strict(parser)
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    if arguments.cmd:
        return _run_script(arguments)
    if arguments.security:
        return _rank(arguments)
    comparison = estimate(
        schemes_of(arguments),
        databases_of(arguments),
        arguments.functions,
        arguments.sizes,
        prices=arguments.prices,
        unit=arguments.unit,
        explain=arguments.explain,
        keep_going=True,
    )
    status = warn((*comparison.warnings, *comparison.errors), arguments)
    # One scheme that does not suit one database should not cost the user the rest of a large table.
    if status and (arguments.strict or arguments.output or not comparison.rows):
        return status
    table = comparison.table()
    if arguments.explain and chosen_format(arguments) == "csv":
        from opcount.reporting.explanation import flat_records

        table = replace(table, records=flat_records(table.records))
    return emit(table, arguments) or status


def _rank(arguments: Namespace) -> int:
    from opcount.reporting.ranking import rank

    ranking = rank(
        schemes_of(arguments),
        databases_of(arguments),
        arguments.security,
        arguments.functions,
        arguments.sizes,
        prices=arguments.prices,
        unit=arguments.unit,
    )
    if chosen_format(arguments) == "csv":
        reasons = (
            f"{each.database} is left out for {each.scheme}: {each.reason}" for each in ranking.excluded
        )
        warn((Diagnostic("note", reason) for reason in reasons), arguments)
    return emit(ranking.table(), arguments)


def _run_script(arguments: Namespace) -> int:
    from opcount.legacy.commands import run_script

    if arguments.format not in (None, "text") or arguments.functions:
        raise options.UsageError("with --cmd, the script decides what is printed: drop --format and -f")
    schemes = schemes_of(arguments)
    databases = as_databases(databases_of(arguments), arguments.prices, arguments.unit)
    outputs = [
        run_script(scheme, database, arguments.cmd, arguments.sizes)
        for scheme in schemes
        for database in databases
    ]
    if warn((warning for output in outputs for warning in output.warnings), arguments):
        return 1
    write("".join(output.text for output in outputs), arguments)
    return 0
