"""The themes as they are now."""

import polars as pl

from themeline.core.tables import IN_LAST_SNAPSHOT


def placed_today(memberships: pl.DataFrame) -> pl.DataFrame:
    """Each `paper` that has a `theme` in the last snapshot."""
    return memberships.filter(IN_LAST_SNAPSHOT).select("paper", "theme").drop_nulls()
