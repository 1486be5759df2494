"""The combined equation in the notation of papers. It needs amsmath."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from opcount.batching.definitions import Definitions, hint_of
from opcount.batching.expressions import names_in, path_of, signed_operands, whole
from opcount.batching.naming import readable_names, spelling
from opcount.batching.writing import without_markers
from opcount.language import tree
from opcount.language.tree import Expression
from opcount.symbolic.presenting import latex_name

# Roughly how many printed characters fill a line of a one-column paper.
_LINE = 62


def equation_latex(equation: Expression, table: Definitions, bits: int) -> str:
    """A display of the equation, then of the products and randomisers that it names."""
    equation = without_markers(equation)
    definitions = [entry for entry in table.in_order(table.needed_by(equation)) if entry.value]
    drawn = [e for e in definitions if isinstance(e.value, tree.Builtin) and e.value.name == "random_bits"]
    derived = [
        e
        for e in definitions
        if isinstance(e.value, tree.Chain | tree.Power | tree.Over | tree.Builtin) and e not in drawn
    ]
    everything = tuple(
        tree.Evaluate(part, position=equation.position)
        for part in (equation, *(e.value for e in derived if e.value))
    )
    function = tree.Function("", (), None, everything, position=equation.position)
    writer = _Writer(readable_names(function, tree.Program("", (), (), ())))
    lines = _wrapped(writer.pieces(equation))
    for entry in derived:
        assert entry.value
        lines += _wrapped([writer.symbol(entry.name, entry.indices) + " =", *writer.pieces(entry.value)])
    randomisers = [
        writer.symbol(entry.name, entry.indices)
        for entry in drawn
        if entry.type and whole(entry.type.length) == bits
    ]
    if randomisers:
        lines += _wrapped(
            [
                *(name + "," for name in randomisers[:-1]),
                randomisers[-1],
                rf"\gets \{{0, \dots, 2^{{{bits}}} - 1\}}",
            ]
        )
    return "\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}\n"


def _wrapped(pieces: Sequence[str]) -> list[str]:
    lines, width = ["  &"], 0
    for piece in pieces:
        length = _printed_length(piece)
        if width and width + length > _LINE:
            lines.append(r"  & \quad")
            width = 0
        lines[-1] += " " + piece
        width += length
    return lines


def _printed_length(text: str) -> int:
    return len(re.sub(r"\\math[a-z]+|\\big[lr]|[{}^_ ]", "", re.sub(r"\\(?!math|big)[a-z]+", "x", text)))


class _Writer:
    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names

    def symbol(self, name: str, subscripts: Sequence[str | Expression] = ()) -> str:
        base = latex_name(self._names.get(name, hint_of(name)))
        parts = [self.symbol(part) if isinstance(part, str) else self.text(part) for part in subscripts]
        return f"{base}[{','.join(parts)}]" if parts else base

    def text(self, node: Expression) -> str:
        return " ".join(self.pieces(node))

    def pieces(self, node: Expression, inverted: bool = False) -> list[str]:
        """The text, in the pieces between which a line may break."""
        if factors := signed_operands(node, "*", "/"):
            parts = [
                self.pieces(factor, (sign < 0) != inverted)
                if self._is_bare(factor)
                else self._bracketed(factor, (sign < 0) != inverted)
                for sign, factor in factors
            ]
            return [
                piece
                for place, part in enumerate(parts)
                for piece in ([r"\cdot " + part[0], *part[1:]] if place else part)
            ]
        match node:
            case tree.Builtin("bitexp", (_, inner)):
                return self.pieces(inner, inverted)
            case tree.Power(base, exponent):
                power = self.text(exponent)
                if inverted:
                    power = f"-({power})" if signed_operands(exponent, "+", "-") else f"-{power}"
                *start, last = (
                    self.pieces(base)
                    if self._is_bare(base) and not isinstance(base, tree.Chain | tree.Power | tree.Over)
                    else self._bracketed(base)
                )
                return [*start, f"{{{last}}}^{{{power}}}"]
            case tree.Over("product" | "sum" as form, index, _, stop, body):
                limits = (
                    f"_{{{self.symbol(index)} < {self.text(stop)}}}" if index else f"^{{{self.text(stop)}}}"
                )
                first, *rest = (
                    self._bracketed(body, inverted)
                    if isinstance(body, tree.Chain) and form == "product"
                    else self.pieces(body, inverted)
                )
                return [rf"{{\textstyle\{'prod' if form == 'product' else 'sum'}{limits}}} {first}", *rest]
        *start, last = self._atom(node)
        return [*start, f"{{{last}}}^{{-1}}" if inverted else last]

    def _is_bare(self, node: Expression) -> bool:
        return not isinstance(node, tree.Chain | tree.Unary) or bool(signed_operands(node, "*", "/"))

    def _bracketed(self, node: Expression, inverted: bool = False) -> list[str]:
        pieces = self.pieces(node)
        pieces[0] = "(" + pieces[0]
        pieces[-1] += ")^{-1}" if inverted else ")"
        return pieces

    def _atom(self, node: Expression) -> list[str]:
        root, subscripts = path_of(node)
        match root:
            case tree.Name(name):
                return [self.symbol(name, subscripts)]
            case tree.Compare(_, left, right):
                return [*self.pieces(left), "=", *self.pieces(right)]
            case tree.Builtin(name, arguments) if arguments and not subscripts:
                pieces = []
                for argument in arguments:
                    pieces += self.pieces(argument)
                    pieces[-1] += ","
                label = "H" if name.startswith("hash") else latex_name(name)
                pieces[0], pieces[-1] = f"{label}({pieces[0]}", pieces[-1][:-1] + ")"
                return pieces
            case tree.Chain(first, rest) if signed_operands(node, "+", "-"):
                return [
                    self.text(first) + "".join(f" {sign} {self._summand(operand)}" for sign, operand in rest)
                ]
            case tree.Number(value):
                return [str(value)]
        return (
            [r"\texttt{\detokenize{" + spelling(node).translate(_UNSAFE) + "}}"]
            if names_in(node)
            else [spelling(node)]
        )

    def _summand(self, node: Expression) -> str:
        return " ".join(self.pieces(node) if self._is_bare(node) else self._bracketed(node))


_UNSAFE = str.maketrans(dict.fromkeys("\\{}%#$", "?"))
