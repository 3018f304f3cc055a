"""Which themes and areas are drawn together as a river, in what order, and over which steps of time."""

import polars as pl

from themeline.analyses.rivers.lanes import RIVER_LANES, arrange_rivers
from themeline.analyses.rivers.steps import STEPS, pool_years
from themeline.core.analysis import Analysis
from themeline.core.tables import Tables


def lay_out_rivers(shares: pl.DataFrame, **tables: pl.DataFrame) -> Tables:
    return {"rivers": arrange_rivers(**tables), "river_steps": pool_years(shares)}


RIVERS = Analysis(
    "rivers",
    lay_out_rivers,
    ("themes", "areas", "theme_links", "shares", "emergence", "findings"),
    (RIVER_LANES, STEPS),
)
