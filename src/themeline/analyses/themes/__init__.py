"""Themes in each snapshot of a corpus, and their evolution."""

from themeline.analyses.themes.partitions import modularity, stability, track
from themeline.analyses.themes.stage import find_themes
from themeline.analyses.themes.tables import TABLES
from themeline.core.analysis import Analysis

__all__ = ["THEMES", "find_themes", "modularity", "stability", "track"]

THEMES = Analysis(
    "themes",
    find_themes,
    ("corpus",),
    TABLES,
    options=("cuts", "method", "mix", "least_theme_size", "seed", "meaning"),
)
