"""What the claims are worth on this collection: on its own past, and with its years shuffled."""

import numpy as np
import polars as pl

from themeline.analyses.history.tables import SHUFFLED
from themeline.analyses.history.take_off import find_take_offs
from themeline.analyses.history.yearly import Yearly
from themeline.core.kernels import Ints
from themeline.graph.partitions import contingency
from themeline.stats.shares import compare_shares, recent_windows

YEARS_AHEAD = 3
_SHUFFLES = 20


def follow_up(then: Ints, trends: pl.DataFrame, now: Yearly) -> tuple[int, int, int, int, int]:
    """A row of `early_warning`, from an earlier snapshot's themes and trends, and today's themes.

    Today's themes are shared out among the earlier ones as their papers of the recent window then were. Both
    sides of the comparison are counted so, and hence a theme that was split or merged still has an outcome.
    """
    first, year = trends["recent_from"][0], trends["recent_to"][0]
    recent, ahead = (
        (now.calendar >= start) & (now.calendar <= stop)
        for start, stop in ((first, year), (year + 1, year + YEARS_AHEAD))
    )
    known = recent[now.columns]
    parts = np.zeros((then.max() + 1, len(now.ids)))
    shared = contingency(then[now.placed[known]], now.rows[known]).toarray()
    parts[: shared.shape[0], : shared.shape[1]] = shared / shared.sum(axis=0).clip(1)
    counts = parts[trends["id"].to_numpy()] @ now.counts
    grew = (counts @ ahead) * (now.papers @ recent) > (counts @ recent) * (now.papers @ ahead)
    called = (trends["trend"] == "emerging").to_numpy()
    return year, called.sum(), (grew & called).sum(), (~called).sum(), (grew & ~called).sum()


def shuffle_years(yearly: Yearly, trends: pl.DataFrame, seed: int) -> pl.DataFrame:
    """The table `shuffled`."""
    random = np.random.default_rng(seed)
    tables = np.stack(
        [contingency(yearly.rows, random.permutation(yearly.columns)).toarray() for _ in range(_SHUFFLES)]
    )
    windows = recent_windows(yearly.calendar, yearly.papers)
    take_offs = np.mean([find_take_offs(counts, yearly.papers).found.sum() for counts in tables])
    moving = np.count_nonzero(compare_shares(tables, yearly.papers, *windows).directions()) / _SHUFFLES
    return SHUFFLED.from_rows(
        [
            ("take-offs", trends["took_off"].count(), take_offs, _SHUFFLES),
            ("rising or declining themes", (trends["trend"] != "steady").sum(), moving, _SHUFFLES),
        ]
    )
