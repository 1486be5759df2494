"""Counting `product`, `sum` and comprehensions, from one evaluation of the body at a symbolic index."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from opcount.counting.tally import Tally
from opcount.language import tree
from opcount.language.tree import Kind
from opcount.semantics import arithmetic, sequences
from opcount.semantics.grouping import Pending
from opcount.semantics.indexed import total_of
from opcount.semantics.joining import as_data, in_doubt
from opcount.semantics.operators import Result
from opcount.semantics.values import Constant, Element, Items, Origin, Scalar, Value, constant, symbols_in
from opcount.symbolic import ZERO, Size, functions
from opcount.symbolic.bounds import always_grows, direction, is_whole
from opcount.symbolic.functions import maximum, positive
from opcount.symbolic.sums import sum_over

if TYPE_CHECKING:
    from opcount.counting.counter import Counter


def count_over(counter: Counter, node: tree.Over, use: Kind | None) -> Result:
    start, length = counter.bounds(node)
    with counter.one_of(length) if node.index is None else nullcontext():
        return _count_terms(counter, node, start, maximum(ZERO, length), use)


def _count_terms(counter: Counter, node: tree.Over, start: Size, count: Size, use: Kind | None) -> Result:
    if node.position in counter.decisions.unrolled or count == 0:
        counter.insist(counter.culprits(count))
        result = counter.unrolled(node, start, int(count.evaluate({})), use)
        if isinstance(result, Pending):
            result.has_plain = positive(result.has_plain)  # a filter on data leaves only a chance of it
        return result
    with counter.open_index(node.position) as index:
        terms: list[Result] = []
        scope = counter.explore(lambda: terms.append(counter.term(node, start + index, use)))
        if scope.end is None or (scope.end.locals, scope.end.globals) != (
            counter.frame.values,
            counter.globals.values,
        ):
            counter.unroll(node.position)  # the body assigns
        combine = _Combination(counter, node, index.atom_or_fail().name, count)
        combine.include(scope.tally)
        counter.position = node.position
        term = terms[0]
        if isinstance(term, Pending):
            return combine.product(term)
        return combine.array(term) if node.form == "array" else combine.number(term, use)


class _Combination:
    """Combines `count` terms that look alike but for the index called `name`."""

    def __init__(self, counter: Counter, node: tree.Over, name: str, count: Size) -> None:
        self.counter, self.node, self.name, self.count = counter, node, name, count

    def include(self, tally: Tally) -> None:
        self.counter.scope.tally.include(tally.summed(self.name, self.count), self.counter.weight)

    def total(self, each: Size) -> Size:
        index = functions.index(self.name, self.count)
        return sum_over(index.atom_or_fail(), each.substitute({self.name: index}))

    def greatest(self, each: Size) -> Size:
        trend = direction(each, self.name)
        if trend is None:
            self.counter.unroll(self.node.position)
        return each.substitute({self.name: self.count - 1 if trend > 0 else 0})

    def product(self, term: Pending) -> Pending:
        product = term.recounted(self.total)
        for position, power in enumerate(product.powers):
            if power.bits is not None and self.name in power.bits.symbols:
                if term.powers[position].count != 1:
                    self.counter.unroll(self.node.position)
                bits = self.greatest(power.bits)
                exponent = Scalar(as_data(power.exponent).kind, bits, Origin.LOOP)
                product.powers[position] = replace(power, bits=bits, exponent=exponent)
        factors, product.has_plain = product.has_plain, positive(product.has_plain)
        joins = factors - product.has_plain  # a filter on data may leave a mean of under one factor
        self.counter.perform(
            f"{term.kind.value}_mul", times=joins if is_whole(term.has_plain) else maximum(ZERO, joins)
        )
        product.plain = term.plain and Element(term.kind)
        return product

    def array(self, term: Value) -> Items:
        element = sequences.generalised(self.counter, term)
        if self.name in symbols_in(element):
            self.counter.unroll(self.node.position)
        return Items(self.count, element=element, listed=False)

    def number(self, term: Value, use: Kind | None) -> Value:
        number = arithmetic.number_of(self.counter, term)
        is_sum = self.node.form == "sum"
        if isinstance(number, Constant):
            return self._constant(number, is_sum)
        if number.bits is not None:
            if not is_sum and (number.kind == Kind.BIGINT or self.name in number.bits.symbols):
                self.counter.unroll(self.node.position)  # each partial product has its own length
            number = replace(number, bits=self.greatest(number.bits))
        with self.counter.repeated(self.count - positive(self.count)):
            combined = arithmetic.binary(self.counter, "+" if is_sum else "*", number, number, use)
        if is_sum:
            total = total_of(number, self.count, combined)
        else:
            total = replace(as_data(combined), bits=number.bits and number.bits * self.count)
        is_empty = 1 - positive(self.count)
        is_certain = is_empty == 0 or (is_sum and number.bits is None)
        if is_certain or (always_grows(self.count) and self.counter.assume_never(is_empty)):
            return total
        return in_doubt(total, self.counter.culprits(is_empty))

    def _constant(self, number: Constant, is_sum: bool) -> Value:
        if not is_sum and self.name in number.exact.symbols:
            return in_doubt(Scalar(), frozenset({self.node.position}))
        size, exact = (
            self.total(view) if is_sum else functions.power(view, self.count)
            for view in (number.size, number.exact)
        )
        return constant(size, max(number.origin, Origin.SIZE), exact=exact, full_length=number.full_length)
