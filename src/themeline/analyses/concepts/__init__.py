"""Concepts: the names that a field gives to things, when each first appears, and which extends which."""

from themeline.analyses.concepts.mining import mine_concepts
from themeline.curation.thesaurus import Thesaurus, read_thesaurus

__all__ = ["Thesaurus", "mine_concepts", "read_thesaurus"]
