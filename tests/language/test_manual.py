import re
from pathlib import Path

import opcount

PAGE = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")


def test_the_manuals_two_spellings_agree_and_run():
    csdl, psdl = (opcount.parse_scheme(text) for text in re.findall(r"(?s)```(?:c|sage)\n(.*?)```", PAGE))
    assert csdl.check() == psdl.check() == ()
    assert str(csdl.count("verify")) == str(psdl.count("verify"))
    assert [result.passed for result in csdl.run("bn254", n=2)] == [True]
