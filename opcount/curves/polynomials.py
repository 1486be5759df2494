"""Polynomials in a seed u, as curve files spell them: `(u^6 - 2*u^5 + 1)/3`."""

import re
from typing import Any

from opcount.curves.pari import pari
from opcount.curves.spec import Polynomial

_QUOTIENT = re.compile(r"\((.+)\)/([1-9]\d{0,400})", re.ASCII)
_TERM = re.compile(r"([+-])(?:(\d{1,400})|(?:(\d{1,400})\*)?u(?:\^(\d{1,3}))?)(?=[+-]|$)", re.ASCII)


def parse_polynomial(text: str) -> Polynomial | None:
    """An expanded polynomial over one denominator, or None when `text` is not one."""
    text = "".join(text.split())
    quotient = _QUOTIENT.fullmatch(text)
    numerator, denominator = (quotient[1], int(quotient[2])) if quotient else (text, 1)
    numerator = numerator if numerator.startswith(("+", "-")) else f"+{numerator}"
    if _TERM.sub("", numerator):
        return None
    by_power: dict[int, int] = {}
    for sign, constant, coefficient, exponent in _TERM.findall(numerator):
        power = 0 if constant else int(exponent or 1)
        by_power[power] = by_power.get(power, 0) + int(sign + (constant or coefficient or "1"))
    return Polynomial(tuple(by_power.get(power, 0) for power in range(max(by_power) + 1)), denominator)


def polynomial_text(polynomial: Polynomial) -> str:
    terms = [_term(c, power) for power, c in enumerate(polynomial.coefficients) if c]
    numerator = " + ".join(reversed(terms)).replace("+ -", "- ") or "0"
    return numerator if polynomial.denominator == 1 else f"({numerator})/{polynomial.denominator}"


def _term(coefficient: int, power: int) -> str:
    if power == 0:
        return str(coefficient)
    factor = {1: "", -1: "-"}.get(coefficient, f"{coefficient}*")
    return f"{factor}u" if power == 1 else f"{factor}u^{power}"


def in_pari(polynomial: Polynomial) -> Any:
    return pari().Polrev(list(polynomial.coefficients)) / polynomial.denominator


def from_pari(polynomial: Any) -> Polynomial:
    denominator = polynomial.content().denominator()
    return Polynomial(tuple(map(int, (polynomial * denominator).Vecrev())) or (0,), int(denominator))
