"""Lines that start with a tag, as in Web of Science's plain text, RIS and MEDLINE."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import polars as pl

from themeline.ingest.sources.document import Document


@dataclass(frozen=True)
class Tagging:
    """One notation.

    Attributes:
        tag: The pattern of a tag with its punctuation. Other lines continue the field above them.
        first: How the line that opens a record starts.
        last: The tag that closes a record, if there is one.
        itemised: Tags whose further lines are further items. In other fields the text was merely wrapped.
        single: Tags that a record has at most once.
    """

    tag: str
    first: str
    last: str | None
    itemised: Collection[str]
    single: Collection[str]


def read_tagged(document: Document, tagging: Tagging, tags: Collection[str]) -> Iterator[pl.DataFrame]:
    """Rows of `line`, `fault` and a column for each of the (lower-case) tags, with an item on each line."""
    for line, text, last in document.pieces(f"(?={tagging.first})"):
        rows = _records(_fields(text, line, tagging, tags), tagging, tags)
        if last and rows.height and not rows["closed"][-1]:
            raise document.cut_short(rows["line"][-1])
        yield rows


def _fields(text: str, first_line: int, tagging: Tagging, tags: Collection[str]) -> pl.DataFrame:
    lines = pl.Series("text", [text]).str.split("\n").explode().to_frame().lazy()
    line, tag = pl.col("text"), pl.col("tag")
    name = line.str.head(4).str.replace("[ –—-].*", "").str.to_lowercase()
    opener, closer = tagging.first.strip(" -").lower(), tagging.last or ""
    return (
        lines.with_columns(
            line=pl.int_range(pl.len()) + first_line, tagged=line.str.contains("^" + tagging.tag)
        )
        .with_columns(tag=pl.when("tagged").then(name).forward_fill())
        .filter(tag.is_in([*tags, opener]) | (pl.col("tagged") & (tag == closer)))
        .with_columns(opens=pl.col("tagged") & (tag == opener), closes=tag == closer)
        .with_columns(
            record=(pl.col("opens") | pl.col("closes").shift(fill_value=False)).cum_sum(),
            text=pl.when(pl.col("tagged") | tag.is_in(list(tagging.itemised)))
            .then(pl.lit("\n"))
            .otherwise(pl.lit(" "))
            + line.str.replace("^" + tagging.tag, "").str.strip_chars(),
        )
        .collect()
    )


def _records(fields: pl.DataFrame, tagging: Tagging, tags: Collection[str]) -> pl.DataFrame:
    records = fields.group_by("record", maintain_order=True).agg(
        pl.col("line").first(),
        opened=pl.col("opens").any(),
        closed=pl.col("closes").any() | (tagging.last is None),
        fields=(~pl.col("closes")).sum(),
    )
    values = fields.group_by("record", "tag").agg(
        pl.col("text").str.join(""), repeated=pl.col("tagged").sum() > 1
    )
    doubled = values.filter("repeated", pl.col("tag").is_in(list(tagging.single)))["record"]
    wide = values.with_columns(pl.col("text").str.strip_chars()).pivot(
        "tag", list(tags), index="record", values="text"
    )
    fault = (
        pl.when(~pl.col("opened"))
        .then(pl.lit(f"the record has no opening {tagging.first.strip(' -')} line"))
        .when(~pl.col("closed"))
        .then(pl.lit(f"the record has no closing {str(tagging.last).upper()} line"))
        .when(pl.col("record").is_in(doubled.implode()))
        .then(pl.lit("two records run into each other"))
    )
    return (
        records.filter(pl.col("fields") > 0)
        .join(wide, "record", maintain_order="left")
        .with_columns(fault=fault)
    )
