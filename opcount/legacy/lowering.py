"""From our operations to the few that every 2019 database defines."""

from collections.abc import Iterator
from dataclasses import replace

from opcount.counting.formula import Formula, Term
from opcount.databases.pricelist import is_free

_PAIRING_GROUPS = ("GROUP1", "GROUP2", "TARGET")

KNOWN_IN_2019 = frozenset(
    [f"{group}_{kind}" for group in _PAIRING_GROUPS for kind in ("assign", "mul", "batch", "bitexp")]
    + [f"INTEGER_{kind}" for kind in ("assign", "add", "sub", "mul", "uminus", "eq", "logical_and")]
    + ["pairing_batch", "TARGET_eq", "GROUP_assign", "LIST_LITERAL_assign", "LIST_VARIABLE_assign"]
)

# The operation that a 2019 database has in place of each of these. It takes the same leading arguments.
STAND_INS = {
    **{
        f"{group}_{kind}": f"{group}_mul"
        for group in (*_PAIRING_GROUPS, "GROUP")
        for kind in ("div", "square")
    },
    **{
        f"{group}_fixed_{kind}": f"{group}_{kind}"
        for group in (*_PAIRING_GROUPS, "GROUP")
        for kind in ("batch", "bitexp")
    },
    "INTEGER_div": "INTEGER_mul",
    "pairing_fixed_batch": "pairing_batch",
}


def is_negligible(operation: str) -> bool:
    """Bookkeeping and scalar work that had no name in 2019."""
    return is_free(operation) and operation not in KNOWN_IN_2019 and operation not in STAND_INS


def lowered(formula: Formula) -> Formula:
    hooks = tuple(replace(hook, bodies=tuple(map(lowered, hook.bodies))) for hook in formula.hooks)
    return replace(formula, terms=tuple(_lowered_terms(formula)), hooks=hooks)


def _lowered_terms(formula: Formula) -> Iterator[Term]:
    for term in formula.terms:
        if term.operation == "pairing_fixed_batch":
            yield replace(term, operation="pairing_batch", arguments=term.arguments[:1])
        elif term.operation.startswith("GROUP_fixed"):
            yield term  # the user's preamble prices `group`, and may price its tables too
        elif not is_negligible(term.operation):
            yield replace(term, operation=STAND_INS.get(term.operation, term.operation))
