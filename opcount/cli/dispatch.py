"""From the words of a command line to the module that runs them."""

import argparse
import os
import sys
from importlib import import_module

from opcount import __version__
from opcount.cli.commands import COMMANDS
from opcount.cli.options import UsageError
from opcount.cli.output import protect_inputs
from opcount.errors import suggest

_FAMILIES = {name.split()[0] for name in COMMANDS if " " in name}
_HELP = ("-h", "--help")
_EXAMPLES = {
    "": "opcount estimate ahnop --pdb 'bd17-*-128'",
    "pdb": "opcount pdb show bd17-bn-128",
    "curve": "opcount curve show bls12-381",
}
_FILTER_HELP = """
Without a command, opcount is the 2019 filter:
  opcount [PREAMBLE ...] [-p] [-v] [-t POSTAMBLE ...] < SCHEME | gp -q
"""


def dispatch(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    first = words[0] if words else ""
    if first == "--version":
        print(f"opcount {__version__}")
        return 0
    if first in _HELP or (not words and sys.stdin.isatty()):
        print(_overview(""))
        return 0
    if first in _FAMILIES:
        return _run_family(first, words[1:])
    if first in COMMANDS:
        return _run_command(f"opcount {first}", first, words[1:])
    if _is_mistyped(first):
        return _refuse("", f"'{first}' is neither a command nor a file", first)
    return _run_command("opcount", "filter_2019", words)


def _is_mistyped(word: str) -> bool:
    """A missing preamble with a folder or an extension is left for the filter to report."""
    return word.replace("-", "_").isidentifier() and not word.startswith("-") and not os.path.exists(word)


def _run_family(family: str, words: list[str]) -> int:
    if not words:
        return _refuse(family, f"'{family}' needs a command", "")
    if words[0] in _HELP:
        print(_overview(family))
        return 0
    name = f"{family} {words[0]}"
    if name not in COMMANDS:
        return _refuse(family, f"there is no command '{name}'", name)
    return _run_command(f"opcount {name}", name, words[1:])


def _run_command(program: str, name: str, words: list[str]) -> int:
    module = import_module(f"opcount.cli.commands.{name.replace(' ', '_')}")
    parser = argparse.ArgumentParser(
        prog=program,
        description=module.__doc__,
        epilog="example:\n" + "\n".join(f"  {line}" for line in module.EXAMPLE.strip().splitlines()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # an abbreviation that works today would break when a flag is added
    )
    module.configure(parser)
    arguments = parser.parse_intermixed_args(words)
    arguments.reported = set()
    protect_inputs(arguments)
    try:
        return int(module.run(arguments))
    except UsageError as error:
        parser.error(str(error))


def _commands_of(family: str) -> dict[str, str]:
    return {name: summary for name, summary in COMMANDS.items() if name.startswith(family)}


def _overview(family: str) -> str:
    program = f"opcount {family}".strip()
    listing = "\n".join(f"  {name:16}{summary}" for name, summary in _commands_of(family).items())
    return (
        f"usage: {program} COMMAND [OPTIONS]\n\ncommands:\n{listing}\n\n"
        f"'{program} COMMAND --help' describes a command.\n{'' if family else _FILTER_HELP}\n"
        f"example:\n  {_EXAMPLES[family]}"
    )


def _refuse(family: str, message: str, typed: str) -> int:
    commands = _commands_of(family)
    remedy = suggest(typed, [*commands, *_FAMILIES], "the commands are " + ", ".join(commands))
    print(f"opcount: error: {message}\n  fix: {remedy}", file=sys.stderr)
    return 2
