"""Every occurrence of every candidate, counted by period.

A period is the span between two cut-offs. What the papers up to a cut-off say of a phrase is the sum over
its periods, so each earlier vintage of the concepts costs no further reading.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from themeline.analyses.concepts.candidates import LEAST_DEFINITIONS, find_definitions
from themeline.analyses.concepts.occurrences import Finder
from themeline.analyses.concepts.uses import Uses, count_once, marks_of
from themeline.core.corpus import Corpus, TextPart
from themeline.core.kernels import Flags, Longs
from themeline.core.runtime import map_tasks
from themeline.text import scanning
from themeline.text.hashing import Keys, KeySet, distinct
from themeline.text.names import Names
from themeline.text.papers import tokens_of
from themeline.text.tokens import Tokens, keys_of
from themeline.text.vocabulary import Trait

_ANYWHERE, _AS_ACRONYM = (1 << Uses._fields.index(name) for name in ("papers", "as_acronym"))
_CUT = 4
_WAITING_ROWS = 2_000_000
_CELL = pl.col("period").cast(pl.UInt64) * 2**32 + pl.col("phrase").cast(pl.UInt64)


@dataclass(frozen=True)
class Evidence:
    """What the text says of each candidate `phrase`.

    Attributes:
        uses: period, phrase, the fields of `Uses`, and `place`, which is the first paper times 2**32 plus
            the offset in its document. In a vintage, also the papers that have `defined` it, and `cut` it.
        spellings: period, phrase, spelling, and its `count`, in all and in `running` text.
        definitions: paper, short, long, and their phrases `short_phrase` and `phrase`.
        appositions: paper, a `phrase` that may be a Latin name, and a phrase that stands just `before` it.
        holders: Batches of paper, phrase and `bare`, which marks a short form that the paper uses and
            does not define. Each has consecutive papers, and they come in order.
        own: The phrase of each name in the user's thesaurus.
        plain: How many candidates there are. Where one is written as a name it is counted again: as phrase
            `plain + phrase` if its spelling is coined, `2 * plain + phrase` if it only has a capital, and
            `3 * plain + phrase` if it is coined and ends in a capital S, which is no plural. Where it is
            only the end of another name it counts as `4 * plain + phrase` alone.
    """

    uses: pl.DataFrame
    spellings: pl.DataFrame
    definitions: pl.DataFrame
    appositions: pl.DataFrame
    holders: list[pl.DataFrame]
    own: dict[str, int]
    plain: int

    @property
    def phrases(self) -> int:
        """How many numbers there are for phrases."""
        return (_CUT + 1) * self.plain

    def vintages(self, ends: Sequence[int]) -> Iterator["Evidence"]:
        """The evidence of the papers up to the end of each period, with one row for a phrase or spelling."""
        uses, spellings = self.uses.clear(), self.spellings.clear()
        for period, papers in enumerate(ends):
            uses = _sum_uses([uses.with_columns(period=period), self.uses.filter(period=period)])
            spellings = _sum_spellings(
                [spellings.with_columns(period=period), self.spellings.filter(period=period)]
            )
            definitions = self.definitions.filter(pl.col("paper") < papers)
            yield Evidence(
                _with_cut(_with_defined(uses, definitions), self.plain),
                spellings,
                definitions,
                self.appositions.filter(pl.col("paper") < papers),
                [batch.filter(pl.col("paper") < papers) for batch in self.holders],
                self.own,
                self.plain,
            )


def gather(
    corpus: Corpus,
    fields: Sequence[int],
    own_names: Sequence[str],
    recurring: Keys,
    ends: Sequence[int],
    find: Finder,
) -> Evidence:
    """Finds the expansions, their short forms, the user's own names and the `recurring` phrases in one pass.

    `ends` gives the number of papers up to each cut-off.
    """
    definitions = find_definitions(corpus, fields)
    repeated = definitions.filter(pl.len().over("key") >= LEAST_DEFINITIONS)
    own_keys = keys_of(pl.Series(own_names, dtype=pl.String))
    named = pl.concat([repeated["key"], repeated["short_key"], own_keys]).to_numpy()
    # A name may outlive the one paper that spells it out.
    is_coined = definitions["short_key"].is_in(pl.Series(recurring).implode())
    coined = definitions["key"].filter(is_coined).drop_nulls().to_numpy()
    phrases = KeySet.of(np.concatenate([named, coined, recurring]))
    numbers = pl.Series(phrases.keys), pl.int_range(len(phrases.keys), dtype=pl.Int32, eager=True)
    definitions = definitions.rename({"key": "phrase", "short_key": "short_phrase"}).with_columns(
        pl.col("phrase", "short_phrase").replace_strict(*numbers, default=None, return_dtype=pl.Int32)
    )
    task = partial(_read, phrases, np.isin(phrases.keys, named), definitions, np.array(ends), fields, find)
    uses, spellings, appositions, holders = [], [], [], []
    for used, spelled, apposed, held in map_tasks(task, corpus.text_parts, "Counting names"):
        uses.append(used)
        spellings.append(spelled)
        appositions.append(apposed)
        holders.append(held)
        if sum(table.height for table in spellings[1:]) > _WAITING_ROWS:
            uses, spellings = [_sum_uses(uses)], [_sum_spellings(spellings)]
    own = dict(zip(own_names, np.searchsorted(phrases.keys, own_keys.to_numpy()).tolist(), strict=True))
    return Evidence(
        pl.concat(uses),
        pl.concat(spellings),
        definitions,
        pl.concat(appositions),
        holders,
        own,
        len(phrases.keys),
    )


def _read(
    phrases: KeySet,
    named: Flags,
    definitions: pl.DataFrame,
    ends: Longs,
    fields: Sequence[int],
    find: Finder,
    part: TextPart,
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The uses, spellings, appositions and holders of `Evidence`, for one part."""
    tokens = tokens_of(part)
    firsts, lasts, numbers, cut = find(tokens, phrases, tokens.where(pl.col("field").is_in(fields)))
    numbers[cut] += _CUT * len(phrases.keys)
    appositions = _appositions(tokens, firsts, lasts, numbers)
    firsts, lasts, numbers, ways = _with_names(tokens, firsts, lasts, numbers, len(phrases.keys))
    papers = tokens.by_word("paper")[firsts]
    periods = np.searchsorted(ends, tokens.span, side="right")[papers - tokens.span.start]
    marks, running = marks_of(tokens, firsts, lasts, ways)
    found = pl.DataFrame({"period": periods, "phrase": numbers}).cast(pl.Int32)

    cells = (numbers * (len(ends) + 1) + periods).astype(np.uint64)
    groups, at = distinct(cells)
    counts = np.zeros((len(at), len(Uses._fields)), np.int32)
    count_once(groups, papers, marks, counts, np.full((len(at), 2), -1, np.int32))
    uses = found[at].hstack(pl.DataFrame(counts, Uses._fields, orient="row"))
    uses = uses.with_columns(place=papers[at].astype(np.int64) << 32 | tokens.offsets(firsts[at]))

    groups, at = distinct(tokens.spelling_keys(firsts, lasts) + (cells << np.uint64(32)))
    spellings = found[at].with_columns(
        spelling=tokens.spellings(firsts[at], lasts[at]),
        count=np.bincount(groups).astype(np.int32),
        running=np.bincount(groups[running], minlength=len(at)).astype(np.int32),
    )

    # Words such as "model" are most of the occurrences, and never concepts unless someone named them.
    generic = (
        (firsts == lasts)
        & tokens.have(Trait.GENERIC, firsts)
        & ~np.append(named, True)[numbers.clip(0, len(named))]
    )
    listed = np.flatnonzero((marks & (_ANYWHERE | _AS_ACRONYM) > 0) & ~generic)
    holders = found[listed].select(
        paper=papers[listed], phrase="phrase", bare=marks[listed] & _AS_ACRONYM > 0
    )
    definitions = definitions.filter(pl.col("paper").is_between(tokens.span.start, tokens.span.stop, "left"))
    return uses, spellings, appositions, _with_definitions(holders, definitions)


def _appositions(tokens: Tokens, firsts: Longs, lasts: Longs, numbers: Longs) -> pl.DataFrame:
    """The occurrences of two words, of which only the first has a capital, and what ends just before them."""
    capitalised = tokens.have(Trait.CAPITALISED)
    genus = capitalised & ~np.roll(capitalised, -1) & (tokens.gaps[:-1] < scanning.SENTENCE)
    genus &= ~np.roll(tokens.have(Trait.STOP), 1) & (tokens.gaps[1:] == scanning.SPACE)
    latin = np.flatnonzero(genus[firsts] & (lasts == firsts + 1))
    followed = np.zeros(len(tokens) + 1, bool)
    followed[firsts[latin]] = True
    before = np.flatnonzero(followed[1:][lasts])
    pairs = pl.DataFrame({"at": firsts[latin], "phrase": numbers[latin]}).join(
        pl.DataFrame({"at": lasts[before] + 1, "before": numbers[before]}), on="at"
    )
    papers = tokens.fields_of(pairs["at"].to_numpy())["paper"]
    return pairs.select(papers, "phrase", "before").cast(pl.Int32).unique()


def _with_names(
    tokens: Tokens, firsts: Longs, lasts: Longs, numbers: Longs, plain: int
) -> tuple[Longs, Longs, Longs, dict[str, Flags]]:
    """The occurrences, with a second of each that is written as a name, and the ways that names count in."""
    names = Names(tokens)
    runs, written = np.append(firsts << 32 | lasts, -1), names.firsts << 32 | names.lasts
    found = np.searchsorted(runs[:-1], written)
    at = np.flatnonzero((runs[found] == written) & (np.append(numbers, 0)[found] < plain))
    found = found[at]
    # Only papers are counted, and each phrase's come in order wherever it stands in the list.
    ways = {"heading": names.heading, "presented": names.presented}
    with_s = tokens.have(Trait.PLURAL, lasts[found]) & ~tokens.have(Trait.LOWER, lasts[found])
    return (
        np.append(firsts, firsts[found]),
        np.append(lasts, lasts[found]),
        np.append(numbers, numbers[found] + plain * np.where(names.coined[at], 1 + 2 * with_s, 2)),
        {way: np.append(np.zeros(len(firsts), bool), holds[at]) for way, holds in ways.items()},
    )


def _with_definitions(holders: pl.DataFrame, definitions: pl.DataFrame) -> pl.DataFrame:
    """A paper that defines a short form holds its expansion, and means nothing else by it."""
    pair = pl.col("paper").cast(pl.Int64) * 2**32
    defined = definitions.select(pair + pl.col("short_phrase")).to_series().drop_nulls()
    bare = holders["bare"].arg_true()
    explained = holders[bare].select((pair + pl.col("phrase")).is_in(defined.implode())).to_series()
    holders = holders.with_columns(holders["bare"].scatter(bare.filter(explained), False))
    return pl.concat([holders, definitions.drop_nulls("phrase").select("paper", "phrase", bare=False)])


def _with_defined(uses: pl.DataFrame, definitions: pl.DataFrame) -> pl.DataFrame:
    """Adds the papers that have `defined` each phrase, and expansions that stand nowhere else."""
    defined = (
        definitions.drop_nulls("phrase")
        .group_by("phrase")
        .agg(
            defined=pl.col("paper").n_unique(),
            # The end of the defining paper, so that a place within it wins.
            defined_at=(pl.col("paper").min().cast(pl.Int64) + 1) * 2**32 - 1,
        )
    )
    unseen = defined.filter(~pl.col("phrase").is_in(uses["phrase"].implode())).select("phrase")
    uses = pl.concat([uses, unseen.with_columns(**dict.fromkeys(Uses._fields, 0))], how="diagonal")
    uses = uses.hstack(
        uses.select("phrase").join(defined, on="phrase", how="left", maintain_order="left").drop("phrase")
    )
    return uses.with_columns(pl.col("defined").fill_null(0), place=pl.min_horizontal("place", "defined_at"))


def _with_cut(uses: pl.DataFrame, plain: int) -> pl.DataFrame:
    phrases, papers = uses["phrase"].to_numpy(), np.zeros(2 * (_CUT + 1) * plain, np.int32)
    papers[phrases] = uses["brief"]
    return uses.with_columns(cut=papers[phrases + _CUT * plain])


def _sum_uses(tables: list[pl.DataFrame]) -> pl.DataFrame:
    """One row for each period and phrase. The tables come in order, so the first place is the earliest."""
    return _summed(pl.concat(tables), _CELL, Uses._fields)


def _sum_spellings(tables: list[pl.DataFrame]) -> pl.DataFrame:
    return _summed(pl.concat(tables), _CELL + pl.col("spelling").hash(), ("count", "running"))


def _summed(table: pl.DataFrame, key: pl.Expr, columns: Sequence[str]) -> pl.DataFrame:
    """The first row with each key, with the totals of `columns`."""
    groups, firsts = distinct(table.select(key).to_series().to_numpy(writable=True))
    totals = np.zeros((len(columns), len(firsts)), np.int32)
    for total, column in zip(totals, columns, strict=True):
        np.add.at(total, groups, table[column].to_numpy())
    return (
        table.drop(columns)[firsts]
        .hstack(pl.DataFrame(dict(zip(columns, totals, strict=True))))
        .select(table.columns)
    )
