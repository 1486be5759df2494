"""The 2019 filter. It reads a scheme from standard input, and prints GP: the preambles, the scheme's inline
text, a line 'call_NAME = FORMULA ;' for each function, and the postambles.

It checks none of that GP, so piping it to gp trusts every file. 'opcount estimate --cmd' has a sandbox.
"""

import sys
from argparse import ArgumentParser, Namespace

from opcount.cli import options
from opcount.cli.output import warn
from opcount.files.reading import Source, read_bytes, read_source
from opcount.language import parse
from opcount.legacy.filter import (
    VERSION_LINE,
    filter_formulas,
    formula_lines,
    joined,
    numbering_warnings,
    print_lines,
    warnings_of,
)

EXAMPLE = "opcount curve.pdb common.pdb -t script.gp < scheme.csdl | gp -q"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("preambles", nargs="*", metavar="PREAMBLE", help="a file to print first: a database")
    parser.add_argument("-p", dest="prints", action="store_true", help="add a print of each function's cost")
    parser.add_argument(
        "-v", dest="version", action="store_true", help="add the line OPCOUNT_VERSION = X.Y ;"
    )
    parser.add_argument(
        "-t",
        dest="postambles",
        nargs="+",
        action="extend",
        default=[],
        metavar="POSTAMBLE",
        help="a file to print last: a CMD script",
    )
    options.add_sizes(parser)
    options.add_strict(parser)


def run(arguments: Namespace) -> int:
    preambles, postambles = (
        [*map(read_bytes, paths)] for paths in (arguments.preambles, arguments.postambles)
    )
    lines = [VERSION_LINE] if arguments.version else []
    source = Source("<stdin>", "") if arguments.version and sys.stdin.isatty() else read_source("-")
    if source.text.strip() or not arguments.version:
        program = parse(source)
        formulas = filter_formulas(program, arguments.sizes)
        mixed = numbering_warnings(program, formulas, preambles)
        if warn([*program.warnings, *warnings_of(program, formulas), *mixed], arguments):
            return 1
        lines += [inline.text for inline in program.inlines]
        lines += formula_lines(program, formulas, arguments.sizes, program.paper_numbering)
        lines += print_lines(program, formulas) if arguments.prints else []
    sys.stdout.buffer.write(joined([*preambles, *(line.encode() for line in lines), *postambles]))
    return 0
