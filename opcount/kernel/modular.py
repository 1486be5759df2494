"""Modular exponentiation on the kernel."""

import operator
from functools import cache
from typing import SupportsIndex

from opcount._kernel import Kernel
from opcount.errors import OpcountError
from opcount.kernel.backends import choose_backend

LONGEST_MODULUS_BITS = 8192


def modexp(base: int, exponent: int, modulus: int, *, backend: str | None = None) -> int:
    """base^exponent modulo an odd number of up to 8192 bits. The exponent may have any length and sign."""
    base, exponent = whole_number(base, "the base"), whole_number(exponent, "the exponent")
    modulus = whole_number(modulus, "the modulus")
    if modulus < 1 or modulus % 2 == 0 or modulus.bit_length() > LONGEST_MODULUS_BITS:
        raise OpcountError(
            f"the modulus must be odd, positive and at most {LONGEST_MODULUS_BITS} bits long",
            remedy="use Python's pow for any other",
        )
    kernel = _bare_kernel(choose_backend(backend))
    if modulus == 1:
        return 0
    return int(kernel.call("modexp", *map(kernel.bigint, (base % modulus, exponent, modulus))))


def whole_number(number: SupportsIndex, role: str) -> int:
    """A Python int from any integer type, such as those of Sage, PARI and NumPy."""
    try:
        return operator.index(number)
    except TypeError:
        raise OpcountError(f"{role} must be an integer, not {type(number).__name__}") from None


@cache
def _bare_kernel(backend: str) -> Kernel:
    return Kernel({}, backend)
