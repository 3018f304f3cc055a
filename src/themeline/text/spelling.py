"""Proper names, reduced to what every database spells alike, and restored from capitals."""

import re

import polars as pl


def word_set(words: str) -> frozenset[str]:
    """The words between the spaces."""
    return frozenset(words.split())


_LETTERS = {"ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "}
_SMALL = word_set(
    "and at da de degli del della den der des di do dos du e et for fur in la of on the to und van von y"
)


def folded(text: pl.Expr) -> pl.Expr:
    """Lower-case words and numbers, without accents or punctuation."""
    text = text.str.normalize("NFKD").str.to_lowercase().str.replace_many(_LETTERS)
    return (
        text.str.replace_all(r"[\p{M}'’]+", "")
        .str.replace_all(r"[^\p{L}\p{N} ][^\p{L}\p{N}]*| [^\p{L}\p{N}]+", " ")
        .str.strip_chars()
    )


def fold(texts: list[str]) -> list[str]:
    """`folded`, for a list.

    >>> fold(["Côte d’Ivoire", "A&M"])
    ['cote divoire', 'a and m']
    """
    return pl.select(folded(pl.lit(pl.Series(texts, dtype=pl.String)))).to_series().to_list()


def without_umlauts(words: pl.Expr) -> pl.Expr:
    """Folded words, alike for Müller, Mueller and Muller. Xue is not Xu, so a last vowel stays."""
    return words.str.replace_all("([aou])e([b-df-hj-np-tv-z])", "$1$2")


def in_proper_case(name: str, acronyms: frozenset[str] = frozenset()) -> str:
    """A name that is all in capitals, as it would be written. Words without a vowel stay as they are.

    >>> in_proper_case("BANK OF MCLEAN-O'HARA'S BMC"), in_proper_case("eLife")
    ("Bank of McLean-O'Hara's BMC", 'eLife')
    """

    def cased(match: re.Match[str]) -> str:
        word = match[0].lower()
        if match.start() and word in _SMALL and match.end() < len(name):
            return word
        if word in acronyms or (word != "st" and re.fullmatch("[b-df-hj-np-tv-xz]+", word)):
            return match[0]
        return "Mc" + word[2:].title() if word.startswith("mc") else word.title()

    return re.sub(r"['’]S\b", "'s", re.sub(r"[^\W\d_]+", cased, name)) if name.isupper() else name
