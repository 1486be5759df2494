"""The options that several commands share."""

import argparse
from collections.abc import Sequence
from typing import Any

from opcount.reporting.ranges import RangeError, parse_size
from opcount.reporting.tables import FORMATS

UNITS = ("ns", "us", "ms", "s", "cycles", "Mclk")


class UsageError(Exception):
    """Options that do not go together. The command prints its usage, and exits with status 2."""


class _Assign(argparse.Action):
    """Collects repeated NAME=VALUE options into a dictionary."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        name, value = values
        setattr(namespace, self.dest, {**getattr(namespace, self.dest), name: value})


def _assignment(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise argparse.ArgumentTypeError(f"'{text}' is not of the form NAME=VALUE")
    return name, value


def _size(text: str) -> tuple[str, object]:
    name, value = _assignment(text)
    try:
        return name, parse_size(value)
    except RangeError as error:
        raise argparse.ArgumentTypeError(error.diagnostic.message) from error


def add_schemes(parser: argparse.ArgumentParser) -> None:
    """`arguments.schemes`"""
    parser.add_argument(
        "schemes",
        nargs="+",
        metavar="SCHEME",
        help="a file, a bundled scheme's name, or - for standard input",
    )


def add_functions(parser: argparse.ArgumentParser) -> None:
    """`arguments.functions`, which is empty when none is named."""
    parser.add_argument(
        "-f",
        "--function",
        dest="functions",
        action="append",
        default=[],
        metavar="NAME",
        help="a function to report; repeatable (default: all but test_* and _*)",
    )


def add_sizes(parser: argparse.ArgumentParser) -> None:
    """`arguments.sizes`, from names to integers or fractions."""
    parser.add_argument(
        "--set",
        dest="sizes",
        action=_Assign,
        type=_size,
        default={},
        metavar="NAME=VALUE",
        help="bind a size, such as n=20 or n=2^20; repeatable",
    )


def add_databases(parser: argparse.ArgumentParser, required: bool = True) -> None:
    """`arguments.databases`, as typed."""
    parser.add_argument(
        "--pdb",
        dest="databases",
        action="append",
        default=[],
        required=required,
        metavar="DB",
        help="a database: a file, a name from 'opcount pdb list', a quoted glob of names, host-CURVE, "
        "or GP files joined by commas; repeatable",
    )


def add_pricing(parser: argparse.ArgumentParser) -> None:
    """`arguments.prices`, from operations to text, and `arguments.unit`."""
    parser.add_argument(
        "--price",
        dest="prices",
        action=_Assign,
        type=_assignment,
        default={},
        metavar="OP=VALUE",
        help="supply or override a price, such as GROUP1_hash=60us; repeatable",
    )
    parser.add_argument(
        "--unit",
        choices=UNITS,
        type=lambda unit: "us" if unit in ("µs", "μs") else unit,
        help="convert costs, where the database allows it",
    )


def add_strict(parser: argparse.ArgumentParser) -> None:
    """`arguments.strict`"""
    parser.add_argument("--strict", action="store_true", help="treat warnings and missing prices as errors")


def add_format(parser: argparse.ArgumentParser, extra: Sequence[str] = ()) -> None:
    """`arguments.format`, which is None unless given. See `output.chosen_format`."""
    parser.add_argument(
        "--format", choices=(*FORMATS, *extra), help="how to print the result (default: text)"
    )


def add_output(parser: argparse.ArgumentParser, extra: Sequence[str] = ()) -> None:
    """`arguments.format`, and `arguments.output` for the file that takes the table."""
    add_format(parser, extra)
    parser.add_argument("--no-notes", action="store_true", help="leave out the assumptions and sources")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write to FILE; its extension picks the default format"
    )


def positive_integer(text: str) -> int:
    """The `type` of an option that counts something."""
    try:
        value = parse_size(text)
    except RangeError as error:
        raise argparse.ArgumentTypeError(error.diagnostic.message) from error
    if value < 1 or value != int(value):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of at least 1")
    return int(value)
