"""The built-in functions whose arguments are evaluated in the ordinary way."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from opcount.language.tree import GROUP_NAMES, Kind
from opcount.operations import SHORT_INPUT_BYTES
from opcount.semantics import arithmetic
from opcount.semantics.context import Context
from opcount.semantics.joining import as_data, join
from opcount.semantics.sequences import list_of, read
from opcount.semantics.values import (
    UNSTATED_BYTES,
    ByteString,
    Constant,
    Element,
    Items,
    Origin,
    Scalar,
    Unknown,
    V,
    Value,
    Verdict,
    constant,
    repeated,
)
from opcount.symbolic import ONE, Size, functions
from opcount.symbolic.bounds import is_whole
from opcount.symbolic.functions import ceil, floor, nonnegative, positive

DIGEST_BYTES = 32

_EIGHTH, _HALF = Fraction(1, 8), Fraction(1, 2)


def apply(context: Context, name: str, arguments: Sequence[Value]) -> Value:
    if name in _BUILTINS:
        return _BUILTINS[name](context, *arguments)
    verb, _, group = name.rpartition("_")
    return _GROUP_BUILTINS[verb](context, GROUP_NAMES[group], *arguments)


def length_argument(context: Context, value: Value, purpose: str) -> Constant:
    number = context.constant_of(value, purpose)
    size = context.size_of(number, purpose)
    context.require(nonnegative(size), f"{purpose} is negative", "it must be at least 0")
    return constant(size, number.origin)


# Sizes


def _extreme(symbol: str, function: Callable[..., Size]) -> Callable[..., Value]:
    def evaluate(context: Context, *values: Value) -> Value:
        numbers = [arithmetic.number_of(context, value) for value in values]
        constants = [number for number in numbers if isinstance(number, Constant)]
        if len(constants) == len(numbers):
            return constant(
                function(*(number.size for number in constants)),
                max(number.origin for number in constants),
                exact=function(*(number.exact for number in constants)),
                full_length=any(number.full_length for number in constants),
            )
        best = numbers[0]
        for number in numbers[1:]:
            verdict = arithmetic.compare(context, symbol, number, best)
            joined = as_data(arithmetic.number_of(context, join(number, best)))
            best = replace(joined, names=verdict.names, data=(number if verdict.data else best).data)
        return best

    return evaluate


def _real(name: str, function: Callable[[Size], Size]) -> Callable[..., Value]:
    def evaluate(context: Context, value: Value) -> Value:
        number = context.constant_of(value, f"the argument of {name}")
        rounds = name in ("floor", "ceil")
        if rounds and number.stored_fraction:
            context.warn(
                f"an integer variable was given a fraction, which {name} reads unrounded",
                "round it where it is assigned: m = floor(n / 3)",
            )
        exact = function(number.exact)
        if rounds:
            return constant(exact, number.origin)
        result = constant(floor(function(number.size)), number.origin, exact=exact, written=name == "log2")
        return replace(result, stored_fraction=number.stored_fraction)

    return evaluate


def _trunc(context: Context, value: Value) -> Value:
    """Python's `int`: a size is rounded towards 0, and data is whole already."""
    if not isinstance(value, Constant) or (value.size == value.exact and is_whole(value.exact)):
        return value
    whole = functions.choose(nonnegative(value.exact), floor(value.exact), ceil(value.exact))
    return constant(whole, value.origin)


def _len(context: Context, value: Value) -> Value:
    if not isinstance(value, Items | ByteString) or value.length is None:
        context.seek_shape()
        context.insist(value.doubts)
        raise context.error(
            "the length of this value is not known", "declare it as an array with a size: x[n]"
        )
    return constant(value.length, Origin.SIZE)


def _probability(context: Context, chance: Value, condition: Value) -> Value:
    exact = context.constant_of(chance, "a probability").exact
    context.require(
        nonnegative(exact) * nonnegative(1 - exact), "a probability lies between 0 and 1", "write it like 1/4"
    )
    return replace(arithmetic.verdict_of(context, condition), chance=exact, names=frozenset())


def _expected(context: Context, trips: Value, condition: Value) -> Value:
    exact = context.constant_of(trips, "the expected number of trips").exact
    context.require(nonnegative(exact), "the expected number of trips is negative", "it must be at least 0")
    return replace(arithmetic.verdict_of(context, condition), trips=exact, names=frozenset())


# Randomness


def _random(context: Context) -> Value:
    return Scalar(data=context.perform("INTEGER_random"), uniform=True)


def _random_bits(context: Context, value: Value) -> Value:
    bits = length_argument(context, value, "the number of bits")
    data = context.perform("random_bytes", bits.size, arguments=(ceil(bits.size * _EIGHTH),))
    return Scalar(Kind.BIGINT, bits.size, bits.origin, data=data)


def _random_bytes(context: Context, value: Value) -> Value:
    length = length_argument(context, value, "the number of bytes").size
    return ByteString(length, data=context.perform("random_bytes", None, arguments=(length,)))


def _random_element(context: Context, kind: Kind) -> Value:
    return Element(kind, data=context.perform(f"{kind.value}_random"))


# Hashing and encoding


def _for_each_copy(context: Context, value: Value, convert: Callable[[Value], V]) -> V:
    """Encoding or decoding `Repeat(n, x)` is paid n times, and gives n values."""
    if value.uneven:
        context.insist(value.doubts)
        context.warn(
            "values that are repeated different numbers of times meet here, and each counts as the most",
            "give every branch or entry the same count in Repeat",
        )
    with context.repeated(value.copies):
        return repeated(convert(replace(value, copies=ONE, uneven=False)), value.copies)


def _encoded(context: Context, value: Value) -> ByteString:
    """The value as the bytes that are hashed. A group element pays for its compression."""
    if value.copies != 1:
        each = _for_each_copy(context, value, lambda one: _encoded(context, one))
        return ByteString(value.copies * (each.length or 0))
    match value:
        case ByteString():
            if value.uneven:
                context.insist(value.doubts)
            return replace(value, length=Size.of(UNSTATED_BYTES)) if value.length is None else value
        case Element():
            return _compress(context, value)
        case Items():
            return _encoded_items(context, value)
        case Unknown() if not value.names:
            context.seek_shape()
            context.warn(
                "this value has no known type, and is hashed as one scalar",
                "unpack it into declared variables",
            )
            value = Scalar()
    number = as_data(arithmetic.number_of(context, value))
    if number.kind == Kind.BIGINT:
        length = ceil(arithmetic.known_length(context, number) * _EIGHTH)
    else:
        length = context.curve_constant("INTEGER_bytes")
    return ByteString(length, data=context.compute("encode", number))


def _encoded_items(context: Context, items: Items) -> ByteString:
    if items.data is not None or (items.listed and items.length == len(items.known)):
        positions = range(len(items.known if items.data is None else items.data))
        return concatenated(
            context, [read(context, items, constant(position, Origin.LOOP)) for position in positions]
        )
    count = context.size_of(_len(context, items), "the length")
    with context.repeated(count):
        each = _encoded(context, items.element or items.declared or Unknown())
    return ByteString(count * (each.length or 0))


def concatenated(context: Context, values: Sequence[Value]) -> ByteString:
    parts = [_encoded(context, value) for value in values]
    length = Size.total(part.length for part in parts if part.length is not None)
    return ByteString(length, data=context.compute("concatenate", parts))


def _digest(context: Context, message: ByteString, times: Size = ONE) -> ByteString:
    assert message.length is not None
    data = context.perform("hash", message, arguments=(message.length,), times=times)
    return ByteString(Size.of(DIGEST_BYTES), data=data)


def _hash(context: Context, *values: Value) -> ByteString:
    return _digest(context, concatenated(context, values))


def _hash_to_integer(context: Context, *values: Value) -> Value:
    return Scalar(data=context.perform("INTEGER_reduce", _hash(context, *values)), uniform=True)


def _hash_to_bits(context: Context, value: Value, *values: Value) -> Value:
    bits = length_argument(context, value, "the number of bits")
    return Scalar(
        Kind.BIGINT,
        bits.size,
        bits.origin,
        data=context.compute("stretch", _hash(context, *values), bits.size),
    )


def _hash_to_bytes(context: Context, value: Value, *values: Value) -> Value:
    length = length_argument(context, value, "the number of bytes").size
    return ByteString(length, data=context.compute("resize", _hash(context, *values), length))


def _hash_to_group(context: Context, kind: Kind, *values: Value) -> Value:
    message = concatenated(context, values)
    assert message.length is not None
    is_bytes = all(isinstance(value, ByteString) for value in values)
    is_long = positive(message.length - SHORT_INPUT_BYTES) if is_bytes else ONE
    if is_long != 0:
        message = _digest(context, message, is_long)
    return Element(kind, data=context.perform(f"{kind.value}_hash", message))


def _element(context: Context, name: str, value: Value) -> Element:
    if isinstance(value, Element):
        return value
    if isinstance(value, Unknown):
        context.seek_shape()
    raise context.error(f"{name} needs a group element, not {context.a_type(value)}", "check its declaration")


def _compress(context: Context, value: Value) -> ByteString:
    if value.copies != 1:
        return _for_each_copy(context, value, lambda one: _compress(context, one))
    group = _element(context, "compress", value).kind.value
    return ByteString(
        context.curve_constant(f"{group}_bytes"), data=context.perform(f"{group}_compress", value)
    )


def _decompress(context: Context, kind: Kind, value: Value) -> Value:
    if value.copies != 1:
        return _for_each_copy(context, value, lambda one: _decompress(context, kind, one))
    if not isinstance(value, ByteString | Unknown):
        context.mismatch(
            f"only bytes can be decompressed, not {context.a_type(value)}", "pass what compress gave"
        )
    return Element(kind, data=context.perform(f"{kind.value}_decompress", value))


def _in_subgroup(context: Context, value: Value) -> Value:
    group = _element(context, "in_subgroup", value).kind.value
    return Verdict(data=context.perform(f"{group}_in_subgroup", value))


# Number theory


def _root(bits: Size, value: arithmetic.Number, data: object) -> Scalar:
    return Scalar(Kind.BIGINT, ceil(bits * _HALF), value.origin, data=data)


def _isqrt(context: Context, value: Value) -> Value:
    number = arithmetic.number_of(context, value)
    if isinstance(number, Constant) and is_whole(number.size):
        return constant(floor(functions.sqrt(number.size)), number.origin)
    bits = arithmetic.known_length(context, number)
    return _root(bits, number, context.perform("BIGINT_sqrt", number, arguments=(bits,)))


def _squares(operation: str, count: int) -> Callable[..., Value]:
    def evaluate(context: Context, value: Value) -> Value:
        number = arithmetic.number_of(context, value)
        bits = arithmetic.known_length(context, number)
        roots = context.perform(operation, number, arguments=(bits,)) or [None] * count
        return list_of(context, [_root(bits, number, root) for root in roots])

    return evaluate


def _order_factors(context: Context) -> Value:
    bits = ceil(context.curve_constant("Order") * _HALF)
    factors = context.compute("order_factors") or [None, None]
    return list_of(context, [Scalar(Kind.BIGINT, bits, data=factor) for factor in factors])


def _transform(inverse: bool) -> Callable[..., Value]:
    def evaluate(context: Context, value: Value) -> Value:
        length = context.size_of(_len(context, value), "the length")
        entry = value.element or value.declared if isinstance(value, Items) else value
        if not isinstance(entry, Constant | Scalar | None):
            raise context.error("an FFT transforms an array of integers", "pass one declared as integer a[n]")
        data = context.perform("fft", value, inverse, arguments=(length,))
        return Items(length, Scalar(), Scalar(), listed=False, data=data)

    return evaluate


_BUILTINS: dict[str, Callable[..., Value]] = {
    "min": _extreme("<", functions.minimum),
    "max": _extreme(">", functions.maximum),
    "floor": _real("floor", floor),
    "ceil": _real("ceil", ceil),
    "trunc": _trunc,
    "log2": _real("log2", functions.log2),
    "sqrt": _real("sqrt", functions.sqrt),
    "len": _len,
    "probability": _probability,
    "expected": _expected,
    "random": _random,
    "random_bits": _random_bits,
    "random_bytes": _random_bytes,
    "as_bytes": lambda context, *values: concatenated(context, values),
    "hash": _hash,
    "hash_to_integer": _hash_to_integer,
    "hash_to_bits": _hash_to_bits,
    "hash_to_bytes": _hash_to_bytes,
    "compress": _compress,
    "in_subgroup": _in_subgroup,
    "isqrt": _isqrt,
    "three_squares": _squares("three_squares", 3),
    "four_squares": _squares("four_squares", 4),
    "order_factors": _order_factors,
    "fft": _transform(inverse=False),
    "ifft": _transform(inverse=True),
}
_GROUP_BUILTINS: dict[str, Callable[..., Value]] = {
    "random": _random_element,
    "hash_to": _hash_to_group,
    "decompress": _decompress,
}
