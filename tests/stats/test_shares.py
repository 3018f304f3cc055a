import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, false_discovery_control

from themeline.stats.shares import compare_shares, discoveries, recent_windows, unevenness

FIRST = np.array([True, False])


@given(st.integers(0, 40), st.integers(0, 40), st.integers(50, 500), st.integers(50, 500))
def test_two_even_years_get_the_binomial_mid_p_value(b, a, m, n):
    change = compare_shares(np.array([b, a]), np.array([m, n]), FIRST, ~FIRST)
    chance = binom(a + b, n / (n + m))
    assert change.p == pytest.approx(2 * min(chance.cdf(a), chance.sf(a - 1)) - chance.pmf(a), abs=1e-6)
    assert 0 < change.low <= change.ratio <= change.high < np.inf


def test_unevenness_on_paper():
    # The middle year is off by 0.3, with a variance of 0.2 · (1 + 2/4) / 100; four even years are assumed.
    assert unevenness(np.array([10, 40, 10]), np.full(3, 100)) == pytest.approx((0.09 / 0.003 + 4) / 5)


@pytest.mark.parametrize(("lot", "most"), [(1, 0.05), (5, 0.1)])
def test_the_test_and_the_interval_nearly_hold_their_level_when_papers_come_in_lots(lot, most):
    papers, recent = np.linspace(300, 2000, 20), np.arange(20) >= 15
    counts = lot * np.random.default_rng(0).poisson(0.03 * papers / lot, (4000, 20))
    change = compare_shares(counts, papers, ~recent, recent)
    assert (change.p <= 0.05).mean() < most
    assert 0.88 < ((change.low <= 1) & (change.high >= 1)).mean() < 0.98


def test_a_doubling_is_found():
    recent = np.arange(12) >= 9
    counts = np.random.default_rng(0).poisson(np.where(recent, 40, 20), (200, 12))
    assert (compare_shares(counts, np.full(12, 1000), ~recent, recent).directions() == 1).mean() > 0.95


@given(st.lists(st.floats(0, 0.2), min_size=1))
def test_false_discoveries_equal_scipy_s(p):
    adjusted = false_discovery_control(p)
    assert (discoveries(np.array(p)) == (adjusted <= 0.05))[~np.isclose(adjusted, 0.05)].all()


def test_false_discoveries_on_paper():
    assert discoveries(np.array([0.9, 0.024, 0.02, 0.04])).tolist() == [False, True, True, False]


@pytest.mark.parametrize(
    ("papers", "expected"),
    [
        (dict.fromkeys(range(2009, 2021), 1000), [(2012, 2017), (2018, 2020)]),
        (dict.fromkeys(range(1961, 2021), 100), [(2006, 2015), (2016, 2020)]),
        (dict.fromkeys(range(1986, 2021), 3), [(1986, 2003), (2004, 2020)]),
        ({2019: 5, 2020: 500}, [(2019, 2019), (2020, 2020)]),
        ({1990: 80, 2020: 80}, [(1990, 1990), (2020, 2020)]),
    ],
)
def test_windows(papers, expected):
    calendar = np.array(list(papers))
    windows = recent_windows(calendar, np.array(list(papers.values())))
    assert [tuple(calendar[window][[0, -1]]) for window in windows] == expected
