"""The cited works outside the collection, and the work of each entry that is more than an id."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.core.corpus import WORKS
from themeline.ingest.matching import shelves
from themeline.ingest.matching.descriptions import describe, with_guesses
from themeline.ingest.matching.keys import digests
from themeline.ingest.matching.resolve import Matches, resolve
from themeline.ingest.matching.shelves import Shelved, dealt, in_heaps, shelves_for
from themeline.ingest.matching.spellings import Spellings, number_spellings
from themeline.ingest.matching.spool import FIELDS, Spool
from themeline.ingest.sources.cleaning.references import WRITTEN

_SPELLED = pl.Schema({"record": pl.Int32(), "work": pl.Int32(), "rule": pl.UInt8()})
_ALIASES = pl.Schema({"id": pl.String(), "work": pl.Int32()})
_LABEL_LENGTH = 300
_WORK, _KEY = pl.col("work"), pl.col("key")


class Resolved(NamedTuple):
    """Works are numbered after the papers, in the order of `works`.

    Attributes:
        aliases: Their other ids, which are read only if they are asked for.
    """

    entries: pl.DataFrame
    works: Shelved
    aliases: Iterator[pl.DataFrame]


def resolve_spellings(
    spools: Sequence[Spool], records: pl.DataFrame, ids: pl.Series, scratch: Path
) -> Resolved:
    """Resolves the references that are spelled out. `ids` are the papers'."""
    if (spellings := number_spellings(spools, records["paper"], scratch)) is None:
        return Resolved(
            _SPELLED.to_frame(), Shelved([WORKS.to_frame()], scratch), iter([_ALIASES.to_frame()])
        )
    matches = resolve(describe(records, spellings, scratch), spellings.weights, ids.len(), scratch)
    unmatched: list[pl.DataFrame] = []

    def outside() -> Iterator[pl.DataFrame]:
        for part in _matched(spellings, matches):
            unmatched.append(part.filter(_WORK < 0))
            yield part.filter(ids.len() <= _WORK)

    count = shelves_for(len(matches.work))
    best = Shelved(map(_best_spellings, dealt(outside(), _WORK % count, count, scratch)), scratch)
    led = pl.concat(best.select("work")).to_series().to_numpy()
    renumbered = np.arange(ids.len() + len(matches.work), dtype=np.int32)
    renumbered[led] = np.arange(ids.len(), ids.len() + len(led))
    matches = matches._replace(work=np.append(renumbered, np.int32(-1))[matches.work])

    numbers = spellings.entries["number"].to_numpy()
    entries = spellings.entries.with_columns(work=matches.work[numbers], rule=matches.rule[numbers])
    nameless = _nameless(entries.filter(_WORK < 0), pl.concat(unmatched), records["paper"], ids)
    own = nameless.select(WORKS.names()).unique("id")
    numbered = own.select("id", work=pl.int_range(pl.len(), dtype=pl.Int32) + ids.len() + len(led))
    nameless = nameless.drop("work").join(numbered, on="id").select(_SPELLED.names())
    entries = pl.concat([entries.select(_SPELLED.names()).filter(_WORK >= 0), nameless])
    return Resolved(entries, Shelved(_named(best, own, ids), scratch), _aliases(spellings, matches))


def _matched(spellings: Spellings, matches: Matches) -> Iterator[pl.DataFrame]:
    """The FIELDS of each spelling as they are believed, with its `number`, `lack` and `work`."""
    for part in spellings.written():
        work = matches.work[part["number"].to_numpy()]
        yield matches.dois.settled(part).with_columns(with_guesses(part)["year"], lack=_lack(), work=work)


def _aliases(spellings: Spellings, matches: Matches) -> Iterator[pl.DataFrame]:
    """The work of each id and then of each DOI, from the most used spelling on."""
    known = pl.concat(part.select("number", "id", "doi", "work") for part in _matched(spellings, matches))
    known = known.filter(_WORK >= 0).sort("number")
    for name in ("id", "doi"):
        yield known.select(id=name, work="work").drop_nulls()


def _lack() -> pl.Expr:
    """How poor a label the spelling would make."""
    bare = pl.all_horizontal(pl.col("text", "author", "title").is_null())
    anonymous = pl.col("text").str.contains(r"\[(?:Anonymous|No title captured)\]").fill_null(False)
    return (4 * bare + 2 * anonymous + pl.col("title").is_null()).cast(pl.UInt8)


def _label() -> pl.Expr:
    """Author, year, title and place where they are known, or else the entry as written, less its DOI."""
    written = pl.col("text").str.splitn(", DOI ", 2).struct[0]
    titled = pl.when(pl.col("title").is_not_null() & pl.col("author").is_not_null()).then(WRITTEN)
    named = pl.when(pl.any_horizontal(pl.col("author", "title", "venue").is_not_null())).then(WRITTEN)
    return pl.coalesce(titled, written, named, "doi", "id", "pmid:" + pl.col("pmid")).str.head(_LABEL_LENGTH)


def _wording(frame: pl.DataFrame, *first: pl.Expr) -> pl.Series:
    fields = (value.cast(pl.String).fill_null("") for value in (*first, *map(pl.col, FIELDS)))
    return frame.select(pl.concat_str(fields, separator="\n")).to_series()


def _best_spellings(spellings: pl.DataFrame) -> pl.DataFrame:
    """The best spelling of each work, with the work's `first_doi` and a `key`. The most used give the ids."""
    spellings, leads = spellings.sort("number"), _WORK.is_first_distinct()
    works = spellings[
        spellings.select("work", "lack").with_row_index().sort("lack", "index").filter(leads)["index"]
    ]
    for name in ("doi", "pmid", "id"):
        firsts = spellings.select("work", pl.col(name).alias(f"first_{name}")).drop_nulls().filter(leads)
        works = works.join(firsts, on="work", how="left", maintain_order="left")
    key = pl.coalesce("first_doi", "first_id", "pmid:" + pl.col("first_pmid"))
    return works.select("work", "first_doi", *FIELDS, key=key)


def _named(best: Shelved, nameless: pl.DataFrame, ids: pl.Series) -> Iterator[pl.DataFrame]:
    """The works, and last the `nameless`.

    An id is a DOI, PMID or database's id that is the work's alone, or else a digest of its best spelling.
    """
    keys = pl.concat([ids.hash(), pl.concat(best.select(_KEY.drop_nulls().hash())).to_series()]).sort()
    is_own = ~_KEY.hash().is_in(keys.filter(keys == keys.shift()).implode())
    del keys

    def named(works: pl.DataFrame) -> pl.DataFrame:
        own = works.select(pl.when(is_own).then(_KEY)).to_series()
        made = "work:" + digests(_wording(works.filter(own.is_null())))
        made = own.scatter(own.is_null().arg_true(), made)
        return works.select("year", id=made, label=_label(), doi="first_doi").select(WORKS.names())

    return in_heaps(chain(map(named, best), [nameless]), len, shelves.ROWS)


def _nameless(
    entries: pl.DataFrame, spellings: pl.DataFrame, paper: pl.Series, ids: pl.Series
) -> pl.DataFrame:
    """An entry with no identity is a work of its own, though the same one in each copy of its record."""
    frame = entries.join(spellings.select("number", *FIELDS), on="number")
    frame = frame.with_columns(
        citing=ids.gather(paper.gather(frame["record"])), nth=pl.int_range(pl.len()).over("record", "number")
    )
    made = "entry:" + digests(_wording(frame, pl.col("citing"), pl.col("nth")))
    return frame.with_columns(id=made, label=_label())
