"""Ovid's spreadsheet and its tagged text, from MEDLINE, Embase, PsycInfo and the rest."""

import re
from collections.abc import Iterator

import polars as pl

from themeline.ingest.sources.cleaning import names
from themeline.ingest.sources.document import Document
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.formats import plain
from themeline.ingest.sources.syntax.layout import Layout, aliases
from themeline.ingest.sources.syntax.tagged import Tagging, read_tagged

_COLUMNS = aliases(
    year="YR",
    title="TI",
    abstract="AB",
    authors="FA, AU",
    keywords="KF, KW",
    doi="DO",
    pmid="PM",
    venue="JN",
    type="PT",
    source="SO",
    database="DB",
    accession="UI",
)
# Embase     Journal. 3 (1) (pp 11-19), 2011. Date of Publication: 2011.
# MEDLINE    Journal. 3(1):11-9, 2011 Jun.
# PsycInfo   Journal. Vol.3(1), 2011, pp. 11-19.
_VENUE = r"^(.+?)\.(?: [0-9(:,]| Vol\.| Conference:| No Pagination|$)"
_VOLUME = r"\. (?:Vol\. ?)?([0-9]+)(?: ?\(|:|, [0-9]{4})"
_PAGE = r"(?:\bpp\.? |[0-9)]:)([A-Za-z]{0,2}[0-9]+)"
_YEAR = r"(?:, |\) |Date of Publication: [^.]*?|\. \()((?:1[89]|20)[0-9]{2})(?:[ .,)]|$)"
_TAGGING = Tagging(r"(?:[A-Z][A-Z0-9] {1,2}[-–—](?: |$)|<[0-9]+\.? ?>)", "VN  -", single=("ti",))


def _draft(rows: pl.DataFrame, format: str = "Ovid") -> Draft:
    source = pl.col("source").str.extract
    own_pmid = pl.when(pl.col("database").str.contains("MEDLINE")).then("accession")
    records = rows.with_columns(
        year=pl.coalesce("year", source(_YEAR)),
        authors=names.separated(rows["authors"].str.replace_all(r" ?\[[^\]]*\]", "")),  # their roles
        title=pl.col("title").str.replace(r" \[References\]\.?$", ""),
        # In MEDLINE, PM is a link to PubMed Central.
        pmid=pl.coalesce(own_pmid, pl.col("pmid").str.extract("^[0-9]+", 0)),
        venue=pl.coalesce("venue", source(_VENUE)),
        volume=source(_VOLUME),
        page=source(_PAGE),
    )
    return plain.export(format, records)


TABLE = Layout(
    lambda header: "ti" in header and "py" not in header and bool(header & {"orn", "vn", "ui", "yr"}),
    _COLUMNS,
    _draft,
)


def read_tagged_text(document: Document) -> Iterator[Draft] | None:
    if not re.search(r"(?m)^<\d+\.? ?>\s+^VN  - Ovid", document.opening[:20_000]):
        return None
    return (_draft(rows, "Ovid tagged text") for rows in read_tagged(document, _TAGGING, _COLUMNS))
