"""Whose share of the papers is rising or declining."""

import numpy as np
import polars as pl

from themeline.analyses.usage.tables import TRENDS
from themeline.core.kernels import Floats, Longs
from themeline.stats.shares import compare_shares, latest_change, recent_windows, rests_on_one_year


def find_trends(concepts: Longs, mentions: Floats, years: pl.DataFrame) -> pl.DataFrame:
    """The table `concept_trends`, by the test and the windows that themes have.

    Args:
        concepts: The id of each row of `mentions`, which has a column for each of the `years`.
        years: `year`, `papers` and `exposure`, for two years or more, ascending.
    """
    calendar, papers, exposure = (years[name].to_numpy() for name in ("year", "papers", "exposure"))
    earlier, recent = recent_windows(calendar, papers)
    used = mentions @ (earlier | recent) > 0
    concepts, mentions = concepts[used], mentions[used]
    change = compare_shares(mentions, exposure, earlier, recent)
    direction = change.directions()
    direction[latest_change(mentions, exposure, recent).leanings() * direction < 0] = 0
    direction[rests_on_one_year(mentions, exposure, earlier, recent, direction)] = 0
    trends = pl.DataFrame(
        {
            "concept": concepts,
            "trend": np.select([direction > 0, direction < 0], ["rising", "declining"], "steady"),
            "recent": mentions @ recent,
            "earlier": mentions @ earlier,
            "ratio": change.ratio,
            "low": change.low,
            "high": change.high,
        }
    ).with_columns(
        earlier_from=calendar[earlier][0],
        earlier_to=calendar[earlier][-1],
        recent_from=calendar[recent][0],
        recent_to=calendar[-1],
    )
    return TRENDS.of(trends).sort("trend", -pl.max_horizontal("low", 1 / pl.col("high")), "concept")
