"""Whose share of the papers is rising or declining."""

import numpy as np
import polars as pl
import scipy  # Its subpackages load when first used.

from themeline.stats.intervals import Z

RECENT_YEARS = 3
EARLIER_YEARS = 5
LEAST_CHANGE = 1.25
FALSE_DISCOVERIES = 0.05


def find_trends(mentions: pl.DataFrame, years: pl.DataFrame) -> pl.DataFrame:
    """Each concept's share of the last three years' papers over its share in the five years before.

    A concept is rising or declining if the ratio passes 1.25 either way, and a likelihood-ratio test finds
    the change at a false discovery rate of 5% (Benjamini and Hochberg 1995). The clearest change comes first.

    Args:
        mentions: `concept`, `year` and `papers`.
        years: `year` and `exposure`, for two years or more, ascending. A short span is cut in half.
    """
    calendar = years["year"].to_numpy()
    recent_from = int(calendar[-1] + 1 - min(RECENT_YEARS, (calendar[-1] + 1 - calendar[0]) // 2))
    # After a gap, the comparison reaches back to the last year that has papers.
    before = calendar[calendar < recent_from]
    earlier_from = int(before[before > before[-1] - EARLIER_YEARS][0])
    year, exposure = pl.col("year"), years["exposure"].to_numpy()
    share = exposure[calendar >= recent_from].sum() / exposure[calendar >= earlier_from].sum()
    counts = (
        mentions.filter(year >= earlier_from)
        .group_by("concept")
        .agg(
            recent=pl.col("papers").filter(year >= recent_from).sum(),
            earlier=pl.col("papers").filter(year < recent_from).sum(),
        )
    )
    recent, earlier = counts["recent"].to_numpy(), counts["earlier"].to_numpy()
    # One more mention, shared out as the papers are, keeps the ratio finite and draws it towards 1.
    ratio = (recent / share + 1) / (earlier / (1 - share) + 1)
    margin = np.exp(Z * np.sqrt(1 / (recent + 0.5) + 1 / (earlier + 0.5)))
    log_likelihood_ratio = sum(
        seen * np.log(np.maximum(seen, 1) / (part * (recent + earlier)))
        for seen, part in ((recent, share), (earlier, 1 - share))
    )
    adjusted = scipy.stats.false_discovery_control(scipy.stats.chi2.sf(2 * log_likelihood_ratio, df=1))
    clear = (adjusted <= FALSE_DISCOVERIES) & (np.maximum(ratio, 1 / ratio) >= LEAST_CHANGE)
    trend = np.where(clear, np.where(ratio > 1, "rising", "declining"), "steady")
    return counts.with_columns(
        trend=pl.Series(trend.tolist(), dtype=pl.String),
        ratio=ratio,
        low=ratio / margin,
        high=ratio * margin,
        earlier_from=earlier_from,
        recent_from=recent_from,
    ).sort("trend", -pl.max_horizontal("low", 1 / pl.col("high")), "concept")
