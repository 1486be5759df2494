"""The tree that CSDL and PSDL both lower to. Every kind of node is declared here.

A front end resolves names, so later passes need no scopes: within a function a name is one
variable, local if it is in `Function.local_names` and global otherwise. Declarations carry types;
the type of an expression follows from the values that flow into it (see `opcount.semantics`).
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from opcount.errors import Diagnostic, Position


class Kind(Enum):
    """The kinds of value. A group's value is its prefix in operation names."""

    GROUP1 = "GROUP1"
    GROUP2 = "GROUP2"
    TARGET = "TARGET"
    GROUP = "GROUP"
    RESIDUE = "RESIDUE"
    INTEGER = "INTEGER"  # also C's own number types
    BIGINT = "BIGINT"
    BOOL = "BOOL"
    BYTES = "BYTES"  # also strings and C's opaque values, such as `char *id`
    LIST = "LIST"

    @property
    def is_group(self) -> bool:
        return self in _GROUP_KINDS


_GROUP_KINDS = (Kind.GROUP1, Kind.GROUP2, Kind.TARGET, Kind.GROUP, Kind.RESIDUE)


@dataclass(frozen=True, slots=True)
class Type:
    """A declared type. `length` is in bits for numbers and in bytes for byte strings."""

    kind: Kind
    length: Expression | None = None
    dimensions: tuple[Expression | None, ...] = ()  # outermost first; None for `M[]`
    fixed: bool = False
    items: tuple[Type, ...] | None = None  # the shape of a list, where a PSDL default gives one


@dataclass(frozen=True, slots=True)
class Node:
    position: Position = field(compare=False, repr=False, kw_only=True)


# Expressions


@dataclass(frozen=True, slots=True)
class Number(Node):
    value: int | Fraction


@dataclass(frozen=True, slots=True)
class Truth(Node):
    value: bool


@dataclass(frozen=True, slots=True)
class Text(Node):
    value: str


@dataclass(frozen=True, slots=True)
class Name(Node):
    name: str


@dataclass(frozen=True, slots=True)
class Placeholder(Node):
    """Some value of a type, as `Group1()` is inside a PSDL expression."""

    type: Type


@dataclass(frozen=True, slots=True)
class ListOf(Node):
    items: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Index(Node):
    sequence: Expression
    index: Expression


@dataclass(frozen=True, slots=True)
class Unary(Node):
    operator: Literal["-", "!", "~"]
    operand: Expression


# `//` rounds down whatever the use of its result.
Operator: TypeAlias = Literal["+", "-", "*", "/", "//", "%", "<<", ">>", "&", "|", "xor"]


@dataclass(frozen=True, slots=True)
class Chain(Node):
    """`first op x op y ...` from left to right. It is flat, so a long product does not nest."""

    first: Expression
    rest: tuple[tuple[Operator, Expression], ...]


@dataclass(frozen=True, slots=True)
class Power(Node):
    base: Expression
    exponent: Expression


@dataclass(frozen=True, slots=True)
class Compare(Node):
    operator: Literal["==", "!=", "<", "<=", ">", ">="]
    left: Expression
    right: Expression
    exact: bool = field(default=False, compare=False)  # as in Python, quotients are not rounded down first


@dataclass(frozen=True, slots=True)
class Logical(Node):
    operator: Literal["&&", "||"]
    operands: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Conditional(Node):
    condition: Expression
    then: Expression
    otherwise: Expression
    filters: bool = field(default=False, compare=False)  # a generator's `if`: `otherwise` stands for no term


@dataclass(frozen=True, slots=True)
class Assign(Node):
    """`x op= y` and `x++` arrive as `x = x op y`; `yields_old` marks the value of `x++`."""

    target: Expression  # a Name, an Index, or a ListOf targets
    value: Expression
    yields_old: bool = False
    retypes: bool = field(default=False, compare=False)  # as in Python, a value of another type keeps its own
    in_place: bool = field(default=False, compare=False)  # a list in this parameter grows for the caller too


@dataclass(frozen=True, slots=True)
class Call(Node):
    """A call of one of the scheme's functions. None stands for a PSDL argument left to its default."""

    function: str
    arguments: tuple[Expression | None, ...]


@dataclass(frozen=True, slots=True)
class Builtin(Node):
    """A call of a name in `BUILTINS`, with a number of arguments that it accepts."""

    name: str
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Over(Node):
    """The product, sum or array of `body` for `start <= index < stop`. It alone binds `index`.

    The counting-only `product(n, x)` has no index and starts at 0.
    """

    form: Literal["product", "sum", "array"]
    index: str | None
    start: Expression
    stop: Expression
    body: Expression


@dataclass(frozen=True, slots=True)
class Let(Node):
    """`body`, in which `name` holds a copy of `value`, worked out once. Nothing else has that name."""

    name: str
    value: Expression
    body: Expression


Expression: TypeAlias = (
    Number
    | Truth
    | Text
    | Name
    | Placeholder
    | ListOf
    | Index
    | Unary
    | Chain
    | Power
    | Compare
    | Logical
    | Conditional
    | Assign
    | Call
    | Builtin
    | Over
    | Let
)

# The suffixes of `random_`, `hash_to_` and `decompress_`.
GROUP_NAMES = {kind.value.lower(): kind for kind in _GROUP_KINDS}

# The least and the greatest number of arguments; None for any number.
BUILTINS: dict[str, tuple[int, int | None]] = {
    "random": (0, 0),
    "order_factors": (0, 0),
    **dict.fromkeys(("e", "Repeat", "bitexp", "probability", "expected"), (2, 2)),
    **dict.fromkeys(("min", "max", "hash", "hash_to_integer", "as_bytes"), (1, None)),
    **dict.fromkeys(("hash_to_bits", "hash_to_bytes"), (2, None)),
    **dict.fromkeys(("ceil", "floor", "trunc", "log2", "sqrt", "len", "random_bits", "random_bytes"), (1, 1)),
    **dict.fromkeys(("in_subgroup", "compress", "assert", "fft", "ifft"), (1, 1)),
    **dict.fromkeys(("isqrt", "three_squares", "four_squares"), (1, 1)),
    **{f"random_{group}": (0, 0) for group in GROUP_NAMES},
    **{f"hash_to_{group}": (1, None) for group in GROUP_NAMES},
    **{f"decompress_{group}": (1, 1) for group in GROUP_NAMES},
}


# Statements


@dataclass(frozen=True, slots=True)
class Declare(Node):
    """A variable. PSDL's `x = Group1()` is one too; a PSDL global with a value has no type."""

    name: str
    type: Type | None
    value: Expression | None = None
    loose: bool = field(default=False, compare=False)  # a parameter that takes other types as they are


@dataclass(frozen=True, slots=True)
class Evaluate(Node):
    expression: Expression


@dataclass(frozen=True, slots=True)
class If(Node):
    """A branch; `switch` arrives as a chain of them. `text` is the condition as written."""

    condition: Expression
    then: tuple[Statement, ...]
    otherwise: tuple[Statement, ...] = ()
    text: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Loop(Node):
    """Every loop, in the form of C's `for`. `do` has `tests_first` false.

    `texts` holds the header as written, for the 2019 hook: three parts in CSDL, two in PSDL.
    """

    setup: tuple[Statement, ...]
    condition: Expression
    step: tuple[Statement, ...]
    body: tuple[Statement, ...]
    tests_first: bool = True
    texts: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Break(Node):
    pass


@dataclass(frozen=True, slots=True)
class Continue(Node):
    pass


@dataclass(frozen=True, slots=True)
class Return(Node):
    value: Expression | None


Statement: TypeAlias = Declare | Evaluate | If | Loop | Break | Continue | Return


# Whole files


@dataclass(frozen=True, slots=True)
class Function(Node):
    """A function; one with no `body` is only declared, and is the operation `call_NAME`.

    A parameter's `value` is its PSDL default, where that is more than a type. `result` is None
    where it is inferred, as in PSDL and for a CSDL function with no return type.
    """

    name: str
    parameters: tuple[Declare, ...]
    result: Type | None
    body: tuple[Statement, ...] | None
    local_names: frozenset[str] = frozenset()  # parameters and undeclared variables included


@dataclass(frozen=True, slots=True)
class Param(Node):
    """A size: symbolic in formulas, and `default` unless it is set."""

    name: str
    default: Expression | None


@dataclass(frozen=True, slots=True)
class Inline(Node):
    """GP source. The position is that of its first character."""

    text: str


@dataclass(frozen=True)
class Program:
    """One scheme file. With `paper_numbering`, its `group0` and `group1` are GROUP1 and GROUP2 here."""

    file: str
    params: tuple[Param, ...]
    globals: tuple[Declare, ...]
    functions: tuple[Function, ...]
    inlines: tuple[Inline, ...] = ()
    paper_numbering: bool = False
    warnings: tuple[Diagnostic, ...] = field(default=(), compare=False)
    beyond_csdl: tuple[Diagnostic, ...] = field(default=(), compare=False)  # printing would change these

    @cached_property
    def by_name(self) -> dict[str, Function]:
        return {function.name: function for function in self.functions}


def walk(*roots: object) -> Iterator[Node]:
    """Every node in or under `roots`, parents first and in source order, those inside types included."""
    pending = list(reversed(roots))
    while pending:
        item = pending.pop()
        if isinstance(item, tuple):
            pending.extend(reversed(item))
        elif isinstance(item, Node | Type):
            pending += [getattr(item, name) for name in reversed(item.__match_args__)]
            if isinstance(item, Node):
                yield item
