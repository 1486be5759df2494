"""`Formula`: how often a function performs each operation, as exact expressions in the scheme's sizes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from opcount.errors import Diagnostic, OpcountError, Position
from opcount.symbolic import ONE, ZERO, Rational, Size, SizeError
from opcount.symbolic.bounds import direction
from opcount.symbolic.evaluation import Scope
from opcount.symbolic.functions import nonnegative, positive
from opcount.symbolic.rewriting import assuming
from opcount.symbolic.size import Atom
from opcount.symbolic.sums import sum_over

_EXPONENTIATION_KEYS = {
    "GROUP1": "exp_g1",
    "GROUP2": "exp_g2",
    "TARGET": "exp_gt",
    "GROUP": "exp_group",
    "RESIDUE": "exp_residue",
}
SUMMARY_KEYS = ("pairings", "final_exponentiations", *_EXPONENTIATION_KEYS.values(), "residue_exponent_bits")


@dataclass(frozen=True, slots=True)
class Use:
    """An operation with numbers for its arguments, and how often it is performed."""

    operation: str
    arguments: tuple[Rational, ...]
    count: Rational
    position: Position


@dataclass(frozen=True, slots=True)
class Term:
    """`count` uses of an operation, summed over the loop indices in `ranges`, outermost first.

    There are ranges only where an argument changes from trip to trip.
    """

    operation: str
    arguments: tuple[Size, ...]
    count: Size
    position: Position
    ranges: tuple[Atom, ...] = ()

    def total(self, each: Size = ONE) -> Size:
        """The sum of `each` over all uses."""
        # Where `each` is 0 the count does not matter, so (n >= 2) * (n - 1) is just n - 1.
        count = assuming(self.count, positive(each)) if nonnegative(each) == 1 else self.count
        total = count * each
        for index in reversed(self.ranges):
            total = sum_over(index, total)
        return total

    @property
    def symbols(self) -> frozenset[str]:
        sizes = (self.count, *self.arguments, *map(Size.of, self.ranges))
        return frozenset().union(*(size.symbols for size in sizes)) - {index.name for index in self.ranges}

    def uses(self, values: Mapping[str, Rational]) -> Iterator[Use]:
        if self.ranges:
            yield from self._uses_over(self.ranges, Scope(values))
        elif count := self.count.evaluate(values):
            yield self._use(count, values)

    def _use(self, count: Rational, values: Mapping[str, Rational]) -> Use:
        arguments = tuple([size.evaluate(values) for size in self.arguments])
        if self.operation == "pairing_fixed_batch" and arguments[1] == 0:
            return Use("pairing_batch", arguments[:1], count, self.position)
        return Use(self.operation, arguments, count, self.position)

    def _uses_over(self, ranges: tuple[Atom, ...], scope: Scope) -> Iterator[Use]:
        if not ranges:
            if count := self.count.evaluate(scope):
                yield self._use(count, scope)
        elif len(ranges) == 1 and self._comes_in_runs(ranges[0].name):
            yield from self._runs(ranges[0], scope)
        else:
            for _ in scope.run(ranges[0]):
                yield from self._uses_over(ranges[1:], scope)

    def _comes_in_runs(self, name: str) -> bool:
        return name not in self.count.symbols and all(
            direction(argument, name) is not None for argument in self.arguments
        )

    def _runs(self, index: Atom, scope: Scope) -> Iterator[Use]:
        """One use for each run of trips with equal arguments, so that `g^i` needs only log n steps."""

        def use_at(trip: int) -> Use:
            scope[index.name] = trip
            return self._use(count, scope)

        start, stop, count = 0, index.arguments[0].evaluate(scope), self.count.evaluate(scope)
        while count and start < stop:
            scope.spend(1)
            use, length, stride = use_at(start), 1, 1
            while stride:
                if start + length + stride <= stop and use_at(start + length + stride - 1) == use:
                    length, stride = length + stride, 2 * stride
                else:
                    stride //= 2
            yield replace(use, count=count * length)
            start += length


@dataclass(frozen=True, slots=True)
class Hook:
    """A loop or branch that is left to a 2019 file's own `for_statement` or `if_statement`."""

    name: str
    texts: tuple[str, ...]
    bodies: tuple[Formula, ...]
    count: Size = ONE


@dataclass(frozen=True)
class Formula:
    """The operations of one function, with calls expanded.

    A symbolic formula holds for whole sizes of at least 1, except where one of `exceptions` is not 0
    (two lengths coincide, say) or a size differs from its value in `pinned`. See `holds_at`.
    """

    function: str
    terms: tuple[Term, ...]
    hooks: tuple[Hook, ...] = ()
    warnings: tuple[Diagnostic, ...] = field(default=(), compare=False)
    exceptions: tuple[Size, ...] = ()
    assumed_whole: frozenset[str] = frozenset()  # every size that was symbolic, even if it cancelled
    pinned: Mapping[str, Rational] = field(default_factory=dict, hash=False)
    symmetric_pairing: Position | None = None
    paper_numbering: bool = False

    @cached_property
    def symbols(self) -> frozenset[str]:
        """The sizes that still need a value."""
        return frozenset().union(*(term.symbols for term in self.terms))

    def merged(self) -> Formula:
        """The same formula with like terms joined, each at its first source line."""
        groups: dict[object, list[Term]] = {}
        for term in self.terms:
            groups.setdefault((term.operation, term.arguments, term.ranges), []).append(term)
        terms = (replace(like[0], count=Size.total(term.count for term in like)) for like in groups.values())
        return replace(self, terms=tuple(term for term in terms if term.count != 0))

    def holds_at(self, values: Mapping[str, Rational]) -> bool:
        """Whether evaluating this formula at `values` gives what counting with them would."""
        for name in self.assumed_whole:
            value = values.get(name, 1)
            if value < 1 or value.denominator != 1:
                return False
        try:
            return all(values.get(name, value) == value for name, value in self.pinned.items()) and not any(
                exception.evaluate(values) for exception in self.exceptions
            )
        except SizeError:
            return False

    def uses(self, values: Mapping[str, Rational]) -> list[Use]:
        """The operations performed at these sizes."""
        uses: list[Use] = []
        for term in self.terms:
            try:
                uses.extend(term.uses(values))
            except SizeError as error:
                raise OpcountError(
                    error.diagnostic.message, term.position, error.diagnostic.remedy
                ) from error
        return uses

    def summary(self) -> dict[str, Size]:
        """The totals that papers quote. An n-base multi-exponentiation counts n."""
        parts: dict[str, list[Size]] = {key: [] for key in SUMMARY_KEYS}
        for term in self.merged().terms:
            group, _, form = term.operation.partition("_")
            if group == "pairing":
                parts["pairings"].append(term.total(term.arguments[0]))
                parts["final_exponentiations"].append(term.total())
            elif group in _EXPONENTIATION_KEYS and form.endswith(("batch", "bitexp")):
                bases = term.arguments[-2]
                parts[_EXPONENTIATION_KEYS[group]].append(term.total(bases))
                if group == "RESIDUE":
                    bits = term.arguments[0] if form.endswith("bitexp") else Size.symbol("Order")
                    parts["residue_exponent_bits"].append(term.total(bases * bits))
        return {key: Size.total(sizes) if sizes else ZERO for key, sizes in parts.items()}

    def __str__(self) -> str:
        from opcount.counting.notation import to_text

        return to_text(self)

    def __repr__(self) -> str:
        return f"Formula({self.function}: {self})"

    def to_json(self) -> str:
        """The formula as a string that Python can parse."""
        from opcount.counting.notation import to_text
        from opcount.symbolic.printing import python_name

        return to_text(self, python_name)

    def to_sympy(self) -> Any:
        """A sympy expression whose operations are symbols, or undefined functions of their arguments."""
        from opcount.counting.notation import to_sympy

        return to_sympy(self)

    def to_latex(self) -> str:
        """The formula in the notation of papers, for math mode."""
        from opcount.counting.notation import to_latex

        return to_latex(self)

    def _repr_latex_(self) -> str:
        return f"${self.to_latex()}$"
