"""A 2019 database: GP files, read in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from opcount.databases.database import Database
from opcount.databases.gp.program import Program, plain_numbers, unit_symbol
from opcount.databases.gp.sandbox import Reply
from opcount.databases.gp.statements import split_statements
from opcount.databases.pricelist import PriceList
from opcount.databases.records import Provenance
from opcount.databases.units import standard_unit
from opcount.errors import Diagnostic, OpcountError
from opcount.files.reading import Source
from opcount.operations import CALL_PREFIX, OPERATIONS

UNKNOWN_UNIT = "units"

# What an exported file says about itself, which a 2019 file cannot.
UNIT, CLOCK, SYMMETRIC, UNPRICED = "OPCOUNT_UNIT", "OPCOUNT_CLOCK", "OPCOUNT_SYMMETRIC", "OPCOUNT_UNPRICED"

# A file that gives `Mclk` a value says thereby what its plain numbers count.
_UNIT_BY_MCLK: dict[object, str] = {1: "Mclk", 10**6: "cycles"}
_COSTLY = ("mul", "pow", "batch", "bitexp")


def read_gp_database(name: str, sources: Sequence[Source]) -> Database:
    statements = tuple(statement for source in sources for statement in split_statements(source))
    program = Program(statements, texts=tuple(source.text for source in sources))
    values = program.values(program.names)
    for unpriced in values.get(UNPRICED, {}).get("text", "").split():
        values.pop(unpriced, None)
    program = _described(program, values)
    numbers = plain_numbers(values)
    definitions = dict(program.definitions(values))
    if not definitions:
        raise OpcountError(
            "this is not a database: it is not YAML with 'prices:', and as GP it prices no operation",
            sources[0].position(),
            "define operations such as GROUP1_pow; GP files that belong together are joined by commas",
        )
    constants = {
        program.operation(key): value
        for key, value in numbers.items()
        if program.operation(key) not in definitions and not key.startswith("OPCOUNT_")
    }
    symmetric = numbers.get(SYMMETRIC, any(f"GROUP_{kind}" in definitions for kind in _COSTLY))
    prices = PriceList(definitions, constants, program.unit, program.clock_hz, bool(symmetric))
    provenance = Provenance(description="a GP database", source=", ".join(source.name for source in sources))
    paths = tuple(Path(source.name) for source in sources)
    warnings = (*_mixed_numbering(program, values), *_misspellings(program, values))
    return Database(name, provenance, prices, paths, warnings, program)


def _described(program: Program, values: Mapping[str, Reply]) -> Program:
    groups = {name.partition("_")[0] for name in values if "_" in name}
    paper_numbering = "GROUP0" in groups and "GROUP2" not in groups
    symbol = unit_symbol(_sample_prices(program.described("", "", paper_numbering, None), values))
    numbers = plain_numbers(values)
    unit = standard_unit(
        symbol or values.get(UNIT, {}).get("text") or _UNIT_BY_MCLK.get(numbers.get("Mclk", 0), UNKNOWN_UNIT)
    )
    clock = numbers.get(CLOCK, 0)
    return program.described(unit, symbol, paper_numbering, float(clock) if clock > 0 else None)


def _mixed_numbering(program: Program, values: Mapping[str, Reply]) -> tuple[Diagnostic, ...]:
    first, last = (
        next((name for name in values if name.startswith(group)), "") for group in ("GROUP0_", "GROUP2_")
    )
    if not (first and last):
        return ()
    message = (
        f"both {first} and {last} are defined, so GROUP1 is taken for the first source group "
        "and no GROUP0 price is used"
    )
    remedy = "number the source groups GROUP0 and GROUP1, or GROUP1 and GROUP2, in all the files"
    return (Diagnostic("warning", message, program.names[last], remedy),)


def _sample_prices(program: Program, values: Mapping[str, Reply]) -> list[Reply]:
    """The prices that are plain variables, or if none of those is a cost, one value of each function."""
    prices = {
        name: value
        for name, value in values.items()
        if program.operation(name) in OPERATIONS or name.startswith(CALL_PREFIX)
    }
    samples = [value for value in prices.values() if any(value.get("terms", {}).values())]
    for name, value in () if samples else prices.items():
        if value["type"] == "function":
            arguments = ",".join("2" * min(value["arity"], 3))
            samples.append(program.evaluate(f"{name}({arguments})", program.names[name]))
    return samples


def _misspellings(program: Program, values: Mapping[str, Reply]) -> tuple[Diagnostic, ...]:
    """A GP file may define any helper, so only a name that differs from an operation in case is suspect."""
    unpriced = {name.casefold(): name for name in map(program.spelled, OPERATIONS) if name not in values}
    return tuple(
        Diagnostic(
            "warning",
            f"'{name}' is not an operation, and prices nothing",
            program.names[name],
            f"did you mean '{unpriced[name.casefold()]}'?",
        )
        for name in values
        if "_" in name
        and name.casefold() in unpriced
        and sum(name in statement.names for statement in program.statements) == 1
    )
