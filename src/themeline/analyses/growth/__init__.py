"""The shape of the concept hierarchies, and two models of how they grow."""

from themeline.analyses.growth.model import model_growth
from themeline.analyses.growth.tables import TABLES
from themeline.core.analysis import Analysis

__all__ = ["GROWTH", "model_growth"]

GROWTH = Analysis(
    "growth",
    model_growth,
    ("concepts", "concept_links"),
    TABLES,
    options=("simulations", "years_ahead", "seed"),
)
