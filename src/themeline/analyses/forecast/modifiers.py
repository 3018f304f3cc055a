"""The words that titles put before a concept. Each new one is a child that might have been."""

from functools import partial

import polars as pl

from themeline.core.corpus import Corpus, TextPart
from themeline.core.runtime import map_tasks
from themeline.text.words import STOP_WORDS

_LONGEST_NAME = 4


def phrase_of(name: pl.Expr) -> pl.Expr:
    """A name as `first_modifiers` knows it: its words in lower case, with no final s and no spaces."""
    return _tokens(name).list.eval(pl.element().str.strip_chars_end("s")).list.join("")


def first_modifiers(corpus: Corpus, names: pl.Series) -> pl.DataFrame:
    """For the `phrase` of each name and each `year`, how many `modifiers` a title first put before it."""
    phrases = names.to_frame("name").select(phrase=phrase_of(pl.col("name"))).unique()
    found = pl.concat(map_tasks(partial(_modifiers, phrases), corpus.text_parts, "Reading titles"))
    return _earliest(found).group_by("phrase", "year").len("modifiers").sort("year", "phrase")


def _tokens(text: pl.Expr) -> pl.Expr:
    return text.str.to_lowercase().str.extract_all(r"\w+|[^\w\s-]")


def _modifiers(phrases: pl.DataFrame, part: TextPart) -> pl.DataFrame:
    # The full stop keeps one title's words from running on into the next.
    titles = part.read("year", "title").drop_nulls().select("year", word=_tokens(pl.col("title") + "."))
    word, stem = pl.col("word"), pl.col("stem")
    words = titles.explode("word").with_columns(stem=word.str.strip_chars_end("s"))
    modifies = word.str.contains(r"^\p{L}+$") & ~word.is_in(STOP_WORDS)
    following = [stem.shift(-ahead) for ahead in range(1, _LONGEST_NAME + 1)]
    found = pl.concat(
        words.select("year", modifier=stem, phrase=pl.when(modifies).then(pl.concat_str(following[:length])))
        .drop_nulls()
        .join(phrases, on="phrase", how="semi")
        for length in range(1, _LONGEST_NAME + 1)
    )
    return _earliest(found)


def _earliest(found: pl.DataFrame) -> pl.DataFrame:
    return found.group_by("phrase", "modifier").agg(pl.min("year"))
