"""Each theme's trend and take-off, and the checks that they must survive."""

from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.analyses.history.composition import expected_papers, heaps
from themeline.analyses.history.take_off import TAKE_OFF, TakeOffs, find_take_offs
from themeline.analyses.history.yearly import Yearly
from themeline.core.kernels import Floats
from themeline.stats.shares import (
    NOTABLE,
    Change,
    Counts,
    Flags,
    compare_shares,
    has_turned,
    recent_windows,
    rests_on_one_year,
)

# A trend or take-off must be found in this share of the resamples.
FIRM = 0.5
# A take-off is recent if it lies in the recent window, or in so many last years.
_YOUNG_YEARS = 4

_HEAP = "it is mostly editorials and the like"
_RESAMPLES = "the change is not found again when the themes are found again"
_WORDS = "the use of its label's words did not change with it"
_ONE_YEAR = "the change rests on one year"
_TURNED = "its latest years go the other way"
_OFFSPRING = "themes that grew out of it took the new papers"
_STRATA = {
    "venue": "the change goes with the venues that the collection holds in those years",
    "kind": "the change goes with the kind of records, such as those without abstracts",
}


class Checks(NamedTuple):
    """What a level's counts are held against.

    Attributes:
        records: From `describe_records`.
        resamples: The level's rows of that table.
        words: Laid out as the counts: the papers, in any theme, that use the label's words.
        text: The papers of each year that could have used them.
    """

    records: pl.DataFrame
    resamples: pl.DataFrame
    words: Floats
    text: Floats


def measure_trends(yearly: Yearly, checks: Checks) -> pl.DataFrame:
    """The columns of `emergence`, for a level with two years or more.

    Clustering is fitted to these same papers, and what is new tends to be clustered with what is new. So a
    change in a theme's share counts only if it also shows in its resamples, within venues and kinds of
    record, and in the use of its label's words by all papers, whatever their theme.
    """
    counts, papers, calendar = yearly.counts, yearly.papers, yearly.calendar
    earlier, recent = recent_windows(calendar, papers)
    change, take_offs = compare_shares(counts, papers, earlier, recent), find_take_offs(counts, papers)
    direction = change.directions()
    records = checks.records[yearly.placed]
    adjusted = {
        caveat: expected_papers(yearly.rows, yearly.columns, records[name].to_numpy())
        for name, caveat in _STRATA.items()
    }
    resampled = [yearly.like(rows) for rows in checks.resamples.sort("resample").partition_by("resample")]
    firmness, take_off_firmness = _firmness(resampled, papers, (earlier, recent), direction, take_offs)
    words = compare_shares(checks.words, checks.text, earlier, recent)
    heap, named = heaps(yearly.rows, records["research"].to_numpy()), checks.words.any(axis=1)

    trend_doubts = {
        _HEAP: heap,
        **{
            caveat: compare_shares(counts, expected, earlier, recent).leanings() != direction
            for caveat, expected in adjusted.items()
        },
        _ONE_YEAR: rests_on_one_year(counts, papers, earlier, recent, direction),
        _TURNED: has_turned(counts, papers, recent, direction),
        _RESAMPLES: firmness < FIRM,
        _WORDS: named & (np.sign(words.ratio - 1) != direction),
    }
    windows = take_offs.before, take_offs.after
    take_off_doubts = {
        _HEAP: heap,
        **{
            caveat: ~_bears_out(compare_shares(counts, expected, *windows))
            for caveat, expected in adjusted.items()
        },
        _ONE_YEAR: rests_on_one_year(counts, papers, *windows, np.ones(len(counts))),
        _RESAMPLES: take_off_firmness < FIRM,
        _WORDS: named & ~_bears_out(compare_shares(checks.words, checks.text, *windows)),
    }
    trend_doubt, take_off_doubt = (
        _first(trend_doubts, direction != 0),
        _first(take_off_doubts, take_offs.found),
    )
    rises, falls = ((direction == sign) & (trend_doubt == "") for sign in (1, -1))
    took_off = take_offs.found & (take_off_doubt == "")
    young = took_off & (calendar[take_offs.year] >= min(calendar[recent][0], calendar[-1] - _YOUNG_YEARS + 1))
    return pl.DataFrame(
        {
            "id": yearly.ids,
            "trend": np.select([rises & young, rises, falls], ["emerging", "growing", "declining"], "steady"),
            "papers_before": counts @ earlier,
            "papers": counts @ recent,
            "share_before": counts @ earlier / (papers @ earlier),
            "share": counts @ recent / (papers @ recent),
            "ratio": change.ratio,
            "low": change.low,
            "high": change.high,
            "firmness": np.where(direction != 0, firmness, np.nan),
            "words_ratio": np.where(named, words.ratio, np.nan),
            "caveat": np.where(trend_doubt == "", take_off_doubt, trend_doubt),
            "took_off": np.where(took_off, calendar[take_offs.year], np.nan),
            "took_off_low": np.where(took_off, calendar[take_offs.low], np.nan),
            "took_off_high": np.where(took_off, calendar[take_offs.high], np.nan),
            "take_off_firmness": np.where(take_offs.found, take_off_firmness, np.nan),
            "peak": calendar[take_offs.peak],
        },
        nan_to_null=True,
    ).with_columns(
        pl.col("caveat").replace("", None),
        earlier_from=calendar[earlier][0],
        recent_from=calendar[recent][0],
        recent_to=calendar[-1],
    )


def allow_for_offspring(trends: pl.DataFrame, yearly: Yearly, origins: pl.DataFrame) -> pl.DataFrame:
    """A theme is not declining if it holds its share together with its part of its offspring's papers."""
    family = yearly.counts.copy()
    theme, origin = (np.searchsorted(yearly.ids, origins[name]) for name in ("theme", "origin"))
    np.add.at(family, origin, yearly.counts[theme] * origins["share"].to_numpy()[:, None])
    change = compare_shares(family, yearly.papers, *recent_windows(yearly.calendar, yearly.papers))
    succeeded = pl.when(pl.col("trend") == "declining", pl.Series(change.ratio > 1 / NOTABLE))
    return trends.with_columns(
        trend=succeeded.then(pl.lit("steady")).otherwise("trend"),
        caveat=succeeded.then(pl.lit(_OFFSPRING)).otherwise("caveat"),
    )


def _firmness(
    resampled: list[Floats],
    papers: Floats,
    windows: tuple[Flags, Flags],
    direction: Counts,
    take_offs: TakeOffs,
) -> tuple[Floats, Floats]:
    """The shares of the resamples that show the trend and the take-off; NaN if there are none."""
    if not resampled:
        return np.full(len(direction), np.nan), np.full(len(direction), np.nan)
    counts = np.stack(resampled)
    same = compare_shares(counts, papers, *windows).directions() == direction
    return same.mean(0), _bears_out(compare_shares(counts, papers, take_offs.before, take_offs.after)).mean(0)


def _bears_out(change: Change) -> Flags:
    """Whether another count shows at least half of a take-off, on the scale of logarithms."""
    return np.asarray((change.leanings() > 0) & (change.ratio >= TAKE_OFF**0.5))


def _first(doubts: dict[str, Flags], claimed: Flags) -> np.ndarray:
    """The first doubt about each claim, or the empty string."""
    return np.select([claimed & doubted for doubted in doubts.values()], list(doubts), "")
