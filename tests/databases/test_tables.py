from itertools import accumulate, pairwise
from math import log2

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from support.databases import with_prices

from opcount.databases.tables import GROWTH, Table


@given(
    st.lists(st.tuples(st.integers(1, 40), st.floats(0.1, 1e3)), min_size=1, max_size=6),
    st.sampled_from(sorted(GROWTH)),
)
def test_a_table_is_exact_at_its_points_and_monotone_everywhere(steps, growth):
    points, costs = (tuple(accumulate(column)) for column in zip(*steps, strict=True))
    table = Table(points, costs, growth)
    assert [table.read((point,)) for point in points] == [(cost, False, frozenset()) for cost in costs]
    readings = [table.read((x,)).cost for x in range(2 * points[-1])]
    assert readings[0] == 0
    assert all(low <= high * (1 + 1e-12) for low, high in pairwise(readings))


def test_a_table_starts_at_nothing_and_at_the_single_price(tmp_path):
    database = with_prices(tmp_path, "GROUP1_pow: 50", "GROUP1_mul: 1", "GROUP1_batch: {table: {4: 140}}")
    assert [database.cost("GROUP1_batch", n, m) for n, m in ((0, 0), (0, 1), (1, 0), (4, 1))] == [
        0,
        0,
        50,
        141,
    ]
    assert not database.quote("GROUP1_batch", (2, 0)).extrapolated


def test_powers_of_two_predict_pippenger_within_two_percent(tmp_path):
    def pippenger(n):
        return min(255 / window * (n + 2**window) for window in range(1, 30))

    points = ", ".join(f"{2**i}: {pippenger(2**i)}" for i in range(17))
    database = with_prices(tmp_path, f"GROUP1_batch: {{table: {{{points}}}}}")
    for n in (3, 50, 100, 700, 3000, 50_000):
        assert database.cost("GROUP1_batch", n, 0) == approx(pippenger(n), rel=0.02)
    beyond = database.quote("GROUP1_batch", (2**30, 0))
    assert beyond.extrapolated
    assert beyond.cost == approx(pippenger(2**16) * (2**30 / log2(2**30)) / (2**16 / 16), rel=1e-4)


def test_pairing_products_stay_on_their_line(tmp_path):
    rows = ", ".join(f"{n}: {{0: {300 + 100 * n}, {n}: {300 + 70 * n}}}" for n in (1, 4, 16))
    database = with_prices(
        tmp_path,
        "pairing_batch: {table: {1: 400, 4: 700, 16: 1900}}",
        f"pairing_fixed_batch: {{table: {{{rows}}}}}",
    )
    for n, fixed in ((3, 1), (9, 9), (1000, 10)):
        assert database.cost("pairing_batch", n) == approx(300 + 100 * n)
        assert database.cost("pairing_fixed_batch", n, fixed) == approx(300 + 100 * n - 30 * fixed)
