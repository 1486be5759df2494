"""The process that forks one confined PARI for each database.

It is started afresh with an empty environment, so it has one thread, and nothing of the program that asked
for it: no secrets, no open files, no PARI state. PARI is imported once, and each fork takes a millisecond.
"""

from __future__ import annotations

import json
import os
import resource
import signal
import socket
from contextlib import suppress
from typing import NoReturn

from opcount.databases.gp.interpreter import Interpreter, Reply
from opcount.databases.gp.limits import (
    CPU_SECONDS,
    CPU_SECONDS_PER_PRICE,
    LIFETIME_CPU_SECONDS,
    MEMORY_BYTES,
)


class _Worker:
    def __init__(self) -> None:
        self._interpreter = Interpreter(self._abort)

    def serve(self, descriptor: int) -> NoReturn:
        try:
            self._channel = socket.socket(fileno=descriptor)
            requests = self._channel.makefile("rb")
            _confine()
            self._send({"pid": os.getpid()})
            allowance = float(CPU_SECONDS)
            for line in requests:
                request = json.loads(line)
                allowance += CPU_SECONDS_PER_PRICE if request["do"] == "read" else 0
                # The timer's default action kills the process, whatever PARI is doing.
                signal.setitimer(signal.ITIMER_PROF, min(CPU_SECONDS, allowance))
                self._send(self._interpreter.answer(request))
                allowance = signal.getitimer(signal.ITIMER_PROF)[0] or 1e-6
        finally:
            os._exit(0)

    def _send(self, reply: Reply) -> None:
        self._channel.sendall(json.dumps(reply).encode() + b"\n")

    def _abort(self, reply: Reply) -> NoReturn:
        try:
            self._send({**reply, "last": True})
        finally:
            os._exit(0)


def _confine() -> None:
    os.environ.clear()
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: LIFETIME_CPU_SECONDS,
        resource.RLIMIT_AS: MEMORY_BYTES,
        resource.RLIMIT_FSIZE: 0,
        resource.RLIMIT_NPROC: 0,
        resource.RLIMIT_NOFILE: 0,
    }
    for kind, limit in limits.items():
        with suppress(ValueError):  # the limit is lower already, or this system has none of that kind
            resource.setrlimit(kind, (limit, limit))


def main() -> None:
    """Fork a worker for each socket that arrives on standard input, until that closes."""
    control = socket.socket(fileno=0)
    worker = _Worker()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        if os.fork() == 0:
            control.close()
            worker.serve(descriptors[0])
        os.close(descriptors[0])
