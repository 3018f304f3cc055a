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
    import pycountry

    return {
        getattr(one, field).lower().partition(" (")[0]: one.alpha_2
        for one in pycountry.languages
        for field in ("alpha_2", "alpha_3", "bibliographic", "name")
        if hasattr(one, "alpha_2") and hasattr(one, field)
    }
