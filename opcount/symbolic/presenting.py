"""Sizes as sympy expressions and as LaTeX."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import sympy

from opcount.symbolic.size import Atom, Size

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "log2": lambda x: sympy.log(x, 2),
    "sqrt": sympy.sqrt,
    "min": sympy.Min,
    "max": sympy.Max,
    "pow": lambda base, exponent: sympy.Pow(base, exponent, evaluate=not exponent.is_number),
    "inverse": lambda x: 1 / x,
    "bit_length": lambda x: sympy.ceiling(sympy.log(abs(x) + 1, 2)),
    "nonnegative": lambda x: sympy.Piecewise((1, x >= 0), (0, True)),
    "zero": lambda x: sympy.Piecewise((1, sympy.Eq(x, 0)), (0, True)),
}


def to_sympy(size: Size) -> Any:
    return sympy.Add(
        *(
            sympy.Mul(sympy.Rational(factor.numerator, factor.denominator), *map(_atom, monomial))
            for monomial, factor in size.terms.items()
        )
    )


def sympy_sum(index: Atom, body: Any) -> Any:
    from opcount.symbolic.functions import maximum

    # sympy's sum over a reversed range is negative, so the count is held at 0.
    return sympy.Sum(body, (_atom(index), 0, to_sympy(maximum(Size.of(0), index.arguments[0])) - 1))


def _atom(atom: Atom) -> Any:
    if atom.name:
        return sympy.Symbol(atom.name)
    if atom.kind == "sum":
        return sympy_sum(atom.arguments[0].atom_or_fail(), to_sympy(atom.arguments[1]))
    return _FUNCTIONS[atom.kind](*map(to_sympy, atom.arguments))


def to_latex(size: Size) -> str:
    expression = to_sympy(size)
    names = {symbol: latex_name(symbol.name) for symbol in expression.atoms(sympy.Symbol)}
    return str(sympy.latex(expression, symbol_names=names))


def latex_name(name: str) -> str:
    """A name from a user's file, in math mode: Greek letters as such, and nothing else active."""
    from unicodedata import name as unicode_name

    from sympy.printing.latex import greek_letters_set

    name = name.lstrip("_") or name
    if len(name) == 1 and not name.isascii():
        spelled = unicode_name(name, "").split()
        if spelled[:1] == ["GREEK"]:
            letter = spelled[-1].lower().replace("lamda", "lambda")
            return str(sympy.latex(sympy.Symbol(letter.title() if name.isupper() else letter)))
    if name in greek_letters_set or (len(name) == 1 and name.isalpha()):
        return str(sympy.latex(sympy.Symbol(name)))
    escaped = "".join(c if c.isalnum() else r"\_" for c in name)
    return rf"\mathit{{{escaped}}}"
