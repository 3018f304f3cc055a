"""Titles, abstracts, full texts and names, made fit for term mining."""

import polars as pl

from themeline.sources.cleaning.fields import without_addresses
from themeline.sources.cleaning.latex import without_latex
from themeline.sources.cleaning.markup import without_markup
from themeline.sources.cleaning.steps import each_item, null_if_empty


def phrase(texts: pl.Series) -> pl.Series:
    texts = without_addresses(without_latex(without_markup(texts)))
    return null_if_empty(texts.str.replace_all(r"\s{2,}|[^\S ]", " ").str.strip_chars().str.normalize("NFC"))


title = abstract = full_text = phrase


def names(lists: pl.Series) -> pl.Series:
    return each_item(lists, phrase)
