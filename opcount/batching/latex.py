"""The combined equation in the notation of papers. It needs amsmath."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from opcount.batching.definitions import Definition, hint_of
from opcount.batching.equations import Bases
from opcount.batching.expressions import Signed, evaluate, names_in, path_of, signed_operands, whole
from opcount.batching.naming import readable_names, spelling
from opcount.batching.writing import without_markers
from opcount.language import tree
from opcount.language.tree import Expression
from opcount.symbolic.presenting import latex_name

# Roughly how many printed characters fill a line of a one-column paper.
_LINE = 70
# Marks a place where a line may break.
_BREAK = "\n"
_NAME = re.compile(r"(?P<stem>.+?)(?P<prime>_prime)?_?(?P<digits>\d*)(?P<hat>_folded)?")
_INERT = str.maketrans(dict.fromkeys("\\{}%#$", "?"))


def equation_latex(equation: Expression, bases: Bases, bits: int) -> str:
    """A display of the equation, then of the products and the randomisers that it names."""
    equation, table = without_markers(equation), bases.table
    randomisers = names_in(tuple(bases.randomisers.values()))
    definitions = table.in_order(table.needed_by(equation))
    drawn = [each for each in definitions if each.name in randomisers]
    kinds = tree.Chain | tree.Power | tree.Over | tree.Builtin | tree.Call
    derived = [each for each in definitions if isinstance(each.value, kinds) and each not in drawn]
    writer = _Writer(equation, derived)
    lines = _filled(writer.equation(equation), r"\quad")
    lines += _filled([writer.definition(each) + r",\quad" for each in derived], "")
    if drawn:
        names = ("," + _BREAK).join(writer.defined(each) for each in drawn)
        lines += _filled([rf"{names} \gets \{{0, \dots, 2^{{{bits}}} - 1\}}"], "")
    body = " \\\\\n".join(line.removesuffix(r",\quad") for line in lines)
    return f"\\begin{{align*}}\n{body}\n\\end{{align*}}\n"


def _filled(pieces: Iterable[str], indent: str) -> list[str]:
    """Lines that break between pieces, and inside one only if it is longer than a line."""
    lines: list[str] = []
    for piece in pieces:
        for part in piece.split(_BREAK) if _width(piece) > _LINE else [piece.replace(_BREAK, " ")]:
            if not lines or _width(lines[-1] + part) > _LINE:
                lines.append(f"  & {indent * bool(lines)}".rstrip())
            lines[-1] += " " + part
    return lines


def _width(text: str) -> int:
    return len(
        re.sub(r"\\[a-z]+", "x", re.sub(r"\\(math[a-z]+|textstyle|hat)|[{}^_\s]", "", text), flags=re.I)
    )


class _Writer:
    def __init__(self, equation: Expression, derived: Sequence[Definition]) -> None:
        parts = (equation, *(each.value for each in derived if each.value))
        everything = tree.Function("", (), None, tuple(map(evaluate, parts)), position=equation.position)
        self._names = readable_names(everything, tree.Program("", (), (), ()))
        wordy = [each.name for each in derived if r"\mathit" in self._symbol(each.name)]
        self._names |= {name: f"Λ{number}" for number, name in enumerate(wordy, 1)}

    def equation(self, equation: Expression) -> list[str]:
        """Each pairing goes to the side on which it is not inverted."""
        if not isinstance(equation, tree.Compare):
            return ["1 = 1"]
        factors = [*_factors(equation.left, 1), *_factors(equation.right, -1)]
        pieces = []
        for side in (1, -1):
            first, *rest = [self._operand(factor) for sign, factor in factors if sign == side] or ["1"]
            pieces += [first if side == 1 else f"= {first}", *(rf"\cdot {factor}" for factor in rest)]
        return pieces

    def defined(self, definition: Definition) -> str:
        return self._symbol(definition.name, [self._symbol(index) for index in definition.indices])

    def definition(self, definition: Definition) -> str:
        assert definition.value
        return f"{self.defined(definition)} = {self.text(definition.value)}"

    def text(self, node: Expression, inverted: bool = False) -> str:
        match node:
            case tree.Builtin("bitexp", (_, inner)):
                return self.text(inner, inverted)
            case tree.Chain() if factors := signed_operands(node, "*", "/"):
                parts = (self._operand(factor, (sign < 0) != inverted) for sign, factor in factors)
                return (_BREAK + r"\cdot ").join(parts)
            case tree.Power(base, exponent):
                power = f"-{self._operand(exponent)}" if inverted else self.text(exponent)
                power = power.replace(_BREAK + r"\cdot", "").replace(_BREAK, " ").replace(r"\textstyle", "")
                return f"{self._base(base)}^{{{power}}}"
            case tree.Over("product" | "sum" as form, index, _, stop, body):
                limits = (
                    f"_{{{self._symbol(index)} < {self.text(stop)}}}" if index else f"^{{{self.text(stop)}}}"
                )
                term = self.text(body, inverted)
                term = f"({term})" if form == "product" and isinstance(body, tree.Chain) else term
                sign = r"\prod" if form == "product" else r"\sum"
                return rf"{{\textstyle{sign}{limits.replace(_BREAK, ' ')}}} {term}"
        return f"{self._base(node)}^{{-1}}" if inverted else self._atom(node)

    def _operand(self, node: Expression, inverted: bool = False) -> str:
        is_sum = isinstance(node, tree.Unary) or signed_operands(node, "+", "-")
        return f"({self.text(node)})" if is_sum and not inverted else self.text(node, inverted)

    def _base(self, node: Expression) -> str:
        is_call = isinstance(node, tree.Call) or (isinstance(node, tree.Builtin) and node.name != "bitexp")
        is_closed = is_call or isinstance(node, tree.Name | tree.Index | tree.Number)
        return self.text(node) if is_closed else f"({self.text(node)})"

    def _atom(self, node: Expression) -> str:
        root, subscripts = path_of(node)
        match root:
            case tree.Name(name):
                places = [self.text(place).replace(_BREAK, " ") for place in subscripts]
                if all(isinstance(place, tree.Name) for place in subscripts):
                    return self._symbol(name, places)
                return f"{self._symbol(name)}[{','.join(places)}]"
            case tree.Builtin(name, arguments) | tree.Call(name, arguments) if not subscripts:
                label = "H" if name.startswith("hash") else latex_name(name)
                return f"{label}({(',' + _BREAK).join(map(self.text, filter(None, arguments)))})"
            case tree.Chain(first, rest) if signed_operands(node, "+", "-"):
                return self.text(first) + "".join(f" {sign} {self._operand(term)}" for sign, term in rest)
            case tree.Unary("-", operand) if not subscripts:
                return f"-{self._operand(operand)}"
            case tree.Number(value):
                return str(value)
        return rf"\texttt{{\detokenize{{{spelling(node).translate(_INERT)}}}}}"

    def _symbol(self, name: str, indices: Sequence[str] = ()) -> str:
        """`a_prime`, `r1` and `c_folded` as a paper would set them."""
        parts = _NAME.fullmatch(self._names.get(name, hint_of(name)))
        assert parts
        stem = latex_name(parts["stem"])
        subscripts = ",".join(filter(None, (parts["digits"], *indices)))
        stem = rf"\hat{{{stem}}}" if parts["hat"] else stem
        return stem + (f"_{{{subscripts}}}" if subscripts else "") + "'" * bool(parts["prime"])


def _factors(side: Expression, sign: int) -> list[Signed]:
    factors = signed_operands(side, "*", "/") or [(1, side)]
    return [(sign * own, factor) for own, factor in factors if whole(factor) != 1]
