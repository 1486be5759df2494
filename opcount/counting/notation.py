"""Formulas as text, as sympy expressions, and in the notation of papers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from opcount.counting.formula import Formula, Term
from opcount.operations import CALL_PREFIX, OPERATIONS
from opcount.symbolic import Size
from opcount.symbolic.printing import Printer

_PAPER_NUMBERING = {"GROUP1": "GROUP0", "GROUP2": "GROUP1"}
_SUBSCRIPTS = {"GROUP0": "0", "GROUP1": "1", "GROUP2": "2", "TARGET": "T", "GROUP": "G", "RESIDUE": "N"}
_LETTERS = {"mul": "M", "div": "D", "inv": "I", "hash": "H", "in_subgroup": "S", "compress": "C"}


def spelled(operation: str, paper_numbering: bool) -> str:
    """An operation's name in the group numbering of the scheme's file."""
    group, separator, rest = operation.partition("_")
    return _PAPER_NUMBERING.get(group, group) + separator + rest if paper_numbering else operation


def is_bookkeeping(operation: str) -> bool:
    return operation.endswith(("_assign", "_logical_and", "_logical_or")) and operation in OPERATIONS


def _shown(formula: Formula) -> list[Term]:
    """The terms without bookkeeping, the dearest kinds of operation first."""

    def rank(term: Term) -> tuple[bool, bool, bool, str]:
        is_free = term.operation in OPERATIONS and OPERATIONS[term.operation].free
        return is_free, not term.operation.startswith("pairing"), not term.arguments, term.operation

    terms = sorted((term for term in formula.merged().terms if not is_bookkeeping(term.operation)), key=rank)
    return [replace(term, operation=spelled(term.operation, formula.paper_numbering)) for term in terms]


def term_text(term: Term, printer: Printer) -> str:
    text = term.operation
    if term.arguments:
        text += f"({','.join(printer.size(argument) for argument in term.arguments)})"
    if term.count != 1:
        text = f"{printer.factor(term.count)}*{text}"
    for index in reversed(term.ranges):
        text = printer.sum(index, text)
    return text


def to_text(formula: Formula, rename: Callable[[str], str] = str) -> str:
    printer = Printer(rename)
    return " + ".join(term_text(term, printer) for term in _shown(formula)) or "0"


def to_sympy(formula: Formula) -> Any:
    import sympy

    from opcount.symbolic.presenting import sympy_sum

    def expression(term: Term) -> Any:
        arguments = [argument.to_sympy() for argument in term.arguments]
        operation = sympy.Function(term.operation)(*arguments) if arguments else sympy.Symbol(term.operation)
        result = term.count.to_sympy() * operation
        for index in reversed(term.ranges):
            result = sympy_sum(index, result)
        return result

    return sympy.Add(*map(expression, _shown(formula)))


def to_latex(formula: Formula) -> str:
    """Totals, such as (n + 59) P + 15 F + 2 E_1, without the operations that are free by default."""
    totals: dict[str, list[Size]] = {}
    for term in _shown(formula):
        for symbol, each in _symbols(term):
            totals.setdefault(symbol, []).append(term.total(each))
    parts = []
    for symbol, sizes in totals.items():
        count = Size.total(sizes)
        factor = count.to_latex() if len(count.terms) <= 1 else rf"\left({count.to_latex()}\right)"
        parts.append(symbol if count == 1 else rf"{factor}\,{symbol}")
    return " + ".join(parts) or "0"


def _symbols(term: Term) -> list[tuple[str, Size]]:
    """The symbols that one use of the term adds to, and by how much."""
    from opcount.symbolic.presenting import latex_name

    group, _, form = term.operation.partition("_")
    one = Size.of(1)
    known = OPERATIONS.get(term.operation.replace("GROUP0", "GROUP1"))
    if known is None:
        return [(latex_name(term.operation.removeprefix(CALL_PREFIX)), one)]
    if known.free:
        return []
    if group == "pairing":
        return [("P", term.arguments[0]), ("F", one)]
    if group in _SUBSCRIPTS and form.endswith(("batch", "bitexp")):
        marks = [r"\mathrm{fix}"] if form.startswith("fixed") else []
        if form.endswith("bitexp"):
            marks.append(r"\mathrm{short}" if term.ranges else f"({term.arguments[0].to_latex()})")
        superscript = f"^{{{','.join(marks)}}}" if marks else ""
        return [(f"E_{_SUBSCRIPTS[group]}{superscript}", term.arguments[-2])]
    if group in _SUBSCRIPTS:
        return [(f"{_LETTERS.get(form) or latex_name(form)}_{_SUBSCRIPTS[group]}", one)]
    if term.operation == "hash" or term.ranges:
        return [("H" if term.operation == "hash" else latex_name(term.operation), one)]
    return [(f"{latex_name(term.operation)}({term.arguments[0].to_latex()})", one)]
