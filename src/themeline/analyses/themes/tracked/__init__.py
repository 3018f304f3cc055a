"""The default method: themes from all the evidence, agreed among resamples and tracked through time."""

from themeline.analyses.themes.tracked.method import track_themes

__all__ = ["track_themes"]
