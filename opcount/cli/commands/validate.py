"""Compare the real time of a scheme's functions with their estimates, on this host.

The scheme's test_* functions run on the curve, and each function that they call is timed at its first call
outside a '!'. The curve is measured afresh at the same time, so that the machine's drift cancels.
"""

from argparse import ArgumentParser, Namespace

from opcount.cli import options
from opcount.cli.inputs import schemes_of
from opcount.cli.output import emit
from opcount.kernel.backends import BACKENDS
from opcount.measuring.validation import validate

EXAMPLE = "opcount validate ahnop bls --curve bls12-381"


def configure(parser: ArgumentParser) -> None:
    options.add_schemes(parser)
    add = parser.add_argument
    add("--curve", required=True, help="a name, rsa-BITS, composite-BITS, or a curve file")
    options.add_functions(parser)
    options.add_sizes(parser)
    add("--backend", choices=BACKENDS, help="the arithmetic to time (default: the fastest that runs here)")
    add("--seed", type=int, help="repeat the random values of a run")
    add("--quick", action="store_true", help="shorter tables and fewer samples")
    add("--save", metavar="FILE", help="keep the database that gave the estimates")
    add("--unit", choices=("ns", "us", "ms", "s"), help="the unit of times")
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    validation = validate(
        schemes_of(arguments),
        arguments.curve,
        sizes=arguments.sizes,
        functions=arguments.functions,
        backend=arguments.backend,
        seed=arguments.seed,
        quick=arguments.quick,
        save=arguments.save,
    )
    return emit(validation.table(arguments.unit), arguments)
