"""A place on the map for every theme and area."""

import polars as pl

from themeline.analyses.theme_map.layout import lay_out
from themeline.analyses.themes.tables import ID, LEVEL
from themeline.core.analysis import Analysis
from themeline.core.tables import Table, Tables, number

LAYOUT = Table(
    "layout",
    "A theme's or an area's circle on the map, the same in every snapshot.",
    level=LEVEL,
    id=ID,
    x=number("From 0 to 1.5"),
    y=number("From 0 to 1"),
    radius=number("At its largest, so that no circles overlap"),
)


def map_themes(themes: pl.DataFrame, theme_links: pl.DataFrame) -> Tables:
    return {"layout": LAYOUT.of() if themes.is_empty() else LAYOUT.of(lay_out(themes, theme_links))}


THEME_MAP = Analysis("map", map_themes, ("themes", "theme_links"), (LAYOUT,))
