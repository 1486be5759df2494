"""Refusing at once a run that the counter can tell would not finish."""

from collections.abc import Mapping

from opcount.counting.facts import Facts
from opcount.counting.loops import EndlessLoop
from opcount.counting.session import Session
from opcount.errors import OpcountError
from opcount.language.tree import Program
from opcount.symbolic import ONE, Rational

MAX_OPERATIONS = 5_000_000


def refuse_too_much_work(program: Program, test: str, sizes: Mapping[str, Rational]) -> bool:
    """Gives whether the test could be counted, which shows that its loops on sizes end."""
    try:
        terms = Session(Facts(program), sizes, {}, "run").formula(program.by_name[test]).terms
    except EndlessLoop:
        raise
    except OpcountError:
        return False  # what cannot be counted may still run
    for term in terms:
        bases = (
            term.arguments[-2] if term.operation.endswith(("batch", "bitexp")) and term.arguments[1:] else ONE
        )
        work = term.total(term.arguments[0] if term.operation.startswith("pairing") else bases).constant
        if work is not None and work > MAX_OPERATIONS:
            raise OpcountError(
                f"running this is over the limit of {MAX_OPERATIONS:,} operations at one place",
                term.position,
                "run smaller sizes with --set; `estimate` takes any size",
            )
    return True
