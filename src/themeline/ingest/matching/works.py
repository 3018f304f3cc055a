"""The cited works outside the collection, and the work of each entry that is more than an id."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from themeline.core.corpus import WORKS
from themeline.ingest.matching.descriptions import describe
from themeline.ingest.matching.keys import digests
from themeline.ingest.matching.resolve import resolve
from themeline.ingest.matching.spool import FIELDS, Spool, parts

_SPELLED = pl.Schema({"record": pl.Int32(), "work": pl.Int32(), "rule": pl.UInt8()})
_ALIASES = pl.Schema({"id": pl.String(), "work": pl.Int32()})
_LABEL_LENGTH = 300


class Resolved(NamedTuple):
    """Works are numbered after the papers, in the order of `works`. `aliases` has their other ids."""

    entries: pl.DataFrame
    works: pl.DataFrame
    aliases: pl.DataFrame


def resolve_spellings(spools: Sequence[Spool], records: pl.DataFrame, ids: pl.Series) -> Resolved:
    """Resolves the references that are spelled out. `ids` are the papers'."""
    entries = pl.concat(parts(spools, "entries")).collect()
    if entries.is_empty():
        return Resolved(_SPELLED.to_frame(), WORKS.to_frame(), _ALIASES.to_frame())
    entries = entries.with_columns(paper=records["paper"].gather(entries["record"]))
    spellings = _by_weight(pl.concat(parts(spools, "spellings")).collect(), entries)
    found = resolve(describe(records, spellings), ids.len()).head(spellings.height)
    found = spellings.with_columns(found.select("row", "doi", "year", "work", "rule"))
    entries = entries.join(found.select("spelling", "row", "work", "rule"), on="spelling")

    outside = found.filter(pl.col("work") >= ids.len())
    named = _named(outside, ids)
    nameless = _nameless(entries.filter(pl.col("work").is_null()), found, ids)
    own = nameless.select(WORKS.names()).unique("id")
    works = (
        pl.concat([named, own], how="diagonal").with_row_index("number", ids.len()).cast({"number": pl.Int32})
    )
    numbers = works.select("work", "number").drop_nulls()

    def renumbered(table: pl.DataFrame) -> pl.DataFrame:
        return table.join(numbers, on="work", how="left").with_columns(work=pl.coalesce("number", "work"))

    nameless = nameless.drop("work").join(works.select("id", work="number"), on="id")
    entries = pl.concat(
        table.select(_SPELLED.names()) for table in (renumbered(entries.drop_nulls("work")), nameless)
    )
    known = renumbered(found.select("row", "id", "doi", "work").drop_nulls("work")).sort("row")
    aliases = pl.concat(known.select(id=name, work="work") for name in ("id", "doi")).drop_nulls()
    return Resolved(entries, works.select(WORKS.names()), aliases)


def _by_weight(spellings: pl.DataFrame, entries: pl.DataFrame) -> pl.DataFrame:
    """The distinct spellings, each with the number of papers that use it, the most used first."""
    spellings = spellings.filter(pl.col("spelling").is_first_distinct())
    weights = entries.group_by("spelling").agg(weight=pl.col("paper").n_unique())
    # Joining the hashes alone spares a copy of the text.
    weights = spellings.select("spelling").join(weights, on="spelling", how="left", maintain_order="left")
    return spellings.with_columns(weights["weight"]).sort(-pl.col("weight").cast(pl.Int64), *FIELDS)


def _label() -> pl.Expr:
    """Author, year, title and place where they are known, or else the entry as written, less its DOI."""
    written = pl.col("text").str.splitn(", DOI ", 2).struct[0]
    fields = pl.concat_str(
        "author", "year", "title", "venue", "volume", "page", separator=", ", ignore_nulls=True
    )
    titled = pl.when(pl.col("title").is_not_null() & pl.col("author").is_not_null()).then(fields)
    named = pl.when(pl.any_horizontal(pl.col("author", "title", "venue").is_not_null())).then(fields)
    return pl.coalesce(titled, written, named, "doi", "id", "pmid:" + pl.col("pmid")).str.head(_LABEL_LENGTH)


def _wording(frame: pl.DataFrame, *first: pl.Expr) -> pl.Series:
    fields = (value.cast(pl.String).fill_null("") for value in (*first, *map(pl.col, FIELDS)))
    return frame.select(pl.concat_str(fields, separator="\n")).to_series()


def _named(spellings: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    """One row a work. Its id is its DOI, PMID or database's id, or else a digest of its leading spelling."""
    described = pl.any_horizontal(pl.col("text", "author", "title").is_not_null())
    anonymous = pl.col("text").str.contains(r"\[(?:Anonymous|No title captured)\]").fill_null(False)
    ranked = spellings.select(
        "work", "row", bare=~described, anonymous=anonymous, untitled=pl.col("title").is_null()
    )
    ranked = ranked.with_row_index().sort("bare", "anonymous", "untitled", "row")
    labels = spellings[ranked["index"].filter(ranked["work"].is_first_distinct())]
    works = labels.select("work", "year", label=_label())
    for name in ("doi", "pmid", "id"):
        keys = spellings.select("work", "row", name).drop_nulls().sort("row").drop("row")
        keys = keys.filter(pl.col("work").is_first_distinct())
        works = works.join(keys, on="work", how="left", maintain_order="left")
    key = pl.col("id")
    works = works.with_columns(id=pl.coalesce("doi", "id", "pmid:" + pl.col("pmid")))
    works = works.with_columns(pl.when(key.is_unique() & ~key.is_in(ids.implode())).then(key))
    missing = works["id"].is_null().arg_true()
    made = works["id"].scatter(missing, "work:" + digests(_wording(labels[missing])))
    return works.with_columns(made).select("work", *WORKS)


def _nameless(entries: pl.DataFrame, spellings: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    """An entry with no identity is a work of its own, though the same one in each copy of its record."""
    frame = entries.hstack(spellings.select(FIELDS)[entries["row"]])
    frame = frame.with_columns(
        citing=ids.gather(frame["paper"]), nth=pl.int_range(pl.len()).over("record", "row")
    )
    made = "entry:" + digests(_wording(frame, pl.col("citing"), pl.col("nth")))
    return frame.with_columns(id=made, label=_label())
