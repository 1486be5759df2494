"""The terms of `product`, `sum` and `array`, and their combination one by one."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from opcount.language import tree
from opcount.language.tree import Kind
from opcount.semantics import arithmetic, builtins, operators, sequences
from opcount.semantics.conforming import conform
from opcount.semantics.grouping import Pending, settle
from opcount.semantics.joining import summary
from opcount.semantics.loops import is_size_arithmetic, skips_scalars
from opcount.semantics.operators import Result
from opcount.semantics.values import (
    Constant,
    Element,
    Items,
    Origin,
    Scalar,
    Value,
    constant,
)
from opcount.semantics.variables import Variables
from opcount.symbolic import ZERO, Size
from opcount.symbolic.functions import bit_length, maximum


class IndexedForms(Variables):
    @abstractmethod
    def evaluate(self, node: tree.Expression, use: Kind | None = None) -> Result:
        """The expression's value, where a product may still be pending."""

    @contextmanager
    def one_of(self, count: Size) -> Iterator[None]:
        """Within one of n terms, a value that `Repeat(n, x)` made is one x."""
        outer, self.repetitions = self.repetitions, (*self.repetitions, count)
        yield
        self.repetitions = outer

    def bounds(self, node: tree.Over) -> tuple[Size, Size]:
        """The first index and the number of terms, which is below 0 for a reversed range."""
        if node.index is None:
            return ZERO, builtins.length_argument(
                self, self.value(node.stop), f"the count in {node.form}"
            ).size
        start = self.size_of(self.value(node.start), "the lower bound")
        return start, self.size_of(self.value(node.stop), "the upper bound") - start

    def term(self, node: tree.Over, index: Size, use: Kind | None) -> Result:
        """The body of an indexed form, at one index."""
        name = node.index or ""
        hidden = self.frame.values.get(name)
        self.frame.values[name] = constant(index, Origin.LOOP)
        result = self.evaluate(node.body, use)
        if isinstance(result, Constant | Scalar) and skips_scalars(node.body, self.certain):
            result = Scalar(data=result.data)
        del self.frame.values[name]
        if hidden:
            self.frame.values[name] = hidden
        self.position = node.position
        if node.form == "array":
            return conform(self, settle(self, result), None)
        result = operators.resolved(self, result, use if node.form == "product" else Kind.INTEGER)
        if node.form == "sum" and isinstance(result, Element | Pending):
            raise self.error(
                "group elements cannot be summed", "groups are written multiplicatively: use product"
            )
        return Pending.of(replace(result, fixed=False)) if isinstance(result, Element) else result

    def unrolled(self, node: tree.Over, start: Size, count: int, use: Kind | None) -> Result:
        terms = [self.term(node, start + offset, use) for offset in range(count)]
        if node.form == "array":
            values = [term for term in terms if isinstance(term, Value)]
            element = summary([sequences.generalised(self, value) for value in values])
            return Items(
                Size.of(len(values)), element=element, listed=False, data=self.compute("list", values)
            )
        if not terms:
            return self._empty(node)
        if node.form == "sum":
            return self._sum([arithmetic.number_of(self, settle(self, term)) for term in terms], use)
        result = terms[0]
        for term in terms[1:]:
            result = operators.binary(self, "*", result, term, use)
        return result

    def _empty(self, node: tree.Over) -> Value:
        """An empty sum of data is still data, so that what follows costs the same at every size."""
        if node.form == "product":
            return constant(1, Origin.SIZE, written=True)
        zero = constant(0, Origin.SIZE)
        is_size = is_size_arithmetic(node.body, lambda name: zero if name == node.index else self.peek(name))
        return zero if is_size else Scalar(data=0)

    def _sum(self, terms: Iterable[arithmetic.Number], use: Kind | None) -> Value:
        """Every addition is counted at the terms' own length, which the total passes by only log n bits."""
        first, *others = numbers = list(terms)
        widest = None if all(isinstance(number, Constant) for number in numbers) else summary(numbers)
        total = first
        for number in others:
            if isinstance(widest, Scalar):
                total, number = replace(widest, data=total.data), replace(widest, data=number.data)
            total = arithmetic.binary(self, "+", total, number, use)
        return total_of(widest, Size.of(len(numbers)), total) if isinstance(widest, Scalar) else total


def total_of(term: Scalar, count: Size, total: arithmetic.Number) -> Value:
    """A sum of `count` terms has log2(count) bits more than each."""
    if term.bits is None or isinstance(total, Constant):
        return total
    return replace(total, bits=term.bits + bit_length(maximum(ZERO, count - 1)))
