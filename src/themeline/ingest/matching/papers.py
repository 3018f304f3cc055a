"""One paper from each group of records, field by field."""

import numpy as np
import polars as pl

from themeline.core.corpus import PAPERS
from themeline.ingest.matching.duplicates import find_duplicates
from themeline.ingest.matching.keys import digests


def merge_records(records: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The papers in (year, id) order, and the records with their `paper` and the `rule` of their merge."""
    records = records.hstack(find_duplicates(records))
    alone = pl.col("rule").is_null()
    columns = ("group", "content", *PAPERS)
    papers = pl.concat(
        [
            records.select(columns).filter(records["rule"].is_null()),
            _merged(records.filter(~alone)).select(columns),
        ]
    )
    papers = _with_ids(papers).sort("year", "id", nulls_last=True)
    numbers = np.empty(records.height, np.int32)
    numbers[papers["group"].to_numpy()] = np.arange(papers.height)
    records = records.with_columns(paper=numbers[records["group"].to_numpy()]).drop("group", "content")
    return papers.select(PAPERS.names()), records


def _merged(records: pl.DataFrame) -> pl.DataFrame:
    """Takes the fullest value of each field. Ties go by the values themselves, never by their order."""
    title, venue, year = pl.col("title"), pl.col("venue"), pl.col("year")
    authors, keywords = (pl.col(name).list.join("; ") for name in ("authors", "keywords"))
    preferences = {
        "id": [~pl.col("plain"), ~pl.col("id").str.starts_with("WOS:"), pl.col("id")],
        # The year of the issue, rather than that of early access.
        "year": [pl.col("volume").is_null(), year.eq_missing(pl.col("early_year")), year],
        "title": [_shouts(title), -title.str.len_chars().cast(pl.Int64), title],
        "doi": [pl.col("doi")],
        "authors": [
            -pl.col("authors").list.len().cast(pl.Int64),
            _shouts(authors),
            -authors.str.len_chars().cast(pl.Int64),
            authors,
        ],
        "keywords": [-pl.col("keywords").list.len().cast(pl.Int64), keywords],
        "venue": [_shouts(venue), -venue.str.len_chars().cast(pl.Int64), venue],
        "type": [pl.col("type")],
    }
    papers = records.group_by("group").agg(pl.col("content").min())
    for name, order in preferences.items():
        best = records.drop_nulls(name).sort(order).select("group", name).unique("group", keep="first")
        papers = papers.join(best, on="group", how="left")
    return papers


def _shouts(text: pl.Expr) -> pl.Expr:
    return text == text.str.to_uppercase()


def _with_ids(papers: pl.DataFrame) -> pl.DataFrame:
    """A paper without an id is known by its DOI, or by a digest of its year, title and first author."""
    paper_id = pl.col("id")
    derived = papers["id"].is_null()
    unnamed = (derived & papers["doi"].is_null()).arg_true()
    described = papers[unnamed].select(
        pl.concat_str("year", "title", pl.col("authors").list.first(), separator="\n", ignore_nulls=True)
    )
    ids = papers["id"].fill_null(papers["doi"]).scatter(unnamed, "paper:" + digests(described.to_series()))
    papers = papers.with_columns(ids, derived=derived)
    while (repeats := papers["id"].hash().is_duplicated().arg_true()).len():
        alike = papers[repeats].with_columns(row=repeats).sort("derived", "year", "title", "content")
        rank = pl.int_range(1, pl.len() + 1).over("id")
        renamed = alike.select(
            "row", pl.when(rank == 1).then(paper_id).otherwise(pl.format("{}~{}", paper_id, rank))
        )
        papers = papers.with_columns(papers["id"].scatter(renamed["row"], renamed["id"]))
    return papers
