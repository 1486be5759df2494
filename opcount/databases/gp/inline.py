"""A scheme's `inline` text, which runs after the database as it did in the 2019 pipeline."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from opcount.databases.formulas import names_in
from opcount.databases.gp.export import extended
from opcount.databases.gp.program import Program, plain_numbers
from opcount.databases.gp.sandbox import Reply
from opcount.databases.gp.statements import Statement, split_statements
from opcount.databases.pricelist import PriceList
from opcount.errors import Diagnostic, OpcountError
from opcount.files.reading import Source
from opcount.operations import CALL_PREFIX, CONSTANTS, OPERATIONS

if TYPE_CHECKING:
    from opcount.language.tree import Inline

Numbers = Mapping[str, int | Fraction]


def inline_statements(inlines: Sequence[Inline]) -> tuple[Statement, ...]:
    return tuple(
        statement
        for inline in inlines
        for statement in split_statements(Source(inline.position.file, inline.text), inline.position)
    )


@lru_cache(maxsize=16)
def numbers_of(inlines: tuple[Inline, ...]) -> Numbers:
    """With no database, a statement that reads one is left out: GP would take its names for polynomials."""
    statements = inline_statements(inlines)
    unknown = {name for statement in statements for name in statement.names if _belongs_to_database(name)}
    independent = []
    for statement in statements:
        if any(map(statement.reads, unknown & statement.names.keys())):
            unknown |= statement.assigned
        else:
            unknown -= statement.assigned
            independent.append(statement)
    program = Program(tuple(independent))
    return _sizes(program.values(program.names))


def check_overrides(inlines: Sequence[Inline], overridden: Collection[str], used: Collection[str]) -> None:
    """The text runs as written, so what it computes from a size that the user sets would not follow."""
    sources = {name: name for name in overridden}
    for statement in inline_statements(inlines):
        for name, value in _assignments(statement):
            source = next((sources[word] for word in re.findall(r"\w+", value) if word in sources), None)
            if source and name not in overridden and (name in used or _is_price(name)):
                raise OpcountError(
                    f"'{name}' is computed from '{source}' here, so it would not follow the value set",
                    statement.names.get(name, statement.position),
                    f"set {name} too, or make both of them `param` sizes",
                )
            if source:
                sources.setdefault(name, source)


def _assignments(statement: Statement) -> list[tuple[str, str]]:
    """Each name with the text of its value, up to the definition of a function, which runs only later."""
    immediate = re.split(r"(?:^|;)\w+\([^()]*\)=(?!=)", statement.text)[0]
    return re.findall(r"(?:^|;)(\w+)=(?!=)([^;]*)", immediate)


def apply_inlines(
    prices: PriceList,
    program: Program | None,
    inlines: tuple[Inline, ...],
    paper_numbering: bool,
    database: str,
    supplied: Collection[str],
) -> tuple[PriceList, Program | None, Numbers, list[Diagnostic]]:
    """The prices and the GP program after the text has run, the numbers that it assigns, and warnings.

    Without a `program`, `prices` already hold the `supplied` ones, which the text cannot undo.
    """
    own = Program(inline_statements(inlines))
    if program is None and not any(
        _belongs_to_database(name) or name in prices.constants for name in own.names
    ):
        return prices, None, numbers_of(inlines), []
    groups = {name.partition("_")[0] for name in own.names if _is_price(name)}
    paper_numbering = "GROUP0" in groups or (paper_numbering and "GROUP2" not in groups)
    before = program or _exported(prices, paper_numbering, supplied)
    after = replace(before, statements=(*before.statements, *own.statements))
    old, new = before.values(own.names), after.values(own.names)
    changed = {name: value for name, value in new.items() if value != old.get(name)}
    if program is None:
        changed = {name: value for name, value in changed.items() if after.operation(name) not in supplied}
        doubts = list(_reassignments(prices, after, changed, database))
        return prices.updated(dict(after.definitions(changed))), None, _sizes(changed), doubts
    doubts = [
        Diagnostic(
            "warning",
            f"{database} numbers its groups unlike this scheme, so {name} here is in its "
            f"{'second' if program.paper_numbering else 'first'} source group",
            position,
            "number the groups alike in the scheme and the database",
        )
        for name, position in own.names.items()
        if name.startswith("GROUP1_") and _is_price(name) and paper_numbering != program.paper_numbering
    ]
    # A GP function reads its variables when it is called, so every price must come from the longer program.
    names = {*changed, *map(program.spelled, prices.given)}
    return prices.updated(dict(after.definitions(after.values(names)))), after, _sizes(changed), doubts


def _exported(prices: PriceList, paper_numbering: bool, supplied: Collection[str]) -> Program:
    blank = Program((), prices.unit, paper_numbering=paper_numbering, clock_hz=prices.clock_hz)
    plain = (name for name in supplied if _is_price(name) and not prices.given[name].parameters)
    pins = tuple((blank.spelled(name), prices.quote(name).cost) for name in plain)
    return replace(extended(blank, prices), pins=pins)


def _reassignments(
    prices: PriceList, program: Program, changed: Collection[str], database: str
) -> Iterator[Diagnostic]:
    """The text runs once a YAML database is built, so what it changes there is followed only in part."""
    for name in changed:
        ours = program.operation(name)
        if ours in OPERATIONS and prices.definition(ours):
            yield Diagnostic(
                "warning",
                f"{database} already prices {name}, and its other prices may not follow this value",
                program.names[name],
                f"remove the assignment, and use --price {ours}=VALUE",
            )
        elif ours in prices.constants and _shapes_prices(ours, prices):
            yield Diagnostic(
                "warning",
                f"{database} keeps its own {name} for its prices; this value is only a size of the scheme",
                program.names[name],
                "rename the size; or to change the prices, set it in a database that extends this one",
            )


def _shapes_prices(constant: str, prices: PriceList) -> bool:
    """Schemes often set a security level or an element's size for their own use."""
    if constant != "Sep" and not constant.endswith("_bytes"):
        return True
    return any(constant in names_in(definition.text) for definition in prices.given.values())


def _is_price(name: str) -> bool:
    return name in OPERATIONS or name.startswith((CALL_PREFIX, "GROUP0_", "FFT"))


def _belongs_to_database(name: str) -> bool:
    return name in CONSTANTS or _is_price(name)


def _sizes(values: Mapping[str, Reply]) -> Numbers:
    return {name: value for name, value in plain_numbers(values).items() if not _is_price(name)}
