"""A performance database as its users see it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from opcount.databases.entries import unknown_operation
from opcount.databases.overrides import Override, apply_overrides, numbering_warnings, read_overrides
from opcount.databases.pricelist import PriceList, Quote
from opcount.databases.records import Provenance
from opcount.databases.rules import ROUGH_RULES
from opcount.databases.units import conversion, inconvertible, standard_unit
from opcount.errors import Diagnostic, OpcountError
from opcount.operations import CALL_PREFIX, OPERATIONS

if TYPE_CHECKING:
    from opcount.databases.gp.program import Program
    from opcount.language import tree
    from opcount.language.tree import Inline

# The length of a hashed input may need element sizes. A database without them gets those of BLS12-381.
USUAL_BYTES = {"GROUP1": 48, "GROUP2": 96, "TARGET": 576, "GROUP": 48, "RESIDUE": 384, "INTEGER": 32}
_SIZE_STANDINS = {"GROUP": ("GROUP1",), "GROUP1": ("GROUP",)}


@dataclass(frozen=True, eq=False, repr=False)
class Database:
    """What each operation costs, in `unit`, and where the figures came from.

    `paths` are the files that it was read from. `warnings` concern the database as a whole.
    """

    name: str
    provenance: Provenance
    _own_prices: PriceList
    paths: tuple[Path, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()
    _program: Program | None = None
    _overrides: tuple[Override, ...] = ()
    _unit: str = ""
    _inline_numbers: Mapping[str, int | Fraction] = field(default_factory=dict)
    _inlined: dict[tuple[tuple[Inline, ...], bool], Database] = field(default_factory=dict, init=False)

    @property
    def unit(self) -> str:
        return self._unit or self._own_prices.unit

    @property
    def symmetric(self) -> bool:
        """Whether two elements of one group can be paired."""
        return self._own_prices.symmetric

    @cached_property
    def constants(self) -> Mapping[str, int | Fraction]:
        """The numbers without a unit, such as `Sep` and `Order`."""
        return {**self._own_prices.constants, **self._inline_numbers}

    @property
    def security(self) -> int | Fraction | None:
        return self._own_prices.constants.get("Sep")

    def element_bytes(self, group: str) -> int | None:
        """The encoded size of an element of GROUP1, GROUP2, TARGET, GROUP, RESIDUE or INTEGER, if known."""
        standins = (
            ("GROUP1", "GROUP") if self.symmetric and "GROUP" in group else _SIZE_STANDINS.get(group, ())
        )
        for name in (group, *standins):
            if f"{name}_bytes" in self.constants:
                return ceil(self.constants[f"{name}_bytes"])
        return ceil(self.constants["Order"] / 8) if group == "INTEGER" and "Order" in self.constants else None

    def quote(self, operation: str, arguments: Sequence[float | Fraction] = ()) -> Quote:
        """The cost of one operation, with the rules and missing prices behind it."""
        try:
            quote = self._prices.quote(operation, tuple(map(float, arguments)))
        except OverflowError as error:
            raise OpcountError(
                f"an argument of {operation} is too large", remedy="check the sizes"
            ) from error
        return quote if self._scale == 1 else quote._replace(cost=quote.cost * self._scale)

    def cost(self, operation: str, *arguments: float | Fraction) -> float:
        """The cost of one operation, such as `cost("GROUP1_batch", 10, 0)`. It must have a price."""
        if not (
            operation in OPERATIONS or operation in self._prices.given or operation.startswith(CALL_PREFIX)
        ):
            raise unknown_operation(operation, None)
        quote = self.quote(operation, arguments)
        if quote.missing:
            missing = ", ".join(sorted(quote.missing))
            raise OpcountError(f"{self.name} has no price for {missing}", remedy="supply it with --price")
        return quote.cost

    def costs(self) -> dict[str, float]:
        """Each operation without arguments that is priced, outright or by a rule that is not rough."""
        names = [*OPERATIONS, *(name for name in self._prices.given if name not in OPERATIONS)]
        costs = {}
        for name in names:
            definition = self._prices.definition(name)
            if definition is None or definition.parameters or definition.rule in _UNLISTED_RULES:
                continue
            quote = self.quote(name)
            if not quote.missing and not (definition.rule and quote.rules & ROUGH_RULES.keys()):
                costs[name] = quote.cost
        return costs

    def converts_to(self, unit: str) -> bool:
        own = self._own_prices
        return conversion(own.unit, standard_unit(unit), own.clock_hz) is not None

    def in_unit(self, unit: str) -> Database:
        """The same database, with its costs in ns, us, ms, s, cycles or Mclk."""
        if not self.converts_to(unit):
            raise inconvertible(self._own_prices.unit, standard_unit(unit), None, f"the database {self.name}")
        return replace(self, _unit=standard_unit(unit))

    def with_prices(self, prices: Mapping[str, object] | Iterable[str]) -> Database:
        """The same database with prices supplied or overridden, as in `{"GROUP1_hash": "60 us"}`."""
        overrides = read_overrides(prices, self.unit)
        if not overrides:
            return self
        is_ambiguous = self._program and self._program.paper_numbering
        warnings = (*self.warnings, *(numbering_warnings(overrides, self.name) if is_ambiguous else ()))
        database = replace(self, warnings=warnings, _overrides=(*self._overrides, *overrides))
        _ = database._prices  # a bad price is refused here, not at its first use
        return database

    def for_program(self, program: tree.Program) -> Database:
        """The database as a scheme's tree sees it: after its `inline` text, in its numbering."""
        return self.with_inline(program.inlines, program.paper_numbering)

    def with_inline(self, inlines: Sequence[Inline], paper_numbering: bool = False) -> Database:
        """The same database after a scheme's `inline` GP text, whose numbers join the constants.

        `paper_numbering` says that the scheme calls its source groups group0 and group1.
        """
        if not inlines:
            return self
        key = tuple(inlines), paper_numbering
        if key not in self._inlined:
            from opcount.databases.gp.inline import apply_inlines

            # A GP database is run again for each supplied price. YAML's must be in place before the text.
            base = self if self._program else replace(self, _own_prices=self._prices, _overrides=())
            prices, program, numbers, doubts = apply_inlines(
                base._own_prices, self._program, *key, self.name, overridden_names(self)
            )
            warnings = (*self.warnings, *doubts)
            inlined = replace(
                base, warnings=warnings, _own_prices=prices, _program=program, _inline_numbers=numbers
            )
            self._inlined[key] = inlined._inlined[key] = inlined  # the text must not run twice
        return self._inlined[key]

    @property
    def _prices(self) -> PriceList:
        return self._overridden[0]

    @cached_property
    def _overridden(self) -> tuple[PriceList, Program | None]:
        program = self._program

        def propagate(prices: PriceList, name: str) -> PriceList:
            nonlocal program
            if program:
                from opcount.databases.gp.pinning import pin

                prices, program = pin(program, prices, name)
            return prices

        if not self._overrides:
            return self._own_prices, program
        helpers = program.names if program else ()
        prices = apply_overrides(self._own_prices, self._overrides, propagate, helpers)
        return prices, program

    @cached_property
    def _scale(self) -> float:
        return conversion(self._own_prices.unit, self.unit, self._own_prices.clock_hz) or 1.0

    def __repr__(self) -> str:
        return f"<Database {self.name}, in {self.unit}>"

    def _repr_html_(self) -> str:
        from opcount.reporting.databases import price_table

        return price_table(self)._repr_html_()


# These only repeat another price under a second name.
_UNLISTED_RULES = ("group-as-g1", "fixed-as-variable", "free-inverse")
# No scheme counts these, and no price is rescaled to follow them.
_ONLY_PARTS = ("FA", "FM", "FS", "FI", "eFA", "eFM", "eFS", "eFI", "Miller_Loop_fixed")


def contents(database: Database) -> tuple[PriceList, Program | None]:
    """For the modules that export and display a database: its prices, and the GP text behind them."""
    return database._overridden


def overridden_names(database: Database) -> list[str]:
    return [override.name for override in database._overrides]


def idle_overrides(database: Database, inline: Collection[str]) -> list[str]:
    """The supplied prices that no scheme counts, and that reach no price that one does or `inline` names."""
    prices, program = contents(database)
    waiting = {name for name in (*OPERATIONS, *prices.given) if _is_counted(name) or name in inline}
    used: set[str] = set()
    while waiting:
        used.add(name := waiting.pop())
        if definition := prices.definition(name):
            waiting |= definition.body.prices() - used
    statements = program.statements if program else ()
    return [
        name
        for name in dict.fromkeys(overridden_names(database))
        if name not in used and not any(each.reads(name) for each in statements if name in each.names)
    ]


def _is_counted(name: str) -> bool:
    return name.startswith(CALL_PREFIX) or (name in OPERATIONS and name not in _ONLY_PARTS)
