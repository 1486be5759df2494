from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from opcount.reporting.crossovers import Series, find_crossovers
from opcount.reporting.tables import Cost


def series(label, points, function, unit="ms", **marks):
    def cost_at(point):
        return Cost(function(point), unit, **marks)

    return Series(label, [cost_at(point) for point in points], cost_at)


def crossings(points, *lines):
    return [(each.at, each.before, each.after) for each in find_crossovers(points, combinations(lines, 2))]


@given(st.integers(20, 10**6), st.integers(1, 9))
def test_two_points_are_enough_to_locate_a_crossover(height, slope):
    points = (1, 10**7)
    flat, rising = series("flat", points, lambda n: height), series("rising", points, lambda n: slope * n)
    assert crossings(points, flat, rising) == [(height // slope + 1, "rising", "flat")]


def test_touching_is_not_crossing():
    points = range(11)
    assert not crossings(
        points, series("a", points, lambda n: 1), series("b", points, lambda n: 1 + (n - 5) ** 2)
    )


def test_a_pair_may_cross_twice():
    points = range(0, 101, 10)
    flat, bowl = series("flat", points, lambda n: 500), series("bowl", points, lambda n: (n - 50) ** 2)
    assert crossings(points, flat, bowl) == [(28, "flat", "bowl"), (73, "bowl", "flat")]


def test_only_a_change_of_the_cheapest_is_overall():
    points = (0, 100)
    lines = [
        series("a", points, lambda n: 4 * n),
        series("b", points, lambda n: 40),
        series("c", points, lambda n: 80),
    ]
    assert [(each.at, each.overall) for each in find_crossovers(points, combinations(lines, 2))] == [
        (11, True),
        (21, False),
    ]


def test_units_are_converted_or_kept_apart():
    points = (1, 100)
    rising = series("rising", points, lambda n: n)
    assert crossings(points, rising, series("flat", points, lambda n: 50_500, "us")) == [
        (51, "rising", "flat")
    ]
    assert not crossings(points, rising, series("flat", points, lambda n: 50, "Mclk"))


def test_a_lower_bound_has_no_crossover():
    points = (1, 100)
    assert not crossings(
        points, series("a", points, lambda n: n), series("b", points, lambda n: 50, lower_bound=True)
    )
