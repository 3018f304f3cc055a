"""Semantic Scholar's Graph API: a batch, pages of a search, or a table made of them."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from themeline.ingest.sources.bylines import aligned, stacked
from themeline.ingest.sources.cleaning import fields
from themeline.ingest.sources.cleaning.references import completed
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.formats import plain
from themeline.ingest.sources.syntax.layout import Layout, aliases

_ADVICE = 'Ask Semantic Scholar for the field "references" too.'
_COLUMNS = plain.COLUMNS | aliases(
    id="paperId",
    references="references",
    ids="externalIds",
    venue="venue",
    journal="journal",
    people="authors",
    author_ids="authors.authorId",
    type="publicationTypes",
)
_ENTRY = dict.fromkeys(("paperId", "title", "year", "venue", "externalIds"), pl.String)


def _value(column: str, key: str) -> pl.Expr:
    """Of an object that is kept as text, in JSON's spelling or in Python's."""
    groups = pl.col(column).str.extract_groups(rf"""["']{key}["']:\s*(?:"([^"]+)"|'([^']+)')""")
    return pl.coalesce(groups.struct[0], groups.struct[1])


def _bylines(rows: pl.DataFrame, authors: pl.Series) -> Iterator[pl.LazyFrame]:
    rows, text = rows.with_columns(authors), pl.col("text")
    people = pl.col("people") if rows.schema["people"] == pl.String else pl.lit(None, pl.String)
    ids = people.str.extract_all(r"""authorId["']: ?["']?\w+""")
    ids = pl.col("author_ids") if rows.schema["author_ids"].is_nested() else ids
    yield aligned(rows, ids).select("record", "position", author_id="s2:" + text.str.extract("[0-9]+", 0))
    own = aligned(rows, people.str.extract_all(r"""affiliations["']: ?\[[^\[\]]*\]""")).collect()
    yield own.with_columns(fields.listed(own["text"].str.extract(r"\[.*", 0))).explode("text").lazy()


def _draft(rows: pl.DataFrame) -> Draft:
    rows = rows.with_columns(
        pl.col(name).struct.json_encode() for name in ("ids", "journal") if rows.schema[name] == pl.Struct
    ).with_columns(
        doi=pl.coalesce(_value("ids", "DOI"), "doi"),
        pmid=_value("ids", "PubMed"),
        venue=pl.coalesce("venue", _value("journal", "name")),
        volume=_value("journal", "volume"),
        page=_value("journal", "pages"),
    )
    is_described = rows.schema["references"] == pl.List(pl.Struct(_ENTRY))
    draft = plain.export("Semantic Scholar", rows.drop("references") if is_described else rows)
    draft = replace(draft, bylines=stacked(draft.bylines.lazy(), *_bylines(rows, draft.rows["authors"])))
    if not is_described:
        return replace(draft, advice=_ADVICE)
    entries = rows.select("references").with_row_index("record").explode("references", keep_nulls=False)
    references = entries.unnest("references").select(
        "record", "title", "year", "venue", id="paperId", doi=_value("externalIds", "DOI")
    )
    return replace(draft, references=completed(references), advice=_ADVICE)


TABLE = Layout(
    lambda header: {"paperid", "externalids"} <= header and plain.recognises(header),
    _COLUMNS,
    _draft,
    {"references": pl.List(pl.Struct(_ENTRY))},
)
