"""Type-check and lint schemes. The exit status is 1 if there is an error."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace

from opcount.cli import options
from opcount.cli.output import chosen_format, emit, escalate, warn, write
from opcount.reporting.checks import check

EXAMPLE = "opcount check my-scheme.csdl --strict"


def configure(parser: ArgumentParser) -> None:
    options.add_schemes(parser)
    options.add_strict(parser)
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    checks = check(*arguments.schemes)
    checks = replace(checks, diagnostics=[escalate(each, arguments) for each in checks.diagnostics])
    status = warn(checks.diagnostics, arguments)
    if chosen_format(arguments) == "text" and not arguments.output:
        tally = Counter(diagnostic.severity for diagnostic in checks.diagnostics)
        summary = ", ".join(
            f"{count} {severity}{'s' * (count > 1)}" for severity, count in sorted(tally.items())
        )
        write(f"{summary or 'no problems'}\n", arguments)
    else:
        emit(checks.table(), arguments)
    return status
