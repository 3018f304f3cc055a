"""Where concepts were born and spread among the themes, and the bridges between areas."""

from themeline.analyses.joins.spread import join_concepts
from themeline.analyses.joins.tables import BRIDGES, CONCEPT_THEMES, THEME_CONCEPTS
from themeline.core.analysis import Analysis

JOINS = Analysis(
    "joins",
    join_concepts,
    ("corpus", "memberships", "themes", "concepts", "concept_links", "mentions"),
    (CONCEPT_THEMES, THEME_CONCEPTS, BRIDGES),
)
