"""The language that a database states."""

import re
from functools import cache

import polars as pl

from themeline.text.languages.resources import language_names


def language(stated: pl.Series) -> pl.Series:
    """The first that each value names, in ISO 639-1.

    >>> language(pl.Series(["ENGLISH", "Spanish; English", "ger", "pt-BR", "Unspecified"])).to_list()
    ['en', 'es', 'de', 'pt', None]
    """
    stated = stated.str.normalize("NFKC")
    codes = {value: _code(value) for value in stated.drop_nulls().unique()}
    return stated.replace_strict(codes, default=None, return_dtype=pl.String)


def _code(stated: str) -> str | None:
    first = re.search(r"[^\W\d_]+", stated)
    return _code_of_word(first[0].lower()) if first else None


@cache
def _code_of_word(word: str) -> str | None:
    for code, name in language_names().items():
        if word in (code, name.lower()):
            return code
    return "en" if word in ("eng", "american", "british") else _all_codes().get(word)


@cache
def _all_codes() -> dict[str, str]:
    """From Unicode's CLDR: codes of two and three letters, and names in the languages of the databases."""
    from babel import Locale
    from babel.core import get_global

    codes = {
        old: new[:2] for old, new in get_global("language_aliases").items() if len(new.split("_")[0]) == 2
    }
    for locale in ("ru", "zh", "pt", "es", "fr", "de", "en"):
        names = {code: name for code, name in Locale(locale).languages.items() if len(code) == 2}
        codes |= {name.lower(): code for code, name in names.items()}
    return codes | {code: code for code in names} | {"slovene": "sl", "英文": "en"}
