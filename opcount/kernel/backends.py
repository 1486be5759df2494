"""The back ends of the kernel, and the choice among them."""

from functools import cache

from opcount import _kernel
from opcount.errors import OpcountError, suggest

# Slowest first.
BACKENDS = ("portable", "adx", "ifma")

# `counting` counts base-field multiplications; `ifma-emulated` runs the IFMA algorithms on plain C lanes.
_INSTRUMENTS = ("counting", "ifma-emulated")

COMPILER = _kernel.COMPILER


@cache
def available_backends() -> tuple[str, ...]:
    """Those that this build can run on this CPU, slowest first."""
    return tuple(name for name in BACKENDS if _kernel.has_backend(name) and _computes_correctly(name))


def choose_backend(name: str | None) -> str:
    """The named back end, or the fastest."""
    available = available_backends()
    if name is None:
        return available[-1]
    if name in available or name in _INSTRUMENTS:
        return name
    choices = f"choose from {', '.join(available)}"
    if name in BACKENDS:
        raise OpcountError(f"this machine cannot run the back end '{name}'", remedy=choices)
    raise OpcountError(f"there is no back end '{name}'", remedy=suggest(str(name), available, choices))


def _computes_correctly(name: str) -> bool:
    """A guard against a compiler or a hypervisor that mishandles the instructions."""
    kernel = _kernel.Kernel({}, name)
    numbers = (3**1290, 5**7, 7**729)
    return int(kernel.call("modexp", *map(kernel.bigint, numbers))) == pow(*numbers)
