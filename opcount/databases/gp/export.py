"""A database as GP, with every rule written out, so that gp gives the figures that Opcount does."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter

from opcount.databases.database import Database, contents, overridden_names
from opcount.databases.expressions import Expression, number
from opcount.databases.gp.program import GpPrice, Program
from opcount.databases.gp.reading import CLOCK, SYMMETRIC, UNIT, UNPRICED
from opcount.databases.gp.spelling import gp_number, gp_string, is_assignable
from opcount.databases.gp.statements import Statement, split_statements
from opcount.databases.pricelist import Definition, PriceList, is_free
from opcount.databases.tables import Table
from opcount.databases.units import conversion
from opcount.errors import Diagnostic
from opcount.files.reading import Source
from opcount.operations import CALL_PREFIX, GROUPS, OPERATIONS

_FUNCTIONS = {
    "ceil": "ceil(round(({})*10^9)/10^9)",
    "floor": "floor(round(({})*10^9)/10^9)",
    "log2": "(log({})/log(2))",
    "sqrt": "sqrt({})",
    "eulerphi": "eulerphi(round({}))",
}
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}

# The same interpolation as `Table.read`. A table is [points, entries, growth, triangular, slope's start].
_TABLE_READER = """\
opcount_grow(g, x) =
{
  if(g == "pippenger", x*log(2)/log(x + 3), g == "nlogn", x*log(x + 1)/log(2),
     g == "quadratic", x^2, g == "cubic", x^3, g == "quartic", x^4, x);
}
opcount_entry(t, i, x, y) =
{
  if(type(t[2][i]) == "t_VEC", opcount_table(t[2][i], if(t[4], y*t[1][i]/x, y)), t[2][i]);
}
opcount_table(t, x, y = 0) =
{
  my(p = t[1], g = t[3], i = 1, high, low);
  while(i < #p && p[i] < x, i++);
  high = opcount_entry(t, i, x, y);
  if(x == p[i] || (x > p[i] && g == "constant"), return(high));
  if(x > p[i] && g == "linear" && t[5],
    low = opcount_entry(t, t[5], x, y);
    if(high > low, return(high + (high - low)*(x - p[i])/(p[i] - p[t[5]]))));
  if(x > p[i] || i == 1, return(high*opcount_grow(g, x)/opcount_grow(g, p[i])));
  low = opcount_entry(t, i - 1, x, y);
  low + (high - low)*(opcount_grow(g, x) - opcount_grow(g, p[i - 1]))
    / (opcount_grow(g, p[i]) - opcount_grow(g, p[i - 1]));
}"""


def export_gp(database: Database, paper_numbering: bool = False) -> str:
    """A GP database keeps its own text and numbering, and gains the prices that rules derive."""
    prices, own = contents(database)
    style = own or Program((), prices.unit, paper_numbering=paper_numbering)
    return "\n".join([*(own.texts if own else _heading(database)), *_additions(database, style), ""])


def export_warnings(database: Database, paper_numbering: bool) -> list[Diagnostic]:
    own = contents(database)[1]
    if not paper_numbering or not own or own.paper_numbering:
        return []
    message = f"{database.name} is GP and keeps its own numbering, so --paper-numbering has no effect"
    return [
        Diagnostic("warning", message, remedy="for a scheme that uses group0, use 'opcount estimate --cmd'")
    ]


def pipeline_program(
    database: Database, inline: Sequence[Statement], paper_numbering: bool, mentioned: Collection[str]
) -> Program:
    """The export and then a scheme's inline text, neither of which can undo a `--price`.

    Rules derive only the `mentioned` names, so that a flaw in a price that nobody uses stops nothing.
    """
    prices, own = contents(database)
    style = own or Program((), prices.unit, paper_numbering=paper_numbering)
    text = "\n".join(_additions(database, style, [*map(style.operation, mentioned)] if own else OPERATIONS))
    additions = split_statements(Source(f"<{database.name}, as GP>", text))
    plain = (
        name for name in overridden_names(database) if name in OPERATIONS or name.startswith(CALL_PREFIX)
    )
    pins = [
        (style.spelled(name), prices.quote(name).cost) for name in plain if not prices.given[name].parameters
    ]
    return replace(style, statements=(*style.statements, *additions, *inline), pins=(*style.pins, *pins))


def _heading(database: Database) -> Iterator[str]:
    prices, provenance = contents(database)[0], database.provenance
    comments = (f"{database.name}, exported by Opcount.", provenance.description, provenance.source)
    yield from (f"\\\\ {' '.join(comment.split())}" for comment in comments if comment)
    yield f"{UNIT} = {gp_string(prices.unit)};"
    if prices.clock_hz:
        yield f"{CLOCK} = {gp_number(prices.clock_hz)};"


def _additions(database: Database, style: Program, wanted: Collection[str] = OPERATIONS) -> Iterator[str]:
    prices, own = contents(database)
    yield f"{SYMMETRIC} = {int(prices.symmetric)};"
    yield from _shared_sizes(database, style)
    yield from _Writer(prices, style, wanted).lines()
    if not own:
        if megacycle := conversion("Mclk", prices.unit, prices.clock_hz):
            yield f"Mclk = {gp_number(megacycle)};"  # 2019 scripts divide by it
        yield from _unpriced(prices, style)


def _shared_sizes(database: Database, style: Program) -> Iterator[str]:
    """The element sizes that follow from another group's, which the length of a hashed input may mention."""
    for group in (*GROUPS, "INTEGER"):
        if f"{group}_bytes" not in database.constants and (size := database.element_bytes(group)):
            yield f"{style.spelled(group + '_bytes')} = {size};"


def _unpriced(prices: PriceList, style: Program) -> Iterator[str]:
    """As in an estimate, these count for nothing. The list lets Opcount read them back as unpriced."""
    names = [name for name in OPERATIONS if not is_free(name) and prices.definition(name) is None]
    yield "\\\\ These have no price, so a total that uses one is a lower bound."
    yield f'{UNPRICED} = "{" ".join(map(style.spelled, names))}";'
    yield from (f"{_head(style.spelled(name), OPERATIONS[name].parameters)} = 0;" for name in names)


def extended(program: Program, prices: PriceList) -> Program:
    """The program, followed by the prices that it does not define."""
    source = Source("<the database, as GP>", "\n".join(_Writer(prices, program, OPERATIONS).lines()))
    return replace(program, statements=(*program.statements, *split_statements(source)))


def _head(name: str, parameters: tuple[str, ...]) -> str:
    return f"{name}({', '.join(parameters)})" if parameters else name


def _with_sources(prices: PriceList, names: Collection[str]) -> set[str]:
    """The names, and every price from which one of them is worked out."""
    found: set[str] = set()
    waiting = set(names)
    while waiting:
        found.add(name := waiting.pop())
        if definition := prices.definition(name):
            waiting |= definition.body.prices() - found
    return found


class _Writer:
    """Whatever the statements of `style` do not define already, in its numbering and unit."""

    def __init__(self, prices: PriceList, style: Program, wanted: Collection[str]) -> None:
        self._prices = prices
        self._style = style
        self._preamble: dict[str, str] = {}
        # A helper of the text may have an operation's name, as `pairing(n)` does, and must keep it.
        assigned = {style.operation(name) for statement in style.statements for name in statement.assigned}
        needed = _with_sources(prices, [*prices.given, *wanted]) - (assigned - prices.given.keys())
        self._definitions = {
            name: definition
            for name in {**prices.given, **OPERATIONS}
            if name in needed and (definition := prices.definition(name)) and not self._is_in_text(definition)
        }

    def _is_in_text(self, definition: Definition) -> bool:
        price = definition.body.value
        return bool(self._style.statements) and isinstance(price, GpPrice)

    def lines(self) -> Iterator[str]:
        constants = {} if self._style.statements else self._prices.constants
        for name, value in constants.items():
            if is_assignable(name):
                yield f"{self._style.spelled(name)} = {value};"
        functions = [self._function(*item) for item in self._definitions.items() if item[1].parameters]
        yield from self._preamble.values()
        yield from functions
        yield from self._variables()
        for name, operation in OPERATIONS.items():
            if operation.free and self._prices.definition(name) is None:
                yield f"{_head(self._name(name), operation.parameters)} = 0;"

    def _name(self, name: str) -> str:
        """A helper's name is the author's choice, and might be one of GP's."""
        if name in OPERATIONS or name.startswith(CALL_PREFIX):
            return self._style.spelled(name)
        return name if self._style.statements else self._style.spelled(f"pdb_{name}")

    def _variables(self) -> Iterator[str]:
        """GP evaluates a variable at once, so each follows those it uses, or else is written as a number."""
        variables = {name: item for name, item in self._definitions.items() if not item.parameters}
        simple = {name: item for name, item in variables.items() if self._is_simple(item.body)}
        uses = {name: sorted(item.body.prices() & variables.keys()) for name, item in simple.items()}
        for name in TopologicalSorter({name: uses.get(name, []) for name in variables}).static_order():
            definition = variables[name]
            if name in simple:
                value = self._expression(definition.body, {})
            else:
                value = self._in_unit(gp_number(self._prices.quote(name).cost))
            yield f"{self._name(name)} = {value};{_comment(definition)}"

    def _is_simple(self, body: Expression) -> bool:
        """Whether it is arithmetic on priced variables alone. A branch could hide a circle of them."""
        if any(part.kind == "external" or part[:2] == ("apply", "if") for part in body.walk()):
            return False
        definitions = map(self._prices.definition, body.prices())
        return all(definition and not definition.parameters for definition in definitions)

    def _function(self, name: str, definition: Definition) -> str:
        usual = OPERATIONS[name].parameters if name in OPERATIONS else ()
        own = usual or tuple(f"x{index}" for index, _ in enumerate(definition.parameters, 1))
        body = self._expression(definition.body, dict(zip(definition.parameters, own, strict=True)))
        if "n" in usual:
            empty = "n == 0 || k == 0" if "k" in usual else "n == 0"
            rest = f"max(m - 1, 0)*{self._name(name.partition('_')[0] + '_mul')}" if "m" in usual else "0"
            body = f"if({empty}, {rest}, {body})"
        return f"{_head(self._name(name), own)} = {body};{_comment(definition)}"

    def _in_unit(self, text: str) -> str:
        return f"{text}*{self._style.symbol}" if self._style.symbol else text

    def _expression(self, tree: Expression, names: dict[str, str], binding: int = 0) -> str:
        """`binding` is the precedence that the place of this expression demands."""
        kind, value, operands = tree
        if kind == "apply" and value in _PRECEDENCE:
            own = _PRECEDENCE[value]
            left, right = (
                self._expression(operands[0], names, own),
                self._expression(operands[1], names, own + 1),
            )
            text = f"{left} {value} {right}" if own == 1 else f"{left}{value}{right}"
            return f"({text})" if own < binding else text
        if kind == "cost":
            if operands[0].kind == "number":
                value, operands = 1, (number(float(f"{value * operands[0].value:.15g}")),)
            amount = self._expression(operands[0], names, 2)
            text = self._in_unit(amount if value == 1 else f"{amount}*{gp_number(value)}")
            return f"({text})" if binding > 2 else text
        parts = [self._expression(operand, names) for operand in operands]
        match kind:
            case "number":
                return gp_number(value)
            case "parameter":
                return names[value]
            case "price":
                return _head(self._name(value), tuple(parts))
            case "table":
                return _head("opcount_table", (self._table(value), *parts))
            case "external":
                return self._external(value, parts)
        return _application(value, parts)

    def _table(self, table: Table) -> str:
        self._preamble.setdefault("reader", _TABLE_READER)
        name = f"opcount_table{len(self._preamble)}"
        self._preamble[name] = f"{name} = {_table_literal(table)};"
        return name

    def _external(self, price: GpPrice, arguments: list[str]) -> str:
        """A price of the text that `--price` has rescaled. While it runs, all such are as they were."""
        self._preamble[price.name] = f"opcount_{price.name} = {price.name};"
        if price.arity is None:
            return f"opcount_{price.name}"
        parts = (part for definition in self._definitions.values() for part in definition.body.walk())
        rescaled = sorted({part.value.name for part in parts if part.kind == "external"})
        originals = ", ".join(f"{name} = opcount_{name}" for name in rescaled)
        return f"(() -> local({originals}); {price.name}({', '.join(arguments)}))()"


def _application(function: str, parts: list[str]) -> str:
    if function in _FUNCTIONS:
        return _FUNCTIONS[function].format(parts[0])
    if function == "if":
        return f"if({', '.join(parts)})"
    if function in ("min", "max"):
        return f"vec{function}([{', '.join(parts)}])"
    return f"(({parts[0]}){function}({parts[1]}))"


def _table_literal(table: Table) -> str:
    points = ",".join(map(gp_number, table.points))
    entries = ",".join(
        _table_literal(entry) if isinstance(entry, Table) else gp_number(entry) for entry in table.entries
    )
    start = table.slope_start()
    flags = f"{int(table.triangular)},{0 if start is None else start + 1}"
    return f'[[{points}],[{entries}],"{table.growth}",{flags}]'


def _comment(definition: Definition) -> str:
    return f"  \\\\ by the rule {definition.rule}" if definition.rule else ""
