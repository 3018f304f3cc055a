"""RIS, from Web of Science, Scopus, Zotero, Ovid and the rest."""

import re
from collections.abc import Iterator

import polars as pl

from themeline.ingest.sources.cleaning import fields
from themeline.ingest.sources.document import Document
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.formats import scopus, wos
from themeline.ingest.sources.syntax.layout import pick
from themeline.ingest.sources.syntax.tagged import Tagging, read_tagged

ADVICE = (
    "RIS and BibTeX from a reference manager hold none: export the search from Web of Science, Scopus or "
    "OpenAlex, and read both files together."
)
_COLUMNS = {
    "accession": ("an",),
    "link": ("ur",),
    "doi": ("do",),
    "pmid": ("c2",),
    "year": ("py", "y1", "da"),
    "early_year": ("c6",),
    "title": ("ti", "t1"),
    "abstract": ("ab", "n2"),
    "authors": ("au", "a1"),
    "keywords": ("kw",),
    "venue": ("t2", "jf", "jo", "bt"),
    "venue_short": ("j9", "j2", "ja"),
    "kind": ("ty",),
    "type": ("m3",),
    "volume": ("vl",),
    "page": ("sp",),
    "article_number": ("c7",),
    "notes": ("n1",),
}
_TAGGING = Tagging(r"[A-Z][A-Z0-9] {1,2}[-–—](?:\s|$)", "TY  -", "er", ("au", "a1", "kw", "n1"), ())
_TYPES = {
    "JOUR": "Article",
    "BOOK": "Book",
    "CHAP": "Book Chapter",
    "CONF": "Conference Paper",
    "CPAPER": "Conference Paper",
    "THES": "Thesis",
    "RPRT": "Report",
}


def read(document: Document) -> Iterator[Draft] | None:
    if not re.search(r"(?m)^TY {1,2}- .*\s+[A-Z][A-Z0-9] {1,2}-", document.opening[:20_000]):
        return None
    tags = [tag for tags in _COLUMNS.values() for tag in tags]
    maker = vendor(document.opening, "AN  - WOS:")
    return (_draft(pick(rows, _COLUMNS), *maker) for rows in read_tagged(document, _TAGGING, tags))


def vendor(opening: str, wos_sign: str) -> tuple[str, str]:
    """Who wrote the file, as the first words of its format's name, and how to get references from them."""
    if re.search(wos_sign, opening):
        return "Web of Science ", wos.ADVICE
    return ("Scopus ", scopus.ADVICE) if "www.scopus.com/" in opening else ("", ADVICE)


def _draft(rows: pl.DataFrame, maker: str, advice: str) -> Draft:
    eid = pl.col("link").str.extract(scopus.EID, 0)
    accession = wos.accession(pl.col("accession").str.extract(r"(?:WOS|ISI):\w+", 0))
    from_wos, from_scopus = accession.is_not_null(), eid.is_not_null()
    # Web of Science adds its own Keywords Plus after the authors', in capitals.
    keywords = pl.col("keywords")
    keywords = (
        pl.when(from_wos).then(keywords.str.replace(r"(?:(?:^|\n)[^a-z\n]+)+$", "")).otherwise(keywords)
    )
    records = rows.with_columns(
        id=pl.coalesce(accession, eid),
        doi=pl.coalesce("doi", pl.col("link").str.extract(r"doi\.org/\S+", 0)),
        pmid=pl.when(from_scopus).then("pmid"),
        early_year=pl.when(from_wos).then("early_year"),
        title=pl.col("title").str.replace(r"(?s)\n.*", ""),
        authors=fields.listed(rows["authors"], "\n"),
        keywords=keywords.str.replace_all(r"(?m)^\*|; ", "\n").str.split("\n"),
        type=fields.lines(pl.when(from_scopus).then("type"), pl.col("kind").replace(_TYPES), "type"),
        references=pl.col("notes").str.extract(r"(?s)(?:^|\n|; )References: (.*)"),
    )
    lists = records.select(pl.when(pl.lit(maker == "Scopus ")).then("references")).to_series()
    return Draft(f"{maker}RIS", records, scopus.references_by_line(lists), advice)
