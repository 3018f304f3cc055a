"""Concepts: the names that a field gives to things, when each first appears, and which extends which."""

from themeline.analyses.concepts.mining import mine_concepts
from themeline.analyses.concepts.tables import TABLES
from themeline.core.analysis import Analysis

__all__ = ["CONCEPTS", "mine_concepts"]

CONCEPTS = Analysis("concepts", mine_concepts, ("corpus", "thesaurus"), TABLES, options=("concepts",))
