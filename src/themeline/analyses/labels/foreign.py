"""Phrases for labels in languages other than English."""

import polars as pl

from themeline.core.corpus import Corpus
from themeline.text.foreign_terms import Terms
from themeline.text.languages.resources import ENGLISH, has_words


def as_terms(corpus: Corpus, uses: pl.DataFrame) -> pl.DataFrame:
    """Keeps those foreign phrases of several words that are terms, and spells terms in their plain case.

    No word list says there that "análisis de" or "视角" is no part of a subject's name.
    """
    spelling = pl.col("spelling")
    for language in filter(has_words, corpus.languages):
        if language != ENGLISH:
            terms = Terms(corpus, language)
            found = terms.among(corpus.papers.height, least=2)
            plain = found.select("phrase", plain=_letters(pl.col("spellings").list.first()))
            uses = uses.join(plain, on="phrase", how="left", maintain_order="left")
            uses = uses.filter(
                pl.col("plain").is_not_null() | ~pl.col("phrase").is_in(terms.compounds.implode())
            )
            preferred = pl.when(_letters(spelling) == pl.col("plain")).then(spelling).min().over("phrase")
            uses = uses.with_columns(spelling=pl.coalesce(preferred, spelling)).drop("plain")
    return uses


def _letters(text: pl.Expr) -> pl.Expr:
    return text.str.to_lowercase().str.replace_all(r"\W", "")
