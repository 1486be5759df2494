"""Make a database from a library's benchmark output.

The format is detected: zkalc JSON, go test -bench, Criterion (JSON messages or text), Google Benchmark
JSON, RELIC, mcl, openssl speed, or a CSV table of operations and times.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from opcount.cli import options
from opcount.cli.output import emit, warn
from opcount.files.writing import refuse_to_overwrite
from opcount.importing import import_benchmarks

EXAMPLE = """opcount pdb import bench.txt --curve bls12-381 -o gnark.yaml
opcount pdb import relic.txt -o relic.yaml --map 'pc_map_sim (AGGS)=pairing_batch(10)'"""

_DECIMAL_MARKS = {"point": ".", "comma": ","}


def _row_and_operation(text: str) -> tuple[str, str]:
    # A row's name may hold "=", as in `size=16`; an operation's never does.
    row, _, operation = (part.strip() for part in text.rpartition("="))
    if not row or not operation:
        raise ArgumentTypeError(f"'{text}' is not of the form ROW=OPERATION")
    return row, operation


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the benchmark output, or - for standard input")
    parser.add_argument(
        "--curve",
        help="the curve that was measured, unless the file names just one; custom:NAME for any other",
    )
    parser.add_argument(
        "-o",
        "--output",
        dest="database_path",
        metavar="OUT",
        help="the database to write; omit it for a preview",
    )
    parser.add_argument(
        "--map",
        dest="mapping",
        action="append",
        default=[],
        type=_row_and_operation,
        metavar="ROW=OPERATION",
        help="name the operation of a row, or of a glob of rows; 'none' drops them; repeatable",
    )
    parser.add_argument(
        "--unit", help="the unit of times that state none: ns, us, ms, s, cycles, Kclk or Mclk"
    )
    parser.add_argument(
        "--threads",
        type=options.positive_integer,
        metavar="N",
        help="the thread count to use and record (default: the file's least)",
    )
    parser.add_argument("--decimal", choices=_DECIMAL_MARKS, help="the decimal mark of a CSV table")
    options.add_strict(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> int:
    if arguments.database_path:
        refuse_to_overwrite(arguments.database_path, [arguments.file, arguments.curve or arguments.file])
    result = import_benchmarks(
        arguments.file,
        arguments.curve,
        mapping=dict(arguments.mapping),
        unit=arguments.unit,
        threads=arguments.threads,
        decimal_mark=_DECIMAL_MARKS.get(arguments.decimal),
    )
    if warn(result.warnings, arguments):
        return 1
    if arguments.database_path:
        result.save(arguments.database_path)
    return emit(result.table(), arguments)
