"""Each paper's authorships and affiliations, from the bylines of its records."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from themeline.core.corpus import AFFILIATIONS, AUTHORSHIPS
from themeline.core.kernels import Flags
from themeline.core.tables import Tables
from themeline.ingest.matching import shelves
from themeline.ingest.matching.names import with_positions
from themeline.ingest.matching.spool import Spool, parts

_PLACE = ("text", "organisation", "organisation_id", "country")
_IS_PLACE = pl.any_horizontal(pl.col(_PLACE).is_not_null())
_ROWS_AN_AUTHOR = 3
_PAPER, _POSITION, _ID, _CORRESPONDING = map(pl.col, ("paper", "position", "author_id", "corresponding"))


def bylines_of(spools: Sequence[Spool], paper: pl.Series, authors: pl.Series, scratch: Path) -> Tables:
    """What `merge_bylines` gives for all the spools, whose papers are taken some at a time."""
    shares = (authors.list.len().fill_null(0).to_numpy() + 1) * _ROWS_AN_AUTHOR / shelves.ROWS
    is_merged, made = np.bincount(paper.to_numpy()) > 1, []
    for papers, bylines in shelves.by_paper(parts(spools, "bylines"), paper, shares, scratch):
        some = slice(papers.start, papers.stop)
        tables = merge_bylines(bylines.with_columns(_PAPER - papers.start), authors[some], is_merged[some])
        made.append({name: table.with_columns(_PAPER + papers.start) for name, table in tables.items()})
    return {name: pl.concat(tables[name] for tables in made) for name in made[0]}


def merge_bylines(bylines: pl.DataFrame, authors: pl.Series, is_merged: Flags) -> Tables:
    """The `authorships` and `affiliations` of bylines that have their `paper`, given each paper's `authors`.

    Ids are united. The affiliations are those of the fullest record, since two databases word one address
    differently. So are the corresponding authors, of the records that name any.

    The id of a profile under another name, such as "Bill" for "William", is lost. A namesake's id that fits
    as well as the author's own cannot be told from it.
    """
    listed = authors.to_frame("name").with_row_index("paper").cast({"paper": pl.Int32}).drop_nulls()
    listed = listed.with_columns(position=pl.int_ranges(pl.col("name").list.len(), dtype=pl.Int32))
    listed = listed.explode("name", "position")
    bylines = with_positions(bylines, listed)
    # An address in a paper by one author is that author's.
    alone = pl.lit(authors.list.len() == 1).gather(pl.col("paper")) & pl.col("name").is_null()
    bylines = bylines.with_columns(
        position=pl.when(alone, pl.col("text").is_not_null()).then(0).otherwise(_POSITION)
    )
    chosen = bylines.filter(_IS_PLACE | _CORRESPONDING)
    shared = is_merged[chosen["paper"].to_numpy()]
    chosen = pl.concat([chosen.filter(~shared), _of_fullest(chosen.filter(shared))])
    corresponding = chosen.filter(_CORRESPONDING).select("paper", "position", "corresponding").unique()
    authorships = (
        listed.join(_ids(bylines), on=["paper", "position"], how="left", maintain_order="left")
        .join(corresponding, on=["paper", "position"], how="left", maintain_order="left")
        .with_columns(pl.col("ids").fill_null([]), _CORRESPONDING.fill_null(False))
    )
    places = _with_correspondence(chosen.filter(_IS_PLACE), corresponding).sort("paper", maintain_order=True)
    places = places.select("paper", "position", *_PLACE, "corresponding").with_row_index("row")
    places = places.with_columns(pl.col("row").min().over("paper", *_PLACE, "corresponding"))
    positions = (
        places.select("row", "position")
        .drop_nulls()
        .unique()
        .sort("position")
        .group_by("row")
        .agg(positions=_POSITION)
    )
    affiliations = (
        places.filter(pl.col("row").is_first_distinct())
        .join(positions, on="row", how="left", maintain_order="left")
        .with_columns(pl.col("positions").fill_null([]))
    )
    return {
        "authorships": authorships.select(AUTHORSHIPS.names()).cast(AUTHORSHIPS),
        "affiliations": affiliations.select(AFFILIATIONS.names()).cast(AFFILIATIONS),
    }


def _with_correspondence(places: pl.DataFrame, corresponding: pl.DataFrame) -> pl.DataFrame:
    """Where a source names the corresponding author but no address for it, the author's own serve."""
    unstated = corresponding.join(places.filter(_CORRESPONDING), on="paper", how="anti")
    own = places.join(unstated, on=["paper", "position"], how="semi", maintain_order="left")
    return pl.concat([places, own.with_columns(corresponding=True)])


def _of_fullest(bylines: pl.DataFrame) -> pl.DataFrame:
    """The fullest record gives an address to the most authors; then it has the most text.

    Correspondence is taken from the fullest that states an address for it, or else that names an author.
    """
    order = pl.int_range(pl.len()).over("record")
    records = (
        bylines.with_columns(
            content=pl.struct(order.alias("order"), "position", *_PLACE, "corresponding").hash()
        )
        .group_by("paper", "record")
        .agg(
            placed=_POSITION.filter(_IS_PLACE).drop_nulls().n_unique(),
            size=pl.sum_horizontal(pl.col(_PLACE).str.len_bytes()).sum(),
            content=pl.col("content").bitwise_xor(),
            names_one=_CORRESPONDING.any(),
            addresses_one=(_CORRESPONDING & _IS_PLACE).any(),
        )
        .sort("placed", "size", "content", descending=True)
    )
    naming = records.filter("names_one").sort("addresses_one", descending=True, maintain_order=True)
    fullest, naming_best = (
        pl.col("record").is_in(some.unique("paper", keep="first")["record"].implode())
        for some in (records, naming)
    )
    return pl.concat([bylines.filter(fullest, ~_CORRESPONDING), bylines.filter(naming_best, _CORRESPONDING)])


def _ids(bylines: pl.DataFrame) -> pl.DataFrame:
    """An id goes only to the one author whom its name fits best, since Web of Science lists namesakes' too.

    Of a record's ids of one kind, an author keeps those that fit best.
    """
    ids = bylines.select("record", "paper", "position", "author_id", "doubt").drop_nulls()
    doubt, kind = pl.col("doubt"), _ID.str.splitn(":", 2).struct[0]
    ids = ids.filter(doubt == doubt.min().over("record", "position", kind))
    ids = ids.filter(doubt == doubt.min().over("paper", "author_id"))
    ids = ids.select("paper", "position", "author_id").unique().unique(["paper", "author_id"], keep="none")
    return ids.sort("author_id").group_by("paper", "position").agg(ids=_ID)
