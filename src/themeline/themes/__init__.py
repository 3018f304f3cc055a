"""Themes in each snapshot of a corpus, and their evolution."""

from themeline.themes.partitions import Stability, Tracking, modularity, stability, track
from themeline.themes.stage import find_themes

__all__ = ["Stability", "Tracking", "find_themes", "modularity", "stability", "track"]
