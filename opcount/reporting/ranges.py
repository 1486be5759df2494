"""Sizes and ranges of sizes, as people type them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

MAX_SWEEP_POINTS = 100_000

Number = int | Fraction

_POWER = re.compile(r"(\d{1,9})\s*(?:\^|\*\*)\s*(\d{1,3})")
_DECIMAL = re.compile(r"[+-]?(\d[\d_]{0,300}(\.\d{0,300})?|\.\d{1,300})([eE][+-]?\d{1,3})?")
_RATIO = re.compile(r"\d{1,300}/0*[1-9]\d{0,300}")
_RANGE = re.compile(r"(?P<first>[^:]+?)\.\.(?P<last>[^:]+)(:\s*(?P<geometric>[x*×])?(?P<step>.+))?")


def parse_size(text: str) -> Number:
    """Reads `20`, `1e6`, `2^20` or `1/2` exactly. Raises ValueError for anything else."""
    text = text.strip()
    if power := _POWER.fullmatch(text):
        return int(int(power[1]) ** int(power[2]))
    if not (_DECIMAL.fullmatch(text) or _RATIO.fullmatch(text)):
        raise ValueError(f"'{text}' is not a number such as 20, 1e6, 2^20 or 1/2")
    value = Fraction(text)
    return value.numerator if value.denominator == 1 else value


def parse_range(text: str) -> tuple[int, ...]:
    """The points of `a..b`, `a..b:step`, `a..b:x2` or a list of those, rising. Raises ValueError."""
    points: set[int] = set()
    for part in text.strip().strip("[]").split(","):
        points.update(islice(_points(part.strip()), MAX_SWEEP_POINTS + 1))
        if len(points) > MAX_SWEEP_POINTS:
            raise ValueError(
                f"'{text}' has over {MAX_SWEEP_POINTS:,} points; give a step, as in 1..1e9:x2 or 0..1e6:1000"
            )
    return tuple(sorted(points))


def _points(text: str) -> Iterator[int]:
    match = _RANGE.fullmatch(text)
    if not match:
        yield _whole(text)
        return
    point, last, step = _whole(match["first"]), _whole(match["last"]), _whole(match["step"] or "1")
    if point > last:
        raise ValueError(f"the range '{text}' is empty; put its smaller end first")
    if step < 1 or (match["geometric"] and (step < 2 or point < 1)):
        raise ValueError(
            f"the range '{text}' does not rise; add at least 1, or multiply 1 or more by 2 or more"
        )
    while point <= last:
        yield point
        point = point * step if match["geometric"] else point + step


def _whole(text: str) -> int:
    value = parse_size(text)
    if not isinstance(value, int) or value < 0 or re.fullmatch(r"0\d\d", text):  # 1,000 is not a list
        raise ValueError(f"'{text}' is not a whole number such as 0, 20, 1000 or 2^20")
    return value
