"""Run a study: a YAML file that names schemes, databases, tables, plots and findings.

HTML is one self-contained page. LaTeX is a document, with a PDF file beside it for each plot.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from opcount.cli import options
from opcount.cli.output import chosen_format, emit, warn, write
from opcount.errors import Diagnostic
from opcount.files.writing import refuse_to_overwrite, write_atomically
from opcount.reporting.studies.reading import bundled_studies
from opcount.reporting.studies.reports import Report, report

EXAMPLE = """
opcount report opcount-2019
opcount report range-proofs --host -o range-proofs.html
opcount report my-study.yaml -o paper/efficiency.tex
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "study", metavar="STUDY", help="a YAML file, or one of: " + ", ".join(bundled_studies())
    )
    parser.add_argument("--host", action="store_true", help="repeat the study on this machine's measurements")
    options.add_strict(parser)
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    result = report(arguments.study, arguments.host)
    if arguments.no_notes:
        result = replace(result, notes=())
    if warn(result.warnings, arguments):
        return 1
    match chosen_format(arguments):
        case "html":
            write(result.html(), arguments, result.inputs)
        case "latex":
            _write_latex(result, arguments)
        case other:
            if result.plots and other == "text":
                warn([Diagnostic("note", "to see the plots, add -o report.html")], arguments)
            return emit(result.table(), arguments, result.inputs)
    return 0


def _write_latex(result: Report, arguments: Namespace) -> None:
    if arguments.output in (None, "-"):
        if result.plots:
            warn([Diagnostic("note", "the plots are left out: -o FILE.tex writes them beside it")], arguments)
        write(replace(result, plots=()).latex()[0], arguments)
        return
    output = Path(arguments.output)
    text, figures = result.latex(output.stem)
    write(text, arguments, result.inputs)
    for name, image in figures.items():
        refuse_to_overwrite(output.with_name(name), result.inputs)
        write_atomically(output.with_name(name), image)
