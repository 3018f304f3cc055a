"""Scopus's affiliations, correspondence addresses and author ids."""

import polars as pl

from themeline.ingest.sources.bylines import INITIALS, aligned, correspondence, items, stacked
from themeline.ingest.sources.cleaning.markup import unescaped

_TEXT, _NAME = pl.col("text"), pl.col("name")
# "Alpha A.B.", "Alpha, A.B." or "Alpha, Ann B.", before an address.
_LEADING_NAME = rf"^(?:[^,]+ {INITIALS}|[^,]+, [^,]+)(?:, |$)"


def bylines(rows: pl.DataFrame) -> pl.DataFrame:
    """Of rows whose `authors` are lists."""
    rows = rows.with_columns(
        unescaped(rows[name]) if name in rows else pl.lit(None, pl.String).alias(name)
        for name in ("addresses", "authors_addresses", "correspondence", "author_ids")
    )
    return stacked(_affiliations(rows), correspondence(rows, pl.col("correspondence")), _ids(rows))


def _pieces(rows: pl.DataFrame, column: str) -> pl.LazyFrame:
    pieces = items(rows, pl.col(column).str.strip_chars("; ").str.replace_all("\n", ";").str.split(";"))
    return pieces.with_columns(_TEXT.str.strip_chars())


def _affiliations(rows: pl.DataFrame) -> pl.LazyFrame:
    """Each author's addresses are run together with commas, so only the list of all can part them."""
    listed = _pieces(rows, "addresses").drop("position").filter(_TEXT != "").collect()
    own = _pieces(rows, "authors_addresses").collect()
    in_step = pl.len().over("record") == rows["authors"].list.len().gather(own["record"])
    known = listed["text"].unique().sort()
    known = known.gather(known.str.len_bytes().arg_sort(descending=True))
    found = (
        _TEXT.str.extract_many(known.implode(), leftmost=True) if known.len() else pl.lit([], pl.List(str))
    )
    rest = pl.when(_TEXT.str.contains(_LEADING_NAME)).then(_TEXT.str.replace(_LEADING_NAME, ""))
    own = own.select(
        "record",
        position=pl.when(in_step).then("position"),
        name=pl.when(~in_step).then(_TEXT.str.extract(_LEADING_NAME, 0).str.strip_chars(", ")),
        text=found,
        rest=rest,
    ).explode("text", empty_as_null=True)
    unlisted = pl.when(~pl.col("record").is_in(listed["record"].implode())).then("rest")
    own = own.with_columns(_TEXT.fill_null(unlisted)).drop("rest")
    return pl.concat(
        [own, listed.join(own, on=["record", "text"], how="anti", maintain_order="left")], how="diagonal"
    ).lazy()


def _ids(rows: pl.DataFrame) -> pl.LazyFrame:
    found = aligned(rows, pl.col("author_ids").str.extract_all("[0-9]{6,}"), "text")
    return found.select("record", "position", author_id="scopus:" + _TEXT)
