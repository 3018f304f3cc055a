"""Abbreviations and the long forms that a text gives for them."""

from themeline.text.abbreviations.finder import Abbreviation, abbreviations_in, find_abbreviations

__all__ = ["Abbreviation", "abbreviations_in", "find_abbreviations"]
