"""Choosing the front end for a text."""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from opcount.errors import OpcountError
from opcount.files.reading import Source
from opcount.language.tree import Program

# Only PSDL has a line that starts with `def`, outside the comments of either language.
_COMMENT_STRING_OR_DEF = r"""(?m)(?:#|//).*|"[^"\n]*"|(?s:/\*.*?(?:\*/|\Z))|(?P<def>^[ \t]*def\s)"""


def parse(source: Source) -> Program:
    """The tree of a scheme. Its language follows from the extension, or else from the text."""
    with _without_garbage_collection():
        program = _front_end(source)(source)
    if not program.functions:
        raise OpcountError(
            "the scheme defines no function",
            source.position(),
            "write one, or start from a bundled scheme: opcount schemes bls",
        )
    return program


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Parsing makes only objects that last. Scanning them again and again costs a third of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _front_end(source: Source) -> Callable[[Source], Program]:
    """Imported only when it is needed, as start-up is most of a plain estimate."""
    if _is_psdl(source):
        from opcount.language.psdl.program import parse_psdl

        return parse_psdl
    from opcount.language.csdl.program import parse_csdl

    return parse_csdl


def _is_psdl(source: Source) -> bool:
    name = source.name.lower()
    if name.endswith((".csdl", ".psdl", ".sage", ".py")):
        return not name.endswith(".csdl")
    return any(match["def"] for match in re.finditer(_COMMENT_STRING_OR_DEF, source.text))
