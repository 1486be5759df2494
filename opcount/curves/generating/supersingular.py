"""A supersingular curve whose subgroup has a given composite order."""

from collections.abc import Sequence
from itertools import count
from math import prod

from opcount.curves.generating.budget import DEFAULT_BUDGET, Budget
from opcount.curves.generating.completion import verified
from opcount.curves.moduli import COMPOSITE_BITS, least_cofactor, supersingular_curve
from opcount.curves.pari import pari
from opcount.curves.spec import CurveSpec
from opcount.curves.verification import MIN_BITS
from opcount.errors import OpcountError

_FACTORABLE_BITS = 128
_TRIAL_DIVISION = 2**16


def composite_order(order: int | Sequence[int], *, budget: Budget = DEFAULT_BUDGET) -> CurveSpec:
    """A curve with a symmetric pairing on a group of order N. Give N, or its factors to keep them."""
    parts = [order] if isinstance(order, int) else list(order)
    number = prod(parts)
    if (
        min(parts, default=0) < 3
        or number % 2 == 0
        or not MIN_BITS <= number.bit_length() <= COMPOSITE_BITS[-1]
    ):
        raise OpcountError(
            "no composite-order curve is built for this N",
            remedy=f"give an odd N of {MIN_BITS} to {COMPOSITE_BITS[-1]} bits, or its factors",
        )
    factors = tuple(factor for part in parts for factor in _easy_factors(part))
    cofactor = least_cofactor(number, budget.spend_on(count(4, 4), "cofactors"))
    name = f"Supersingular-{number.bit_length()}"
    return verified(
        supersingular_curve(name, number, cofactor, () if pari().ispseudoprime(number) else factors)
    )


def _easy_factors(number: int) -> list[int]:
    found = pari().factor(number, _TRIAL_DIVISION if number.bit_length() > _FACTORABLE_BITS else None)
    return [int(factor) for factor, exponent in zip(*found, strict=True) for _ in range(exponent)]
