"""Small databases for tests, and real gp."""

import shutil
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest

from opcount.databases import load_database
from opcount.errors import OpcountError

FIXTURES = Path(__file__).resolve().parents[1] / "databases" / "fixtures"

needs_gp = pytest.mark.skipif(not shutil.which("gp"), reason="gp is not installed")


def from_text(folder, text, name="own.yaml"):
    path = folder / name
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return load_database(path)


def with_prices(folder, *prices, header="unit: us\nconstants: {Order: 256, EmbDeg: 12}"):
    return from_text(folder, f"{header}\nprices:\n" + "".join(f"  {price}\n" for price in prices))


def failure(function, *arguments, **keywords):
    with pytest.raises(OpcountError) as caught:
        function(*arguments, **keywords)
    return caught.value.diagnostic


def gp(text):
    done = subprocess.run(
        ["gp", "-q", "-f"], input=text, capture_output=True, text=True, timeout=60, check=True
    )
    assert done.stderr == ""
    return done.stdout


def gp_float(text):
    return float(text.replace(" E", "E"))
