"""From one cell's settings to its figure."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar, cast

from opcount.counting.formula import SUMMARY_KEYS, Formula
from opcount.databases import Database, load_databases
from opcount.errors import Diagnostic, OpcountError, suggest
from opcount.operations import OPERATIONS
from opcount.reporting.assumptions import assumed_sizes, price_notes
from opcount.reporting.comparison import as_cost, price_subject
from opcount.reporting.crossovers import Series, find_crossovers
from opcount.reporting.ranges import parse_over
from opcount.reporting.selection import (
    Sizes,
    Subject,
    has_function,
    idle_prices,
    priced,
    require_function,
    sizes_of,
)
from opcount.reporting.sizes import ELEMENT_KEYS, at_defaults, byte_count, returned_counts
from opcount.reporting.studies.amounts import Amount, in_range
from opcount.reporting.studies.expressions import Expression, located, parse_expression
from opcount.reporting.studies.study import Choice, Range, Settings, named
from opcount.reporting.swept import SweptCost
from opcount.reporting.tables import Cost
from opcount.scheme import Scheme
from opcount.symbolic import Rational, Size
from opcount.symbolic.size import simplest

MAX_FIGURES = 200_000

COST = parse_expression("cost")
COUNT_NAMES = ("formula", *SUMMARY_KEYS, *ELEMENT_KEYS, "other_bits")
FUNCTION_NAMES = ("cost", "bytes", *COUNT_NAMES)

T = TypeVar("T")


class NoCrossover(OpcountError):
    """A table shows this in the cell, and a finding does not hold."""


class Calculator:
    """What the figures of one report share: finished work, and the warnings and sources met on the way."""

    def __init__(self, host: bool) -> None:
        self.host = host
        self.warnings: list[Diagnostic] = []
        self.databases: dict[str, Database] = {}
        self.priced: list[Database] = []
        self.prices: list[Mapping[str, str]] = []
        self._subjects: dict[Hashable, Subject] = {}
        self._kept: dict[str, None] = {}
        self._all_subjects: list[Subject] = []
        self._all_prices: dict[str, str] = {}
        self._done: dict[Hashable, Any] = {}
        self._figures = 0

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._done:
            self._done[key] = work()
        return cast(T, self._done[key])

    def use(self, subject: Subject) -> None:
        if (key := _identity(subject)) not in self._subjects:
            self._subjects[key] = subject
            self._all_subjects.append(subject)
            self.warnings += subject.scheme.warnings

    def supply(self, prices: Mapping[str, str]) -> None:
        self.prices += [prices] * bool(prices)
        self._all_prices.update(prices)

    def unused_prices(self) -> list[Diagnostic]:
        """Known only at the end, since one scheme may use a price that is given to all."""
        return list(idle_prices(self._all_prices, self._all_subjects, self.priced))

    def assumptions(self) -> list[str]:
        """The sizes that all figures since the last call have shared, and the prices supplied to any."""
        notes = [*assumed_sizes(self._subjects.values()), *chain(*map(price_notes, self.prices))]
        if self._kept:
            notes.append(f"Not measured on this machine: {', '.join(self._kept)}.")
        self._subjects, self.prices, self._kept = {}, [], {}
        return list(dict.fromkeys(notes))

    def spend(self) -> None:
        self._figures += 1
        if self._figures > MAX_FIGURES:
            raise OpcountError(
                f"the study needs over {MAX_FIGURES:,} figures", remedy="give its ranges a step"
            )

    def stand_in(self, database: Database, settings: Settings) -> Database:
        """The database that this report uses where the study names `database`."""
        choice = settings.get(f"host.{database.name}")
        if not self.host:
            return database
        is_kept = choice and choice.values[0][0] == database.name
        if database.name.startswith("host-") and (is_kept or not choice):
            return database
        if is_kept:
            self._kept[database.name] = None
            return database
        name, folder = choice.values[0] if choice else (f"host-{database.provenance.curve}", None)
        try:
            return self.once(("host", name), lambda: load_databases(name, folder)[0])
        except OpcountError as error:
            if choice:
                raise
            reason = error.diagnostic.message if database.provenance.curve else "it names no curve"
            raise OpcountError(
                f"--host cannot replace {database.name}: {reason}",
                settings["database"].position,
                f"name a curve in the study, as in host: {{{database.name}: host-bls12-381}}",
            ) from error


@dataclass(frozen=True)
class Figure:
    """One combination of settings, and what each name means there. `swept` is the range being run."""

    calculator: Calculator
    settings: Settings
    swept: Range | None = None

    def one(self, key: str, default: Any = None) -> Any:
        choice = self.settings.get(key)
        if choice and len(choice.values) > 1:
            raise OpcountError(
                f"'{key}' has several values where one figure needs one",
                choice.position,
                f"name one '{key}' in that cell, column or 'where' entry",
            )
        return choice.values[0] if choice else default

    def required(self, key: str) -> Any:
        if key not in self.settings:
            raise OpcountError(
                f"this figure needs a {key}", remedy=f"add '{key}: ...' to the study, table or entry"
            )
        return self.one(key)

    @property
    def expression(self) -> Expression:
        return cast(Expression, self.one("show", COST))

    def amount(self) -> Amount:
        return self.expression.evaluate(self)

    def at(self, swept: Range, point: int) -> Figure:
        return Figure(self.calculator, self.settings | {f"set.{swept.size}": Choice((point,))}, swept)

    def formula(self) -> Formula:
        subject = self._subject(self.required("function"))
        key = ("count", *_identity(subject))
        formula = self.calculator.once(key, lambda: subject.scheme.count(subject.function, **subject.sizes))
        self.calculator.warnings += formula.warnings
        return formula

    def look_up(self, name: str, arguments: Sequence[Amount]) -> Amount:
        self.calculator.spend()
        if arguments:
            return self._entry(name, arguments)
        if f"where.{name}" in self.settings:
            return replace(self, settings=entered(self.settings, name)).amount()
        if name in FUNCTION_NAMES:
            return self._quantity(name)
        schemes = self.settings["scheme"].values if "scheme" in self.settings else ()
        if any(has_function(scheme, name) for scheme in schemes):
            return self._cost(name)
        params = (param.name for scheme in schemes for param in scheme.program.params)
        if f"set.{name}" in self.settings or name in params:
            return self.size(name)
        return self._entry(name, ())

    def size(self, name: str) -> Amount:
        if f"set.{name}" in self.settings:
            return Amount(in_range(self.one(f"set.{name}")))
        scheme = self.required("scheme")
        if name not in scheme.sizes:
            raise OpcountError(
                f"{scheme.name} has no size '{name}'", remedy=suggest(name, scheme.sizes, "write a number")
            )
        if name == "security_loss":
            return Amount(scheme.security_loss(**self._sizes) or 0)
        return self._count(Size.symbol(name))

    def crossover(self, first: Expression, second: Expression, over: str) -> Amount:
        swept = Range(*parse_over(over)).sampled()
        pair = self.series(first.text, first, swept), self.series(second.text, second, swept)
        if any(cost.lower_bound for series in pair for cost in series.costs):
            raise OpcountError(
                "a lower bound has no crossover", remedy="supply the missing prices under 'price'"
            )
        found = find_crossovers(swept.points, [pair])
        if not found:
            raise NoCrossover(f"there is no crossover in {over}", remedy="widen the range")
        return Amount(found[0].at, extrapolated=found[0].extrapolated)

    def series(self, label: str, expression: Expression, swept: Range) -> Series:
        def cost_at(point: int) -> Cost:
            with located(expression.position):
                return expression.evaluate(self.at(swept, point)).cost()

        return Series(label, [cost_at(point) for point in swept.points], cost_at)

    @cached_property
    def _sizes(self) -> Sizes:
        sizes = {name: self.one(f"set.{name}") for name in named(self.settings, "set")}
        return sizes_of(self.required("scheme"), sizes)

    @cached_property
    def database(self) -> Database:
        written = self.required("database")
        database = self.calculator.stand_in(written, self.settings)
        # The study's prices and unit were written for its own databases.
        prices = {name: choice.values[0] for name, choice in named(self.settings, "price").items()}
        prices, unit = prices if database is written else {}, self.one("unit")

        def adjusted() -> Database:
            result = priced(database, prices, unit)
            self.calculator.warnings += result.warnings
            self.calculator.priced.append(result)
            converts = unit and (database is written or result.converts_to(unit))
            return result.in_unit(unit) if converts else result

        self.calculator.databases[database.name] = database
        self.calculator.supply(prices)
        return self.calculator.once(("database", id(database), tuple(prices.items()), unit), adjusted)

    def _subject(self, function: str) -> Subject:
        scheme = self.required("scheme")
        require_function([scheme], function)
        subject = Subject(scheme, scheme.name, function, self._sizes)
        if not self._is_batched(function):
            self.calculator.use(subject)
            return subject
        stated = {"instances": self.one("instances")} if "instances" in self.settings else {}
        self.calculator.use(replace(subject, sizes={**self._sizes, **stated}))
        return self._batched(scheme, function)

    def _is_batched(self, function: str) -> bool:
        asked = self.one("batch", "none") != "none" or "instances" in self.settings
        return asked and function == self.required("function")

    def _batched(self, scheme: Scheme, function: str) -> Subject:
        from opcount.batching import BatchOptions
        from opcount.batching.comparison import derive

        given = {key: self.one(key) for key in ("bits", "instances", "shared") if key in self.settings}
        options, strategy = BatchOptions(**given), self.one("batch", "none")
        database = self.database if "database" in self.settings else None
        key = ("batch", id(scheme), function, strategy, id(database), *self._sizes.items(), options)
        derived = self.calculator.once(
            key, lambda: derive(scheme, function, strategy, database, self._sizes, options)
        )
        self.calculator.warnings += derived.deriver.warnings()
        sizes = {**self._sizes, derived.deriver.size or "": options.instances or 1}
        return Subject(derived.scheme, derived.scheme.name, function, sizes_of(derived.scheme, sizes))

    def _quantity(self, name: str) -> Amount:
        if name == "cost":
            return self._cost(self.required("function"))
        if name == "formula":
            raise OpcountError(
                "'formula' is not a number", remedy="show it alone, or use a count such as 'pairings'"
            )
        if name in SUMMARY_KEYS:
            return self._count(self.formula().summary()[name])
        subject = self._subject(self.required("function"))
        values = self._returned(subject)
        if name != "bytes":
            return self._count(Size.total(counts[name] for counts in values))
        parts = [
            part for counts in values if (part := byte_count(subject, self.database, counts)) is not None
        ]
        if len(parts) < len(values):
            raise OpcountError(
                f"{self.database.name} lacks element sizes",
                remedy="add GROUP1_bytes and its kin to its constants",
            )
        return self._count(Size.total(parts))

    def _returned(self, subject: Subject) -> list[dict[str, Size]]:
        values, wanted = returned_counts(subject, self.calculator.warnings), self.one("returned", ())
        names = [name for name, _ in values]
        for name in wanted:
            if name not in names:
                remedy = suggest(name, names, "it returns " + ", ".join(names))
                raise OpcountError(
                    f"{subject.function} returns no '{name}'", self.settings["returned"].position, remedy
                )
        return [counts for name, counts in values if not wanted or name in wanted]

    def _count(self, size: Size) -> Amount:
        if size.constant is not None:
            return Amount(in_range(size.constant))
        single = "database" in self.settings and len(self.settings["database"].values) == 1
        subject = Subject(self.required("scheme"), "", "", self._sizes)
        return Amount(at_defaults(size, subject, self.database if single else None), formula=size)

    def _cost(self, function: str) -> Amount:
        subject, database, warnings = self._subject(function), self.database, self.calculator.warnings
        if self.swept and self.swept.size in subject.sizes and not self._is_batched(function):
            cost = self._swept_cost(subject, self.swept)
        else:
            key = ("cost", *_identity(subject), id(database))
            cost = as_cost(
                self.calculator.once(key, lambda: price_subject(subject, database, warnings)).estimate
            )
        return Amount(cost.value, cost.unit, None, cost.spread, cost.lower_bound, cost.extrapolated)

    def _swept_cost(self, subject: Subject, swept: Range) -> Cost:
        """All the points of a range share one count."""
        sizes = dict(subject.sizes)
        point = cast(int, sizes.pop(swept.size))
        subject, database, warnings = replace(subject, sizes=sizes), self.database, self.calculator.warnings
        key = ("swept", *_identity(subject), id(database), swept.size)
        line = self.calculator.once(
            key, lambda: SweptCost(subject, database, swept.size, swept.points, warnings)
        )
        return line.cost_at(point)

    def _entry(self, name: str, arguments: Sequence[Amount]) -> Amount:
        if "database" in self.settings:
            database = self.database
            if name in database.constants and not arguments:
                return Amount(database.constants[name])
            if name in OPERATIONS or name in database.costs():
                return _quote(database, name, arguments)
        known = [*named(self.settings, "where"), *FUNCTION_NAMES, *OPERATIONS]
        raise OpcountError(
            f"'{name}' means nothing here", remedy=suggest(name, known, "define it under 'where'")
        )


def entered(settings: Settings, name: str) -> Settings:
    """The settings of a `where` entry. It cannot refer to itself, and does not inherit `show`."""
    outer = {key: choice for key, choice in settings.items() if key not in (f"where.{name}", "show")}
    choice = settings[f"where.{name}"]
    inner: Settings = choice.values[0]
    return outer | {"show": Choice((Expression(COST.tree, choice.position),))} | inner


def _identity(subject: Subject) -> tuple[Hashable, ...]:
    return id(subject.scheme), subject.function, frozenset(subject.sizes.items())


def _quote(database: Database, name: str, arguments: Sequence[Amount]) -> Amount:
    parameters = OPERATIONS[name].parameters if name in OPERATIONS else ()
    numbers: tuple[Rational, ...] = tuple(Fraction(argument.value) for argument in arguments)
    if len(numbers) != len(parameters) or any(number < 0 for number in numbers):
        spelling = f"{name}({', '.join(parameters)})" if parameters else name
        raise OpcountError(
            f"these are not the arguments of {name}", remedy=f"write {spelling}, with none negative"
        )
    quote = database.quote(name, tuple(map(simplest, numbers)))
    if quote.missing:
        raise OpcountError(f"{database.name} has no price for {name}", remedy="supply one under 'price'")
    return Amount(quote.cost, database.unit, spread=quote.spread, extrapolated=quote.extrapolated)
