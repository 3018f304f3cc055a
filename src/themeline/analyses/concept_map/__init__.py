"""A place on a map for the best linked concepts of the largest hierarchy."""

from themeline.analyses.concept_map.layout import CONCEPT_LAYOUT, map_concepts
from themeline.core.analysis import Analysis

CONCEPT_MAP = Analysis("concept_map", map_concepts, ("concepts", "concept_links"), (CONCEPT_LAYOUT,))
