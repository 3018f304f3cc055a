"""The phrases of titles and keywords."""

from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.analyses.labels.casing import casing_votes
from themeline.analyses.labels.wording import BREAKS, UNFINISHED, VAGUE
from themeline.core import runtime
from themeline.core.corpus import Corpus, TextPart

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
        uses: A row for each `paper` and `phrase`, with its `spelling` in lower case, its `words`, and
            whether it `opens` and `closes` a run of words there.
        keys: What all spellings of each phrase have in common, sorted.
        votes: On the case of words, each with its `paper` and whether it is `prose` from an abstract.
    """

    uses: pl.DataFrame
    keys: pl.Series
    votes: pl.DataFrame


def read_phrases(corpus: Corpus, titles: NDArray[np.bool_], abstracts: NDArray[np.bool_]) -> Phrases:
    """The phrases of the papers marked in `titles`. Those marked in `abstracts` also vote on casing."""
    parts = runtime.map_tasks(partial(_read_part, titles, abstracts), corpus.text_parts, "Labelling themes")
    uses, votes = (pl.concat(frames) for frames in zip(*parts, strict=True))
    keys = uses["key"].unique().sort()
    numbers = keys.to_frame().with_row_index("phrase")
    return Phrases(uses.join(numbers, on="key").drop("key"), keys, votes)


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
    return _uses(pl.concat([heads, tags])), pl.concat(
        casing_votes(tokens).with_columns(prose=tokens is prose) for tokens in (heads, tags, prose)
    )


def _tokens(papers: pl.DataFrame, text: pl.Expr) -> pl.DataFrame:
    """Each text's tokens, closed by a full stop."""
    plain = (
        text.str.replace_all(r"\\(?:math)?(?:cal|rm|bf|it|bb)\b ?|\\\W|[${}\\]", "")
        .str.replace_all(r"--|[‐‑–]", "-")
        .str.replace_all("’", "'", literal=True)
        .str.replace_all(" ?= ?", "=")
        .str.replace_all(r"\b([A-Z][a-z]+) [A-Z]\. ", "$1 ")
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
        unfinished=word.str.contains(UNFINISHED),
        vague=stem(word).is_in(list(VAGUE)) | word.is_in(list(VAGUE)),
    )
    tokens = tokens.join(words, on="word", maintain_order="left")
    edge, found = pl.col("edge"), []
    closing = edge & ~pl.col("unfinished")
    for length in range(1, _MOST_WORDS + 1):
        places, last = range(0, -length, -1), 1 - length
        inner = [edge.shift(place) | (word.shift(place) == "of") for place in places[1:-1]]
        telling = pl.any_horizontal(edge.shift(place) & ~pl.col("vague").shift(place) for place in places)
        starts = tokens.select(
            pl.all_horizontal(edge, closing.shift(last), telling, *inner).arg_true()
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
    uses = uses.group_by("paper", "key").agg(pl.col("spelling").first(), pl.col("opens", "closes").any())
    spelling = pl.col("spelling")
    lengths = (spelling.str.count_matches(" ", literal=True) + 1).cast(pl.Int8)
    return uses.with_columns(words=lengths, has_of=spelling.str.contains(" of ", literal=True))
