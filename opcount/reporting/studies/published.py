"""Published figures: which cell each belongs to, and how far ours is from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from opcount.errors import OpcountError, suggest
from opcount.files.yaml import Node
from opcount.reporting.studies.amounts import Amount
from opcount.reporting.studies.axes import Heading
from opcount.reporting.studies.calculator import Figure
from opcount.reporting.studies.expressions import Expression
from opcount.reporting.studies.reading import read_expression

_BLANKS = ("", "~", "-", "null")


@dataclass(frozen=True)
class _SizesOnly:
    """A published figure is a number, or a formula in the sizes."""

    figure: Figure

    def look_up(self, name: str, arguments: Sequence[Amount]) -> Amount:
        if arguments:
            raise OpcountError(f"a published figure cannot call '{name}'", remedy="write its value")
        return self.figure.size(name)

    def crossover(self, first: Expression, second: Expression, over: str) -> Amount:
        raise OpcountError("a published figure cannot call 'crossover'", remedy="write its value")


def published_amount(node: Node, figure: Figure, unit: str) -> Amount:
    return replace(read_expression(node).evaluate(_SizesOnly(figure)), unit=unit)


def distance(ours: Amount, published: Amount) -> float | None:
    if ours.number is None or published.number is None or ours.lower_bound:
        return None
    if published.number == 0:
        return 0.0 if ours.number == 0 else None
    return float(ours.number / published.number - 1)


def placed(headings: Sequence[Heading], across: Sequence[Heading]) -> Iterator[tuple[int, int, Node]]:
    """Each published figure of `headings`, with its index there and its index along the other axis."""
    for _, run in groupby(enumerate(headings), key=lambda item: id(item[1].entry)):
        indices, own = zip(*run, strict=True)
        if (node := own[0].entry.published) is None:
            continue
        for line, figures in _by_heading(node, own) if len(own) > 1 else [(0, node)]:
            yield from ((indices[line], index, figure) for index, figure in _by_heading(figures, across))


def _by_heading(node: Node, headings: Sequence[Heading]) -> list[tuple[int, Node]]:
    labels = [heading.label for heading in headings]
    if isinstance(node.value, dict):
        pairs = [(index_of(label, labels, item), item) for label, item in node.value.items()]
    else:
        if isinstance(node.value, str):
            node.refuse_decimal_comma()
        pairs = list(enumerate(node.sequence()))
        if len(pairs) != len(labels):
            raise node.error(
                f"there are {len(pairs)} figures for {len(labels)} places: {', '.join(labels[:12])}",
                "give one for each, with ~ for none, a decimal point and no thousands separator",
            )
    return [(index, item) for index, item in pairs if item.value not in _BLANKS]


def index_of(label: str, labels: Sequence[str], node: Node) -> int:
    if labels.count(label) != 1:
        remedy = suggest(label, set(labels) - {label}, "the labels are " + ", ".join(labels[:12]))
        raise (node.key or node).error(f"'{label}' is not the label of exactly one row or column", remedy)
    return labels.index(label)
