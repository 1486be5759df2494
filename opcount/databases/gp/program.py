"""GP statements, the sandbox that has run them, and their values as prices."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from threading import Lock

from opcount.databases.expressions import Arguments, Expression, parameter
from opcount.databases.gp.sandbox import Reply, Sandbox
from opcount.databases.gp.spelling import gp_name, gp_number
from opcount.databases.gp.statements import Statement
from opcount.databases.pricelist import Definition, is_free
from opcount.databases.tables import Reading
from opcount.databases.units import UNITS, conversion, standard_unit
from opcount.errors import OpcountError, Position
from opcount.operations import CALL_PREFIX, OPERATIONS


@dataclass(frozen=True, eq=False)
class Program:
    """`symbol` is the unbound name that stands for the unit, if there is one.

    A name in `pins` keeps that value whatever the statements assign, so that `--price` reaches all its uses.
    """

    statements: tuple[Statement, ...]
    unit: str = ""
    symbol: str = ""
    paper_numbering: bool = False
    pins: tuple[tuple[str, float], ...] = ()
    clock_hz: float | None = None
    texts: tuple[str, ...] = ()  # the files as they were written, for exporting

    @cached_property
    def _session(self) -> _Session:
        return _Session(self.statements, self.pins, self.symbol)

    def described(self, unit: str, symbol: str, paper_numbering: bool, clock_hz: float | None) -> Program:
        """The same running program, once its values have shown how it names things."""
        program = replace(self, unit=unit, symbol=symbol, paper_numbering=paper_numbering, clock_hz=clock_hz)
        vars(program)["_session"] = self._session
        return program

    @cached_property
    def names(self) -> dict[str, Position]:
        """Every name in the text, at its last assignment or else its first mention."""
        names: dict[str, Position] = {}
        for statement in self.statements:
            assigned = statement.assigned
            for name, position in statement.names.items():
                if name.isascii() and (name in assigned or name not in names):
                    names[name] = position
        return names

    def spelled(self, operation: str) -> str:
        return gp_name(operation, self.paper_numbering)

    def operation(self, name: str) -> str:
        if self.paper_numbering and name.startswith(("GROUP0_", "GROUP1_")):
            return f"GROUP{int(name[5]) + 1}{name[6:]}"
        return "fft" if name == "FFT" else name

    def values(self, names: Collection[str]) -> dict[str, Reply]:
        """What each of these names holds. Built-in functions and unbound names are left out."""
        replies = self._session.read(list(names), self.statements[0].position) if names else []
        return {
            name: reply
            for name, reply in zip(names, replies, strict=True)
            if reply["type"] != "builtin" and reply.get("terms") != {name: 1}
        }

    def evaluate(self, text: str, position: Position) -> Reply:
        return self._session.read([text], position)[0]

    def start(self) -> tuple[Sandbox, str]:
        """A new sandbox that has run the statements, and what gp would have printed meanwhile."""
        return self._session.start(echo=True)

    def definitions(self, values: Mapping[str, Reply]) -> Iterator[tuple[str, Definition]]:
        for name, value in values.items():
            operation = self.operation(name)
            if operation not in OPERATIONS and not operation.startswith(CALL_PREFIX):
                continue
            parameters = OPERATIONS[operation].parameters if operation in OPERATIONS else ()
            # GP fills in zeros, and old files use spare parameters of a product as local variables.
            if _required_parameters(value) > len(parameters) and "n" not in parameters:
                continue  # a helper that happens to have an operation's name
            price = GpPrice(self, name, value.get("arity"))
            body = Expression("external", price, tuple(map(parameter, parameters)))
            yield operation, Definition(parameters, body, "GP", self.names[name])


@dataclass(frozen=True)
class GpPrice:
    """A variable, or a function of `arity` parameters."""

    program: Program
    name: str
    arity: int | None

    def read(self, arguments: Arguments) -> Reading:
        position = self.program.names[self.name]
        if arguments and self.arity is None:
            parameters = ",".join(OPERATIONS[self.program.operation(self.name)].parameters)
            raise OpcountError(
                f"{self.name} is not a function", position, f"define {self.name}({parameters})"
            )
        text = self.name if self.arity is None else f"{self.name}({','.join(map(gp_number, arguments))})"
        value = self.program.evaluate(text, position)
        if value["type"] != "linear":
            unbound = f", with {', '.join(value['names'])} unbound" if value.get("names") else ""
            problem = f"{text} is {value.get('text', '')[:80]}{unbound}, which is not a cost"
            raise OpcountError(problem, position, "make it a number, or a number times the unit")
        return self._reading(text, value["terms"], position)

    def _reading(self, text: str, terms: Mapping[str, float], position: Position) -> Reading:
        program, cost, missing = self.program, 0.0, set()
        for name, coefficient in terms.items():
            operation = program.operation(name)
            if name == program.symbol or not coefficient:
                cost += coefficient
            elif not name:
                problem = f"{text} has a part, {coefficient:g}, without the database's unit {program.symbol}"
                raise OpcountError(problem, position, f"multiply that part by {program.symbol}")
            elif operation in OPERATIONS or operation.startswith(CALL_PREFIX):
                missing |= set() if is_free(operation) else {operation}
            elif factor := conversion(standard_unit(name), program.unit, program.clock_hz):
                cost += coefficient * factor
            else:
                raise OpcountError(
                    f"{text} depends on '{name}', which has no value",
                    program.names.get(name, position),
                    f"assign {name}, or add the file that does: --pdb CURVE.pdb,COMMON.pdb",
                )
        return Reading(cost, missing=frozenset(missing))


def _required_parameters(value: Reply) -> int:
    if value["type"] != "function":
        return 0
    return int(value["arity"] - value["text"].partition("->")[0].count("="))


def plain_numbers(values: Mapping[str, Reply]) -> dict[str, int | Fraction]:
    numbers = {}
    for name, value in values.items():
        if value["type"] == "linear" and set(value["terms"]) == {""}:
            number = Fraction(value["exact"] or repr(value["terms"][""]))
            numbers[name] = number.numerator if number.denominator == 1 else number
    return numbers


def unit_symbol(prices: Sequence[Reply]) -> str:
    """The unbound name of which most costs are multiples, or nothing if most are plain numbers."""
    forms = [[name for name, part in price["terms"].items() if part] for price in prices if "terms" in price]
    votes = Counter(form[0] for form in forms if len(form) == 1)
    return max(votes, key=lambda name: (standard_unit(name) in UNITS, votes[name], not name), default="")


class _Session:
    """Keeps a sandbox that has run the statements, and starts another if that one had to be stopped."""

    def __init__(
        self, statements: Sequence[Statement], pins: Sequence[tuple[str, float]], symbol: str
    ) -> None:
        self._statements = statements
        self._pins = "".join(f"{name}={gp_number(value)}*{symbol or 1};" for name, value in pins)
        self._pinned = {name for name, _ in pins}
        self._sandbox: Sandbox | None = None
        self._lock = Lock()

    def start(self, echo: bool = False) -> tuple[Sandbox, str]:
        sandbox, printed = Sandbox(), []
        if self._pins:
            sandbox.run(Statement(self._pins, Position("--price"), {}), echo=False)
        for statement in self._statements:
            printed.append(sandbox.run(self._without_pinned(statement), echo=echo))
        return sandbox, "".join(printed)

    def _without_pinned(self, statement: Statement) -> Statement:
        """Sends each assignment to a pinned name elsewhere."""
        if self._pinned.isdisjoint(statement.names):
            return statement
        assignment = rf"\b(?:{'|'.join(self._pinned)})(?=(?:\(\))?[-+*/]?=(?!=))"
        return statement._replace(text=re.sub(assignment, "opcount_overridden", statement.text))

    def read(self, texts: Sequence[str], position: Position) -> list[Reply]:
        with self._lock:
            if self._sandbox is None or not self._sandbox.alive:
                self._sandbox = self.start()[0]
            return self._sandbox.read(texts, position)
