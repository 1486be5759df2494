"""Derive batch verifiers from a plain one, and price them.

The strategies are none (as written), g2 (one pairing for each G2 element, with the randomisers in G1),
g1 (its mirror), full (the fewest pairings) and best (the cheapest on each database).
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace

from opcount.batching import STRATEGIES, BatchComparison, BatchOptions, compare_batches
from opcount.batching.comparison import derive, is_size
from opcount.cli import options
from opcount.cli.inputs import databases_of, schemes_of
from opcount.cli.output import chosen_format, emit, warn, write
from opcount.databases import Database
from opcount.errors import Diagnostic, OpcountError
from opcount.reporting.assumptions import price_notes
from opcount.reporting.selection import Subject, as_databases, idle_prices
from opcount.scheme import Scheme

EXAMPLE = """
opcount batch ahnop -f verify --pdb 'bd17-*-128'
opcount batch groth16 -f verify --pdb bd17-bn-128 --instances 100 --shared vk
opcount batch ahnop -f verify --pdb bd17-bn-128 --emit best -o batched.csdl
"""

_USUAL_INSTANCES = 100


def _instances(text: str) -> int | str:
    return text if text.isidentifier() else options.positive_integer(text)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("schemes", nargs=1, metavar="SCHEME", help="a file, a bundled scheme's name, or -")
    parser.add_argument(
        "-f", "--function", metavar="NAME", default="verify", help="the verifier (default: verify)"
    )
    options.add_databases(parser, required=False)
    options.add_sizes(parser)
    options.add_pricing(parser)
    parser.add_argument(
        "--bits", type=options.positive_integer, default=128, help="of each randomiser (default: 128)"
    )
    parser.add_argument(
        "--instances",
        type=_instances,
        metavar="M",
        help=f"verify this many at once; the letter M keeps counts symbolic, and prices {_USUAL_INSTANCES}",
    )
    parser.add_argument(
        "--shared",
        action="append",
        default=[],
        metavar="NAME,...",
        help="the parameters common to all instances",
    )
    parser.add_argument(
        "--subgroup-checks", action="store_true", help="check every untrusted element, in every strategy"
    )
    parser.add_argument(
        "--emit",
        choices=STRATEGIES,
        metavar="STRATEGY",
        help="write the scheme with this verifier as CSDL, or with --format latex its equation",
    )
    options.add_strict(parser)
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    if not arguments.databases and arguments.emit in (None, "best"):
        raise options.UsageError("give a database with --pdb")
    if arguments.shared and not arguments.instances:
        raise options.UsageError("--shared needs --instances")
    (scheme,) = schemes_of(arguments)
    sizes, instances = dict(arguments.sizes), arguments.instances
    is_symbolic = isinstance(instances, str) and instances not in sizes
    if isinstance(instances, str):
        letter, instances = instances, int(sizes.pop(instances, _USUAL_INSTANCES))
        if is_size(letter, scheme, arguments.function, sizes):
            raise options.UsageError(
                f"'{letter}' is a size of the scheme: give --instances a number, or another letter"
            )
    shared = tuple(name for names in arguments.shared for name in names.replace(",", " ").split())
    settings = BatchOptions(arguments.bits, instances, shared, arguments.subgroup_checks)
    databases = databases_of(arguments)
    databases = as_databases(databases, arguments.prices, arguments.unit) if databases else []
    if arguments.emit:
        return _emit_verifier(scheme, databases, sizes, settings, arguments)
    comparison = compare_batches(scheme, arguments.function, databases, sizes, settings)
    table = comparison.table(is_symbolic, keep_units=bool(arguments.unit))
    table = replace(
        table,
        notes=[*table.notes, *price_notes(arguments.prices)],
        warnings=_warnings(comparison, scheme, databases, arguments),
    )
    if chosen_format(arguments) != "latex":
        return emit(table, arguments)
    if warn(table.warnings, arguments):
        return 1
    write(table.render("latex") + _equations(comparison), arguments)
    return 0


def _warnings(
    comparison: BatchComparison, scheme: Scheme, databases: Sequence[Database], arguments: Namespace
) -> list[Diagnostic]:
    subject = Subject(scheme, scheme.name, arguments.function, {})
    return [*comparison.warnings, *idle_prices(arguments.prices, [subject], databases)]


def _equations(comparison: BatchComparison) -> str:
    """The best equation on each database, or where batching does not pay, the one with fewest pairings."""
    by_name = {(row.database, row.strategy): row for row in comparison.rows}
    parts = []
    for database in dict.fromkeys(row.database for row in comparison.rows):
        for strategy in ("best", "full"):
            if equation := by_name[database, strategy].equation_latex():
                parts.append(f"\n% The strategy {strategy} on {' '.join(database.split())}\n{equation}")
                break
    return "".join(parts)


def _emit_verifier(
    scheme: Scheme,
    databases: list[Database],
    sizes: dict[str, int],
    settings: BatchOptions,
    arguments: Namespace,
) -> int:
    if arguments.emit == "best" and len(databases) > 1:
        raise options.UsageError("the best verifier differs between databases: give just one")
    derived = derive(scheme, arguments.function, arguments.emit, next(iter(databases), None), sizes, settings)
    text = derived.latex() if chosen_format(arguments) == "latex" else derived.source(arguments.emit)
    if text is None:
        raise OpcountError(
            f"the strategy {arguments.emit} leaves the verifier as it is, so there is no combined equation",
            remedy="emit another strategy, or drop --format latex",
        )
    warnings = list(derived.deriver.warnings())
    if arguments.emit == "best":  # the choice rests on the prices, so a doubt about them is one about it
        comparison = compare_batches(scheme, arguments.function, databases, sizes, settings)
        warnings = _warnings(comparison, scheme, databases, arguments)
    if warn(warnings, arguments):
        return 1
    write(text, arguments)
    return 0
