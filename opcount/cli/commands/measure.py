"""Time every operation of a curve on this host, and save the database as host-CURVE.

A 128-bit curve takes about 10 seconds. Close other programs first.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields

from opcount.cli import options
from opcount.cli.output import emit, warn
from opcount.curves.catalogue import find_curve, list_curves
from opcount.kernel.backends import BACKENDS
from opcount.kernel.groups import DEFAULT_LAYOUT, TableLayout
from opcount.measuring.host import measure, measurement_table

EXAMPLE = """
opcount measure bls12-381 bn254
opcount measure ed25519 --table window=4,spacing=2,coordinates=3 -o pedersen.yaml
opcount measure bw6-761 --counts
"""


def _layout(text: str) -> TableLayout:
    keys = [field.name for field in fields(TableLayout)]
    settings = {}
    for setting in text.split(","):
        key, _, value = (part.strip() for part in setting.partition("="))
        if key not in keys or not value.isdecimal() or not 0 < int(value) < 10**4:
            raise ArgumentTypeError(f"'{setting}' is not one of {', '.join(f'{key}=N' for key in keys)}")
        settings[key] = int(value)
    return TableLayout(**settings)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("curves", nargs="*", metavar="CURVE", help="a name, rsa-BITS, composite-BITS, or a curve file")
    add("--all", action="store_true", help="every curve of 'opcount curve list'")
    add("--quick", action="store_true", help="shorter tables and fewer samples, in a fifth of the time")
    add("--backend", choices=BACKENDS, help="the arithmetic to time (default: the fastest that runs here)")
    add("--counts", action="store_true", help="count base-field multiplications instead, into counts-CURVE")
    add(
        "--table",
        type=_layout,
        default=DEFAULT_LAYOUT,
        metavar="KEY=N,...",
        help="the tables of fixed bases: window (bits in a digit), spacing (store every Nth digit position) "
        "and coordinates (2 or 3 in an entry, on Edwards curves)",
    )
    add("-o", "--output", dest="database_path", metavar="FILE", help="write the database here instead")
    options.add_format(parser)


def run(arguments: Namespace) -> int:
    curves = [*arguments.curves, *(curve.name for curve in list_curves() if arguments.all)]
    if not curves:
        raise options.UsageError("name a curve, or give --all")
    if arguments.database_path and len(curves) > 1:
        raise options.UsageError("-o takes the database of one curve")
    if arguments.counts and arguments.backend:
        raise options.UsageError("--counts times nothing, so it takes no --backend")
    distinct = {find_curve(curve): curve for curve in curves}
    measurements = []
    for curve in distinct.values():
        measurements.append(
            measure(
                curve,
                output=arguments.database_path,
                quick=arguments.quick,
                backend=arguments.backend,
                counts=arguments.counts,
                table=arguments.table,
            )
        )
        warn(measurements[-1].warnings, arguments)
    return emit(measurement_table(measurements), arguments)
