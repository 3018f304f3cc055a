"""Concepts: the names that a field gives to things, when each first appears, and which extends which."""

from themeline.concepts.mining import mine_concepts
from themeline.concepts.thesaurus import Thesaurus, read_thesaurus

__all__ = ["Thesaurus", "mine_concepts", "read_thesaurus"]
