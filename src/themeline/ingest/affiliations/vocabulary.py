"""The words of institutions' names: one form for all their spellings."""

import re
from functools import cache, lru_cache

import polars as pl

from themeline.ingest.affiliations.wordlists import entries
from themeline.text.spelling import folded, without_umlauts, word_set

_SMALL = word_set(
    "of the and at for in de del della degli di da do dos das des du der la le les el et y und fur zu "
    "studi inc ltd llc gmbh"
)
_ENDING = re.compile(r"(?<=...ol)og(?:y|ical|ie|ia)$|(?<=....)s$")


@cache
def _forms() -> tuple[dict[str, str], dict[str, list[str]]]:
    """The word that each form stands for, and the noun and adjective that each abbreviation is shown as."""
    words: dict[str, str] = {}
    shown: dict[str, list[str]] = {}
    for head, forms in entries("words"):
        names = head.split("/")
        words |= {form.rstrip(".").lower(): names[0].lower() for form in (*names, *forms)}
        shown |= {form[:-1]: names for form in forms if form.endswith(".")}
    return words, shown


@lru_cache(maxsize=1 << 16)
def word_of(form: str) -> str:
    """The one word for all of a folded word's spellings."""
    words = _forms()[0]
    if form in words:
        return words[form]
    if stem := _stems().match(form):
        return words[stem[0] + "*"]
    return _ENDING.sub("", form.lstrip("0"))


@cache
def _stems() -> re.Pattern[str]:
    return re.compile("|".join(form[:-1] for form in _forms()[0] if form.endswith("*")))


def key_of(words: str) -> tuple[str, ...]:
    """A folded name's words that matter, alike whether or not they are abbreviated.

    >>> key_of("natl univ def technol") == key_of("the national university of defense technology")
    True
    """
    key = [word_of(form) for form in words.split() if form not in _SMALL]
    # At the end, "Tech" is the noun.
    if key[-2:] in (["university", "technical"], ["institute", "technical"]):
        key[-1] = "technology"
    return tuple(key)


def keys_of(names: pl.Series) -> pl.Series:
    """The key of each name as it is written, with spaces between its words."""
    distinct = names.unique().to_frame("name").with_columns(words=without_umlauts(folded(pl.col("name"))))
    keys = pl.Series([" ".join(key_of(words)) for words in distinct["words"]], dtype=pl.String)
    return names.replace_strict(distinct["name"], keys, return_dtype=pl.String)


def abbreviations() -> dict[str, list[str]]:
    """The noun that each abbreviation stands for, and the adjective if that differs."""
    return _forms()[1]


def is_common(word: str) -> bool:
    """Whether a word of a key is one of the vocabulary's, and so no one's name."""
    return word in _forms()[0]


def without_acronym(key: tuple[str, ...]) -> tuple[str, ...]:
    """The key without a first or last word that has all the other words' initials.

    >>> without_acronym(key_of("fed univ bahia ufba")), len(without_acronym(key_of("univ paris sud")))
    (('federal', 'university', 'bahia'), 3)
    """
    if len(key) > 2:
        for word, rest in ((key[-1], key[:-1]), (key[0], key[1:])):
            if len(word) <= min(2 * len(rest), 6) and all(other[:1] in word for other in rest):
                return rest
    return key


@lru_cache(maxsize=1 << 16)
def is_abbreviated(name: str) -> bool:
    """Whether a name has an abbreviated word."""
    return any(len(word) > 2 for word in abbreviations().keys() & name.lower().replace(".", " ").split())


def is_short(name: str) -> bool:
    """Whether a name is abbreviated, or one word that may be an acronym."""
    return " " not in name or is_abbreviated(name)
