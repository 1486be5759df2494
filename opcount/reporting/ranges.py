"""Sizes and ranges of sizes, as people type them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from opcount.errors import OpcountError, Position

MAX_SWEEP_POINTS = 100_000

_FORMS = "write a size as 20, and a range as 1..1000, 0..1e6:1000, 1..2^20:x2 or 1,5,20"

Number = int | Fraction

_POWER = re.compile(r"(\d{1,9})\s*(?:\^|\*\*)\s*(\d{1,3})")
_DECIMAL = re.compile(r"[+-]?(\d[\d_]{0,300}(\.\d{0,300})?|\.\d{1,300})([eE][+-]?\d{1,3})?")
_RATIO = re.compile(r"\d{1,300}/0*[1-9]\d{0,300}")
_RANGE = re.compile(r"(?P<first>[^:]+?)\.\.(?P<last>[^:]+)(:\s*(?P<geometric>[x*×])?(?P<step>.+))?")


class RangeError(OpcountError):
    def __init__(self, message: str, position: Position | None = None, remedy: str = "") -> None:
        super().__init__(message, position, remedy or _FORMS)


def parse_size(text: str) -> Number:
    """Reads `20`, `1e6`, `2^20` or `1/2` exactly."""
    text = text.strip()
    if power := _POWER.fullmatch(text):
        return int(int(power[1]) ** int(power[2]))
    if not (_DECIMAL.fullmatch(text) or _RATIO.fullmatch(text)):
        raise RangeError(f"'{text}' is not a number such as 20, 1e6, 2^20 or 1/2")
    value = Fraction(text)
    return value.numerator if value.denominator == 1 else value


def parse_range(text: str) -> tuple[int, ...]:
    """The points of `a..b`, `a..b:step`, `a..b:x2` or a list of those, rising."""
    points: set[int] = set()
    for part in text.strip().strip("[]").split(","):
        points.update(islice(_points(part.strip()), MAX_SWEEP_POINTS + 1))
        if len(points) > MAX_SWEEP_POINTS:
            raise RangeError(
                f"'{text}' has over {MAX_SWEEP_POINTS:,} points; give a step, as in 1..1e9:x2 or 0..1e6:1000"
            )
    return tuple(sorted(points))


def parse_over(text: str) -> tuple[str, tuple[int, ...]]:
    """The size and the points of `n=1..1000`."""
    size, _, points = (part.strip() for part in text.partition("="))
    if not size or not points:
        raise RangeError(f"'{text}' is not of the form n=1..1000")
    return size, parse_range(points)


def _points(text: str) -> Iterator[int]:
    match = _RANGE.fullmatch(text)
    if not match:
        yield _whole(text)
        return
    point, last, step = _whole(match["first"]), _whole(match["last"]), _whole(match["step"] or "1")
    if point > last:
        raise RangeError(f"the range '{text}' is empty; put its smaller end first")
    if step < 1 or (match["geometric"] and (step < 2 or point < 1)):
        raise RangeError(
            f"the range '{text}' does not rise; add at least 1, or multiply 1 or more by 2 or more"
        )
    while point <= last:
        yield point
        point = point * step if match["geometric"] else point + step


def _whole(text: str) -> int:
    value = parse_size(text)
    if not isinstance(value, int) or value < 0 or re.fullmatch(r"0\d\d", text):  # 1,000 is not a list
        raise RangeError(f"'{text}' is not a whole number such as 0, 20, 1000 or 2^20")
    return value
