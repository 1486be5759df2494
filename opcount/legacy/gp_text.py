"""Formulas as GP assignments, `call_NAME = FORMULA ;`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from opcount.counting.formula import Formula, Hook
from opcount.counting.notation import term_text
from opcount.databases.database import USUAL_BYTES
from opcount.databases.gp.spelling import ascii_name, gp_name, gp_string, is_assignable
from opcount.legacy.lowering import STAND_INS, is_negligible
from opcount.operations import CALL_PREFIX, CONSTANTS, OPERATIONS
from opcount.symbolic import Rational
from opcount.symbolic.printing import GpPrinter

if TYPE_CHECKING:
    from opcount.scheme import Scheme


class FormulaWriter:
    """`own_sizes` are names that the scheme gives a meaning of its own, which GP must not capture."""

    def __init__(self, paper_numbering: bool, own_sizes: Iterable[str] = ()) -> None:
        self._paper_numbering = paper_numbering
        self._own_sizes = frozenset(own_sizes)
        self._printer = GpPrinter(self.size_name)

    def size_name(self, name: str) -> str:
        if name in CONSTANTS and name not in self._own_sizes:
            return gp_name(name, self._paper_numbering)
        is_taken = name in CONSTANTS or name in OPERATIONS or name.startswith(CALL_PREFIX)
        return name if is_assignable(name) and not is_taken else f"size_{ascii_name(name)}"

    def lines(self, formulas: Mapping[str, Formula]) -> list[str]:
        assignments = [f"{call_name(name)} = {self._sum(formula)} ;" for name, formula in formulas.items()]
        parts = list(with_hook_bodies(formulas.values()))
        operations = sorted({term.operation for part in parts for term in part.terms})
        sizes = [
            unless_defined(self.size_name(f"{group}_bytes"), size)
            for group, size in USUAL_BYTES.items()
            if any(f"{group}_bytes" in part.symbols for part in parts)
        ]
        return [*sizes, *self._fallbacks(operations), *assignments]

    def _sum(self, formula: Formula) -> str:
        terms = sorted(formula.merged().terms, key=lambda term: term.operation)
        named = (replace(term, operation=gp_name(term.operation, self._paper_numbering)) for term in terms)
        parts = [*(term_text(term, self._printer) for term in named), *map(self._hook, formula.hooks)]
        return _balanced_sum(parts) or "0"

    def _hook(self, hook: Hook) -> str:
        arguments = [*map(gp_string, hook.texts), *map(self._sum, hook.bodies)]
        factor = "" if hook.count == 1 else f"{self._printer.factor(hook.count)}*"
        return f"{factor}{hook.name}({','.join(arguments)})"

    def _fallbacks(self, operations: Iterable[str]) -> Iterator[str]:
        """Definitions of what a 2019 database lacks. They yield to a database that has its own."""
        for operation in operations:
            if operation not in STAND_INS and not is_negligible(operation):
                continue
            name, value = gp_name(operation, self._paper_numbering), "0"
            if stand_in := STAND_INS.get(operation):
                arguments = ",".join(OPERATIONS[stand_in].parameters)
                value = gp_name(stand_in, self._paper_numbering) + (f"({arguments})" if arguments else "")
            if parameters := ",".join(OPERATIONS[operation].parameters):
                value = f"(({parameters}) -> {value})"
            yield unless_defined(name, value)


def _balanced_sum(parts: Sequence[str], longest: int = 200) -> str:
    """GP compiles a long sum by deep recursion, so one is cut into bracketed runs."""
    if len(parts) <= longest:
        return " + ".join(parts)
    runs = range(0, len(parts), longest)
    return _balanced_sum([f"({' + '.join(parts[start : start + longest])})" for start in runs])


def unless_defined(name: str, value: object) -> str:
    return f"if({name} === '{name}, {name} = {value});"


def call_name(function: str) -> str:
    return gp_name(CALL_PREFIX + function, paper_numbering=False)


def with_hook_bodies(formulas: Iterable[Formula]) -> Iterator[Formula]:
    for formula in formulas:
        yield formula
        yield from with_hook_bodies(body for hook in formula.hooks for body in hook.bodies)


def counts_as_gp(scheme: Scheme, functions: Sequence[str], sizes: Mapping[str, Rational]) -> str:
    """Exact counts, with calls expanded. A symbolic size takes its default unless GP has a value for it."""
    formulas = {name: scheme.count(name, **sizes) for name in functions or scheme.functions}
    symbols = sorted({name for formula in formulas.values() for name in formula.symbols})
    own = [name for name in symbols if scheme.sizes.get(name) is not None]
    writer = FormulaWriter(scheme.program.paper_numbering, own)
    values = scheme.values(sizes)
    defaults = [unless_defined(writer.size_name(name), values[name]) for name in symbols if name in values]
    return "\n".join([*defaults, *writer.lines(formulas), ""])
