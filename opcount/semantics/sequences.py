"""Lists and arrays. Which description an entry has is decided alike whether or not there is data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from opcount.semantics.context import Context
from opcount.semantics.grouping import identity
from opcount.semantics.joining import in_doubt, join_optional, summary
from opcount.semantics.values import (
    NOTHING,
    Constant,
    Element,
    Items,
    Origin,
    Scalar,
    Unknown,
    Value,
    Verdict,
    is_full_length,
    symbols_in,
)
from opcount.symbolic import Size
from opcount.symbolic.functions import floor

_MAX_LISTED_POSITION = 1024


def list_of(context: Context, values: Sequence[Value]) -> Items:
    data = context.compute("list", [copied(value) for value in values])
    return Items(Size.of(len(values)), element=summary(values), known=tuple(values), data=data)


def copied(value: Value) -> Value:
    """Assignment copies an array, so that storing into one variable never changes another."""
    if isinstance(value, Items) and value.data is not None:
        return replace(value, data=[item and copied(item) for item in value.data])
    return value


def read(context: Context, sequence: Value, index: Value) -> Value:
    if isinstance(sequence, Unknown):
        context.seek_shape()
        return Unknown(doubts=sequence.doubts)
    if not isinstance(sequence, Items):
        context.mismatch(f"{context.a_type(sequence)} is indexed", "declare it as an array: x[n]")
        return sequence
    description = _description(context, sequence, index)
    if sequence.data is None:
        return description
    item: Value = context.compute("entry", sequence, index)
    if isinstance(description, Unknown) or description == item:
        return item
    if isinstance(description, Element) and not isinstance(item, Element):
        item = identity(context, description.kind)
    return replace(description, data=item.data)


def _description(context: Context, items: Items, index: Value) -> Value:
    general = items.element or items.declared or Unknown()
    if not isinstance(index, Constant) or not (items.listed or index.origin == Origin.LITERAL):
        return general
    position = floor(index.size).constant
    if position is None:
        if any(item and item != general for item in items.known):
            context.insist(context.culprits(index.size))
        return general
    if (
        items.length is not None
        and items.length.constant is not None
        and not 0 <= position < items.length.constant
    ):
        context.out_of_range(int(position), int(items.length.constant))
    return (items.known[int(position)] if 0 <= position < len(items.known) else None) or general


def store(context: Context, items: Items, index: Value, value: Value) -> Items:
    """The description after `items[index] = value`. The data changes in place."""
    context.compute("store", items, index, value)
    if isinstance(index, Constant) and index.origin == Origin.LOOP:
        _question_shorter_entry(context, items, value)
        items = replace(items, given=False)  # a loop is taken to fill the whole array
    if _holds_fillers(items) and isinstance(value, Element | Items) and not items.listed:
        items = replace(items, element=None)
    others = items.element or (_filled(items.declared) if items.given else None)
    position = index.size.constant if isinstance(index, Constant) and index.origin == Origin.LITERAL else None
    if isinstance(position, int) and 0 <= position < max(_MAX_LISTED_POSITION, len(items.known)):
        known = [*items.known, *[None] * (position + 1 - len(items.known))]
        known[position] = value
        if (items.listed and not items.given) or (items.given and items.length == len(known) and all(known)):
            return replace(items, element=summary(known), known=tuple(known), listed=True, given=False)
        return replace(items, element=join_optional(others, value), known=tuple(known), listed=False)
    element = join_optional(others, generalised(context, value))
    return replace(items, element=element, known=(), listed=False, given=False)


def _filled(entry: Value | None) -> Value | None:
    if isinstance(entry, Items) and entry.given:
        return replace(entry, element=_filled(entry.declared), listed=False, given=False)
    return entry


def _question_shorter_entry(context: Context, items: Items, value: Value) -> None:
    if is_full_length(items.element) and isinstance(value, Scalar) and value.bits and not items.listed:
        context.warn(
            "this array's entries are all priced at full length, as are the numbers that it held before",
            "declare the length of its entries, or make room with [None] * n",
        )


def without_constants(items: Items) -> Items:
    """The array once unknown code may have written to it."""

    def forgotten(entry: Value | None) -> Value | None:
        if isinstance(entry, Items):
            return without_constants(entry)
        return Scalar() if isinstance(entry, Constant) else Verdict() if isinstance(entry, Verdict) else entry

    known = tuple(map(forgotten, items.known))
    return replace(items, element=summary((forgotten(items.element), *known)), known=known)


def _holds_fillers(items: Items) -> bool:
    """Python code makes room with `[0] * n` or `[None] * n`, which says nothing of what will be stored."""
    return items.declared is None and (isinstance(items.element, Scalar) or items.element == NOTHING)


def generalised(context: Context, value: Value) -> Value:
    """A description that serves for every trip of the loop that stores `value`."""
    if isinstance(value, Items):
        element, *known = (part and generalised(context, part) for part in (value.element, *value.known))
        return replace(value, element=element, known=tuple(known))
    if isinstance(value, Constant):
        return Scalar(data=value.data)
    if not isinstance(value, Scalar):
        return value
    if value.origin == Origin.LOOP and (culprits := context.culprits(*map(Size.symbol, symbols_in(value)))):
        return in_doubt(Scalar(value.kind), culprits)
    return replace(value, names=frozenset())


def concatenated(context: Context, left: Items, right: Items) -> Items:
    """`left + right`, as in Python."""
    data = None if left.data is None else [item and copied(item) for item in (*left.data, *right.data)]
    length = None if left.length is None or right.length is None else left.length + right.length
    listed = all(part.listed and part.length == len(part.known) for part in (left, right))
    known = (*left.known, *right.known) if listed else ()
    element = summary(part.element or part.declared for part in (left, right))
    return Items(
        length,
        None,
        element if listed else element and generalised(context, element),
        known,
        listed,
        data=data,
        doubts=left.doubts | right.doubts,
    )
