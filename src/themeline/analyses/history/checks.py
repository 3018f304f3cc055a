"""The checks that a trend or a take-off must survive."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.analyses.history.composition import expected_papers, heaps, in_one_volume, of_one_author
from themeline.analyses.history.take_off import TAKE_OFF, TakeOffs
from themeline.analyses.history.yearly import Yearly
from themeline.core.kernels import Flags, Floats
from themeline.stats.shares import (
    Change,
    compare_shares,
    latest_change,
    rests_on_one_year,
    without_best_year,
)

# A trend or take-off must be found in this share of the resamples.
FIRM = 0.5
# A phrase that was unknown long ago may have been common just before, so only so many years count as before.
_LATELY = 5

_STRATA = {
    "venue": "the change goes with the venues that the collection holds in those years",
    "kind": "the change goes with the kind of records, such as those without abstracts",
}
_ONE_VOLUME = "the change rests on one book, conference or volume"
_ONE_YEAR = "the change rests on one year"
_TURNED = "its latest years go the other way"
_RESAMPLES = "the change does not hold when the papers are clustered again"
_WORDS = "the use of its label's words did not clearly change with it"


class Verdict(NamedTuple):
    """For each row: the first `caveat` or "", and the `firmness` or NaN."""

    caveat: NDArray[np.str_]
    firmness: Floats


class Checks:
    """What a level's counts are held against.

    Clustering is fitted to these same papers, and what is new tends to be clustered with what is new. So a
    change in a theme's share counts only if it also shows in its resamples, within venues and kinds of
    record, and in the use of its label's words by all papers, whatever their theme.

    Args:
        records: From `describe_records`.
        resamples, uses: The level's rows of the tables `resamples` and `label_uses`.
        exposure: From `exposure_by_year`.
    """

    def __init__(
        self,
        yearly: Yearly,
        records: pl.DataFrame,
        resamples: pl.DataFrame,
        uses: pl.DataFrame,
        exposure: pl.DataFrame,
    ) -> None:
        self._yearly, records = yearly, records[yearly.placed]
        self._venues = records["venue"]
        self._no_subject = {
            "it is mostly editorials and the like": heaps(yearly.rows, records["research"].to_numpy()),
            "it is mostly the work of one author": of_one_author(yearly.rows, records["authors"]),
        }
        self._expected = {
            caveat: expected_papers(yearly.rows, yearly.columns, records[name].to_numpy())
            for name, caveat in _STRATA.items()
        }
        parts = resamples.sort("resample").partition_by("resample")
        self._resampled = np.reshape([yearly.like(part) for part in parts], (-1, *yearly.counts.shape))
        text = exposure.filter(pl.col("year").is_in(yearly.calendar))["exposure"].to_numpy()
        self.words = yearly.like(uses), text
        self._named = self.words[0].any(axis=1)

    def of_trends(self, change: Change, earlier: Flags, recent: Flags) -> Verdict:
        counts, papers, direction = self._yearly.counts, self._yearly.papers, change.directions()
        firmness = _share(compare_shares(self._resampled, papers, earlier, recent).leanings() == direction)
        within = self._within(earlier, recent)
        doubts = {
            **self._no_subject,
            **{caveat: ~_bears_out(other, change.ratio) for caveat, other in within.items()},
            _ONE_VOLUME: in_one_volume(
                self._yearly, self._venues, np.where(direction[:, None] > 0, recent, earlier)
            ),
            _ONE_YEAR: rests_on_one_year(counts, papers, earlier, recent, direction),
            _TURNED: latest_change(counts, papers, recent).leanings() * direction < 0,
            _RESAMPLES: firmness < FIRM,
            _WORDS: (self.words_ratio(earlier, recent) - 1) * direction <= 0,
        }
        return Verdict(_first(doubts, direction != 0), np.where(direction != 0, firmness, np.nan))

    def of_take_offs(self, take_offs: TakeOffs) -> Verdict:
        calendar, papers, before, after = (
            self._yearly.calendar,
            self._yearly.papers,
            take_offs.before,
            take_offs.after,
        )
        firmness = _share(_bears_out(compare_shares(self._resampled, papers, before, after)))
        lately = before & (calendar > calendar[take_offs.year - 1, None] - _LATELY)
        within, words = self._within(before, after), compare_shares(*self.words, lately, after)
        doubts = {
            **self._no_subject,
            **{caveat: ~_bears_out(other) for caveat, other in within.items()},
            _ONE_VOLUME: in_one_volume(self._yearly, self._venues, after),
            _ONE_YEAR: ~_bears_out(without_best_year(self._yearly.counts, papers, before, after)),
            _RESAMPLES: firmness < FIRM,
            _WORDS: self._named & ~_bears_out(words),
        }
        return Verdict(_first(doubts, take_offs.found), np.where(take_offs.found, firmness, np.nan))

    def words_ratio(self, earlier: Flags, later: Flags) -> Floats:
        """The change in the use of each label's words; NaN for a label that has none."""
        return np.where(self._named, compare_shares(*self.words, earlier, later).ratio, np.nan)

    def _within(self, earlier: Flags, later: Flags) -> dict[str, Change]:
        return {
            caveat: compare_shares(self._yearly.counts, expected, earlier, later)
            for caveat, expected in self._expected.items()
        }


def _share(agreeing: Flags) -> Floats:
    """Of the resamples; NaN if there are none."""
    return np.asarray(agreeing.sum(axis=0) / (len(agreeing) or np.nan))


def _bears_out(other: Change, ratio: Floats | float = TAKE_OFF) -> Flags:
    """Whether another count clearly shows half of a change, on the scale of logarithms, or a twofold one."""
    claimed = np.log(np.clip(ratio, 1 / TAKE_OFF, TAKE_OFF))
    return np.asarray(other.leanings() * np.sign(claimed) * np.abs(np.log(other.ratio)) > np.abs(claimed) / 2)


def _first(doubts: dict[str, Flags], claimed: Flags) -> NDArray[np.str_]:
    return np.select([claimed & doubted for doubted in doubts.values()], list(doubts), "")
