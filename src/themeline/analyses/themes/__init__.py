"""Themes in each snapshot of a corpus, and their evolution."""

from themeline.analyses.themes.partitions import Stability, Tracking, modularity, stability, track
from themeline.analyses.themes.stage import find_themes

__all__ = ["Stability", "Tracking", "find_themes", "modularity", "stability", "track"]
