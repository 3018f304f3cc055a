"""Dimensions: CSV and Excel."""

import polars as pl

from themeline.ingest.sources.cleaning import fields
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.syntax.layout import Layout

_ADVICE = 'In Dimensions, choose "Export for bibliometric mapping".'
_COLUMNS = {
    "id": ("publication id", "dimensions url"),
    "doi": ("doi",),
    "pmid": ("pmid",),
    "year": ("pubyear", "pub year", "publication date"),
    "early_year": ("publication date (online)",),
    "title": ("title",),
    "abstract": ("abstract",),
    "authors": ("authors",),
    "venue": ("source title", "source title/anthology title", "anthology title"),
    "type": ("publication type",),
    "genre": ("document type",),
    "volume": ("volume",),
    "page": ("pagination",),
    "references": ("cited references",),
}
_OWN = {"publication id", "pubyear", "dimensions url", "pagination"}
# [authors]|[author ids]|source|year|volume|issue|pages|doi|id|times cited
_ENTRY = (
    r"^\[?(?<author>[^;|\]]+)?.*?\|\[[^|]*\]\|(?<venue>.+)?\|(?<year>[0-9]{4})?\|(?<volume>[^|]+)?\|[^|]*"
    r"\|(?<page>[^|-]+)?[^|]*\|(?<doi>[^|]+)?\|(?<id>pub\.[0-9]+)?\|[0-9]*$"
)


def _draft(rows: pl.DataFrame) -> Draft:
    lists = rows["references"].str.replace_all(r"(\|[0-9]*);\s*\[", "$1\x1f[").str.split("\x1f")
    entries = lists.to_frame("entry").with_row_index("record").explode("entry", keep_nulls=False)
    entries = entries.with_columns(pl.col("entry").str.strip_chars()).filter(pl.col("entry") != "")
    references = entries.with_columns(pl.col("entry").str.extract_groups(_ENTRY).struct.unnest())
    readable = pl.concat_str("author", "year", "venue", "volume", "page", separator=", ", ignore_nulls=True)
    references = references.with_columns(
        text=pl.when(readable != "").then(readable).otherwise("entry"), doi=fields.doi(references["doi"])
    )
    records = rows.with_columns(
        id=pl.col("id").str.extract(r"pub\.[0-9]+", 0),
        type=fields.lines("type", "genre"),
        authors=fields.listed(rows["authors"], ";"),
    )
    return Draft("Dimensions", records, references.drop("entry"), _ADVICE)


TABLE = Layout(lambda names: "title" in names and len(names & _OWN) > 1, _COLUMNS, _draft)
