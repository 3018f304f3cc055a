"""Which themes rise and which fade, measured by their share of each period's new papers."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import polars as pl

from themeline.analyses.emergence.tables import BACKTEST, SHARES, TRENDS
from themeline.analyses.themes.tracking import compare
from themeline.analyses.themes.view import LEVELS, View
from themeline.core.kernels import Floats, Ints, Longs
from themeline.core.tables import Tables, notes
from themeline.stats.intervals import Z

_METHODS = "forecast", "same as the last period", "back to its long-run share"

# A change of share below this factor is steady, however certain.
NOTABLE = 1.2
# An emerging theme's share is at least so many times its share of all earlier papers.
EMERGING = 3
_LEAST_RANKED = 5


def measure_emergence(years: Ints, views: Sequence[View]) -> Tables:
    """The tables `shares`, `emergence` and `emergence_backtest`, with notes."""
    levels = [level for level in LEVELS if views and (views[-1].level(level) >= 0).any()]
    ends = [len(view.theme) for view in views]
    shares = [_shares(years, views[-1].level(level)).with_columns(level=pl.lit(level)) for level in levels]
    trends = [
        _trends(years, views[-1].level(level), ends, views[-1].cited).with_columns(level=pl.lit(level))
        for level in levels
        if _comparable(views[-1].level(level), ends)
    ]
    backtest, remarks = _backtest(years, views), []
    emergence = TRENDS.of(*trends)
    if not trends:
        remarks.append(
            "No trends are given: they need papers placed in themes in each of the last two periods."
        )
    elif backtest.is_empty():
        remarks.append(
            "No forecast of growth is given: its back-test needs three snapshots and at least"
            f" {_LEAST_RANKED} themes."
        )
    elif backtest["score"][0] <= max(0, backtest["score"][1]):
        remarks.append(
            "No forecast of growth is given: on this collection's past it ranked themes no better than"
            ' chance or than "same as the last period".'
        )
    if remarks:
        emergence = emergence.with_columns(forecast=pl.lit(None, pl.Float64))
    return {
        "shares": SHARES.of(*shares),
        "emergence": emergence,
        "emergence_backtest": backtest,
        "notes": notes("emergence", *remarks),
    }


def share_ratio(before: Longs, now: Longs) -> tuple[Floats, Floats, Floats]:
    """Each theme's share of the papers `now` over its share of those `before`, with a 95% interval.

    This is Katz's interval for a ratio of proportions. Half a paper is added to each count, so that a theme
    with no earlier paper has a finite ratio. For a of n papers now and b of m before, the interval is

        (a / n) / (b / m) · exp(± z √(1/a − 1/n + 1/b − 1/m)).

    It takes the themes as given, and so leaves out all doubt about them.

    References:
        Katz, Baptista, Azen and Pike (1978). Obtaining confidence intervals for the risk ratio in cohort
        studies. Biometrics 34, 469–474.

    >>> [round(float(figures[0]), 2) for figures in share_ratio(np.array([10, 90]), np.array([60, 140]))]
    [2.89, 1.57, 5.31]
    """
    a, n, b, m = now + 0.5, now.sum() + 0.5, before + 0.5, before.sum() + 0.5
    ratio, spread = (a / n) / (b / m), np.exp(Z * np.sqrt(1 / a - 1 / n + 1 / b - 1 / m))
    return ratio, ratio / spread, ratio * spread


def forecast_growth(years: Ints, themes: Ints, ends: Sequence[int], cited: Ints) -> Floats:
    """Each theme's expected share of the next period's papers, over its share of the last period's.

    Much of a period's change is chance and is undone in the next, so the forecast mostly pulls the share
    towards its mean over recent years. It adds a little of the last change, of the very latest papers, and of
    how much the period's papers are cited already:

        forecast = recent^1.2 · latest^0.3 · (last change · cited)^0.15,

    where recent, latest and cited are the theme's share of the papers so weighted, over its last share.
    """
    before, now = _periods(themes, ends)
    age = years[len(themes) - 1] - years[: len(themes)]
    periods_ago = age / (years[ends[-1] - 1] - years[ends[-2] - 1])

    def lead(weights: Floats) -> Floats:
        """The theme's weighted share over its share of the last period."""
        sums = np.bincount(themes + 1, weights, len(now) + 1)[1:]
        return np.asarray((sums * now.sum() / sums.sum() + 0.5) / (now + 0.5))

    fresh = np.arange(len(themes)) >= ends[-2]
    attention = np.where(fresh, 1 + cited / (cited[fresh].mean() or 1), 0)
    return np.asarray(
        lead(np.exp(-periods_ago.clip(max=100))) ** 1.2
        * lead(np.exp(-3 * periods_ago.clip(max=100))) ** 0.3
        * (share_ratio(before, now)[0] * lead(attention)) ** 0.15
    )


def _counts(themes: Ints, start: int, stop: int) -> Longs:
    return np.bincount(themes[start:stop] + 1, minlength=themes.max(initial=0) + 2)[1:]


def _periods(themes: Ints, ends: Sequence[int]) -> tuple[Longs, Longs]:
    """Each theme's papers of the last period but one, and of the last."""
    first, middle, last = [0, *ends][-3:]
    return _counts(themes, first, middle), _counts(themes, middle, last)


def _comparable(themes: Ints, ends: Sequence[int]) -> bool:
    return len(ends) > 1 and all(counts.any() for counts in _periods(themes, ends))


def _shares(years: Ints, themes: Ints) -> pl.DataFrame:
    placed = pl.DataFrame({"id": themes, "year": years[: len(themes)]}).filter(pl.col("id") >= 0)
    grid = placed.select(pl.col("id").unique()).join(placed.select(pl.col("year").unique()), how="cross")
    counts = grid.join(placed.group_by("id", "year").len("papers"), on=["id", "year"], how="left")
    counts = counts.fill_null(0).sort("id", "year")
    return counts.with_columns(share=pl.col("papers") / pl.col("papers").sum().over("year"))


def _trends(years: Ints, themes: Ints, ends: Sequence[int], cited: Ints) -> pl.DataFrame:
    before, now = _periods(themes, ends)
    earlier = _counts(themes, 0, ends[-2])
    ratio, low, high = share_ratio(before, now)
    grows = (low > 1) & (ratio >= NOTABLE)
    young = now / now.sum() >= EMERGING * earlier / earlier.sum()
    kinds = {"emerging": grows & young, "growing": grows, "declining": (high < 1) & (ratio <= 1 / NOTABLE)}
    return pl.DataFrame(
        {
            "id": np.arange(len(now)),
            "trend": np.select(list(kinds.values()), list(kinds), "steady"),
            "papers_before": before,
            "papers": now,
            "share_before": before / before.sum(),
            "share": now / now.sum(),
            "ratio": ratio,
            "low": low,
            "high": high,
            "forecast": forecast_growth(years, themes, ends, cited),
        }
    ).filter(earlier + now > 0)


def _backtest(years: Ints, views: Sequence[View]) -> pl.DataFrame:
    """Ranks each past snapshot's themes knowing nothing later, and scores the ranking on the next period."""
    ends, scores, counts = [len(view.theme) for view in views], [], []
    for known, (view, later) in enumerate(pairwise(views), 1):
        if not _comparable(view.theme, ends[:known]):
            continue
        before, now = _periods(view.theme, ends[:known])
        # A theme with no paper in either period has no growth to speak of.
        alive = before + now > 0
        if alive.sum() < _LEAST_RANKED:
            continue
        outcome = (_inherited(view.theme, later.theme) + 0.5) / (now + 0.5)
        guesses = (
            forecast_growth(years, view.theme, ends[:known], view.cited),
            share_ratio(before, now)[0],
            share_ratio(now, _counts(view.theme, 0, len(view.theme)))[0],
        )
        scores.append([_spearman(guess[alive], outcome[alive]) for guess in guesses])
        counts.append(int(alive.sum()))
    if not scores:
        return BACKTEST.of()
    means = np.average(scores, axis=0, weights=counts).tolist()
    rows = [(method, sum(counts), len(counts), mean) for method, mean in zip(_METHODS, means, strict=True)]
    return BACKTEST.from_rows(rows)


def _inherited(before: Ints, after: Ints) -> Floats:
    """The next period's papers by earlier theme: a later theme's are shared out as its old papers came in."""
    step = compare(before, after)
    added = _counts(after, len(before), len(after))
    parts = step.papers / np.bincount(step.target, step.papers)[step.target]
    return np.bincount(step.source, added[step.target] * parts, len(step.map1)).astype(np.float64)


def _spearman(guess: Floats, outcome: Floats) -> float:
    table = pl.DataFrame({"guess": guess, "outcome": outcome})
    return float(table.select(pl.corr("guess", "outcome", method="spearman").fill_nan(0)).item())
