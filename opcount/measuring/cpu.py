"""The processor that a measurement runs on."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache


def cpu_name() -> str:
    with suppress(OSError), open("/proc/cpuinfo", errors="replace") as description:
        if model := re.search(r"^model name\s*:\s*(.+)", description.read(4096), re.MULTILINE):
            return " ".join(model[1].split())
    import platform

    return platform.processor() or platform.machine()


@cache
def has_cpu_clock() -> bool:
    """The thread's clock stops while another process runs, but some systems only tick it now and then."""
    return len({time.thread_time_ns() for _ in range(100)}) > 50


def now_ns() -> int:
    return time.thread_time_ns() if has_cpu_clock() else time.perf_counter_ns()


@contextmanager
def pinned_to_one_core() -> Iterator[None]:
    """Stay on the current core. The scheduler put us on an idle one, so two runs at once do not collide."""
    allowed = None
    with suppress(OSError, AttributeError):
        with open("/proc/thread-self/stat") as status:
            core = int(status.read().rpartition(")")[2].split()[36])
        before = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {core})
        allowed = before
    try:
        yield
    finally:
        if allowed:
            os.sched_setaffinity(0, allowed)
