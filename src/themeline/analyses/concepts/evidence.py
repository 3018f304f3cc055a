"""The second pass over the text: every occurrence of every candidate, counted by period.

A period is the span between two cut-offs. What the papers up to a cut-off say of a phrase is the sum over
its periods, so each earlier vintage of the concepts costs no further reading.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.analyses.concepts.candidates import Candidates
from themeline.core.corpus import Corpus, TextPart
from themeline.core.kernels import Ints, Longs
from themeline.core.runtime import map_tasks
from themeline.text import scanning
from themeline.text import tokens as traits
from themeline.text.tokens import ABSTRACT, BODY, KEYWORD, TITLE, Flags, Phrases, Text, distinct, documents


class Uses(NamedTuple):
    """The papers that hold a phrase in each way."""

    brief: int  # in the title or abstract
    repeats: int  # there more than once
    papers: int  # anywhere
    as_acronym: int
    as_word: int  # in the title or abstract, as one word that is no stop word
    units: int  # there, between stop words or punctuation
    titles: int  # as such a unit in the title
    longer_titles: int  # in the title, as part of a longer unit
    closed: int  # in the title or abstract, at the end of a unit
    after_article: int
    plural: int
    keywords: int
    running: int  # within a sentence, where capitals mean something
    capitalised: int  # there, with its first and last word capitalised


_ANYWHERE, _AS_ACRONYM = (1 << Uses._fields.index(name) for name in ("papers", "as_acronym"))
_WAITING_ROWS = 2_000_000


@dataclass(frozen=True)
class Evidence:
    """What the text says of each candidate `phrase`.

    Attributes:
        uses: period, phrase, the fields of `Uses`, and `place`, which is the first paper times 2**32 plus
            the offset in its document.
        spellings: period, phrase, spelling, and its `count`, in all and in `running` text.
        definitions: paper, short, long, and their phrases `short_phrase` and `phrase`.
        holders: Batches of paper, phrase and `bare`, which marks a short form that the paper uses and
            does not define. They come in the papers' order, no paper split between two.
        own: The phrase of each name in the user's thesaurus.
        phrases: How many candidates there are.
    """

    uses: pl.DataFrame
    spellings: pl.DataFrame
    definitions: pl.DataFrame
    holders: list[pl.DataFrame]
    own: dict[str, int]
    phrases: int

    def until(self, period: int, papers: int) -> "Evidence":
        """The evidence of the first `papers` papers, which end `period`, as one period."""
        early = pl.col("period") <= period
        return Evidence(
            _sum_uses([self.uses.filter(early).with_columns(period=0)]),
            _sum_spellings([self.spellings.filter(early).with_columns(period=0)]),
            self.definitions.filter(pl.col("paper") < papers),
            [batch.head(batch["paper"].search_sorted(papers)) for batch in self.holders],
            self.own,
            self.phrases,
        )


def gather(corpus: Corpus, candidates: Candidates, ends: Sequence[int], *, published: bool) -> Evidence:
    """Finds all candidates in one pass. `ends` gives the number of papers up to each cut-off."""
    phrases = Phrases.of(np.concatenate([candidates.named, candidates.recurring]))
    named = np.isin(phrases.keys, candidates.named)
    task = partial(_read, phrases, named, np.array(ends, np.int64), published)
    numbers = pl.DataFrame({"key": phrases.keys}).with_columns(phrase=pl.int_range(pl.len(), dtype=pl.Int32))
    definitions = (
        candidates.definitions.join(numbers, on="key", how="left")
        .join(numbers.rename({"key": "short_key", "phrase": "short_phrase"}), on="short_key", how="left")
        .drop("key", "short_key")
    )
    uses, spellings, holders = [], [], []
    for part in map_tasks(task, corpus.text_parts, "Counting names"):
        uses.append(part[0])
        spellings.append(part[1])
        holders.append(_with_definitions(part[2], definitions.filter(pl.col("paper").is_between(*part[3]))))
        if sum(table.height for table in spellings[1:]) > _WAITING_ROWS:
            uses, spellings = [_sum_uses(uses)], [_sum_spellings(spellings)]
    own = {name: int(np.searchsorted(phrases.keys, np.uint64(key))) for name, key in candidates.own.items()}
    return Evidence(_sum_uses(uses), _sum_spellings(spellings), definitions, holders, own, len(named))


def _read(
    phrases: Phrases, named: Flags, ends: Longs, published: bool, part: TextPart
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame, tuple[int, int]]:
    table = part.read()
    text = Text(documents(table, published=published))
    firsts, lasts, numbers = text.find(phrases)
    rows = text.rows[firsts]
    papers = table["paper"].to_numpy()[rows]
    periods = np.searchsorted(ends, table["paper"].to_numpy(), side="right")[rows]
    marks, running = _marks(text, firsts, lasts)
    found = pl.DataFrame({"period": periods, "phrase": numbers}).cast(pl.Int32)

    groups, at = distinct((numbers * (len(ends) + 1) + periods).astype(np.uint64))
    counts = np.zeros((len(at), len(Uses._fields)), np.int32)
    scanning.count_once(groups, papers, marks, counts, np.full((len(at), 2), -1, np.int32))
    uses = found[at].hstack(pl.DataFrame(counts, Uses._fields, orient="row"))
    uses = uses.with_columns(place=papers[at].astype(np.int64) << 32 | text.offsets(firsts[at]))

    groups, at = distinct(text.spelling_keys(firsts, lasts) * scanning.BASE + periods.astype(np.uint64))
    spellings = found[at].with_columns(
        spelling=pl.Series(text.spellings(firsts[at], lasts[at]), dtype=pl.String),
        count=np.bincount(groups),
        running=np.bincount(groups[running], minlength=len(at)),
    )

    # Words such as "model" are most of the occurrences, and never concepts unless someone named them.
    vague = (firsts == lasts) & (text.traits[firsts] & traits.VAGUE > 0) & ~named[numbers]
    listed = np.flatnonzero((marks & (_ANYWHERE | _AS_ACRONYM) > 0) & ~vague)
    holders = pl.DataFrame(
        {
            "paper": papers[listed],
            "phrase": numbers[listed].astype(np.int32),
            "bare": marks[listed] & _AS_ACRONYM > 0,
        }
    )
    return uses, spellings, holders, (table["paper"][0], table["paper"][-1]) if table.height else (0, -1)


def _with_definitions(holders: pl.DataFrame, definitions: pl.DataFrame) -> pl.DataFrame:
    """A paper that defines a short form holds its expansion, and means nothing else by it."""
    pair = pl.col("paper").cast(pl.Int64) * 2**32
    defined = definitions.select(pair + pl.col("short_phrase")).to_series().drop_nulls()
    holders = holders.with_columns(pl.col("bare") & ~(pair + pl.col("phrase")).is_in(defined.implode()))
    defining = definitions.drop_nulls("phrase").select("paper", "phrase", bare=False).sort("paper")
    return holders.merge_sorted(defining, "paper")


def _marks(text: Text, firsts: Longs, lasts: Longs) -> tuple[Ints, Flags]:
    """The ways of `Uses` in which each occurrence counts, as bits; and which are in running text."""
    opening, closing = text.edges()
    field, first, last = text.fields[firsts], text.traits[firsts], text.traits[lasts]
    before, after = text.gaps[firsts], text.gaps[lasts + 1]
    brief = field <= ABSTRACT
    closed = brief & closing[lasts]
    unit = closed & opening[firsts]
    running = (field != TITLE) & (field <= BODY) & (before < scanning.SENTENCE)
    # Capitals say nothing in a field that has only capitals.
    fields, ends = text.whole_fields()
    quiet = np.concatenate([[0], np.cumsum(text.traits & traits.LOWER > 0, dtype=np.int32)])
    shouting = ((quiet[ends + 1] == quiet[fields]) & (text.fields[fields] != KEYWORD)).repeat(
        ends - fields + 1
    )
    capitals = ((first | last) & traits.ACRONYM > 0) & ~shouting[firsts]
    ways = {
        "brief": brief,
        "papers": np.ones_like(brief),
        "as_acronym": capitals
        & ((firsts == lasts) | (text.gaps[lasts] == scanning.HYPHEN) | (first & last & traits.ACRONYM > 0)),
        "as_word": brief & (firsts == lasts) & ~text.stops[firsts],
        "units": unit,
        "titles": unit & (field == TITLE),
        "longer_titles": ~unit & (field == TITLE),
        "closed": closed & ~text.glossed_modifiers()[lasts],
        "after_article": closed & (before == scanning.SPACE) & (text.traits[firsts - 1] & traits.ARTICLE > 0),
        "plural": last & traits.PLURAL > 0,
        "keywords": (field == KEYWORD) & (before == scanning.FIELD) & (after == scanning.FIELD),
        "running": running,
        "capitalised": running & (first & last & traits.CAPITALISED > 0),
    }
    marks = np.zeros(len(firsts), np.int32)
    for name, holds in ways.items():
        marks |= holds * np.int32(1 << Uses._fields.index(name))
    return marks, running


def _sum_uses(tables: list[pl.DataFrame]) -> pl.DataFrame:
    return (
        pl.concat(tables).group_by("period", "phrase").agg(pl.col(Uses._fields).sum(), pl.col("place").min())
    )


def _sum_spellings(tables: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(tables).group_by("period", "phrase", "spelling").sum()
