"""The themes as they are now."""

import polars as pl


def placed_today(memberships: pl.DataFrame) -> pl.DataFrame:
    """Each `paper` that has a `theme` in the last snapshot."""
    return memberships.filter(pl.col("snapshot") == pl.max("snapshot")).select("paper", "theme").drop_nulls()
