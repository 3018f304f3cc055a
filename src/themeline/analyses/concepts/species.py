"""A species has two names, and papers give them side by side: "brown trout (Salmo trutta)"."""

import re
from collections.abc import Mapping

import polars as pl

from themeline.analyses.concepts.naming import Phrase
from themeline.text.lexicon import Part, listed_part

_BINOMIAL = re.compile(r"[A-Z][a-z]+ [a-z]+")


def common_names(appositions: pl.DataFrame, known: Mapping[str, Phrase]) -> list[tuple[str, str]]:
    """The keys of each Latin name and of the longest phrase that mostly goes with it, and it alone."""
    phrases = {phrase.number: phrase for phrase in known.values()}
    pairs = []
    for before, after, papers in appositions.group_by("before", "phrase").len().rows():
        common, latin = phrases.get(before), phrases.get(after)
        if papers < 2 or not common or not latin or not _is_latin(latin):
            continue
        if 2 * papers >= latin.uses.running and 3 * papers >= common.uses.running:
            pairs.append((latin.key, common.key))
    return list(dict(sorted(pairs, key=lambda pair: (len(pair[1]), pair))).items())


def _is_latin(phrase: Phrase) -> bool:
    """Whether it has the form of a binomial, takes no article, and ends in no English noun."""
    if not _BINOMIAL.fullmatch(phrase.name) or 10 * phrase.uses.determined > phrase.uses.brief:
        return False
    return listed_part(phrase.name.split()[1]) is not Part.NOUN or phrase.stems[0] == phrase.stems[1]
