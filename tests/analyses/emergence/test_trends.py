import numpy as np
import polars as pl
import pytest

from themeline.analyses.emergence.trends import _inherited, measure_emergence, share_ratio
from themeline.analyses.themes.view import View


def measured(*periods):
    """Each period gives its new papers by theme, one year a period."""
    parts = [np.repeat(np.arange(1, len(counts) + 1, dtype=np.int32), counts) for counts in periods]
    years = np.repeat(2000 + np.arange(len(parts), dtype=np.int32), [len(part) for part in parts])
    views = []
    for known in range(1, len(parts) + 1):
        themes = np.concatenate(parts[:known])
        nothing = np.zeros(len(themes), np.int32)
        views.append(View(1999 + known, themes, nothing - 1, nothing, nothing))
    return measure_emergence(years, views)


def test_the_interval_worked_out_on_paper():
    ratio, low, high = (figures[0] for figures in share_ratio(np.array([10, 90]), np.array([60, 140])))
    assert ratio == pytest.approx(60.5 / 200.5 / (10.5 / 100.5))
    spread = np.exp(1.96 * np.sqrt(0.016529 - 0.004988 + 0.095238 - 0.009950))
    assert (low, high) == pytest.approx((ratio / spread, ratio * spread), rel=1e-4)


def test_the_interval_covers_an_unchanged_share_nineteen_times_in_twenty():
    random, shares = np.random.default_rng(0), np.full(2000, 1 / 2000)
    _, low, high = share_ratio(random.multinomial(60_000, shares), random.multinomial(40_000, shares))
    assert 0.935 < ((low <= 1) & (high >= 1)).mean() < 0.97


def test_classes():
    trends = measured([0, 200, 400, 398, 2], [100, 320, 380, 196, 4])["emergence"]
    assert trends["trend"].to_list() == ["emerging", "growing", "steady", "declining", "steady"]
    assert trends.select("share_before", "share").row(1) == (0.2, 0.32)


@pytest.mark.parametrize("last", [[500, 1500, 3000], [10, 30, 60]])
def test_neither_the_corpus_s_growth_nor_an_incomplete_year_is_a_trend(last):
    tables = measured([100, 300, 600], last)
    assert set(tables["emergence"]["trend"]) == {"steady"}
    assert tables["shares"].filter(id=2)["share"].to_list() == [0.3, 0.3]


def test_new_papers_are_credited_to_the_themes_that_their_theme_came_from():
    # Theme 1 absorbs theme 2 and gains four papers; theme 3 breaks away from 1 and gains two.
    before, after = np.array([1, 1, 1, 1, 2]), np.array([1, 1, 1, 3, 1, 1, 1, 1, 1, 3, 3, 4])
    assert _inherited(before, after).tolist() == [0, 3 + 2, 1]


def test_steady_growth_is_the_baseline_s_home_ground_and_then_no_forecast_is_given():
    rates = np.linspace(0.6, 1.6, 8)
    tables = measured(*((200 * rates**period).astype(int) for period in range(4)))
    assert tables["emergence_backtest"].row(1) == ("same as the last period", 16, 2, pytest.approx(1))
    assert tables["emergence"]["forecast"].is_null().all()
    assert "no better" in tables["notes"]["text"].item()


def test_where_change_is_chance_the_forecast_wins():
    tables = measured(*np.random.default_rng(0).poisson(20, (5, 60)))
    forecast, last_period, _ = tables["emergence_backtest"]["score"]
    assert forecast > 0.3 > -0.3 > last_period
    assert tables["emergence"].select(pl.corr("forecast", "ratio")).item() < 0
    assert tables["notes"].is_empty()


def test_too_little_history_is_said():
    assert "No trends" in measured([5, 5])["notes"]["text"].item()
    assert "three snapshots" in measured([5, 5], [5, 5])["notes"]["text"].item()
