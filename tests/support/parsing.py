"""Short ways to parse a text and look at what came of it."""

import pytest

from opcount.errors import OpcountError
from opcount.files.reading import Source
from opcount.language import parse
from opcount.language.printer import function_text


def csdl(text):
    return parse(Source("scheme.csdl", text))


def psdl(text):
    return parse(Source("scheme.psdl", text))


def body(program, name="f"):
    """A function's statements as CSDL on one line."""
    return " ".join(" ".join(function_text(program.by_name[name]).splitlines()[1:-1]).split())


def refusal(parser, text):
    with pytest.raises(OpcountError) as caught:
        parser(text)
    diagnostic = caught.value.diagnostic
    assert diagnostic.position and diagnostic.remedy
    return diagnostic


def warnings(program):
    return [warning.message for warning in program.warnings]
