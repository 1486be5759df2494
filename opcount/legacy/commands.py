"""`estimate --cmd`: the whole 2019 pipeline, inside the sandbox."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from opcount.counting.formula import Formula
from opcount.databases.database import Database, contents
from opcount.databases.gp.export import pipeline_program
from opcount.databases.gp.inline import inline_statements
from opcount.databases.gp.statements import Statement, split_statements
from opcount.databases.units import UNITS
from opcount.errors import Diagnostic, OpcountError, Position
from opcount.estimating.pricing import require_symmetry, unpriced_warning
from opcount.files.reading import Source, read_source
from opcount.language.tree import Program
from opcount.legacy.filter import Sizes, filter_formulas, formula_lines, warnings_of
from opcount.legacy.gp_text import call_name
from opcount.operations import OPERATIONS

if TYPE_CHECKING:
    from opcount.scheme import Scheme


@dataclass(frozen=True)
class ScriptOutput:
    text: str
    warnings: tuple[Diagnostic, ...]


def run_script(scheme: Scheme, database: Database, script: str | Path, sizes: Sizes) -> ScriptOutput:
    """What `opcount DATABASE -t SCRIPT < SCHEME | gp -q` prints, where a YAML database is first exported."""
    prices, own = contents(database)
    if database.unit != prices.unit:
        raise OpcountError(
            f"a script sees costs in {prices.unit}", remedy="drop --unit, and convert in the script"
        )
    tree, commands = scheme.program, split_statements(read_source(script))
    inlined = database.for_program(tree)
    formulas = filter_formulas(tree, sizes, lambda: inlined.constants)
    for formula in formulas.values():
        require_symmetry(formula.symmetric_pairing, database)
    lines = formula_lines(tree, formulas, sizes, (own or tree).paper_numbering)
    places = {call_name(name): tree.by_name[name].position for name in formulas}
    inline, assignments = inline_statements(tree.inlines), [*_placed(lines, places, Position(tree.file))]
    mentioned = {name for statement in (*inline, *assignments, *commands) for name in statement.names}
    program = pipeline_program(database, inline, tree.paper_numbering, mentioned)
    sandbox, printed = program.start()
    open_ended = _open_ended(tree, formulas) - {name for command in commands for name in command.names}
    for assignment in assignments:
        try:
            printed += sandbox.run(assignment, echo=False)
        except OpcountError:
            if not sandbox.alive or _target(assignment) not in open_ended:
                raise
    outputs = [printed, *(sandbox.run(command, True, [program.symbol, *UNITS]) for command in commands)]
    unpriced = () if own else _unpriced(formulas, inlined)
    return ScriptOutput("".join(outputs), (*inlined.warnings, *warnings_of(tree, formulas), *unpriced))


def _open_ended(tree: Program, formulas: Mapping[str, Formula]) -> set[str]:
    """Costs that depend on the function's arguments. GP may fail on them, but no caller refers to them."""
    return {
        call_name(name)
        for name, formula in formulas.items()
        if any(parameter.name in formula.symbols for parameter in tree.by_name[name].parameters)
    }


def _target(assignment: Statement) -> str:
    return assignment.text.partition("=")[0]


def _placed(lines: list[str], places: Mapping[str, Position], otherwise: Position) -> Iterator[Statement]:
    """An error in a formula points at its function in the scheme."""
    for statement in split_statements(Source("", "\n".join(lines))):
        position = places.get(_target(statement), otherwise)
        yield Statement(statement.text, position, dict.fromkeys(statement.names, position))


def _unpriced(formulas: Mapping[str, Formula], database: Database) -> Iterator[Diagnostic]:
    prices, seen = contents(database)[0], set()
    for formula in formulas.values():
        for term in formula.terms:
            name = term.operation
            if (
                name in OPERATIONS
                and not OPERATIONS[name].free
                and name not in seen
                and not prices.definition(name)
            ):
                seen.add(name)
                yield unpriced_warning(name, term.position)
