"""A report as a web page, or as a LaTeX document with figure files."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

from opcount.reporting.tables import Table, latex
from opcount.reporting.tables.layout import lay_out

if TYPE_CHECKING:
    from opcount.reporting.studies.reports import Report

# More rows than this would run off a page, so they go into a further tabular.
_ROWS_A_PAGE = 40

_LOADER = PackageLoader(__package__)
_HTML = Environment(
    loader=_LOADER, autoescape=True, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
)
_LATEX = _HTML.overlay(
    autoescape=False,
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
)


def html_body(report: Report) -> str:
    return _HTML.get_template("body.html").render(report=report)


def html_page(report: Report) -> str:
    return _HTML.get_template("page.html").render(report=report, body=html_body(report))


def latex_document(report: Report, stem: str) -> tuple[str, dict[str, bytes]]:
    stem = re.sub(r"[^A-Za-z0-9-]", "-", stem)
    figures = {f"{stem}-{number}.pdf": plot for number, plot in enumerate(report.plots, 1)}
    text = _LATEX.get_template("document.tex").render(
        report=report,
        figures=figures,
        text=latex.escape,
        pages=_pages,
        notes=_latex_notes,
    )
    return text, {name: plot.image("pdf") for name, plot in figures.items()}


def _pages(table: Table) -> list[str]:
    layout = lay_out(table)
    parts = (layout.rows[start : start + _ROWS_A_PAGE] for start in range(0, len(layout.rows), _ROWS_A_PAGE))
    return ["\n".join(latex.tabular(layout._replace(rows=rows))) for rows in parts]


def _latex_notes(table: Table) -> str:
    return "\n".join(latex.notes(lay_out(table)))
