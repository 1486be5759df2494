import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.round_numbers import EACH, FAST, SLOW

import opcount
from opcount.cli.commands import COMMANDS


def start(*arguments, **options):
    environment = {**os.environ, "PYTHONPATH": str(Path(opcount.__file__).parents[1])}
    return subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, **options)


@pytest.mark.parametrize("command", ["", "pdb", "curve", *COMMANDS])
def test_every_help_has_an_example(cli, command):
    outcome = cli(*command.split(), "--help")
    assert outcome.status == 0
    assert f"opcount {command}" in outcome.out.split("example:\n")[1]


@pytest.mark.parametrize(("words", "meant"), [("estimat ahnop", "estimate"), ("pdb lst", "pdb list")])
def test_a_mistyped_command_gets_the_nearest(cli, words, meant):
    outcome = cli(*words.split())
    assert outcome.status == 2
    assert f"did you mean '{meant}'" in outcome.err


@pytest.mark.parametrize(
    "words", ["estimate ahnop", "count", "count ahnop --set n", "count ahnop --set n=x", "pdb"]
)
def test_bad_usage_exits_with_2(cli, words):
    outcome = cli(*words.split())
    assert (outcome.status, outcome.out) == (2, "")


def test_bad_input_exits_with_1_and_points_at_it(cli):
    outcome = cli("count", "-", stdin="f(group1 a) {\n  return hsah(a);\n}")
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err.startswith("<stdin>:2:10: error:")


def test_the_extension_picks_the_format(cli, tmp_path):
    outcome = cli("count", EACH, "-o", tmp_path / "new folder" / "counts.TEX")
    assert (outcome.status, outcome.out) == (0, "")
    assert r"\toprule" in (tmp_path / "new folder" / "counts.TEX").read_text()


@pytest.mark.parametrize("victim", ["each.csdl", "fast.yaml", "slow.yaml", "link"])
def test_output_never_replaces_an_input(cli, tmp_path, monkeypatch, victim):
    for path in (EACH, FAST, SLOW):  # slow.yaml is read only because fast.yaml extends it
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path)
    Path("link").symlink_to("each.csdl")
    before = Path(victim).read_text()
    outcome = cli("estimate", "each.csdl", "--pdb", "fast.yaml", "-o", tmp_path / victim)
    assert outcome.status == 1 and "overwrite" in outcome.err
    assert Path(victim).read_text() == before


@pytest.mark.parametrize(
    ("error", "status", "message"), [(KeyboardInterrupt, 130, ""), (KeyError, 1, "internal error")]
)
def test_no_traceback(cli, monkeypatch, error, status, message):
    def fail(_words):
        raise error

    monkeypatch.delenv("OPCOUNT_DEBUG", raising=False)
    monkeypatch.setattr("opcount.cli.dispatch", fail)
    outcome = cli("count", "ahnop")
    assert outcome.status == status
    assert message in outcome.err if message else not outcome.err


def test_a_closed_pipe_is_silent():
    reading, writing = os.pipe()
    os.close(reading)
    process = start("-m", "opcount", "count", EACH, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert process.communicate()[1] == b""


def test_a_warm_estimate_imports_no_slow_library(cli):
    cli("estimate", EACH, "--pdb", SLOW)
    slow = {"sympy", "rich", "matplotlib", "jinja2", "cypari2", "lark", "yaml", "opcount._kernel"}
    script = (
        f"import sys, opcount.cli as cli; sys.exit(cli.main(sys.argv[1:]) or len({slow} & set(sys.modules)))"
    )
    assert start("-c", script, "estimate", EACH, "--pdb", SLOW, stdout=subprocess.DEVNULL).wait() == 0
