"""What the 2019 filter prints for a scheme."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from opcount import __version__
from opcount.counting.facts import Facts
from opcount.counting.filter_counts import count_for_filter
from opcount.counting.formula import Formula
from opcount.databases import inline_numbers
from opcount.databases.gp.spelling import gp_string
from opcount.errors import Diagnostic, OpcountError, suggest
from opcount.language.tree import Program
from opcount.legacy.gp_text import FormulaWriter, call_name, unless_defined, with_hook_bodies
from opcount.legacy.lowering import lowered
from opcount.symbolic import Rational

Sizes = Mapping[str, Rational]

VERSION_LINE = f"OPCOUNT_VERSION = {'.'.join(__version__.split('.')[:2])} ;"

_NOT_CODE = re.compile(r'"(?:[^"\\]|\\.)*+"|\\\\[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)

_HOOK_REMEDIES = {
    "if_statement": "write probability(P, CONDITION); else a preamble's hook decides, or if_prob, or 1/2",
    "for_statement": "write expected(TRIPS, CONDITION), or define it in a preamble",
}


def filter_formulas(
    program: Program, sizes: Sizes, numbers: Callable[[], Sizes] | None = None
) -> dict[str, Formula]:
    """Each function's formula in the 2019 vocabulary, callees first.

    A size with no value stays a name, for GP to fill in. `numbers` is asked only if counting cannot do
    without values, as for a recursion's depth; by default it evaluates the scheme's inline text.
    """
    _check_sizes(program, sizes)
    try:
        formulas = count_for_filter(program, sizes)
    except OpcountError as error:
        try:
            known = numbers() if numbers else inline_numbers(program.inlines)
        except OpcountError:
            raise error from None
        defaulted = {param.name for param in program.params if param.default}
        own = {name: value for name, value in known.items() if name not in defaulted}
        if not own:
            raise
        formulas = count_for_filter(program, {**own, **sizes})
    return {name: lowered(formula) for name, formula in formulas.items()}


def _check_sizes(program: Program, sizes: Sizes) -> None:
    if not sizes:
        return
    facts = Facts(program)
    for name, value in sizes.items():
        if name not in facts.settable and not _is_inline(program, name):
            remedy = suggest(name, facts.settable, "set a `param`, or a number of its inline text")
            raise OpcountError(f"the scheme has no size '{name}'", remedy=remedy)
        if value < 0:
            raise OpcountError(f"the size '{name}' is negative", remedy="give it a value of at least 0")
    if program.inlines:
        from opcount.databases.gp.inline import check_overrides

        check_overrides(program.inlines, sizes, facts.names)


def _is_inline(program: Program, name: str) -> bool:
    return any(name in re.findall(r"\w+", inline.text) for inline in program.inlines)


def formula_lines(
    program: Program, formulas: Mapping[str, Formula], sizes: Sizes, paper_numbering: bool
) -> list[str]:
    """The assignments, after those that let `--set` reach the numbers that the file's own hooks read."""
    writer = FormulaWriter(paper_numbering)
    mentioned = (name for name in sizes if _is_inline(program, name))
    settings = [f"{writer.size_name(name)} = {sizes[name]} ;" for name in mentioned]
    if "if_statement" in _undefined_hooks(program, formulas):
        chance = unless_defined("if_prob", sizes.get("if_prob", "1/2"))
        settings += [chance, unless_defined("if_statement", "((c,a,b) -> if_prob*a + (1 - if_prob)*b)")]
    return [*settings, *writer.lines(formulas)]


def _undefined_hooks(program: Program, formulas: Mapping[str, Formula]) -> dict[str, str]:
    """The hooks that formulas use and the scheme's inline text lacks, each with a function that uses it."""
    return {
        hook.name: function
        for function, formula in formulas.items()
        for part in with_hook_bodies([formula])
        for hook in part.hooks
        if not _is_inline(program, hook.name)
    }


def print_lines(program: Program, formulas: Mapping[str, Formula]) -> Iterator[str]:
    for name in program.by_name:
        if name in formulas and not name.startswith("_"):
            yield f"print({gp_string(f'{name} = ')}, eval({call_name(name)})) ;"


def warnings_of(program: Program, formulas: Mapping[str, Formula]) -> list[Diagnostic]:
    counted = dict.fromkeys(warning for formula in formulas.values() for warning in formula.warnings)
    hooked = (
        Diagnostic(
            "warning",
            f"the cost of '{function}' depends on data and is left to {hook}, which is not defined here",
            program.by_name[function].position,
            _HOOK_REMEDIES[hook],
        )
        for hook, function in _undefined_hooks(program, formulas).items()
    )
    return [*counted, *hooked]


def numbering_warnings(
    program: Program, formulas: Mapping[str, Formula], preambles: Sequence[bytes]
) -> list[Diagnostic]:
    """The filter does not renumber, and GROUP1 is a different group in each numbering."""
    terms = (term for part in with_hook_bodies(formulas.values()) for term in part.terms)
    if not any(term.operation.startswith(("GROUP1_", "GROUP2_")) for term in terms):
        return []
    foreign, own, theirs = (
        ("GROUP2", "second", "first") if program.paper_numbering else ("GROUP0", "first", "second")
    )
    code = _NOT_CODE.sub("", joined(preambles).decode(errors="replace"))
    if not re.search(rf"\b{foreign}_\w+\s*(?:\([^()]*\)\s*)?=(?!=)", code):
        return []
    message = (
        f"a preamble defines {foreign}, so its GROUP1 is the {theirs} source group, "
        f"while this scheme's group1 is the {own}"
    )
    return [
        Diagnostic("warning", message, remedy="number them alike, or use 'opcount estimate', which renumbers")
    ]


def joined(parts: Sequence[bytes]) -> bytes:
    """The parts byte for byte, each beginning a line."""
    return b"".join(part if part.endswith(b"\n") else part + b"\n" for part in parts if part)
