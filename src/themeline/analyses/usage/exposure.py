"""How much text each year offers for a concept to be mentioned in."""

import polars as pl

from themeline.core.corpus import Corpus

# A paper without an abstract counts for this much, or concepts would burst where abstracts begin.
_TITLE_ONLY = 0.2


def exposure_by_year(corpus: Corpus) -> pl.DataFrame:
    """Each year's `papers`, and its `exposure`: as many papers with an abstract as hold the same text.

    The years end with the last substantial one.
    """
    return (
        pl.DataFrame({"year": corpus.years, "has_text": corpus.has_text.head(len(corpus.years))})
        .filter(pl.col("year") <= corpus.last_year)
        .group_by("year")
        .agg(papers=pl.len().cast(pl.Int64), with_text=pl.sum("has_text"))
        .with_columns(exposure=_TITLE_ONLY * pl.col("papers") + (1 - _TITLE_ONLY) * pl.col("with_text"))
        .sort("year")
    )
