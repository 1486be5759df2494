from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opcount.errors import OpcountError
from opcount.reporting.ranges import parse_over, parse_range, parse_size


@pytest.mark.parametrize(
    ("text", "value"), [("20", 20), ("1e9", 10**9), ("2^20", 2**20), ("10**3", 1000), ("1/4", Fraction(1, 4))]
)
def test_sizes_are_exact(text, value):
    assert parse_size(text) == value


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1..4", (1, 2, 3, 4)),
        ("0..25:10", (0, 10, 20)),
        ("1..2^3:x2", (1, 2, 4, 8)),
        ("20, 5,1", (1, 5, 20)),
        ("1..2,1e3", (1, 2, 1000)),
    ],
)
def test_ranges(text, points):
    assert parse_range(text) == points


@pytest.mark.parametrize(
    "text", ["5..1", "1..9:0", "0..8:x2", "1..8:x1", "1.5..3", "", "1..1e18", "1..1,000", "-1"]
)
def test_bad_ranges_are_refused(text):
    with pytest.raises(OpcountError):
        parse_range(text)


@given(st.text("n=0129.:,x^e/_- ", max_size=12))
def test_any_text_gives_rising_points_or_an_error(text):
    with suppress(OpcountError):
        _, points = parse_over(f"n={text}")
        assert list(points) == sorted(set(points))
