"""Machines that the kernel's tests share, since each takes a while to set up."""

from functools import cache

from opcount.curves.catalogue import find_curve
from opcount.kernel.backends import available_backends
from opcount.kernel.machine import Machine

# The emulated lanes test the IFMA algorithms on any CPU.
BACKENDS = (*available_backends(), "ifma-emulated")


@cache
def _machine(name, backend):
    return Machine(find_curve(name), backend)


def machine(name, backend=None):
    shared = _machine(name, backend)
    shared.seed(1)
    return shared


def awkward_numbers(generator, bits, count):
    """Numbers below 2^bits, made of long runs of zeros and ones that provoke carries."""
    for _ in range(count):
        limbs = [0, 1, 2**63, 2**63 - 1, 2**64 - 1, 2**64 - 2, generator.getrandbits(64)]
        yield sum(generator.choice(limbs) << shift for shift in range(0, bits, 64)) % 2**bits
