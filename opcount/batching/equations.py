"""Pairing-product equations: the product of e(X, Y)^c over their terms is 1."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntEnum

from opcount.batching import expressions as make
from opcount.batching.checks import Check
from opcount.batching.definitions import Definitions
from opcount.batching.effects import Effect, assigned
from opcount.batching.expressions import is_pairing, is_reference, is_simple, names_in, signed_operands, whole
from opcount.language import tree
from opcount.language.tree import Expression, Kind, Type

MAX_FACTORS = 20_000

# Wraps a value that stands for a different one in each term of a counting-only product.
EACH = "each"

# What an element is called that has no name in the source.
NAMELESS = "element"


@dataclass(frozen=True, slots=True, eq=False)
class Base:
    """A group element, or a family of them over `indices`. There is one object for each value."""

    expression: Expression
    indices: tuple[str, ...]
    kind: Kind
    fixed: bool
    serial: int


@dataclass(frozen=True, slots=True)
class Term:
    """The product, over `ranges`, of e(*bases)^(number * scalars). One base alone is a constant in GT."""

    bases: tuple[Base, ...]
    number: int
    scalars: tuple[Expression, ...]
    ranges: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Equation:
    """One equation for each value of the indices in `ranges`. `folds` randomisers have gone into it."""

    terms: tuple[Term, ...]
    ranges: tuple[str, ...]
    folds: int = 0


class Opening(IntEnum):
    """Which arguments of pairings are taken apart into their own factors."""

    NONE = 0
    POWERS = 1
    ALL = 2


@dataclass(frozen=True, slots=True)
class Factor:
    """The product, over those of `ranges` that it adds, of value^(number * scalars)."""

    value: Expression
    number: int = 1
    scalars: tuple[Expression, ...] = ()
    ranges: tuple[str, ...] = ()


class NotAnEquationError(Exception):
    pass


class Bases:
    def __init__(self, table: Definitions) -> None:
        self.table = table
        self._known: dict[tuple[Expression, Kind], Base] = {}
        self._spelt: dict[tuple[Expression, Kind, tuple[str, ...]], Base] = {}
        self.randomisers: dict[tuple[str, tuple[str, ...]], Expression] = {}
        self.is_symmetric = _mentions(table.program, Kind.GROUP) and not _mentions(table.program, Kind.GROUP1)

    def of(self, value: Expression, kind: Kind, ranges: tuple[str, ...], hint: str = NAMELESS) -> Base:
        key = (value, kind, ranges)
        if key not in self._spelt:
            self._spelt[key] = self._new(value, kind, ranges, hint)
        return self._spelt[key]

    def _new(self, value: Expression, kind: Kind, ranges: tuple[str, ...], hint: str) -> Base:
        table = self.table
        anonymous = [make.name(index) for index in ranges if index in table.anonymous]
        if is_reference(value) and table.kind_of(value) is not kind:
            value = table.define(next(iter(names_in(value))), value, Type(kind))
        elif not is_reference(value) and not anonymous:
            is_hash = isinstance(value, tree.Builtin) and value.name.startswith("hash_to")
            value = table.define("hashed" if is_hash else hint, value, Type(kind), ranges)
        type = table.type_of(value)
        value = make.builtin(EACH, value, *anonymous) if anonymous else value
        base = Base(value, table.indices_in(value), kind, bool(type and type.fixed), len(self._known))
        return self._known.setdefault((table.identity(value), kind), base)


def _mentions(program: tree.Program, kind: Kind) -> bool:
    declarations = (
        node for node in tree.walk(program.globals, program.functions) if isinstance(node, tree.Declare)
    )
    return any(declaration.type and declaration.type.kind is kind for declaration in declarations)


class EquationReader:
    """Reads checks as equations. `opened` gathers the values in GT that are then never computed."""

    def __init__(
        self,
        bases: Bases,
        frozen: Collection[str],
        openings: tuple[Opening, Opening] = (Opening.NONE, Opening.NONE),
        opens_globals: bool = False,
    ) -> None:
        self._bases, self._table, self._frozen, self._openings = bases, bases.table, frozen, openings
        self._constants = _constant_globals(self._table) if opens_globals else {}
        self.opened: set[str] = set()

    def read(self, check: Check) -> Equation | None:
        condition = check.condition
        if not isinstance(condition, tree.Compare) or condition.operator != "==":
            return None
        opened: set[str] = set()
        try:
            quotient = make.product([(1, condition.left), (-1, condition.right)])
            factors = self.factors(Factor(quotient, ranges=check.ranges), Kind.TARGET, opened)
            if not any(is_pairing(factor.value) for factor in factors):
                return None
            terms = tuple(term for factor in factors for term in self._terms(factor))
        except NotAnEquationError:
            return None
        self.opened |= opened
        return Equation(terms, check.ranges)

    def factors(self, whole_value: Factor, kind: Kind, opened: set[str]) -> list[Factor]:
        found: list[Factor] = []
        pending = [whole_value]
        for _ in range(MAX_FACTORS):
            if not pending:
                return found
            factor = pending.pop()
            if (parts := self._parts(factor, kind, opened)) is None:
                found.append(factor)
            else:
                pending += reversed(parts)
        raise NotAnEquationError

    def _parts(self, factor: Factor, kind: Kind, opened: set[str]) -> list[Factor] | None:
        table, value = self._table, factor.value
        if whole(value) == 1 or factor.number == 0:
            return []
        if whole(value) is not None:
            raise NotAnEquationError
        if operands := signed_operands(value, "*", "/"):
            return [replace(factor, value=operand, number=factor.number * sign) for sign, operand in operands]
        match value:
            case tree.Power(base, exponent):
                return [self._raised(replace(factor, value=base), exponent)]
            case tree.Builtin("bitexp", (_, inner)) if kind is Kind.TARGET:
                return [replace(factor, value=inner)]
            case tree.Over("product", str(bound), start, count, body) if whole(start) == 0:
                index = table.index(count, bound, factor.ranges)
                body = make.substitute(body, {bound: make.name(index)})
                return [replace(factor, value=body, ranges=(*factor.ranges, index))]
            case tree.Over("product", None, _, count, body) if kind is Kind.TARGET:
                return [replace(factor, value=body, ranges=(*factor.ranges, table.anonymous_index(count)))]
            case tree.Name(name) if name in self._constants and kind is Kind.TARGET:
                return [replace(factor, value=self._constants[name])]
        inner_value = self._behind(value, kind, opened)
        return None if inner_value is None else [replace(factor, value=inner_value)]

    def _behind(self, value: Expression, kind: Kind, opened: set[str]) -> Expression | None:
        """The product that a name stands for, through any number of copies."""
        passed = set()
        while (definition := self._table.definition_of(value)) and (looked := self._table.look(value)):
            if definition.name in self._frozen or self._table.kind_of(value) not in (None, kind):
                return None
            passed.add(definition.name)
            value = looked
        is_product = isinstance(value, tree.Chain | tree.Power | tree.Number) or (
            isinstance(value, tree.Over) and value.form == "product" and (value.index or kind is Kind.TARGET)
        )
        is_target = is_pairing(value) or (isinstance(value, tree.Builtin) and value.name == "bitexp")
        if not passed or not (is_product or (is_target and kind is Kind.TARGET)):
            return None
        if whole(value) != 1 and self._table.kind_of(value) not in (None, kind):
            return None
        opened |= passed
        return value

    def _raised(self, factor: Factor, exponent: Expression) -> Factor:
        if (number := whole(exponent)) is not None:
            return replace(factor, number=factor.number * number)
        if isinstance(exponent, tree.Unary) and exponent.operator == "-":
            return self._raised(replace(factor, number=-factor.number), exponent.operand)
        if anonymous := [make.name(index) for index in factor.ranges if index in self._table.anonymous]:
            exponent = make.builtin(EACH, exponent, *anonymous)
        elif not is_simple(exponent):
            exponent = self._table.define("exponent", exponent, Type(Kind.INTEGER), factor.ranges)
        return replace(factor, scalars=(*factor.scalars, exponent))

    def _terms(self, factor: Factor) -> list[Term]:
        if not (isinstance(factor.value, tree.Builtin) and is_pairing(factor.value)):
            if self._table.kind_of(factor.value) not in (None, Kind.TARGET):
                raise NotAnEquationError
            constant = self._bases.of(factor.value, Kind.TARGET, factor.ranges)
            return [Term((constant,), factor.number, factor.scalars, factor.ranges)]
        (first, first_kind), (second, second_kind) = self._oriented(factor.value)
        terms = []
        for left in self._argument(replace(factor, value=first), first_kind, self._openings[0]):
            left_base = self._bases.of(left.value, first_kind, left.ranges)
            for right in self._argument(replace(left, value=second), second_kind, self._openings[1]):
                bases = (left_base, self._bases.of(right.value, second_kind, right.ranges))
                terms.append(Term(bases, right.number, right.scalars, right.ranges))
            if len(terms) > MAX_FACTORS:
                raise NotAnEquationError
        return terms

    def _oriented(self, pairing: tree.Builtin) -> list[tuple[Expression, Kind]]:
        first, second = pairing.arguments
        kinds = (self._table.kind_of(first), self._table.kind_of(second))
        if Kind.GROUP in kinds or (self._bases.is_symmetric and Kind.GROUP2 not in kinds):
            return [(first, Kind.GROUP), (second, Kind.GROUP)]
        if kinds in ((Kind.GROUP2, Kind.GROUP1), (Kind.GROUP2, None), (None, Kind.GROUP1)):
            first, second = second, first
        return [(first, Kind.GROUP1), (second, Kind.GROUP2)]

    def _argument(self, argument: Factor, kind: Kind, opening: Opening) -> list[Factor]:
        if not self._table.anonymous.isdisjoint(argument.ranges):
            return [argument]
        try:
            factors = self.factors(argument, kind, set())
        except NotAnEquationError:
            return [argument]
        are_plain = all(
            (f.scalars, abs(f.number), f.ranges) == (argument.scalars, abs(argument.number), argument.ranges)
            for f in factors
        )
        is_trivial = len(factors) <= 1 and are_plain
        return (
            factors if is_trivial or opening > (Opening.POWERS if are_plain else Opening.NONE) else [argument]
        )


def _constant_globals(table: Definitions) -> dict[str, Expression]:
    """The globals that keep the value of their declaration for good."""
    changed = assigned(table.program.functions)
    return {
        variable.name: variable.value
        for variable in table.program.globals
        if variable.value
        and not table.effects.of(variable.value) & (Effect.VARIES | Effect.INTERFERES)
        and not any(isinstance(node, tree.Call | tree.Assign) for node in tree.walk(variable.value))
        and changed.keys().isdisjoint((variable.name, *names_in(variable.value)))
    }
