"""The phrases of titles and keywords, and how their words are written in running text."""

from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline import runtime
from themeline.corpus import Corpus, TextPart
from themeline.synthesis.wording import BREAKS, VAGUE

_MOST_WORDS = 4
_LONGEST_PHRASE = 48
# No more of a title, keyword list or abstract is read, so that one odd record costs little.
_TITLE_CHARACTERS, _KEYWORDS, _ABSTRACT_CHARACTERS = 400, 20, 1000

# A word keeps its joints, as in AdS/CFT, N=2 and SU(2); any other mark is a token that ends a phrase.
_PIECE = r"\w+(?:\([\w,+|]{1,4}\))?"
_TOKEN = rf"(?:\(\w[+,]\w\)-)?{_PIECE}(?:[-/=+^']{_PIECE})*|\S"


class Phrases(NamedTuple):
    """What a set of papers says.

    Attributes:
        uses: A row for each paper and phrase. `phrase` is a row of `kinds`, `spelling` the words as written
            but in lower case, and `opens` and `closes` say that no other word adjoins it there.
        kinds: A row for each phrase, whatever its hyphens and plurals: its `key`, by which rows are sorted.
        casings: Votes for the `form` of each lower-case `word`, by paper.
    """

    uses: pl.DataFrame
    kinds: pl.Series
    casings: pl.DataFrame


def read_phrases(corpus: Corpus, titles: NDArray[np.bool_], abstracts: NDArray[np.bool_]) -> Phrases:
    """The phrases of the papers marked in `titles`. Those marked in `abstracts` also vote on casing."""
    parts = runtime.map_tasks(partial(_read_part, titles, abstracts), corpus.text_parts, "Labelling themes")
    uses, casings = (pl.concat(frames) for frames in zip(*parts, strict=True))
    keys = uses["key"].unique().sort()
    numbers = keys.to_frame().with_row_index("phrase")
    return Phrases(uses.join(numbers, on="key").drop("key"), keys, casings)


def _read_part(
    titles: NDArray[np.bool_], abstracts: NDArray[np.bool_], part: TextPart
) -> tuple[pl.DataFrame, pl.DataFrame]:
    papers = part.read("paper", "title", "keywords", "abstract")
    papers = papers.filter(titles[papers["paper"].to_numpy()])
    title = pl.coalesce("title", "abstract").str.head(_TITLE_CHARACTERS)
    keywords = pl.col("keywords").list.head(_KEYWORDS).list.join(" ; ").str.head(_TITLE_CHARACTERS)
    heads, tags = _tokens(papers, title), _tokens(papers, keywords)
    prose = _tokens(
        papers.filter(abstracts[papers["paper"].to_numpy()]),
        pl.col("abstract").str.head(_ABSTRACT_CHARACTERS),
    )
    return _uses(pl.concat([heads, tags])), _casings(heads, tags, prose)


def _tokens(papers: pl.DataFrame, text: pl.Expr) -> pl.DataFrame:
    """Each text's tokens, closed by a full stop."""
    plain = (
        text.str.replace_all(r"\\(?:math)?(?:cal|rm|bf|it|bb)\b ?|\\\W|[${}\\]", "")
        .str.replace_all(r"--|[‐‑–]", "-")
        .str.replace_all("’", "'", literal=True)
        .str.replace_all(" ?= ?", "=")
    )
    tokens = papers.select("paper", form=(plain + " .").str.extract_all(_TOKEN)).explode("form").drop_nulls()
    return tokens.with_columns(word=pl.col("form").str.to_lowercase())


def stem(word: pl.Expr) -> pl.Expr:
    """A lower-case word without joints, plural, possessive or British ending."""
    return (
        word.str.strip_suffix("'s")
        .str.replace(r"ies$", "y")
        .str.replace(r"(\w[^s])s$", "$1")
        .str.replace_many(["isation", "iour", "lling", "-", "/", "_"], ["ization", "ior", "ling", "", "", ""])
    )


def _uses(tokens: pl.DataFrame) -> pl.DataFrame:
    word = pl.col("word")
    words = tokens.select(word.unique()).with_columns(
        stem=stem(word),
        # "of" joins a phrase, as in "philosophy of mind", but never begins or ends one.
        edge=word.str.contains(r"\p{L}") & ~word.is_in([*BREAKS, "of"]),
        vague=stem(word).is_in(list(VAGUE)) | word.is_in(list(VAGUE)),
    )
    tokens = tokens.join(words, on="word", maintain_order="left")
    edge, found = pl.col("edge"), []
    for length in range(1, _MOST_WORDS + 1):
        places, last = range(0, -length, -1), 1 - length
        inner = [edge.shift(place) | (word.shift(place) == "of") for place in places[1:-1]]
        telling = pl.any_horizontal(edge.shift(place) & ~pl.col("vague").shift(place) for place in places)
        starts = tokens.select(
            pl.all_horizontal(edge, edge.shift(last), telling, *inner).arg_true()
        ).to_series()
        at = [tokens[starts + place] for place in range(length)]
        found.append(
            pl.select(
                paper=at[0]["paper"],
                key=pl.concat_str(pl.lit(row["stem"]) for row in at),
                spelling=pl.concat_str((pl.lit(row["word"]) for row in at), separator=" "),
                opens=~tokens["edge"].shift(fill_value=False).gather(starts),
                closes=~tokens["edge"].gather(starts + length),
            )
        )
    uses = pl.concat(found).filter(pl.col("spelling").str.len_chars().is_between(3, _LONGEST_PHRASE))
    return uses.group_by("paper", "key").agg(pl.col("spelling").first(), pl.col("opens", "closes").any())


def _casings(heads: pl.DataFrame, tags: pl.DataFrame, prose: pl.DataFrame) -> pl.DataFrame:
    """A capital tells most inside a sentence, little in a title full of capitals, and nothing in a shouted one."""
    form, word = pl.col("form"), pl.col("word")
    inside = ~form.shift(fill_value=".").is_in([".", ":", "?", "!", ";", "-", '"'])
    lower = (form == word) & (word.str.len_chars() > 3) & ~word.is_in(list(BREAKS))
    shouted = (form == form.str.to_uppercase()).all().over("paper")
    votes = pl.when(shouted).then(0).when(inside & (lower.sum().over("paper") > 1)).then(100).otherwise(1)
    return pl.concat(
        tokens.select("paper", "word", form=pl.when(shouted).then(word).otherwise(form), votes=votes)
        for tokens in (heads, tags, prose)
    )
