"""Tables that differ from the plain form only in some column names and in how they list authors."""

from collections.abc import Callable

import polars as pl

from themeline.ingest.sources.cleaning import names
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.formats import plain
from themeline.ingest.sources.syntax.layout import Layout, aliases

# CNKI labels its fields alike in a sheet and in text.
CNKI = aliases(
    year="Year-年, PubTime-发表时间",
    title="Title-题名",
    abstract="Summary-摘要",
    authors="Author-作者",
    keywords="Keyword-关键词",
    institutions="Organ-单位",
    doi="DOI-DOI",
    venue="Source-文献来源",
    type="SrcDatabase-来源库",
    volume="Volume-卷",
    page="PageCount-页码",
)


def _layout(
    format: str, sign: str, columns: dict[str, tuple[str, ...]], authors: Callable[[pl.Series], pl.Series]
) -> Layout:
    """The table with a column called `sign`. Its `columns` replace the plain form's."""
    columns = plain.COLUMNS | columns

    def recognises(header: set[str]) -> bool:
        return sign in header and not any(map(header.isdisjoint, (columns["title"], columns["year"])))

    def draft(rows: pl.DataFrame) -> Draft:
        return plain.export(format, rows.with_columns(authors(rows["authors"])))

    return Layout(recognises, columns, draft)


_SOURCE = aliases(venue="source, source title, journal")
# Cochrane's keywords are index terms, not the authors'.
_COCHRANE = _SOURCE | {"keywords": (), "index_terms": ("keywords",)}
TABLES = (
    _layout("Cochrane", "central id", _COCHRANE, names.separated),
    _layout("Cochrane", "cochrane review id", _COCHRANE, names.separated),
    _layout("Covidence", "covidence #", {}, names.separated),
    _layout("Publish or Perish", "gsrank", _SOURCE, names.in_prose),
    _layout("Publish or Perish", "ecc", _SOURCE, names.in_prose),
    _layout("SpringerLink", "item doi", {}, names.glued),
    _layout("EBSCOhost", "longdbname", _SOURCE | aliases(type="docTypes", page="pageStart"), names.separated),
    _layout("RefWorks", "authors, primary", {"authors": ("authors, primary",)}, names.separated),
    _layout("CNKI", "title-题名", CNKI, names.separated),
)
