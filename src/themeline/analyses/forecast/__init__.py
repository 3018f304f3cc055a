"""Which concepts will be extended."""

from themeline.analyses.forecast.stage import forecast_concepts
from themeline.analyses.forecast.tables import TABLES
from themeline.core.analysis import Analysis

__all__ = ["FORECAST", "forecast_concepts"]

FORECAST = Analysis(
    "forecast",
    forecast_concepts,
    ("corpus", "concepts", "concept_mentions", "vintage_concepts", "vintage_links", "vintage_mentions"),
    TABLES,
)
