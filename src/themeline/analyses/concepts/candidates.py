"""The first pass over the text: which phrases are worth counting exactly."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.core.corpus import Corpus, TextPart
from themeline.core.kernels import Longs
from themeline.core.runtime import map_tasks
from themeline.text.abbreviations import abbreviations_in
from themeline.text.scanning import Keys, slots_of
from themeline.text.tokens import ABSTRACT, FIELD_END, KEYWORD, TITLE, Text, distinct, documents, keys_of

LEAST_DEFINITIONS = 2
LEAST_KEYWORDS = 2
MOST_TERM_WORDS = 5
# A title that has a phrase as a unit counts for this many more papers.
TITLE_WEIGHT = 4


def least_papers(papers: int) -> int:
    """How many papers must hold a term: 3 of 5,000, 8 of 64,000 and 20 of a million."""
    return max(3, round(papers ** (1 / 3) / 5))


class Candidates(NamedTuple):
    """Phrase keys, and the `definitions` of abbreviations: paper, short, long, short_key and key.

    Whatever could be a concept at any cut-off is among them, so which others slip in changes nothing.
    """

    definitions: pl.DataFrame
    own: dict[str, int]
    named: Keys
    recurring: Keys


class _Proposal(NamedTuple):
    first_paper: int
    definitions: pl.DataFrame
    terms: tuple[Keys, Longs]
    keywords: tuple[Keys, Longs]


def propose(corpus: Corpus, own_names: Sequence[str], *, published: bool) -> Candidates:
    """Expansions and short forms, the user's own names and, unless `published`, what recurs."""
    # Most phrases come once. A table of fixed size, in which keys may collide, is enough to drop those.
    tally = np.zeros(min(1 << 26, 1 << (64 * len(corpus.years)).bit_length()), np.int32)
    found, recurring = [], [np.empty(0, np.uint64)]
    for part in map_tasks(partial(_propose, published), corpus.text_parts, "Finding names"):
        found.append(part.definitions)
        for (keys, counts), least in (
            (part.terms, least_papers(part.first_paper)),
            (part.keywords, LEAST_KEYWORDS),
        ):
            slots = slots_of(keys, len(tally))
            np.add.at(tally, slots, counts.astype(np.int32))
            recurring.append(keys[tally[slots] >= least])
    definitions = pl.concat(found)
    repeated = definitions.filter(pl.len().over("key") >= LEAST_DEFINITIONS)
    own = keys_of(pl.Series(own_names, dtype=pl.String))
    named = pl.concat([repeated["key"], repeated["short_key"], own])
    return Candidates(
        definitions, dict(zip(own_names, own, strict=True)), named.to_numpy(), np.concatenate(recurring)
    )


def _propose(published: bool, part: TextPart) -> _Proposal:
    papers = part.read()
    definitions = _definitions(papers, published)
    text = Text(documents(papers.head(0 if published else papers.height), published=False, whole=False))
    opening, closing = text.edges()
    firsts, lasts = np.flatnonzero(opening), np.flatnonzero(closing)
    units = (text.fields[firsts] <= ABSTRACT) & (lasts > firsts) & (lasts - firsts < MOST_TERM_WORDS)
    words = np.flatnonzero(~text.stops & (text.fields <= ABSTRACT))
    weights = 1 + TITLE_WEIGHT * (text.fields[firsts[units]] == TITLE)
    terms = np.concatenate([text.keys(firsts[units], lasts[units]).repeat(weights), text.keys(words, words)])
    firsts, lasts = text.whole_fields()
    given = text.fields[firsts] == KEYWORD
    keywords = text.keys(firsts[given], lasts[given])
    return _Proposal(papers["paper"].min() or 0, definitions, _counted(terms), _counted(keywords))  # type: ignore[arg-type]


def _definitions(papers: pl.DataFrame, published: bool) -> pl.DataFrame:
    fields = [papers[name] for name in ("title", "abstract", "text")]
    if not published:
        fields.append(papers["keywords"].list.join(". "))
    pairs = pl.concat(abbreviations_in(field.str.replace_all(FIELD_END, " ")) for field in fields)
    return (
        pairs.select(papers["paper"].gather(pairs["row"]), "short", "long")
        .with_columns(short_key=keys_of(pairs["short"]), key=keys_of(pairs["long"]))
        .filter(pl.col("key") != pl.col("short_key"))
        .unique(["paper", "short_key", "key"], keep="first", maintain_order=True)
    )


def _counted(keys: Keys) -> tuple[Keys, Longs]:
    numbers, firsts = distinct(keys)
    return keys[firsts], np.bincount(numbers)
