"""Choosing the front end for a text."""

import re

from opcount.errors import OpcountError
from opcount.files.reading import Source
from opcount.language.tree import Program

# Only PSDL has a line that starts with `def`, outside the comments of either language.
_COMMENT_STRING_OR_DEF = r"""(?m)(?:#|//).*|"[^"\n]*"|(?s:/\*.*?(?:\*/|\Z))|(?P<def>^[ \t]*def\s)"""


def parse(source: Source) -> Program:
    """The tree of a scheme. Its language follows from the extension, or else from the text."""
    # Each front end is imported only when it is needed: start-up time is most of a plain estimate.
    if _is_psdl(source):
        from opcount.language.psdl.program import parse_psdl

        program = parse_psdl(source)
    else:
        from opcount.language.csdl.program import parse_csdl

        program = parse_csdl(source)
    if not program.functions:
        raise OpcountError(
            "the scheme defines no function",
            source.position(),
            "write one, or start from a bundled scheme: opcount schemes bls",
        )
    return program


def _is_psdl(source: Source) -> bool:
    name = source.name.lower()
    if name.endswith((".csdl", ".psdl", ".sage", ".py")):
        return not name.endswith(".csdl")
    return any(match["def"] for match in re.finditer(_COMMENT_STRING_OR_DEF, source.text))
