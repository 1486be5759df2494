"""The priced strategies, and their table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from math import log2

from opcount.batching.analysis import KeptCheck
from opcount.batching.deriving import Derived, Deriver
from opcount.databases import Database
from opcount.errors import Diagnostic
from opcount.estimating import Estimate
from opcount.reporting.assumptions import size_notes, source_notes
from opcount.reporting.tables import Cell, Cost, Math, Record, Table, Tabular, mark_best
from opcount.scheme import Scheme, Sizes
from opcount.symbolic import Size

COUNT_KEYS = ("pairings", "exp_g1", "exp_g2", "exp_gt")
# Exponentiations in a symmetric or pairing-free group, which only a verifier that has some shows.
PLAIN_GROUP_KEY = "exp_group"


@dataclass(frozen=True)
class BatchPlan:
    """One strategy's verifier on one database.

    `counts` are at the sizes priced, and `formulas` symbolic in those that were not set. `error_bound` is
    the chance that a false input passes. From `pays_from` instances on, it beats verifying one by one;
    it is None if the plan never does, or if a missing price leaves that open.
    """

    strategy: str
    estimate: Estimate
    counts: Mapping[str, Size]
    formulas: Mapping[str, Size]
    error_bound: float
    pays_from: int | None
    _derived: Derived = field(repr=False)
    _is_comparable: bool = field(repr=False)

    @property
    def database(self) -> str:
        return self.estimate.database

    @property
    def cost(self) -> float:
        return self.estimate.cost

    @property
    def unit(self) -> str:
        return self.estimate.unit

    @property
    def scheme(self) -> Scheme:
        """The scheme with its verifier replaced."""
        return self._derived.scheme

    def source(self) -> str:
        """That scheme as CSDL."""
        return self._derived.source(self.strategy)

    def equation_latex(self) -> str | None:
        """The combined equation, as an amsmath display. The plain verifier has none."""
        return self._derived.latex()


@dataclass(frozen=True, repr=False)
class BatchComparison(Tabular):
    """The strategies of one verifier, database by database."""

    rows: tuple[BatchPlan, ...]
    warnings: tuple[Diagnostic, ...]
    _deriver: Deriver
    _sizes: Sizes
    _databases: tuple[Database, ...]
    _letter: str

    @property
    def kept(self) -> tuple[KeptCheck, ...]:
        """The checks that stay as they are, each with its position and the reason."""
        return self._deriver.kept

    @property
    def subgroup_inputs(self) -> tuple[str, ...]:
        """The untrusted elements that the verifier does not check, and that soundness needs checked."""
        return tuple(dict.fromkeys(each.name for each in self._deriver.memberships if not each.is_checked))

    @property
    def _keys(self) -> tuple[str, ...]:
        is_shown = any(row.formulas[PLAIN_GROUP_KEY] != 0 for row in self.rows)
        return (COUNT_KEYS[0], *[PLAIN_GROUP_KEY] * is_shown, *COUNT_KEYS[1:])

    def table(self, symbolic: bool = False, keep_units: bool = False) -> Table:
        """With `symbolic`, the records' counts are the formulas."""
        deriver, options = self._deriver, self._deriver.options
        headings = ["database", "strategy", *self._keys, "cost"]
        headings += ["per instance", "pays from"] * bool(options.instances)
        lines = dict.fromkeys(
            (each.position.line, each.position.text.strip()[:80], each.reason) for each in self.kept
        )
        kept = [dict(zip(("line", "source", "reason"), line, strict=True)) for line in lines]
        return Table(
            headings,
            [
                cells
                for _, rows in groupby(self.rows, lambda row: row.database)
                for cells in self._cells(list(rows))
            ],
            [self._record(row, symbolic) for row in self.rows],
            title=f"Batch verifiers of {deriver.scheme.name}.{deriver.function}",
            notes=list(self._notes()),
            warnings=self.warnings,
            extra={
                "bits": options.bits,
                "subgroup_inputs": list(self.subgroup_inputs),
                "subgroup_checks": options.subgroup_checks,
                "not_batched": kept,
            },
            keep_units=keep_units,
            appendices=[Table.of(kept, ("line", "source", "reason"), title="Not batched")] if kept else [],
        )

    def _cells(self, rows: list[BatchPlan]) -> Iterator[list[Cell]]:
        instances = self._deriver.options.instances
        for row, cost in zip(rows, mark_best([_cost(row.estimate) for row in rows]), strict=True):
            cells = [row.database, row.strategy, *(_count(row, key) for key in self._keys), cost]
            if instances:
                cells += [_cost(row.estimate, instances), self._pays(row)]
            yield cells

    def _pays(self, row: BatchPlan) -> str | None:
        if row.pays_from:
            return f"{self._letter} = {row.pays_from}"
        return None if row.strategy == "none" else "never" if row._is_comparable else "unknown"

    def _record(self, row: BatchPlan, symbolic: bool) -> Record:
        record: dict[str, object] = {
            "strategy": row.strategy,
            "database": row.database,
            **{key: (row.formulas if symbolic else row.counts)[key].to_json() for key in self._keys},
            "cost": row.cost,
            "unit": row.unit,
            "unpriced": list(row.estimate.unpriced),
            "extrapolated": row.estimate.extrapolated,
            "error_bound": row.error_bound,
            **{f"{key}_formula": str(row.formulas[key].to_json()) for key in self._keys},
        }
        if instances := self._deriver.options.instances:
            record |= {
                "instances": instances,
                "cost_per_instance": row.cost / instances,
                "pays_from": row.pays_from,
            }
        return record

    def _notes(self) -> Iterator[str]:
        deriver, options = self._deriver, self._deriver.options
        if options.instances:
            shared = ", ".join(deriver.shared) or "no parameter"
            yield f"{self._letter} = {options.instances} instances, which share {shared}."
        values = deriver.scheme.values(self._sizes)
        names = [param.name for param in deriver.scheme.program.params if param.name != "security_loss"]
        sizes = {name: values[name] for name in (*names, *self._sizes) if name in values}
        yield from size_notes([(deriver.scheme.name, sizes)])
        if deriver.analysis:
            bounds: dict[float, list[str]] = {}
            for strategy in dict.fromkeys(row.strategy for row in self.rows):
                worst = max(row.error_bound for row in self.rows if row.strategy == strategy)
                bounds.setdefault(worst, []).append(strategy)
            stated = "; ".join(
                f"{_chance(bound)} ({', '.join(names)})" for bound, names in sorted(bounds.items())
            )
            yield f"Randomisers have {options.bits} bits and are drawn after the inputs are fixed."
            yield f"In groups of prime order, a false input passes with probability at most {stated}."
            yield from deriver.subgroup_notes()
        yield from source_notes(self._databases)


def _cost(estimate: Estimate, instances: int = 1) -> Cost:
    return Cost(
        estimate.cost / instances, estimate.unit, None, bool(estimate.unpriced), estimate.extrapolated
    )


def _count(row: BatchPlan, key: str) -> Cell:
    formula, count = row.formulas[key], row.counts[key]
    if formula == count:
        return count.to_json()
    return Math(f"{formula} = {count}", lambda: f"{formula.to_latex()} = {count.to_latex()}")


def _chance(bound: float) -> str:
    """0, 2^-128 or 3 * 2^-128."""
    if bound in (0, 1):
        return str(int(bound))
    numerator, denominator = bound.as_integer_ratio()
    return f"{f'{numerator} * ' * (numerator > 1)}2^-{round(log2(denominator))}"
