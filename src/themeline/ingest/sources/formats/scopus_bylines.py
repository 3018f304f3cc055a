"""Scopus's affiliations, correspondence addresses and author ids."""

import polars as pl

from themeline.ingest.sources.bylines import INITIALS, aligned, correspondence, items, stacked
from themeline.ingest.sources.cleaning.markup import unescaped

_TEXT = pl.col("text")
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
    name = _TEXT.str.extract(_LEADING_NAME, 0)
    own = own.with_columns(pl.when(in_step).then("position"), name=pl.when(~in_step).then(name))
    # Without that list, all that follows a name has to pass for one address.
    unlisted = own.join(listed, on="record", how="anti", maintain_order="left")
    parts = [unlisted.with_columns(pl.when(name.is_not_null()).then(_TEXT.str.strip_prefix(name)))]
    if listed.height:
        known = ", " + listed["text"].unique().sort()
        longest_first = known.gather(known.str.len_bytes().arg_sort(descending=True))
        own = own.with_columns(_TEXT.str.extract_many(longest_first.implode(), leftmost=True)).explode("text")
        own = own.with_columns(_TEXT.str.strip_prefix(", "))
        parts.append(own.join(listed, on=["record", "text"], how="semi", maintain_order="left"))
        parts.append(listed.join(own, on=["record", "text"], how="anti", maintain_order="left"))
    return pl.concat(parts, how="diagonal").lazy()


def _ids(rows: pl.DataFrame) -> pl.LazyFrame:
    found = aligned(rows, pl.col("author_ids").str.extract_all("[0-9]{6,}"))
    return found.select("record", "position", author_id="scopus:" + _TEXT)
