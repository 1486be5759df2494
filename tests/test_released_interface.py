"""Programs written against a release keep working: no name, argument or flag of its list may go."""

import inspect
import re
from functools import reduce
from pathlib import Path

import pytest

import opcount

RELEASED = Path(__file__).with_name("released-interface.txt").read_text().splitlines()
CALLS = [match.groups() for line in RELEASED if (match := re.fullmatch(r"opcount\.([\w.]+)\((.*)\)", line))]
COMMANDS = [match.groups() for line in RELEASED if (match := re.fullmatch(r"opcount ([a-z ]+) (-.*)", line))]


@pytest.mark.parametrize(("name", "arguments"), CALLS, ids=[name for name, _ in CALLS])
def test_a_released_call_still_binds(name, arguments):
    signature = inspect.signature(reduce(getattr, name.split("."), opcount))
    words = arguments.split(", ") if arguments else []
    positional = [word.rstrip("=") for word in words[: words.index("*") if "*" in words else None]]
    assert list(signature.parameters)[: len(positional)] == positional
    assert {word.rstrip("=") for word in words} - {"*"} <= set(signature.parameters)
    required = {key for key, each in signature.parameters.items() if each.default is each.empty}
    assert required <= set(words)


@pytest.mark.parametrize(("command", "flags"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_a_released_flag_is_still_offered(cli, command, flags):
    offered = re.findall(r"(?<![\w-])--?[A-Za-z][\w-]*", cli(*command.split(), "--help").out)
    assert set(flags.split()) <= set(offered)
