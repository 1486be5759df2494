"""The final exponentiation, (p^k - 1)/r or a fixed multiple of it, as a program.

Its easy part, (p^k - 1)/Phi_k(p), leads into the cyclotomic subgroup. There p acts as a k-th root of unity z,
and the hard part Phi_k(p)/r is written as a polynomial in z, and in the curve's seed u if it has one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import gcd, prod
from typing import Any

from opcount.curves.catalogue import families
from opcount.curves.pari import pari
from opcount.curves.power_programs import Costs, Operation, Program, Step, Value, exponent_of
from opcount.curves.spec import CurveSpec, Pairing, Polynomial
from opcount.curves.towers import kernel_tower

# A polynomial in u, as its coefficients from the lowest, each of which lists those of the powers of z.
Table = Sequence[Sequence[int]]
Recipe = Callable[[Program, Value], Value]

# p^3 + (6u^2 + 1) p^2 + (-36u^3 - 18u^2 - 12u + 1) p + (-36u^3 - 30u^2 - 18u - 2): Scott et al., 2009.
_BN_HARD_PART = ((-2, 1, 1, 1), (-18, -12), (-30, -18, 6), (-36, -36))
_INVERSION_IN_PRIME_PRODUCTS = 35
_SMALLEST_SEED = 4


@dataclass(frozen=True)
class FinalExponent:
    """The steps raise to power * (p^k - 1)/r, so the kernel returns the reduced pairing to this power."""

    steps: tuple[Step, ...]
    power: int


@cache
def final_exponent(curve: CurveSpec) -> FinalExponent:
    """The first recipe that proves right on integers. The last is right for every curve."""
    assert curve.pairing is not None
    p, k = curve.p, curve.pairing.embedding_degree
    for recipe in _recipes(curve, k):
        program = Program(k, _costs(p, curve.pairing))
        result = recipe(program, _easy_part(program, k))
        if result != Value(len(program.steps)):
            _finish(program, result)
        power, remainder = divmod(exponent_of(program.steps, p, k), (p**k - 1) // curve.r)
        if remainder == 0 and gcd(power, curve.r) == 1:
            return FinalExponent(tuple(program.steps), power)
    raise AssertionError("the expansion in base p is exact")


def _finish(program: Program, result: Value) -> None:
    """Makes the result the last value; the Frobenius map to the power 0 is a copy."""
    program.steps.append(Step(Operation.CONJUGATE if result.sign < 0 else Operation.FROBENIUS, result.number))


def _costs(p: int, pairing: Pairing) -> Costs:
    levels = kernel_tower(p, pairing).levels
    products = prod(level.degree * (level.degree + 1) // 2 for level in levels)
    sextic = len(levels) > 1 and levels[-2].degree == 3 and (levels[-1].c0, levels[-1].c1) == (0, 1)
    return Costs(
        square=0.45 if sextic else 0.55,
        compressed=0.3 if sextic else None,
        decompression=0.6,
        inversion=0.1 + _INVERSION_IN_PRIME_PRODUCTS / products,
        frobenius=pairing.embedding_degree / products,
    )


def _easy_part(program: Program, k: int) -> Value:
    inverse = program.emit(Step(Operation.INVERT, 0))
    unitary = program.emit(Step(Operation.DIV, inverse.number, 0))
    rest = (pari().Pol([1, 0]) ** (k // 2) + 1) / pari().polcyclo(k)
    return _combine(program, [unitary], [[int(c) for c in rest.Vecrev()]])


def _recipes(curve: CurveSpec, k: int) -> list[Recipe]:
    recipes: list[Recipe] = []
    if curve.polynomials and curve.seed and abs(curve.seed) >= _SMALLEST_SEED:
        known = {family.polynomials: name for name, family in families().items()}.get(curve.polynomials)
        if known == "BN":
            recipes.append(
                lambda program, base: _evaluate(program, base, curve.seed or 0, [_BN_HARD_PART])[0]
            )
        elif known in ("BLS12", "BLS24", "BLS48"):
            recipes.append(partial(_bls, seed=curve.seed, k=k))
        elif k > 2 and (formula := _family_formula(curve, k)):
            recipes.append(partial(_family, seed=curve.seed, formula=formula))
    hard = int(pari().polcyclo(k, curve.p)) // curve.r
    digits = [int(digit) for digit in reversed(pari().digits(hard, curve.p))]
    return [*recipes, lambda program, base: _combine(program, [base], [digits])]


def _combine(program: Program, bases: Sequence[Value], table: Table) -> Value:
    """The product of the bases, each to the power of its row's polynomial in z."""
    return program.product(
        (program.frobenius(base, power), c)
        for base, row in zip(bases, table, strict=False)
        for power, c in enumerate(row)
        if c
    )


def _evaluate(program: Program, base: Value, seed: int, tables: Sequence[Table]) -> list[Value]:
    powers = [base]
    while len(powers) < max(map(len, tables)):
        powers.append(program.power(powers[-1], seed))
    return [_combine(program, powers, table) for table in tables]


def _bls(program: Program, base: Value, seed: int, k: int) -> Value:
    """Three times the hard part, after Hayashida, Hayasaka and Teruya. With m = k/6, that is
    (u - 1)^2 * (u + z) * (u^2 + z^2) * ... * (u^m + z^m - 1) + 3."""
    value, degree = program.power(program.power(base, seed - 1), seed - 1), 1
    while degree <= k // 6:
        raised = value
        for _ in range(degree):
            raised = program.power(raised, seed)
        raised = program.mul(raised, program.frobenius(value, degree))
        value = program.mul(raised, value.signed(-1)) if degree == k // 6 else raised
        degree *= 2
    return program.mul(value, program.power(base, 3))


@dataclass(frozen=True)
class _Formula:
    """A multiple of the hard part, cofactor(u) * quotient(u, z) + rest(u, z), as PARI polynomials."""

    cofactor: Any
    quotient: Any
    rest: Any


def _family_formula(curve: CurveSpec, k: int) -> _Formula | None:
    """Write p(u) - z = c(u) * r(u) + s(u, z). Over Q(z), r and s share a factor g, which vanishes modulo the
    group order. Since p - z acts as 0, the quotient (p(u) - z)/g is a multiple of the hard part."""
    assert curve.polynomials is not None
    p, r = _in_seed(curve.polynomials.p), _in_seed(curve.polynomials.r)
    root = pari().Mod(pari()("'z"), pari().polcyclo(k, "z"))
    cofactor, remainder = p.divrem(r)
    shared = r.gcd(remainder - root)
    if shared.poldegree("x") < 1 or cofactor == 0:
        return None
    shared /= shared.pollead("x")
    quotient, rest = (r / shared).liftall(), ((remainder - root) / shared).liftall()
    cofactor, quotient = cofactor * _content(quotient), quotient / _content(quotient)
    scale = 1 / _content(cofactor).gcd(_content(rest))

    hard = pari().polcyclo(k, curve.p) / curve.r
    exponent = (scale * (cofactor * quotient + rest)).substvec(pari()("['x, 'z]"), [curve.seed, curve.p])
    scale *= (exponent / hard).denominator()
    return _Formula(cofactor * scale, quotient, rest * scale)


def _family(program: Program, base: Value, seed: int, formula: _Formula) -> Value:
    def expanded(polynomial: Any, shift: int) -> Table:
        shifted = polynomial.subst("x", pari().Pol([1, shift]))
        coefficients = (shifted.polcoef(power, "x") for power in range(int(shifted.poldegree("x")) + 1))
        return [[int(c) for c in coefficient.Vecrev()] for coefficient in coefficients]

    def outer(value: Value, shift: int) -> Value:
        return _evaluate(program, value, seed - shift, [expanded(formula.cofactor, shift)])[0]

    def whole(shift: int) -> Value:
        tables = [expanded(formula.quotient, shift), expanded(formula.rest, shift)]
        value, rest = _evaluate(program, base, seed - shift, tables)
        return program.mul(program.cheapest([partial(outer, value, other) for other in shifts]), rest)

    shifts = (0, 1, -1)  # a neighbour of the seed may be sparser
    return program.cheapest([partial(whole, shift) for shift in shifts])


def _in_seed(polynomial: Polynomial) -> Any:
    return pari().Polrev(list(polynomial.coefficients)) / polynomial.denominator


def _content(polynomial: Any) -> Any:
    """The rational number that leaves coprime integer coefficients."""
    return pari()("polynomial -> abs(content(polynomial, 1))")(polynomial)
