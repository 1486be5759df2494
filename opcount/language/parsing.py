"""Choosing the front end for a text."""

from opcount.errors import OpcountError
from opcount.files.reading import Source
from opcount.language.tree import Program


def parse(source: Source) -> Program:
    """The tree of a scheme. Its language follows from the extension, or else from the text."""
    from opcount.language.csdl.program import parse_csdl

    program = parse_csdl(source)
    if not program.functions:
        raise OpcountError(
            "the scheme defines no function",
            source.position(),
            "write one, or start from a bundled scheme: opcount schemes bls",
        )
    return program
