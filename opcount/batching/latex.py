"""The combined equation in the notation of papers. It needs amsmath."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import cast

from opcount.batching import expressions as make
from opcount.batching.definitions import Definition, Definitions, hint_of
from opcount.batching.equations import Bases
from opcount.batching.expressions import Signed, names_in, path_of, signed_operands, whole
from opcount.batching.naming import index_name, spelling
from opcount.batching.writing import without_markers
from opcount.language import tree
from opcount.language.tree import Expression
from opcount.symbolic.presenting import latex_name

# Roughly how many printed characters fill a line of a one-column paper.
_LINE = 70
# Marks a place where a line may break.
_BREAK = "\n"
_NAME = re.compile(r"(?P<stem>.+?)(?P<prime>_prime)?_?(?P<digits>\d*)(?P<hat>_folded)?")
# In an exponent, a product needs a dot only before a number.
_JUXTAPOSED = re.compile(rf"{_BREAK}\\cdot(?! \d)")
_INERT = str.maketrans(dict.fromkeys("\\{}%#$", "?"))


def equation_latex(equation: Expression, bases: Bases, bits: int) -> str:
    """A display of the equation, then of the products and the randomisers that it names."""
    equation, table = without_markers(equation), bases.table
    randomisers = names_in(tuple(bases.randomisers.values()))
    definitions = table.in_order(table.needed_by(equation))
    drawn = [each for each in definitions if each.name in randomisers]
    kinds = tree.Chain | tree.Power | tree.Over | tree.Builtin | tree.Call
    worked_out = {each.name for each in definitions if isinstance(each.value, kinds)} - randomisers.keys()
    derived = [
        each
        for each in definitions
        if each.name in worked_out
        or (isinstance(each.value, tree.Index) and worked_out & {*names_in(path_of(each.value)[0])})
    ]
    writer = _Writer(equation, derived, table)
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
    def __init__(self, equation: Expression, derived: Sequence[Definition], table: Definitions) -> None:
        self._table = table
        self._names: dict[str, str] = {}
        self._primes: dict[str, int] = {}
        wordy = [each.name for each in derived if r"\mathit" in self._symbol(each.name)]
        self._names |= {name: f"Λ{number}" for number, name in enumerate(wordy, 1)}
        nodes = tree.walk(equation, *(each.value for each in derived))
        names = {node.name for node in nodes if isinstance(node, tree.Name)}
        self._tell_apart(names.union(*(each.indices for each in derived)))

    def _tell_apart(self, names: set[str]) -> None:
        """Two values never share a symbol: the later gets a prime, or if it is an index, another letter."""
        taken: set[str] = set()
        indices = self._table.counts
        for name in sorted(
            names, key=lambda name: (name in indices, int(name.partition("#")[2].strip("'") or 0), name)
        ):
            if name in indices and self._symbol(name) in taken:
                self._names[name] = index_name(taken)
            while self._symbol(name) in taken:
                self._primes[name] = self._primes.get(name, 0) + 1
            taken.add(self._symbol(name))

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
                factors = factors[whole(factors[0][1]) == 1 :]  # 1 / x is x^-1
                parts = (self._operand(factor, (sign < 0) != inverted) for sign, factor in factors)
                return (_BREAK + r"\cdot ").join(parts)
            case tree.Power(base, exponent):
                power = f"-{self._operand(exponent)}" if inverted else self.text(exponent)
                power = _JUXTAPOSED.sub("", power).replace(_BREAK, " ").replace(r"\textstyle", "")
                return f"{self._base(base)}^{{{power}}}"
            case tree.Over("product" | "sum" as form, index, _, stop, body) if (
                form == "product" or not inverted
            ):
                count = self._size(stop)
                limits = f"_{{{self._symbol(index)} < {count}}}" if index else f"^{{{count}}}"
                term = self.text(body, inverted)
                term = (
                    f"({term})"
                    if isinstance(body, tree.Chain) and (form == "product" or signed_operands(body, "+", "-"))
                    else term
                )
                sign = r"\prod" if form == "product" else r"\sum"
                return rf"{{\textstyle{sign}{limits}}} {term}"
        return f"{self._base(node)}^{{-1}}" if inverted else self._atom(node)

    def _size(self, size: Expression) -> str:
        """A bound or an index. A quotient rounds down there, and a length is the declared one."""

        def plain(node: tree.Node) -> Expression | None:
            match node := make.map_children(node, lambda part: make.rewrite(part, plain)):
                case tree.Chain(first, [("/", divisor)]):
                    return make.chain(first, ("//", divisor))
                case tree.Builtin("len", (array,)) if (type := self._table.type_of(array)) and any(
                    type.dimensions[:1]
                ):
                    return type.dimensions[0]
                case tree.Builtin("min", arguments) if len(set(arguments)) == 1:
                    return arguments[0]
            return cast(Expression, node)

        return self.text(make.rewrite(size, plain)).replace(_BREAK, " ")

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
                places = [self._size(place) for place in subscripts]
                if all(isinstance(place, tree.Name) for place in subscripts):
                    return self._symbol(name, places)
                return f"{self._symbol(name)}[{','.join(places)}]"
            case tree.Builtin(name, arguments) | tree.Call(name, arguments) if not subscripts:
                label = (
                    r"\mathcal{H}"
                    if name.startswith("hash") and isinstance(root, tree.Builtin)
                    else latex_name(name)
                )
                return f"{label}({(',' + _BREAK).join(map(self.text, filter(None, arguments)))})"
            case tree.Chain(first, rest) if signed_operands(node, "+", "-"):
                return self.text(first) + "".join(f" {sign} {self._operand(term)}" for sign, term in rest)
            case tree.Chain(first, [("//", divisor)]) if not subscripts:
                return rf"\lfloor {self._base(first)} / {self._base(divisor)} \rfloor"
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
        primes = bool(parts["prime"]) + self._primes.get(name, 0)
        stem = rf"\hat{{{stem}}}" if parts["hat"] else stem
        return stem + (f"_{{{subscripts}}}" if subscripts else "") + "'" * primes


def _factors(side: Expression, sign: int) -> list[Signed]:
    factors = signed_operands(side, "*", "/") or [(1, side)]
    return [(sign * own, factor) for own, factor in factors if whole(factor) != 1]
