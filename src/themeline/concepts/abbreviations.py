"""The abbreviations that one text defines, or each of many."""

from themeline.text.abbreviations import abbreviations_in, find_abbreviations

__all__ = ["abbreviations_in", "find_abbreviations"]
