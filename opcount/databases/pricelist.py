"""The evaluation of prices: given ones, derived ones, and a record of what each figure rests on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import inf
from threading import RLock
from typing import NamedTuple

from opcount.databases.expressions import Arguments, Evaluator, Expression, compile_expression
from opcount.databases.formulas import Scope, read_cost
from opcount.databases.rules import Rules
from opcount.databases.tables import Reading
from opcount.databases.units import conversion, inconvertible
from opcount.errors import OpcountError, Position, suggest
from opcount.operations import OPERATIONS, Operation

MAX_PRICE_DEPTH = 40
MAX_PRICE_STEPS = 20_000

_REMEMBERED_QUOTES = 100_000
_SAMPLE_ARGUMENTS = {"n": 2.0, "m": 1.0, "f": 1.0}
_SAMPLE_LENGTH = 128.0
_NOWHERE = Position("<rule>")

_PLAIN = Operation("", (), "a declared function")

_Call = tuple[str, Arguments]


class Definition(NamedTuple):
    """One price. `text` is how it reads to people; `rule` is set if a rule derived it."""

    parameters: tuple[str, ...]
    body: Expression
    text: str
    position: Position | None = None
    spread: float = 0.0
    rule: str = ""
    calibrated: bool = False


class Quote(NamedTuple):
    """The cost of one operation. It is a lower bound if `missing` names operations that have no price.

    `spread` is relative, and the largest of the prices used.
    """

    cost: float
    spread: float = 0.0
    extrapolated: bool = False
    rules: frozenset[str] = frozenset()
    missing: frozenset[str] = frozenset()
    calibrated: bool = False


class Definitions(Mapping[str, Definition]):
    """Definitions that are made when first needed, since an estimate uses few of a database's."""

    def __init__(self, names: Iterable[str], make: Callable[[str], Definition]) -> None:
        self._made: dict[str, Definition | None] = dict.fromkeys(names)
        self._make = make

    def __getitem__(self, name: str) -> Definition:
        definition = self._made[name] = self._made[name] or self._make(name)
        return definition

    def __contains__(self, name: object) -> bool:
        return name in self._made

    def __iter__(self) -> Iterator[str]:
        return iter(self._made)

    def __len__(self) -> int:
        return len(self._made)


class PriceList:
    """Prices in one unit, evaluated on demand and remembered."""

    def __init__(
        self,
        given: Mapping[str, Definition],
        constants: Mapping[str, int | Fraction],
        unit: str,
        clock_hz: float | None = None,
        symmetric: bool = False,
    ) -> None:
        self.given = given
        self.constants = constants
        self.unit = unit
        self.clock_hz = clock_hz
        self.symmetric = symmetric
        self._derived: dict[str, Definition | None] = {}
        self._evaluators: dict[str, Evaluator] = {}
        self._quotes: dict[_Call, Quote] = {}
        self._underway: dict[_Call, list[Quote]] = {}
        self._parts: list[Quote] = []
        self._steps = 0
        self._lock = RLock()

    def updated(self, definitions: Mapping[str, Definition]) -> PriceList:
        def make(name: str) -> Definition:
            return definitions[name] if name in definitions else self.given[name]

        given = Definitions([*self.given, *definitions], make)
        return PriceList(given, self.constants, self.unit, self.clock_hz, self.symmetric)

    def scope(self, parameters: Sequence[str], unit: str) -> Scope:
        return Scope(parameters, self.constants, unit, self.factor_from)

    def factor_from(self, unit: str, position: Position) -> float:
        factor = conversion(unit, self.unit, self.clock_hz)
        if factor is None:
            raise inconvertible(unit, self.unit, position, "the database")
        return factor

    def definition(self, operation: str) -> Definition | None:
        if operation in self.given:
            return self.given[operation]
        if operation not in self._derived:
            self._derived[operation] = self._derive(operation)
        return self._derived[operation]

    def _derive(self, operation: str) -> Definition | None:
        rules = Rules(self.given, self.constants, self.symmetric, self._tabled_bits(operation))
        if operation not in OPERATIONS or not (derivation := rules.derive(operation)):
            return None
        parameters = OPERATIONS[operation].parameters
        body = read_cost(derivation.formula, _NOWHERE, self.scope(parameters, self.unit))
        return Definition(parameters, body, derivation.formula, rule=derivation.rule)

    def _tabled_bits(self, product: str) -> float:
        short = self.given.get(product.replace("_batch", "_bitexp")) if product.endswith("_batch") else None
        tables = [part.value for part in short.body.walk() if part.kind == "table"] if short else []
        rows = (row for table in tables for row in zip(table.points, table.entries, strict=True))
        return max((bits for bits, row in rows if row.points[-1] > 1), default=0.0)

    def quote(self, operation: str, arguments: Arguments = ()) -> Quote:
        known = self._quotes.get((operation, arguments))
        if known is not None:
            return known
        with self._lock:
            if len(self._quotes) > _REMEMBERED_QUOTES:
                self._quotes.clear()
            self._steps, self._parts = 0, []
            try:
                self.use(operation, arguments)
                return self._parts[0]
            except RecursionError as error:
                raise self._error(operation, arguments, "is nested too deeply", "simplify it") from error
            finally:
                self._underway.clear()

    def use(self, operation: str, arguments: Arguments) -> float:
        """The cost of a price that the one being evaluated refers to."""
        call = operation, arguments
        quote = self._quotes.get(call)
        if quote is None:
            quote = self._quotes[call] = self._evaluate(operation, arguments)
        self._parts.append(quote)
        return quote.cost

    def look_up(self, read: Callable[[Arguments], Reading], arguments: Arguments) -> float:
        reading = read(arguments)
        if reading.extrapolated or reading.missing:
            self._parts.append(Quote(0.0, extrapolated=reading.extrapolated, missing=reading.missing))
        return reading.cost

    def _evaluate(self, operation: str, arguments: Arguments) -> Quote:
        definition = self.definition(operation)
        parameters = (definition or OPERATIONS.get(operation) or _PLAIN).parameters
        if len(arguments) != len(parameters):
            raise OpcountError(
                f"{operation} takes the arguments ({', '.join(parameters)})", remedy="give each"
            )
        if arguments and min(arguments) <= 0 and (trivial := self._trivial(operation, arguments)):
            return trivial
        if definition is None:
            return Quote(0.0) if is_free(operation) else Quote(0.0, missing=frozenset([operation]))
        self._enter(operation, arguments)
        try:
            cost = float(self._evaluator(operation, definition)(arguments))
        except (ArithmeticError, ValueError) as error:
            problem = "is too large" if isinstance(error, OverflowError) else f"is undefined ({error})"
            raise self._error(operation, arguments, problem, "check its formula and arguments") from error
        if not 0 <= cost < inf:
            problem = f"comes to {cost:g} {self.unit}"
            raise self._error(operation, arguments, problem, "a cost is finite and not negative")
        parts, self._parts = self._parts, self._underway.pop((operation, arguments))
        return _combine(cost, definition, parts)

    def _trivial(self, operation: str, arguments: Arguments) -> Quote | None:
        """A product with no exponents or no pairings leaves only its plain factors to multiply."""
        if operation not in OPERATIONS:
            return None
        named = dict(zip(OPERATIONS[operation].parameters, arguments, strict=True))
        if min(arguments) < 0:
            raise self._error(operation, arguments, "has a negative argument", "check the sizes")
        if named.get("n", 1) and (named.get("k", 1) or "n" not in named):
            return None
        if named.get("m", 0) <= 1:
            return Quote(0.0)
        self.use(f"{operation.partition('_')[0]}_mul", ())
        multiplication = self._parts.pop()
        return multiplication._replace(cost=(named["m"] - 1) * multiplication.cost)

    def _enter(self, operation: str, arguments: Arguments) -> None:
        self._steps += 1
        if (operation, arguments) in self._underway:
            circle = " -> ".join([*(name for name, _ in self._underway), operation])
            culprit = next((call for call in self._underway if call[0] in self.given), (operation, arguments))
            raise self._error(*culprit, f"depends on itself: {circle}", "give one of these as a number")
        if len(self._underway) > MAX_PRICE_DEPTH or self._steps > MAX_PRICE_STEPS:
            limits = f"{MAX_PRICE_DEPTH} levels or {MAX_PRICE_STEPS} steps"
            raise self._error(*next(iter(self._underway)), f"takes over {limits}", "write it in closed form")
        self._underway[operation, arguments], self._parts = self._parts, []

    def _evaluator(self, operation: str, definition: Definition) -> Evaluator:
        if operation not in self._evaluators:
            self._evaluators[operation] = compile_expression(definition.body, definition.parameters, self)
        return self._evaluators[operation]

    def _error(self, operation: str, arguments: Arguments, problem: str, remedy: str) -> OpcountError:
        definition = self.definition(operation)
        position = definition.position if definition else None
        if definition and definition.rule:
            problem += f", by the rule {definition.text}"
            sources = (self.given[name] for name in sorted(definition.body.prices()) if name in self.given)
            position = next((source.position for source in sources), None)
        return OpcountError(f"the price of {spell(operation, arguments)} {problem}", position, remedy)

    def check(self, operations: Sequence[str]) -> None:
        """Refuse now, not in some later estimate, a price that refers to nothing or cannot be evaluated."""
        for operation in operations:
            definition = self.given[operation]
            for part in definition.body.walk():
                if part.kind == "price":
                    self._check_reference(part.value, len(part.operands), definition)
        for operation in operations:
            if operation in OPERATIONS or not self.given[operation].parameters:
                parameters = OPERATIONS[operation].parameters if operation in OPERATIONS else ()
                self.quote(operation, tuple(_SAMPLE_ARGUMENTS.get(p, _SAMPLE_LENGTH) for p in parameters))

    def _check_reference(self, name: str, arity: int, user: Definition) -> None:
        target = self.definition(name) or OPERATIONS.get(name)
        if target is None:
            known = [*user.parameters, *self.constants, *self.given, *OPERATIONS]
            remedy = suggest(name, known, "add it under 'prices' or 'constants'")
            raise OpcountError(f"'{name}' is not defined in this database", user.position, remedy)
        if len(target.parameters) != arity:
            remedy = f"write {name}({', '.join(target.parameters)})" if target.parameters else f"write {name}"
            raise OpcountError(f"{name} is given {arity} arguments", user.position, remedy)
        if not isinstance(target, Definition) and not target.free and not _joins_factors(name, user):
            raise OpcountError(f"this uses {name}, which has no price", user.position, f"give {name} a price")


def is_free(operation: str) -> bool:
    return operation in OPERATIONS and OPERATIONS[operation].free


def spell(operation: str, arguments: Sequence[float | Fraction]) -> str:
    if not arguments:
        return operation
    return f"{operation}({','.join(f'{float(argument):.15g}' for argument in arguments)})"


def _joins_factors(name: str, user: Definition) -> bool:
    """A table's plain factors were not written by its author, and may be left unpriced."""
    return name.endswith("_mul") and any(part.kind == "table" for part in user.body.walk())


def _combine(cost: float, definition: Definition, parts: Sequence[Quote]) -> Quote:
    spread, extrapolated, calibrated = definition.spread, False, definition.calibrated
    rules = frozenset([definition.rule] if definition.rule else [])
    missing: frozenset[str] = frozenset()
    for part in set(parts):
        spread = max(spread, part.spread)
        extrapolated |= part.extrapolated
        calibrated |= part.calibrated
        rules |= part.rules
        missing |= part.missing
    return Quote(cost, spread, extrapolated, rules, missing, calibrated)
