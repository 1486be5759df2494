"""`report`: running a study, and the result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import median

from opcount.errors import Diagnostic
from opcount.reporting.assumptions import source_notes
from opcount.reporting.comparison import merged_warnings
from opcount.reporting.crossovers import crossover_records
from opcount.reporting.plots import Plot
from opcount.reporting.studies.calculator import Calculator
from opcount.reporting.studies.charts import chart
from opcount.reporting.studies.expressions import located
from opcount.reporting.studies.findings import Finding, examine
from opcount.reporting.studies.grids import tabulate
from opcount.reporting.studies.reading import read_study
from opcount.reporting.tables import Percent, Record, Table, Tabular


@dataclass(frozen=True, repr=False)
class Report(Tabular):
    """`notes` state assumptions and sources. `inputs` are the files that the study was read from."""

    title: str
    description: str
    source: str
    host: bool
    tables: Sequence[Table]
    plots: Sequence[Plot]
    findings: Sequence[Finding]
    notes: Sequence[str]
    warnings: Sequence[Diagnostic]
    inputs: Sequence[Path]

    @property
    def distances(self) -> list[float]:
        """The absolute relative distance from each published figure that is not calibration."""
        return [abs(record["distance"]) for record in self._evidence]

    @property
    def _evidence(self) -> list[Record]:
        records = (record for table in self.tables for record in table.records)
        return [record for record in records if record["distance"] is not None and not record["calibration"]]

    @property
    def median_distance(self) -> float | None:
        return median(self.distances) if self.distances else None

    @property
    def introduction(self) -> list[str]:
        on_host = "Costs are from this machine's measurements; published costs are from the authors' machine."
        return list(
            filter(None, (self.description, self.source and f"Source: {self.source}", on_host * self.host))
        )

    @property
    def accuracy(self) -> list[str]:
        if self.median_distance is None:
            return []
        text = (
            f"Calibration aside, the median distance from {len(self.distances)} published figures is "
            f"{Percent(self.median_distance)}, and the largest is {Percent(max(self.distances))}."
        )
        # Counts and sizes often match exactly, which flatters the median.
        costs = [abs(record["distance"]) for record in self._evidence if record["unit"]]
        if not costs:
            text += " These are counts and sizes; none is a cost."
        elif len(costs) < len(self.distances):
            text += f" Over the {len(costs)} that are costs, the median is {Percent(median(costs))}."
        return [text]

    def table(self) -> Table:
        """The whole report without its images."""
        sections = list(self.tables)
        for plot in self.plots:
            crossings = plot.crossover_table()
            sections += [replace(crossings, notes=(*crossings.notes, *plot.notes))] * (len(plot.lines) > 1)
        lists = {
            "Findings": list(map(str, self.findings)),
            "Accuracy": self.accuracy,
            "Assumptions and sources": self.notes,
        }
        sections += [Table((), (), title=title, notes=lines) for title, lines in lists.items() if lines]
        return Table(
            (),
            (),
            [record for table in self.tables for record in table.records],
            self.title,
            self.introduction,
            self.warnings,
            {
                "median_distance": self.median_distance,
                "findings": [asdict(finding) for finding in self.findings],
                "crossovers": [
                    {"plot": plot.title, **record}
                    for plot in self.plots
                    for record in crossover_records(plot.crossovers)
                ],
                "assumptions": self.notes,
            },
            appendices=sections,
        )

    def html(self) -> str:
        """One self-contained page."""
        from opcount.reporting.studies.documents import html_page

        return html_page(self)

    def latex(self, stem: str = "report") -> tuple[str, dict[str, bytes]]:
        """A LaTeX document, and the figure files that it includes, whose names start with `stem`."""
        from opcount.reporting.studies.documents import latex_document

        return latex_document(self, stem)

    def _repr_html_(self) -> str:
        from opcount.reporting.studies.documents import html_body

        return html_body(self)


def report(study: str | Path, host: bool = False) -> Report:
    """Run a YAML file or a bundled study. `host` repeats it on this machine's measurements."""
    plan = read_study(study)
    calculator = Calculator(host)
    on_paper = Calculator(host=False) if host else calculator
    tables, plots, findings = [], [], []
    for table in plan.tables:
        with located(table.position):
            tables.append(tabulate(table, calculator, on_paper))
    for plot in plan.plots:
        with located(plot.position):
            plots.append(chart(plot, calculator))
    for claim in plan.claims:
        with located(claim.position):
            findings.append(examine(claim, calculator))
    return Report(
        plan.title,
        plan.description,
        plan.source,
        host,
        tuple(tables),
        tuple(plots),
        tuple(findings),
        (*plan.notes, *source_notes(calculator.databases.values())),
        merged_warnings([*calculator.warnings, *calculator.unused_prices()], calculator.databases.values()),
        plan.inputs,
    )
