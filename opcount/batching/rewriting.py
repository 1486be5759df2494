"""Merging and folding: two changes to the equations that a minimum cut cannot find."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace

from opcount.batching import expressions as make
from opcount.batching.definitions import hint_of
from opcount.batching.equations import Base, Bases, Equation, Term
from opcount.batching.expressions import names_in
from opcount.language.tree import Expression, Kind, Type


@dataclass(frozen=True, slots=True)
class Preparation:
    """What it takes to work out a new base: group operations over `ranges`, and perhaps one short power."""

    base: Base
    multiplications: int
    ranges: tuple[str, ...]
    raised: Base | None = None


@dataclass(frozen=True, slots=True)
class System:
    """Equations that, given the fold randomisers' luck, all hold exactly when the verifier's do."""

    equations: tuple[Equation, ...]
    preparations: tuple[Preparation, ...] = ()


def randomiser(bases: Bases, hint: str, bits: int, ranges: tuple[str, ...] = ()) -> Expression:
    """Plans may share a randomiser of the same name, since only one of them is ever written out."""
    if (hint, ranges) not in bases.randomisers:
        length = make.number(bits)
        drawn = bases.table.define(
            hint, make.builtin("random_bits", length), Type(Kind.INTEGER, length), ranges
        )
        bases.randomisers[hint, ranges] = drawn
    return bases.randomisers[hint, ranges]


def _is_rewritable(term: Term, bases: Bases) -> bool:
    return len(term.bases) == 2 and bases.table.anonymous.isdisjoint(term.ranges)


def _with_base(term: Term, side: int, base: Base) -> Term:
    return replace(term, bases=(base, term.bases[1]) if side == 0 else (term.bases[0], base))


def _label(base: Base) -> str:
    """`c[0]` as c_0."""
    root, subscripts = make.path_of(base.expression)
    places = [str(make.whole(place)) for place in subscripts if make.whole(place) is not None]
    return "_".join([hint_of(next(iter(names_in(root)), "point")), *places])


def turned(system: System) -> System:
    """A symmetric pairing may take a base on either side. Each is put where it recurs most: on the right."""
    uses = Counter(base for equation in system.equations for term in equation.terms for base in term.bases)

    def turn(term: Term) -> Term:
        if term.bases[0].kind is not Kind.GROUP:
            return term
        return replace(
            term, bases=tuple(sorted(term.bases, key=lambda b: (-len(b.indices), uses[b], b.serial)))
        )

    return System(tuple(replace(each, terms=tuple(map(turn, each.terms))) for each in system.equations))


def merged(system: System, side: int, bases: Bases) -> System:
    """Within each equation, e(A, Y)^c * e(B, Y)^c becomes e(A * B, Y)^c; for side 1, its mirror."""
    equations, preparations = [], list(system.preparations)
    for equation in system.equations:
        alike: dict[Hashable, list[Term]] = {}
        for place, term in enumerate(equation.terms):
            key: Hashable = place
            if _is_rewritable(term, bases):
                other = term.bases[1 - side]
                outer = bases.table.indices_in(other.expression, term.scalars, also=equation.ranges)
                term = _absorbed(term, side, outer, bases, preparations)
                key = (other, term.bases[side].kind, abs(term.number), term.scalars, frozenset(term.ranges))
            alike.setdefault(key, []).append(term)
        terms = tuple(_joined(terms, side, bases, preparations) for terms in alike.values())
        equations.append(replace(equation, terms=terms))
    return System(tuple(equations), tuple(preparations))


def _absorbed(
    term: Term, side: int, outer: tuple[str, ...], bases: Bases, preparations: list[Preparation]
) -> Term:
    """The product over i of e(X[i], Y) as one pairing."""
    inner, base = [index for index in term.ranges if index not in outer], term.bases[side]
    if not inner or not set(inner) <= set(base.indices):
        return term
    value = base.expression
    for index in reversed(inner):
        value = make.over("product", index, bases.table.counts[index], value)
    joined = bases.of(value, base.kind, outer, f"{_label(base)}_product")
    preparations.append(Preparation(joined, 1, base.indices))
    return replace(_with_base(term, side, joined), ranges=outer)


def _joined(terms: list[Term], side: int, bases: Bases, preparations: list[Preparation]) -> Term:
    first = terms[0]
    if len(terms) == 1:
        return first
    factors = [(term.number * first.number, term.bases[side].expression) for term in terms]
    hint = "_".join(dict.fromkeys(_label(term.bases[side]) for term in terms[:2]))
    joined = bases.of(make.product(factors), first.bases[side].kind, first.ranges, hint)
    preparations.append(Preparation(joined, len(terms) - 1, joined.indices))
    return _with_base(first, side, joined)


def folded(system: System, side: int, bases: Bases, rho: Expression) -> System:
    """Parallel equations, which differ only in their bases X1 and X2 on `side`, become one in X1 * X2^rho."""
    equations: list[Equation] = []
    preparations = list(system.preparations)
    waiting: dict[Hashable, int] = {}
    for equation in system.equations:
        if not equation.terms or not all(_is_rewritable(term, bases) for term in equation.terms):
            equations.append(equation)
            continue
        terms = _aligned(equation, side)
        shape = (equation.ranges, tuple((t.bases[1 - side], t.number, t.scalars, t.ranges) for t in terms))
        if (place := waiting.pop(shape, None)) is None:
            waiting[shape] = len(equations)
            equations.append(equation)
            continue
        partner, joined = equations[place], []
        for term, parallel in zip(_aligned(partner, side), terms, strict=True):
            plain, raised = term.bases[side], parallel.bases[side]
            value = make.product([(1, plain.expression), (1, make.power(raised.expression, rho))])
            base = bases.of(value, plain.kind, term.ranges, f"{_label(plain).removesuffix('_0')}_folded")
            preparations.append(Preparation(base, 1, base.indices, raised))
            joined.append(_with_base(term, side, base))
        equations[place] = Equation(tuple(joined), equation.ranges, max(partner.folds, equation.folds) + 1)
    return System(tuple(equations), tuple(preparations))


def _aligned(equation: Equation, side: int) -> list[Term]:
    """The terms in a fixed order and with the first positive: an equation and its inverse are one."""
    terms = sorted(equation.terms, key=lambda term: term.bases[1 - side].serial)
    return terms if terms[0].number > 0 else [replace(term, number=-term.number) for term in terms]
