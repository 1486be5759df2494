"""The outside of the sandbox: starting a confined PARI, asking it things, and stopping it if it overruns."""

from __future__ import annotations

import atexit
import json
import os
import re
import signal
import socket
import subprocess
import sys
import weakref
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import Any

from opcount.databases.gp.limits import CPU_SECONDS, DEADLINE_SECONDS, OUTPUT_BYTES, STACK_BYTES
from opcount.databases.gp.statements import Statement
from opcount.databases.gp.vetting import GUARD, SHOWN
from opcount.errors import OpcountError, Position

Reply = dict[str, Any]

_START_SECONDS = 60
_LONGEST_REPLY = 8 * OUTPUT_BYTES
# The packages' own start-up code is skipped: the launcher needs only a few light modules of ours.
_BOOT = """
import sys, types
sys.path[:] = sys.argv[2:]
for name in "opcount", "opcount.databases":
    sys.modules[name] = package = types.ModuleType(name)
    package.__path__ = [sys.argv[1] + name.removeprefix("opcount").replace(".", "/")]
from opcount.databases.gp.launcher import main
main()
"""
_REFUSAL_REMEDY = "remove it or mend it: GP text may only compute and print"


class _Launcher:
    """The one process from which every sandbox of this program is forked."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        atexit.register(self._stop)
        os.register_at_fork(after_in_child=self._forget)

    def connect(self) -> socket.socket:
        ours, theirs = socket.socketpair()
        with self._lock, theirs:
            if self._running is None or self._running[0].poll() is not None:
                self._stop()
                self._running = self._start()
            socket.send_fds(self._running[1], [b"+"], [theirs.fileno()])
        return ours

    def _start(self) -> tuple[subprocess.Popen[bytes], socket.socket]:
        control, theirs = socket.socketpair()
        package = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
        # The current folder is where the untrusted files are, so nothing is imported from it.
        search_path = [path for path in map(os.path.abspath, sys.path) if path != os.getcwd()]
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _BOOT, package, *search_path],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=os.sep,
                env={name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ},
                start_new_session=True,
            )
        return process, control

    def _stop(self) -> None:
        if self._running:
            process, control = self._running
            control.close()
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        self._running = None

    def _forget(self) -> None:
        self._lock, self._running = Lock(), None


_LAUNCHER = _Launcher()


class Sandbox:
    """One confined PARI. After it has been stopped, `alive` is false and it answers nothing more."""

    def __init__(self) -> None:
        try:
            self._channel = _LAUNCHER.connect()
            self._replies = self._channel.makefile("rb")
            self._close = weakref.finalize(self, _close_all, self._replies, self._channel)
            self._channel.settimeout(_START_SECONDS)
            self._pid = int(json.loads(self._replies.readline())["pid"])
        except (OSError, ValueError) as error:
            raise OpcountError(
                "cannot start the sandbox that evaluates GP", remedy="check that Python can import cypari2"
            ) from error
        self._owner = os.getpid()

    @property
    def alive(self) -> bool:
        return self._close.alive and self._owner == os.getpid()

    def run(self, statement: Statement, echo: bool, symbols: Sequence[str] | None = None) -> str:
        """What the statement prints. With `symbols`, it may print no other unbound name."""
        echo = echo and statement.echoes
        reply = self._ask({"do": "run", "text": statement.text, "echo": echo, "symbols": symbols})
        _raise_failure(
            reply, statement.names.get(reply.get("name", ""), statement.position), _culprit(statement)
        )
        return re.sub(rf"{GUARD}|{SHOWN}", "", reply["output"])

    def read(self, texts: Sequence[str], position: Position) -> list[Reply]:
        """A description of the value of each expression. `position` is blamed for a failure."""
        reply = self._ask({"do": "read", "texts": texts})
        _raise_failure(reply, position, texts[0] if len(texts) == 1 else "this file's values")
        return list(reply["values"])

    def _ask(self, request: Reply) -> Reply:
        try:
            self._channel.settimeout(DEADLINE_SECONDS)
            self._channel.sendall(json.dumps(request).encode() + b"\n")
            reply: Reply = json.loads(self._replies.readline(_LONGEST_REPLY))
        except BaseException as error:
            if isinstance(error, TimeoutError | KeyboardInterrupt):
                with suppress(OSError):
                    os.kill(self._pid, signal.SIGKILL)
            self._close()
            if isinstance(error, OSError | ValueError):
                return {"stopped": True}
            raise
        if reply.get("last"):
            self._close()
        return reply


def _close_all(*files: Any) -> None:
    for file in files:
        file.close()


def _culprit(statement: Statement) -> str:
    calls = list(dict.fromkeys(re.findall(r"\b([A-Za-z]\w*+)\(", statement.text)))
    return f"this statement, which calls {', '.join(calls[:6])}" if calls else "this statement"


def _raise_failure(reply: Reply, position: Position, subject: str) -> None:
    if "refused" in reply:
        raise OpcountError(reply["refused"], position, _REFUSAL_REMEDY)
    if "unbound" in reply:
        raise OpcountError(
            f"this would print the unevaluated name {', '.join(reply['unbound'])} in place of a number",
            position,
            "check the spelling, and give a value in the database, with --price or with --set",
        )
    problem = reply.get("error", "")
    if "stopped" in reply:
        raise OpcountError(
            f"the sandbox stopped {subject}: it ran for over {CPU_SECONDS} s, or exhausted its memory",
            position,
            "look for an endless loop or recursion",
        )
    if re.search("stack overflow|enough memory", problem):
        limit = f"{STACK_BYTES // 2**20} MiB"
        raise OpcountError(
            f"the sandbox stopped {subject}: it needs over {limit} of memory", position, "shrink it"
        )
    if problem:
        problem = re.sub(rf"{GUARD}|{SHOWN}", "", problem.splitlines()[0])[:200]
        remedy = "mend it as you would for gp"
        if "not a function" in problem:
            remedy = "define every function before it is called; several files are joined by commas"
        elif "t_POL" in problem or "t_RFRAC" in problem:
            remedy = "a name used here has no value: assign it, or join the file that does with a comma"
        raise OpcountError(f"GP fails in {subject}: {problem}", position, remedy)
