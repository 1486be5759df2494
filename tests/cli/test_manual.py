import doctest
import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
BLOCK = re.compile(r"(?:as `(?P<file>[\w.]+)`:\n\n)?```(?P<kind>\w+)\n(?P<text>.*?)```", re.S)


def read(page):
    return (DOCS / page).read_text(encoding="utf-8")


def run(cli, command):
    outcome = cli(*shlex.split(command)[1:])
    assert outcome.status == 0, outcome.err
    return outcome.err + outcome.out


def replay(cli, transcript):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.M):
        assert run(cli, command).strip() == shown.strip()


def test_the_readme_prints_what_it_shows(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = list(BLOCK.finditer(read("../README.md")))
    for block in blocks:
        if block["file"]:
            Path(block["file"]).write_text(block["text"])
    replay(cli, "".join(block["text"] for block in blocks if block["kind"] == "console"))


def test_the_tutorial_runs_and_prints_what_it_shows(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPCOUNT_DATA_DIR", str(tmp_path / "data"))
    for block in BLOCK.finditer(read("tutorial.md")):
        if block["file"]:
            Path(block["file"]).write_text(block["text"])
        elif block["kind"] == "sh":
            for command in block["text"].splitlines():
                run(cli, command)
        else:
            replay(cli, block["text"])

    assert r"\toprule" in Path("costs.tex").read_text()
    assert "n = 3" in Path("verify.svg").read_text()
    assert "<svg" in Path("efficiency.html").read_text() and Path("efficiency-1.pdf").exists()


@pytest.mark.parametrize("page", ["commands.md", "reports.md"])
def test_the_reference_prints_what_it_shows(cli, page):
    blocks = [block for block in BLOCK.finditer(read(page)) if block["kind"] == "console"]
    assert blocks
    for block in blocks:
        replay(cli, block["text"])


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed
