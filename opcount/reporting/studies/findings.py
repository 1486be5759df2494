"""A study's claims, checked against its figures."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from opcount.reporting.studies.amounts import Amount
from opcount.reporting.studies.axes import needs, spread
from opcount.reporting.studies.calculator import Calculator, Figure, NoCrossover
from opcount.reporting.studies.expressions import joined
from opcount.reporting.studies.study import Claim, Entry
from opcount.reporting.tables.layout import format_cost, format_number

_VERDICTS = {True: "Holds", False: "Does not hold", None: "Undecided"}


@dataclass(frozen=True)
class Finding:
    """`holds` is None if lower bounds leave it open. `evidence` gives the figures of a deciding case."""

    claim: str
    holds: bool | None
    check: str
    evidence: str
    note: str

    @property
    def verdict(self) -> str:
        return _VERDICTS[self.holds]

    def __str__(self) -> str:
        return f"{self.verdict}: {self.claim.rstrip('.')}. {self.evidence} {self.note}".rstrip()


def examine(claim: Claim, calculator: Calculator) -> Finding:
    cases = [(label, *_decide(claim, figure)) for label, figure in _cases(claim, calculator)]
    holds = joined([truth for _, truth, _ in cases])
    deciding = [(label, figures) for label, truth, figures in cases if truth is holds]
    label, figures = deciding[0]
    evidence = f"Checked {claim.check.text}"
    if len(cases) > 1:
        outcome = {True: "true", False: "false", None: "open"}[holds]
        evidence += f": {outcome} in {len(deciding)} of {len(cases)} cases"
        evidence += f", such as {label}" if holds else f", first at {label}"
    return Finding(
        claim.text,
        holds,
        claim.check.text,
        f"{evidence}, where {figures}." if figures else f"{evidence}.",
        claim.note,
    )


def _cases(claim: Claim, calculator: Calculator) -> Iterator[tuple[str, Figure]]:
    loose = needs(claim.settings, [claim.check]) - {"show", f"set.{claim.over.size}" if claim.over else ""}
    for heading in spread(claim.settings, Entry(), loose, calculator, ()):
        figure = Figure(calculator, claim.settings | heading.settings)
        if claim.over is None:
            yield heading.shown, figure
            continue
        for point in claim.over.points:
            yield f"{heading.shown} {claim.over.size}={point}".strip(), figure.at(claim.over, point)


def _decide(claim: Claim, figure: Figure) -> tuple[bool | None, str]:
    evidence: dict[str, Amount] = {}
    try:
        truth = claim.check.decide(figure, evidence)
    except NoCrossover as absence:
        return False, absence.diagnostic.message
    return truth, " and ".join(f"{text} is {_spell(amount)}" for text, amount in evidence.items())


def _spell(amount: Amount) -> str:
    if amount.unit or amount.lower_bound:
        return format_cost(amount.cost())
    return str(amount.value) if isinstance(amount.value, int) else format_number(float(amount.value))
