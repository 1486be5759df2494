"""Counting small schemes in tests."""

from collections import Counter

import opcount
from opcount.counting.notation import is_bookkeeping

GLOBALS = """
param n = 10; param m = 3;
group1 g, h, k, u; group2 v, w; target t; integer a, b;
"""


def scheme_of(body, before=""):
    return opcount.parse_scheme(f"{GLOBALS}{before}\nf() {{\n{body}\n}}", "test.csdl")


def tallied(uses):
    """Counts by `operation(arguments)`, without bookkeeping."""
    totals = Counter()
    for operation, arguments, count in uses:
        if not is_bookkeeping(operation):
            totals[f"{operation}({','.join(map(str, arguments))})" if arguments else operation] += count
    return {name: count for name, count in totals.items() if count}


def counted(formula, values):
    return tallied((use.operation, use.arguments, use.count) for use in formula.uses(values))


def counts(body, before="", **sizes):
    """The operations of `body` at these sizes, after checking that the symbolic formula agrees."""
    scheme = scheme_of(body, before)
    values = scheme.values(sizes)
    direct = counted(scheme.count_at("f", sizes), values)
    symbolic = scheme.count("f")
    if symbolic.holds_at(values):
        assert counted(symbolic, values) == direct
    return direct


def formula(body, before=""):
    result = scheme_of(body, before).count("f")
    assert not result.pinned
    return str(result)
