"""Grouping a group expression into multi-exponentiations and one pairing product.

An expression stays `Pending` while it is multiplied, divided or raised, and pays when it is settled.
Counts are sizes because the counter holds `product(i, 0, n, ...)` as one term that stands for n.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations

from opcount.language.tree import Kind
from opcount.semantics import arithmetic
from opcount.semantics.arithmetic import Number
from opcount.semantics.context import Context
from opcount.semantics.joining import as_data
from opcount.semantics.values import Constant, Element, Origin, Value
from opcount.symbolic import ONE, ZERO, Size
from opcount.symbolic.functions import maximum, positive, zero


@dataclass(frozen=True, slots=True)
class Exponentiation:
    base: Element
    exponent: Number
    bits: Size | None  # None for full length
    count: Size = ONE
    inverted: bool = False

    @property
    def varies(self) -> bool:
        """Whether the length changes from one trip of a loop to the next."""
        return self.bits is not None and self.exponent.origin == Origin.LOOP


@dataclass(frozen=True, slots=True)
class Pair:
    first: Element
    second: Element
    count: Size = ONE
    inverted: bool = False


@dataclass(slots=True)
class Pending:
    """A product not yet paid for. It has one owner, who may change it in place."""

    kind: Kind
    plain: Element | None = None
    has_plain: Size = ZERO  # a condition, since an indexed product may be empty
    powers: list[Exponentiation] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)

    @staticmethod
    def of(value: Element | Pending) -> Pending:
        return value if isinstance(value, Pending) else Pending(value.kind, value, ONE)

    def recounted(self, change: Callable[[Size], Size]) -> Pending:
        powers = [replace(power, count=change(power.count)) for power in self.powers]
        pairs = [replace(pair, count=change(pair.count)) for pair in self.pairs]
        return Pending(self.kind, self.plain, change(self.has_plain), powers, pairs)


def identity(context: Context, kind: Kind) -> Element:
    return Element(kind, data=context.compute("identity", kind))


def multiply(context: Context, left: Pending, right: Pending, dividing: bool = False) -> Pending:
    if left.kind != right.kind:
        raise context.error(
            f"cannot multiply {context.a_type(left.kind)} by {context.a_type(right.kind)}",
            "check the declarations; elements of different groups meet only in e(P, Q)",
        )
    if right.plain and dividing and not left.plain:
        left.plain, left.has_plain = _inverse(context, right.plain), right.has_plain
    elif right.plain:
        _absorb(context, left, right.plain, right.has_plain, "div" if dividing else "mul")
    left.powers += (
        [replace(term, inverted=not term.inverted) for term in right.powers] if dividing else right.powers
    )
    left.pairs += (
        [replace(term, inverted=not term.inverted) for term in right.pairs] if dividing else right.pairs
    )
    return left


def _absorb(context: Context, product: Pending, factor: Element, present: Size, verb: str = "mul") -> None:
    both = product.has_plain * present
    if product.plain:
        data = context.perform(f"{product.kind.value}_{verb}", product.plain, factor, times=both)
        factor = Element(product.kind, data=data)
    product.plain, product.has_plain = factor, product.has_plain + present - both


def _inverse(context: Context, element: Element) -> Element:
    if element.kind == Kind.RESIDUE:
        return Element(element.kind, data=context.perform("RESIDUE_inv", element))
    return replace(element, data=context.compute("inverse", element))


def raise_to(context: Context, base: Pending, exponent: Number, forced_bits: Constant | None) -> Pending:
    """`base ^ exponent`, where `forced_bits` is the k of an enclosing `bitexp`."""
    if isinstance(exponent, Constant) and exponent.origin == Origin.LITERAL:
        context.insist(context.culprits(exponent.exact))
        if exponent.exact in (0, 1, -1):
            empty = Pending(base.kind)
            return empty if exponent.exact == 0 else multiply(context, empty, base, exponent.exact == -1)
    _pay_pairings(context, base)
    use = Kind.BIGINT if base.kind == Kind.RESIDUE else None
    powers = []
    for power in base.powers:
        with context.repeated(power.count):
            product = arithmetic.binary(context, "*", power.exponent, exponent, use)
        powers.append(
            replace(
                _power(context, power.base, product, forced_bits), count=power.count, inverted=power.inverted
            )
        )
    if base.plain:
        powers.append(replace(_power(context, base.plain, exponent, forced_bits), count=base.has_plain))
    return Pending(base.kind, powers=powers)


def _power(context: Context, base: Element, exponent: Number, forced_bits: Constant | None) -> Exponentiation:
    context.insist(base.doubts)
    if forced_bits:
        return Exponentiation(base, replace(exponent, origin=forced_bits.origin), forced_bits.size)
    context.insist(exponent.doubts)
    is_unreduced = as_data(exponent).kind == Kind.BIGINT or (
        base.kind == Kind.RESIDUE and isinstance(exponent, Constant)
    )
    bits = arithmetic.known_length(context, exponent) if is_unreduced else as_data(exponent).bits
    return Exponentiation(base, exponent, bits)


def pair(context: Context, first: Element, second: Element) -> Pending:
    if first.kind == second.kind and first.fixed and not second.fixed:
        first, second = second, first  # a symmetric pairing prepares whichever argument is fixed
    context.insist(second.doubts)
    return Pending(Kind.TARGET, pairs=[Pair(first, second)])


def _pay_pairings(context: Context, product: Pending) -> None:
    pairs, product.pairs = product.pairs, []
    total = Size.total(pair.count for pair in pairs)
    if total == 0:
        return
    fixed = Size.total(pair.count for pair in pairs if pair.second.fixed)
    operation, arguments = (
        ("pairing_batch", (total,)) if fixed == 0 else ("pairing_fixed_batch", (total, fixed))
    )
    data = context.perform(operation, pairs, arguments=arguments, times=positive(total))
    _absorb(context, product, Element(Kind.TARGET, data=data), positive(total))


def settle(context: Context, value: Value | Pending) -> Value:
    """Pay for a pending product, and give the element that it is."""
    if not isinstance(value, Pending):
        return value
    _pay_pairings(context, value)
    for position, powers in enumerate(_alike(context, value.powers)):
        bases = Size.total(power.count for power in powers)
        present, first = positive(bases), powers[0]
        plain, plain_count = (value.plain, value.has_plain) if position == 0 else (None, ZERO)
        operation = (
            f"{value.kind.value}_{'fixed_' * first.base.fixed}{'batch' if first.bits is None else 'bitexp'}"
        )
        lengths = () if first.bits is None else (maximum(*{power.bits or ZERO for power in powers}),)
        data = context.perform(
            operation, powers, plain, arguments=(*lengths, bases, plain_count), times=present
        )
        if position == 0:
            value.plain, value.has_plain = (
                Element(value.kind, data=data),
                present + (1 - present) * plain_count,
            )
        else:
            _absorb(context, value, Element(value.kind, data=data), present)
    return value.plain or identity(context, value.kind)


def _alike(context: Context, powers: list[Exponentiation]) -> list[list[Exponentiation]]:
    """The terms that share an operation. Those whose length varies share one, at the longest length."""
    groups: dict[tuple[bool, Size | str | None], list[Exponentiation]] = {}
    for power in powers:
        if power.count != 0:
            groups.setdefault((power.base.fixed, "varying" if power.varies else power.bits), []).append(power)
    lengths = [(fixed, bits) for fixed, bits in groups if isinstance(bits, Size)]
    if any(bits.constant is None for _, bits in lengths):
        for (fixed, bits), (other_fixed, other_bits) in combinations(lengths, 2):
            if fixed == other_fixed:
                context.assume_never(zero(bits - other_bits))
    return list(groups.values())
