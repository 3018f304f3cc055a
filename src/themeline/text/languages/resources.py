"""What libraries know of each language. None is loaded until a passage in that language needs it."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from themeline.core.wording import listed

ENGLISH, CHINESE = "en", "zh"
# Written without spaces, and with no segmenter here.
_UNSEGMENTED = ("ja", "th")
# The prepositions by which Romance languages build terms, as in "réseau de neurones".
JOINING = {
    "ca": "de del dels d",
    "es": "de del",
    "fr": "de du des d par",
    "it": "di del della dello dei degli delle dell d",
    "pt": "de da do das dos",
    "ro": "de",
}


def named(languages: Iterable[str]) -> str:
    """The languages in a sentence.

    >>> named(["es", "zh"])
    'Spanish and Chinese'
    """
    return listed(map(language_names().get, languages), most=5)


@cache
def language_names() -> dict[str, str]:
    """The English name of each common language, by its code."""
    return dict(map(str.split, (files(__package__) / "names.txt").read_text(encoding="utf-8").splitlines()))


def folded(word: str) -> str:
    """A word without case and accents, which some databases drop."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold()))) or word


@cache
def function_words(language: str) -> frozenset[str]:
    """Stopwords ISO's list, `folded`; empty if it has none."""
    import stopwordsiso

    return frozenset(map(folded, stopwordsiso.stopwords(language)))


def has_words(language: str) -> bool:
    """Whether its prose can be cut into words and phrases, as labels and concepts need."""
    return language == ENGLISH or (language not in _UNSEGMENTED and bool(function_words(language)))


def roots(words: list[str], language: str) -> list[str]:
    """The words' Snowball stems, `folded`. Where Snowball lacks the language, words stay whole.

    >>> roots(["Redes", "red", "células"], "es")
    ['red', 'red', 'celul']
    """
    import Stemmer

    lower = [word.lower() for word in words]
    try:
        stemmer = Stemmer.Stemmer(language)
    except KeyError:
        return list(map(folded, lower))
    stems = stemmer.stemWords(lower)
    # One pass takes "solar" for a verb, but leaves it of "solares".
    return list(map(folded, stemmer.stemWords(stems) if language in JOINING else stems))


def chinese_words(text: str) -> Iterator[tuple[int, bool]]:
    """Where each word ends, by jieba, and whether it is a particle, pronoun, preposition or the like."""
    import rjieba

    # Guessing at unknown words would cut one term differently in each context.
    end = 0
    for word, tag in rjieba.tag(text, hmm=False):
        end += len(word)
        yield end, tag[0] in "cprudy" or (tag == "f" and len(word) == 1)
