"""The statistics, on simulated machines whose true times are known."""

import random

import pytest

from opcount.measuring.denoising import Sample, summarize

TRUE_TIMES = [1e3, 3e4, 5e5, 2e7]


def simulate(busy_share, count=40, seed=1):
    """A neighbour slows the work by 60 % and the probe by 45 %, and may leave during a sample."""
    chance = random.Random(seed)

    def sample(true_time):
        before = chance.random() < busy_share
        after = before if chance.random() < 0.8 else not before
        busy = before if before == after else chance.random()
        interrupt = 3 if chance.random() < 0.03 else 1
        probes = (100 * (1 + 0.45 * state) * chance.gauss(1, 0.005) for state in (before, after))
        return Sample(true_time * (1 + 0.6 * busy) * interrupt * chance.gauss(1, 0.005), *probes)

    return summarize([[sample(true_time) for _ in range(count)] for true_time in TRUE_TIMES])


@pytest.mark.parametrize("busy_share", [0, 0.3, 0.7])
def test_a_busy_neighbour_does_not_move_the_time(busy_share):
    assert [timing.nanoseconds for timing in simulate(busy_share)] == pytest.approx(TRUE_TIMES, rel=0.01)


def test_the_spread_grows_when_no_sample_was_quiet():
    quiet, disturbed = summarize([[Sample(1000, 100, 100)] * 9, [Sample(1600, 145, 145)] * 2])
    assert (quiet.nanoseconds, disturbed.nanoseconds) == pytest.approx((1000, 1600 / 1.45))
    assert quiet.spread < 0.01 < 0.05 < disturbed.spread
