"""Expressions and types as CSDL text, with only the brackets that the tree needs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from opcount.language import tree
from opcount.language.names import fresh_name, is_repeatable
from opcount.language.tree import Kind

INDENT = "    "

# How tightly each form binds.
ASSIGNMENT, CHOICE, _SUM, _TERM, _UNARY, _POWER, _ATOM = 0, 1, 10, 11, 12, 13, 14
_LEVELS = {
    "||": 2,
    "&&": 3,
    "|": 4,
    "xor": 5,
    "&": 6,
    "==": 7,
    "!=": 7,
    **dict.fromkeys(("<", "<=", ">", ">="), 8),
    **dict.fromkeys(("<<", ">>"), 9),
    **dict.fromkeys(("+", "-"), _SUM),
    **dict.fromkeys(("*", "/", "//", "%"), _TERM),
}
_PAPER_WORDS = {"group1": "group0", "group2": "group1"}


@dataclass
class ExpressionPrinter:
    """`renamed` respells names that CSDL reserves. `placeholders` gathers globals that must be declared."""

    width: int | None = 110
    paper_numbering: bool = False
    renamed: Mapping[str, str] = field(default_factory=dict)
    functions: Mapping[str, tree.Function] = field(default_factory=dict)
    placeholders: dict[str, tree.Type] = field(default_factory=dict)
    taken: frozenset[str] = frozenset()

    def name(self, name: str) -> str:
        return self.renamed.get(name, name)

    def text(self, node: tree.Expression, level: int = ASSIGNMENT, indent: str = "") -> str:
        """`node`, in brackets if it binds less tightly than `level`. Its later lines start with `indent`."""
        text, own_level = self._bare(node, indent)
        return text if own_level >= level else f"({text})"

    def declarator(self, declared: tree.Type | None, name: str) -> str:
        if declared is None:
            return f"auto {name}"
        word = self._group_word(declared.kind.value.lower())
        if declared.length is not None:
            word += f"<{self.text(declared.length, _SUM)}>"
        if declared.items is not None:
            word += f"({', '.join(self.declarator(item, '') for item in declared.items)})"
        brackets = "".join(f"[{self.text(size, CHOICE) if size else ''}]" for size in declared.dimensions)
        return f"{'fixed ' if declared.fixed else ''}{word}{' ' if name else ''}{name}{brackets}"

    def _group_word(self, word: str) -> str:
        return _PAPER_WORDS.get(word, word) if self.paper_numbering else word

    def _bare(self, node: tree.Expression, indent: str) -> tuple[str, int]:
        match node:
            case tree.Number(value):
                return _number(value)
            case tree.Unary(operator, operand):
                inner = self.text(operand, _POWER, indent)
                return operator + inner, _UNARY
            case tree.Power(base, exponent):
                return f"{self.text(base, _ATOM, indent)}^{self.text(exponent, _ATOM, indent)}", _POWER
            case tree.Chain():
                return self._chain(node, indent)
            case tree.Compare(operator, left, right):
                level = _LEVELS[operator]
                return f" {operator} ".join(
                    self.text(side, level + 1, indent) for side in (left, right)
                ), level
            case tree.Logical(operator, operands):
                parts = [self.text(operand, _LEVELS[operator] + 1, indent + INDENT) for operand in operands]
                parts[1:] = (f"{operator} {part}" for part in parts[1:])
                return self._fill(parts, indent, one_a_line=True), _LEVELS[operator]
            case tree.Conditional(condition, then, otherwise):
                parts = [self.text(part, CHOICE + 1, indent) for part in (condition, then, otherwise)]
                return "{} ? {} : {}".format(*parts), CHOICE
            case tree.Assign():
                return self._assignment(node, indent)
        return self._atom(node, indent), _ATOM

    def _atom(self, node: tree.Expression, indent: str) -> str:
        match node:
            case tree.Truth(value):
                return "true" if value else "false"
            case tree.Text(value):
                return '"' + "".join(map(_escaped, value)) + '"'
            case tree.Name(name):
                return self.name(name)
            case tree.Placeholder(declared):
                return self._placeholder(declared)
            case tree.ListOf(items):
                return self._brackets(items, indent, "," if len(items) == 1 else "")
            case tree.Index(sequence, index):
                return f"{self.text(sequence, _ATOM, indent)}[{self.text(index, ASSIGNMENT, indent)}]"
            case tree.Call(function):
                return self.name(function) + self._brackets(self._with_defaults(node), indent)
            case tree.Builtin(name, arguments):
                prefix, joint, last = name.rpartition("_")
                return prefix + joint + self._group_word(last) + self._brackets(arguments, indent)
            case tree.Let(name, value, body):
                held = tree.Assign(tree.Name(name, position=node.position), value, position=node.position)
                return self._brackets((held, body), indent) + "[1]"
        assert isinstance(node, tree.Over)
        if node.index is None:
            return node.form + self._brackets((node.stop, node.body), indent)
        index = tree.Name(node.index, position=node.position)
        return node.form + self._brackets((index, node.start, node.stop, node.body), indent)

    def _placeholder(self, declared: tree.Type) -> str:
        name = fresh_name(f"some_{declared.kind.value.lower()}", self.placeholders, self.taken)
        self.placeholders[name] = declared
        return name

    def _with_defaults(self, call: tree.Call) -> Iterable[tree.Expression]:
        for at, argument in enumerate(call.arguments):
            if argument is None:
                parameter = self.functions[call.function].parameters[at] if self.functions else None
                declared = (parameter and parameter.type) or tree.Type(Kind.INTEGER)
                argument = (parameter and parameter.value) or tree.Placeholder(
                    declared, position=call.position
                )
            yield argument

    def _brackets(self, items: Iterable[tree.Expression], indent: str, last: str = "") -> str:
        parts = [self.text(item, ASSIGNMENT, indent + INDENT) for item in items]
        return f"({self._fill([*(part + ',' for part in parts[:-1]), *parts[-1:]], indent)}{last})"

    def _chain(self, chain: tree.Chain, indent: str) -> tuple[str, int]:
        if not chain.rest:
            return self._bare(chain.first, indent)
        level = _LEVELS[chain.rest[0][0]]
        parts = [self.text(chain.first, level + 1, indent + INDENT)]
        for operator, operand in chain.rest:
            if _LEVELS[operator] > level:
                parts[0] = "(" + parts[0]
                parts[-1] += ")"
            level = _LEVELS[operator]
            parts.append(f"{operator.replace('//', '/')} {self.text(operand, level + 1, indent + INDENT)}")
            if operator == "//":
                parts[0], parts[-1] = "floor(" + parts[0], parts[-1] + ")"
        return self._fill(parts, indent), level

    def _assignment(self, node: tree.Assign, indent: str) -> tuple[str, int]:
        target, operator, value = self.text(node.target, _ATOM, indent), "=", node.value
        match node.value:
            case tree.Chain(node.target, [("+" | "-" as sign, tree.Number(1))]) if node.yields_old:
                return target + 2 * sign, _ATOM
            case tree.Chain(node.target, [(sign, operand)]) if sign != "//" and is_repeatable(node.target):
                operator, value = "xor_eq" if sign == "xor" else f"{sign}=", operand
        return f"{target} {operator} {self.text(value, ASSIGNMENT, indent)}", ASSIGNMENT

    def _fill(self, parts: Sequence[str], indent: str, one_a_line: bool = False) -> str:
        """`parts` with spaces between, on as many lines as they need."""
        flat = " ".join(parts)
        room = self.width and max(self.width - len(indent) - 20, 40)
        if not room or (len(flat) <= room and "\n" not in flat):
            return flat
        lines = [parts[0]]
        for part in parts[1:]:
            if one_a_line or len(lines[-1]) + len(part) >= room:
                lines.append(part)
            else:
                lines[-1] += " " + part
        return f"\n{indent}{INDENT}".join(lines)


def _number(value: int | Fraction) -> tuple[str, int]:
    level = _UNARY if value < 0 else _ATOM
    if value.denominator == 1:
        return str(value), level
    places = value.denominator.bit_length()
    if 10**places % value.denominator:
        return f"{value.numerator} / {value.denominator}", _TERM
    whole, part = divmod(int(abs(value) * 10**places), 10**places)
    return f"{'-' * (value < 0)}{whole}.{part:0{places}}".rstrip("0"), level


def _escaped(character: str) -> str:
    if character in '"\\':
        return "\\" + character
    return f"\\{ord(character):03o}" if ord(character) < 32 else character
