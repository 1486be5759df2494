"""Arithmetic on numbers. On constants it is exact and free; on data it is counted and lengths propagate."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import replace

from opcount.language.tree import Kind
from opcount.semantics.context import Context
from opcount.semantics.joining import as_data
from opcount.semantics.values import (
    UNSTATED_BYTES,
    ByteString,
    Constant,
    Origin,
    Scalar,
    Unknown,
    Value,
    Verdict,
    constant,
    decided,
    is_full_length,
)
from opcount.symbolic import ONE, ZERO, Size, SizeError, functions
from opcount.symbolic.functions import bit_length, divide, floor, maximum, minimum, remainder
from opcount.symbolic.size import MAX_CONSTANT_BITS

Number = Constant | Scalar

BITWISE: dict[str, Callable[[int, int], int]] = {"&": operator.and_, "|": operator.or_, "xor": operator.xor}
_RING: dict[str, Callable[[Size, Size], Size]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_INTEGER_OPERATIONS = {"+": "add", "-": "sub", "*": "mul", "/": "div"}
_TWO = Size.of(2)
_LONGEST_SHORT_MODULUS = 128


def number_of(context: Context, value: Value) -> Number:
    match value:
        case Constant() | Scalar():
            return value
        case Verdict():
            return constant(value.sure, Origin.SIZE) if value.is_decided else as_data(value)
        case Unknown():
            if not value.names:
                context.seek_shape()
            return Scalar(names=value.names, doubts=value.doubts)
    raise context.error(
        f"a number is needed here, not {context.a_type(value)}",
        "groups are written multiplicatively: g^x * h^y; turn other values into numbers with hash_to_integer",
    )


def digest_as_bigint(context: Context, digest: ByteString) -> Scalar:
    bits = 8 * (digest.length or Size.of(UNSTATED_BYTES))
    return Scalar(Kind.BIGINT, bits, data=context.compute("stretch", digest, bits))


def length_of(context: Context, number: Number) -> Size | None:
    """The bits of the number as an unreduced integer, if they are known."""
    if isinstance(number, Constant):
        return bit_length(floor(number.size))
    if number.bits is None and number.kind == Kind.INTEGER:
        return context.curve_constant("Order")
    return number.bits


def known_length(context: Context, number: Number) -> Size:
    context.insist(number.doubts)
    bits = length_of(context, number)
    if bits is None:
        context.seek_shape()
        raise context.error("the length of this bigint is not known", "declare it with one: bigint<k>")
    return bits


def binary(context: Context, symbol: str, left: Number, right: Number, use: Kind | None = None) -> Number:
    """`left symbol right`. `use`, the kind of number that is wanted, decides what `/` does."""
    if isinstance(left, Constant) and isinstance(right, Constant):
        folded = _fold(context, symbol, left, right)
        return replace(folded, doubts=left.doubts | right.doubts) if left.doubts or right.doubts else folded
    first, second = as_data(left), as_data(right)
    is_full = is_full_length(left) or is_full_length(right)
    unreduced = Kind.BIGINT in (first.kind, second.kind, use) and not is_full
    if symbol == "/" and isinstance(left, Constant) and left.exact in (1, -1):
        unreduced = False  # rounded down, it would be no inverse
    elif symbol == "/" and use in (Kind.BIGINT, Kind.INTEGER):
        unreduced = use == Kind.BIGINT
    elif symbol == "/" and unreduced and _is_no_longer(first, second):
        context.warn(
            "this quotient of bigints rounds down, and is not taken modulo the group's order",
            "for a quotient modulo the order, write a * (1/b)",
        )
    result = (_unreduced if unreduced else _modular)(context, symbol, left, right)
    settled = result.bits is None and any(
        n == replace(n, bits=None, doubts=frozenset()) for n in (first, second)
    )
    return replace(
        result,
        origin=Origin.LITERAL if result.bits is None else max(left.origin, right.origin),
        names=_names(left, right),
        factors=first.factors | second.factors if symbol in ("*", "/") else frozenset(),
        doubts=frozenset() if settled else left.doubts | right.doubts,
    )


def _is_no_longer(first: Scalar, second: Scalar) -> bool:
    return bool(first.bits and second.bits and functions.nonnegative(second.bits - first.bits) == 1)


def _names(*numbers: Number) -> frozenset[str]:
    names = [number.names for number in numbers if isinstance(number, Scalar)]
    return frozenset().union(*names) if all(names) else frozenset()


def _fold(context: Context, symbol: str, left: Constant, right: Constant) -> Constant:
    exact = None
    if symbol in _RING:
        size = _RING[symbol](left.size, right.size)
        exact = (
            size
            if left.size is left.exact and right.size is right.exact
            else _RING[symbol](left.exact, right.exact)
        )
    elif symbol == "/":
        exact = divide(left.exact, right.exact)
        is_decimal = any(
            value.size.constant is not None and value.size.constant.denominator != 1
            for value in (left, right)
        )
        is_unrounded = right.size == 0 or (left.written and right.written)  # as in log2(n) / log2(3)
        size = exact if is_decimal else floor(exact if is_unrounded else divide(left.size, right.size))
    else:
        size = _fold_whole(context, symbol, floor(left.size), floor(right.size))
    if any(
        max(abs(f.numerator), f.denominator).bit_length() > MAX_CONSTANT_BITS
        for f in (exact or size).terms.values()
    ):
        raise SizeError(
            f"this constant is over the limit of {MAX_CONSTANT_BITS} bits", remedy="use smaller sizes"
        )
    full_length = symbol == "/" or (symbol in _RING and (left.full_length or right.full_length))
    folded = constant(size, max(left.origin, right.origin), exact=exact, full_length=full_length)
    rounded_early = any(
        side.rounded_early or (symbol == "*" and side.origin == Origin.LITERAL and side.size != side.exact)
        for side in (left, right)
    )
    stored_fraction = left.stored_fraction or right.stored_fraction
    if rounded_early or stored_fraction:
        return replace(folded, rounded_early=rounded_early, stored_fraction=stored_fraction)
    return folded


def _fold_whole(context: Context, symbol: str, left: Size, right: Size) -> Size:
    if symbol == "<<":
        return left * functions.power(_TWO, right)
    if symbol in ("//", ">>"):
        return floor(divide(left, right if symbol == "//" else functions.power(_TWO, right)))
    if symbol == "%":
        return remainder(left, right)
    if (
        symbol == "&"
        and isinstance(right.constant, int)
        and right.constant >= 0
        and (right.constant + 1).bit_count() == 1
    ):
        return remainder(left, right + 1)
    context.insist(context.culprits(left, right))
    return Size.of(BITWISE[symbol](int(left.evaluate({})), int(right.evaluate({}))))


def _result_length(context: Context, symbol: str, left: Number, right: Number) -> Size | None:
    first, second = length_of(context, left), length_of(context, right)
    if symbol == "%":
        return bit_length(floor(right.size) - 1) if isinstance(right, Constant) else second
    if first is None or second is None:
        return None
    if symbol in ("<<", ">>"):
        if not isinstance(right, Constant):
            return first if symbol == ">>" else None
        return first + floor(right.size) if symbol == "<<" else maximum(ZERO, first - floor(right.size))
    if symbol in ("/", "//"):
        return maximum(ONE, first - second + 1) if isinstance(right, Constant) else first
    if symbol in BITWISE:
        return minimum(first, second) if symbol == "&" else maximum(first, second)
    return first + second if symbol == "*" else maximum(first, second) + 1


def _stays_full(symbol: str, left: Number, right: Number) -> bool:
    """In `a * b % q`, a q that is unknown or a long odd number stands for the group order."""
    full = [as_data(number).bits is None for number in (left, right)]
    if (
        symbol == "%"
        and isinstance(right, Constant)
        and not full[1]
        and isinstance(modulus := right.size.constant, int)
    ):
        return full[0] and modulus % 2 == 1 and modulus.bit_length() > _LONGEST_SHORT_MODULUS
    return any(full) if symbol in ("|", "xor") else all(full) or (symbol == "<<" and full[0])


def _modular(context: Context, symbol: str, left: Number, right: Number) -> Scalar:
    if symbol not in _INTEGER_OPERATIONS:
        data = context.perform("INTEGER_bitwise", symbol, left, right)
        bits = None if _stays_full(symbol, left, right) else _result_length(context, symbol, left, right)
        return Scalar(bits=bits, data=data)
    is_short = symbol != "/" and as_data(left).bits is not None and as_data(right).bits is not None
    bits = _result_length(context, symbol, left, right) if is_short else None
    return Scalar(
        bits=bits, data=context.perform(f"INTEGER_{_INTEGER_OPERATIONS[symbol]}", left, right, bits)
    )


def _unreduced(context: Context, symbol: str, left: Number, right: Number) -> Scalar:
    if symbol in ("+", "-", "*", "/", "//", "%"):
        lengths = (known_length(context, left), known_length(context, right))
        if symbol in ("+", "-"):
            data = context.perform("BIGINT_add", symbol, left, right, arguments=(maximum(*lengths),))
        else:
            name = "BIGINT_mul" if symbol == "*" else "BIGINT_div"
            data = context.perform(name, symbol, left, right, arguments=lengths)
    else:
        data = context.perform("INTEGER_bitwise", symbol, left, right)
    return Scalar(Kind.BIGINT, _result_length(context, symbol, left, right), data=data)


def negate(context: Context, number: Number) -> Number:
    if isinstance(number, Constant):
        return replace(number, size=-number.size, exact=-number.exact, data=(-number.exact).constant)
    return replace(number, data=context.perform("INTEGER_uminus", number), uniform=False, stated=None)


def power(context: Context, base: Number, exponent: Number, use: Kind | None) -> Number:
    if isinstance(base, Constant) and isinstance(exponent, Constant):
        if root := _root(context, base, exponent):
            return root
        whole = floor(exponent.size)
        size = functions.power(base.size, whole)
        exact = size if base.exact is base.size else functions.power(base.exact, whole)
        is_inverse = whole.constant is not None and whole.constant < 0
        return constant(
            size, max(base.origin, exponent.origin), exact=exact, full_length=base.full_length or is_inverse
        )
    if (
        isinstance(base, Constant)
        and isinstance(exponent, Scalar)
        and not any("." in name for name in exponent.names)
    ):
        context.treat_as_sizes(exponent.names)  # a global in 2^k is a length
    is_unreduced = use == Kind.BIGINT or as_data(base).kind == Kind.BIGINT
    if isinstance(exponent, Constant) and (
        is_unreduced or (exponent.origin == Origin.LITERAL and not exponent.full_length)
    ):
        context.insist(context.culprits(exponent.size))
        return _square_and_multiply(context, base, int(exponent.size.evaluate({})), use)
    if is_unreduced and use != Kind.INTEGER:
        context.constant_of(exponent, "the length of this power")
    data = context.perform("INTEGER_pow", base, exponent)
    return Scalar(names=_names(base, exponent), factors=as_data(base).factors, data=data)


def _root(context: Context, base: Constant, exponent: Constant) -> Constant | None:
    """A literal fraction as an exponent takes a root, except in 2^(k/2), where it is a length."""
    fraction = exponent.exact.constant
    is_length = base.exact == 2 and isinstance(exponent.size.constant, int) and exponent.size != 0
    if exponent.origin != Origin.LITERAL or fraction is None or fraction.denominator == 1 or is_length:
        return None
    if fraction.denominator != 2:
        raise context.error("only square roots can be taken", "make the root a size: param m; param n = m^3;")
    size, exact = (
        functions.sqrt(functions.power(view, Size.of(fraction.numerator))) for view in (base.size, base.exact)
    )
    return constant(floor(size), base.origin, exact=exact, full_length=True)


def _square_and_multiply(context: Context, base: Number, exponent: int, use: Kind | None) -> Number:
    if exponent <= 0:
        one = constant(1)
        return (
            binary(context, "/", one, _square_and_multiply(context, base, -exponent, use), use)
            if exponent
            else one
        )
    result = base
    for bit in bin(exponent)[3:]:
        result = binary(context, "*", result, result, use)
        if bit == "1":
            result = binary(context, "*", result, base, use)
    return result


def compare(context: Context, symbol: str, left: Number, right: Number) -> Verdict:
    if isinstance(left, Constant) and isinstance(right, Constant):
        context.question_rounding(left, right)
        return decided(functions.compare(symbol, left.size, right.size))
    context.insist(left.doubts | right.doubts)
    names = _names(left, right)
    if any(isinstance(side, Constant) and side.origin == Origin.LOOP for side in (left, right)):
        context.treat_as_sizes(names)
    data = context.perform("INTEGER_eq", symbol, left, right)
    return Verdict(names=names, data=data)


def verdict_of(context: Context, value: Value) -> Verdict:
    """The value as a condition, where any number but 0 is true."""
    if isinstance(value, Verdict):
        return value
    if isinstance(value, Constant):
        return decided(1 - functions.zero(value.size))
    if isinstance(value, Scalar | Unknown):
        return Verdict(names=value.names, doubts=value.doubts, data=context.compute("is_nonzero", value))
    context.mismatch(f"{context.a_type(value)} is used as a condition", "compare it with ==")
    return Verdict()


def opposite(verdict: Verdict) -> Verdict:
    return replace(
        verdict,
        sure=1 - verdict.sure - verdict.maybe,
        chance=None if verdict.chance is None else 1 - verdict.chance,
        data=None if verdict.data is None else not verdict.data,
    )


def both(first: Verdict, second: Verdict) -> Verdict:
    sure = first.sure * second.sure
    possible = (first.sure + first.maybe) * (second.sure + second.maybe)
    chances = [verdict.chance for verdict in (first, second) if verdict.chance is not None]
    return Verdict(
        sure,
        possible - sure,
        chances[0] * chances[1] if len(chances) == 2 else next(iter(chances), None),
        first.trips or second.trips,
        first.names | second.names,
        data=second.data,
        doubts=first.doubts | second.doubts,
    )
