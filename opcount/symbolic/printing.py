"""Sizes as text, in Python's syntax or GP's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from keyword import iskeyword
from math import lcm
from typing import ClassVar

from opcount.symbolic.size import Atom, Monomial, Rational, Size


def python_name(name: str) -> str:
    return f"{name}_" if iskeyword(name) else name


def _digits(value: int) -> str:
    return str(Decimal(value))  # `str` refuses integers of more than 4300 digits


class Printer:
    power_sign = "**"
    templates: ClassVar[dict[str, str]] = {"bit_length": "ceil(log2(abs({}) + 1))"}

    def __init__(self, rename: Callable[[str], str] = str) -> None:
        self.rename = rename

    def size(self, size: Size) -> str:
        # Over one denominator, a reader's floating point divides once, so a whole value stays whole.
        denominator = lcm(*(factor.denominator for factor in size.terms.values()))
        if denominator > 1 and len(size.terms) > 1:
            return f"({self.size(size * denominator)})/{_digits(denominator)}"
        ordered = sorted(
            size.terms.items(), key=lambda term: (not term[0], term[1] < 0, -len(term[0]), term[0])
        )
        text = "".join(
            (" - " if factor < 0 else " + ") + self._term(monomial, max(factor, -factor))
            for monomial, factor in ordered
        )
        return "0" if not text else text[3:] if text[1] == "+" else f"-{text[3:]}"

    def factor(self, size: Size) -> str:
        """The size, bracketed unless it can stand in a product as it is."""
        is_bare = len(size.terms) <= 1 and all(isinstance(f, int) and f > 0 for f in size.terms.values())
        return self.size(size) if is_bare else f"({self.size(size)})"

    def index_name(self, index: Atom) -> str:
        return index.name

    def sum(self, index: Atom, body: str) -> str:
        return f"sum({body} for {self.index_name(index)} in range({self.size(index.arguments[0])}))"

    def _term(self, monomial: Monomial, factor: Rational) -> str:
        powers = [
            self._atom(atom) + (f"{self.power_sign}{times}" if times > 1 else "")
            for atom, times in Counter(atom for atom in monomial if atom.kind != "inverse").items()
        ]
        if factor.numerator != 1 or not powers:
            powers.insert(0, _digits(factor.numerator))
        divisors = [self._operand(atom.arguments[0]) for atom in monomial if atom.kind == "inverse"]
        if factor.denominator != 1:
            divisors.append(_digits(factor.denominator))
        return "/".join(["*".join(powers), *divisors])

    def _operand(self, size: Size) -> str:
        atom = size.as_atom()
        is_bare = (atom and atom.kind not in ("pow", "inverse")) or (
            isinstance(size.constant, int) and size.constant >= 0
        )
        return self.size(size) if is_bare else f"({self.size(size)})"

    def _atom(self, atom: Atom) -> str:
        match atom.kind, atom.arguments:
            case "symbol", _:
                return self.rename(atom.name)
            case "index", _:
                return self.index_name(atom)
            case "sum", (index, body):
                return self.sum(index.atom_or_fail(), self.size(body))
            case "pow", (base, exponent):
                return f"{self._operand(base)}{self.power_sign}{self._operand(exponent)}"
            case "nonnegative" | "zero", (test,):
                left = Size({monomial: factor for monomial, factor in test.terms.items() if factor > 0})
                return f"({self.size(left)} {'==' if atom.kind == 'zero' else '>='} {self.size(left - test)})"
        template = self.templates.get(atom.kind, atom.kind + "({})")
        return template.format(", ".join(map(self.size, atom.arguments)))


class GpPrinter(Printer):
    power_sign = "^"
    # Where the value is rational GP must get it exactly, or a floor around it could land one too low.
    templates: ClassVar[dict[str, str]] = {
        "min": "vecmin([{}])",
        "max": "vecmax([{}])",
        "bit_length": "length(binary({}))",
        "log2": "if({0} == 2^valuation({0}, 2), valuation({0}, 2), log({0})/log(2))",
        "sqrt": "if(issquare({0}), sqrtint(numerator({0}))/sqrtint(denominator({0})), sqrt({0}))",
    }

    def index_name(self, index: Atom) -> str:
        return f"opcount{index.name}"

    def sum(self, index: Atom, body: str) -> str:
        return f"sum({self.index_name(index)} = 0, {self.size(index.arguments[0] - 1)}, {body})"
