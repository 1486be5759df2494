"""The command line: a thin layer over the Python API. Here every outcome becomes an exit status."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from opcount.cli.dispatch import dispatch
from opcount.cli.output import print_diagnostic
from opcount.errors import Diagnostic, OpcountError

# What a shell reports for a program stopped by SIGINT or SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. The status is 0 on success, 1 for bad input or a failed check, 2 for bad usage."""
    if sys.stdout is None:  # it was closed before we started
        return _PIPE_CLOSED
    if argv is None:
        _spare_the_collector()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED
    except Exception as error:
        if os.environ.get("OPCOUNT_DEBUG"):
            raise
        print_diagnostic(_describe(error))
        try:
            sys.stdout.flush()
        except OSError:
            _discard_output()
        return 1
    return status


def _spare_the_collector() -> None:
    """A command makes many objects and few cycles: looking for them took a fifth of a plain estimate."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _run(words: list[str]) -> int:
    try:
        return dispatch(words)
    except SystemExit as stop:  # argparse leaves this way, after --help or bad usage
        return int(stop.code or 0)
    except OpcountError as error:
        print_diagnostic(error.diagnostic)
        return 1


def _describe(error: Exception) -> Diagnostic:
    if isinstance(error, OSError):
        return Diagnostic("error", str(error), remedy="check the disk's free space and permissions")
    if isinstance(error, MemoryError | RecursionError):
        return Diagnostic("error", "the input is too large or too deeply nested", remedy="simplify it")
    return Diagnostic(
        "error",
        f"internal error: {type(error).__name__}: {error}",
        remedy="this is a bug in Opcount; set OPCOUNT_DEBUG=1 to see where, and please report it",
    )


def _discard_output() -> None:
    """Python flushes standard output again as it exits, and would print that failure."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
