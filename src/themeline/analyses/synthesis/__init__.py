"""What themes mean: labels, key papers, trends, the map, and the join with concepts."""

from themeline.analyses.synthesis.stage import describe_themes, join_halves

__all__ = ["describe_themes", "join_halves"]
