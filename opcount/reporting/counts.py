"""`count`: the formulas of several schemes, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from opcount.counting.formula import SUMMARY_KEYS, Formula
from opcount.errors import Diagnostic
from opcount.reporting.assumptions import size_notes
from opcount.reporting.selection import Names, Schemes, Sizes, select, without_helpers
from opcount.reporting.tables import Cell, Math, Table, Tabular
from opcount.symbolic import Size

_HEADINGS = {
    "pairings": "pairings",
    "final_exponentiations": "final exps",
    "exp_g1": "G1 exps",
    "exp_g2": "G2 exps",
    "exp_gt": "GT exps",
    "exp_group": "group exps",
    "exp_residue": "residue exps",
    "residue_exponent_bits": "exponent bits",
}
NOTATION = (
    "P: a pairing, or its Miller loop where F counts the final exponentiations. E: an exponentiation "
    "(one base of a multi-exponentiation), marked if its base is fixed or its exponent short. M, D, I: "
    "a multiplication, division, inversion. H: a hash. S: a subgroup check. C: an encoding. "
    "Subscripts name the group."
)


@dataclass(frozen=True)
class Count:
    scheme: str
    function: str
    formula: Formula


@dataclass(frozen=True, repr=False)
class Counts(Tabular):
    rows: Sequence[Count]
    notes: Sequence[str]
    warnings: Sequence[Diagnostic]

    def table(self) -> Table:
        summaries = [row.formula.summary() for row in self.rows]
        keys = [key for key in SUMMARY_KEYS if any(summary[key] != 0 for summary in summaries)]
        grid, records = [], []
        for row, summary in zip(self.rows, summaries, strict=True):
            totals = [size_cell(summary[key]) for key in keys]
            grid.append((row.scheme, row.function, *totals, formula_cell(row.formula)))
            records.append(
                {
                    "scheme": row.scheme,
                    "function": row.function,
                    "formula": row.formula.to_json(),
                    "summary": {key: size.to_json() for key, size in summary.items()},
                }
            )
        headings = ("scheme", "function", *(_HEADINGS[key] for key in keys), "formula")
        return Table(headings, grid, records, notes=self.notes, warnings=self.warnings)


def count(schemes: Schemes, functions: Names = (), sizes: Sizes | None = None) -> Counts:
    """The formula of each function, symbolic in every size that `sizes` does not bind."""
    subjects, warnings = select(schemes, functions, sizes)
    if not functions:
        subjects = without_helpers(
            subjects, lambda each: each.scheme.count(each.function, **each.sizes), warnings
        )
    rows = [
        Count(each.scheme.name, each.function, each.scheme.count(each.function, **each.sizes))
        for each in subjects
    ]
    warnings += [warning for row in rows for warning in row.formula.warnings]
    assumed = [
        (each.label, {**row.formula.pinned, **each.sizes}) for each, row in zip(subjects, rows, strict=True)
    ]
    return Counts(tuple(rows), tuple(size_notes(assumed)), tuple(warnings))


def size_cell(size: Size) -> Cell:
    return Math(str(size), size.to_latex) if size.constant is None else size.constant


def formula_cell(formula: Formula) -> Math:
    return Math(str(formula), formula.to_latex, NOTATION)
