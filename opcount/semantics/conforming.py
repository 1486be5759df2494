"""Fitting a value to a declared type. A declared type is itself a value, with no data."""

from __future__ import annotations

from dataclasses import replace

from opcount.language.tree import Kind
from opcount.semantics import arithmetic
from opcount.semantics.builtins import DIGEST_BYTES
from opcount.semantics.context import Context
from opcount.semantics.grouping import identity
from opcount.semantics.joining import as_data, summary
from opcount.semantics.values import (
    ByteString,
    Constant,
    Element,
    Items,
    Scalar,
    Unknown,
    Value,
    Verdict,
    as_given,
    is_one,
    kind_of,
)
from opcount.symbolic import ONE, ZERO, Size
from opcount.symbolic.functions import floor, maximum, nonnegative


def conform(context: Context, value: Value, declared: Value | None, *, passing: bool = False) -> Value:
    """What a variable of type `declared` holds once given `value`.

    An assignment narrows to the declared length; in `passing` an argument, a known length is kept.
    """
    if value.copies != 1 and declared is not None and not isinstance(declared, Items):
        with context.repeated(value.copies):
            each = conform(context, replace(value, copies=ONE), declared, passing=passing)
        return replace(each, copies=value.copies, uneven=value.uneven, doubts=value.doubts)
    if isinstance(value, Constant):
        value = replace(value, written=False) if value.written else value
    if declared is None or isinstance(declared, Unknown):
        return replace(value, uniform=False) if isinstance(value, Scalar) and value.uniform else value
    if isinstance(value, Unknown):
        if _lacks_length(declared):
            context.seek_shape()
        return as_given(_named(declared, value) if value.names else replace(declared, doubts=value.doubts))
    match declared, value:
        case Element(), Element() if declared.kind == value.kind:
            return replace(value, fixed=True) if declared.fixed else value
        case Element(), Constant() if is_one(value):
            return replace(identity(context, declared.kind), fixed=declared.fixed)
        case Scalar(), Verdict() if declared.bits is None:
            return value
        case Scalar(), Constant() | Scalar() | Verdict():
            number = _number(context, arithmetic.number_of(context, value), declared, passing)
            return _restated(number, declared, passing)
        case Scalar(Kind.BIGINT, None), ByteString():
            return arithmetic.digest_as_bigint(context, value)
        case Scalar(), ByteString():
            digest = Scalar(data=context.perform("INTEGER_reduce", value), uniform=True)
            return _number(context, digest, declared, passing)
        case Verdict(), Constant() | Scalar() | Verdict():
            return arithmetic.verdict_of(context, value)
        case ByteString(), ByteString():
            return _bytes(context, value, declared.length, passing)
        case ByteString(), Constant() | Scalar():
            return replace(declared, data=context.compute("opaque", value))
        case Items(), Items():
            return _items(context, value, declared, passing)
        case Element(), Scalar():
            context.treat_as_elements(value, declared.kind)
        case Items(declared=None, known=()), _:
            return value
    context.mismatch(
        f"{context.a_type(value)} is given to {context.a_type(declared)}", "check the declaration"
    )
    is_misdeclared = isinstance(value, Element) and isinstance(declared, Scalar | ByteString)
    return replace(declared, holds=kind_of(value)) if is_misdeclared else declared


def is_of_another_type(value: Value, declared: Value | None) -> bool:
    """Whether `conform` would have to misread the value to fit it to the type."""
    match declared, value:
        case (None | Unknown(), _) | (_, Unknown()):
            return False
        case Element(), Scalar():
            return not value.factors
        case Element(), Constant():
            return not is_one(value)
        case Scalar(), Constant() | Scalar() | Verdict() | ByteString():
            return False
        case ByteString(), ByteString():
            return value.length is not None
    return kind_of(value) != kind_of(declared)


def question_narrowing(context: Context, value: Value, declared: Value | None) -> None:
    """Warn where a length that was declared elsewhere silently shortens a full-length scalar."""
    match value, declared:
        case Items(element=Value() as element), Items(declared=entry):
            question_narrowing(context, element, entry)
        case Scalar(Kind.INTEGER, None, uniform=False), Scalar(Kind.INTEGER, bits) if (
            bits and not value.doubts
        ):
            context.warn(
                f"a full-length integer is given to one of {bits} bits, and is priced as that short",
                "declare the two alike",
            )


def _lacks_length(declared: Value | None) -> bool:
    if isinstance(declared, Items):
        return declared.length is None or _lacks_length(declared.declared)
    return declared in (Scalar(Kind.BIGINT), ByteString())


def _named(declared: Value, value: Unknown) -> Value:
    return replace(declared, names=value.names) if declared == Scalar() else declared


def _number(context: Context, number: arithmetic.Number, declared: Scalar, passing: bool) -> Value:
    keeps_length = declared.bits is None or (passing and as_data(number).bits is not None)
    if isinstance(number, Constant):
        if declared.kind == Kind.INTEGER and keeps_length:
            return number if number.size == number.exact else replace(number, stored_fraction=True)
        whole = floor(number.size).constant if declared.kind == Kind.BIGINT else number.data
        number = Scalar(declared.kind, arithmetic.length_of(context, number), number.origin, data=whole)
    if not keeps_length:
        return replace(declared, data=context.compute("narrow", number, declared.bits))
    if number.kind == declared.kind:
        return replace(number, uniform=False) if number.uniform else number
    bits = arithmetic.length_of(context, number) if declared.kind == Kind.BIGINT else number.bits
    data = context.compute("convert", number, declared.kind)
    return replace(number, kind=declared.kind, bits=bits, uniform=False, data=data)


def _restated(number: Value, declared: Scalar, passing: bool) -> Value:
    """A variable is sent at its own declared length. An argument keeps one that it has."""
    if not isinstance(number, Scalar) or (number.stated == declared.stated and not number.uneven):
        return number
    if passing and number.stated and number.kind == Kind.INTEGER:
        return number
    stated = declared.stated and maximum(declared.stated, number.bits or ZERO)
    return replace(number, stated=stated, uneven=False)


def _bytes(context: Context, value: ByteString, length: Size | None, passing: bool) -> ByteString:
    if length is None or passing:
        return value if value.length is not None else replace(value, length=length)
    if value.length == length and not value.uneven:
        return value
    if value.length and value.length != DIGEST_BYTES and nonnegative(length - value.length) != 1:
        context.warn(
            f"a string of {value.length} bytes is given to one of {length}, and is counted as that long",
            "declare it as plain bytes, which keep the length of their value",
        )
    return ByteString(length, data=context.compute("resize", value, length))


def _items(context: Context, items: Items, declared: Items, passing: bool) -> Items:
    def fit(item: Value | None, position: int | None = None) -> Value | None:
        is_listed = position is not None and position < len(declared.known)
        shape = declared.known[position or 0] if is_listed else declared.declared
        return item and conform(context, item, shape, passing=passing)

    if declared.declared is None and not declared.known:
        return items
    if not items.listed and declared.known:
        return items
    if declared.known and len(declared.known) != len(items.known):
        context.mismatch(
            f"a list of {len(items.known)} is given where {len(declared.known)} are declared",
            "make the lengths agree",
        )
    length = items.length if passing and items.length is not None else declared.length or items.length
    data = items.data and [fit(item, position) for position, item in enumerate(items.data)]
    with context.repeated(ZERO):
        known = tuple(fit(item, position) for position, item in enumerate(items.known))
        element = summary(known) if items.listed else fit(items.element)
        unwritten = fit(items.declared) if element is None else None
    if data is not None and passing:
        items.data[:] = data  # the callee stores into its caller's array
        data = items.data
    elif data is not None and length is not None:
        data += [None] * (int(length.evaluate({})) - len(data))
    return replace(
        items, length=length, declared=unwritten or declared.declared, element=element, known=known, data=data
    )
