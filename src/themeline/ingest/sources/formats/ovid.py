"""Ovid's spreadsheet and its text, with tags or labels, from MEDLINE, Embase, PsycInfo and the rest."""

import re
from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from themeline.ingest.sources.bylines import ORCID, items, orcid, stacked, with_leading_names
from themeline.ingest.sources.cleaning import fields, names
from themeline.ingest.sources.document import Document
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.formats import embase, plain
from themeline.ingest.sources.syntax.layout import Layout, aliases
from themeline.ingest.sources.syntax.tagged import Tagging, read_tagged

_COLUMNS = aliases(
    year="YR, Year of Publication",
    title="TI, Title",
    abstract="AB, Abstract",
    authors="FA, AU, Authors Full Name, Authors, Author",
    keywords="KF, KW, Keyword Heading, Author Keywords",
    doi="DO, DI, Digital Object Identifier, DOI Number, DOI",
    pmid="PM, PMID",
    venue="JN",
    addresses="IN, Institution",
    correspondence="AD, Correspondence Address",
    author_ids="AI, Author NameID",
    index_terms="MH, SH, MeSH Subject Headings, Subject Headings",
    language="LG, Language",
    type="PT, Publication Type, Document Type",
    concepts="ID",
    genre="DT",
    source="SO, Source",
    database="DB",
    accession="UI",
)
# Embase     Journal. 3 (1) (pp 11-19), 2011. Date of Publication: 2011.
# MEDLINE    Journal. 3(1):11-9, 2011 Jun.
# PsycInfo   Journal. Vol.3(1), 2011, pp. 11-19.
# Journals   Journal May/June 2011;3(1):11-19
_VENUE = r"^(.+?)(?:\.(?: [0-9(:,]| Vol\.| Conference:| No Pagination|$)| \S+(?: [0-9]+,)? [0-9]{4};)"
_VOLUME = r"(?:\. (?:Vol\. ?)?|[0-9]{4};)([0-9]+)(?: ?\(|:|, [0-9]{4})"
_PAGE = r"(?:\bpp\.? |[0-9)]:)([A-Za-z]{0,2}[0-9]+)"
_YEAR = r"(?:, |\) |Date of Publication: [^.]*?|\. \()((?:1[89]|20)[0-9]{2})(?:[ .,)]|$)"
# Roles, degrees and the marks of affiliations follow a name. Remarks in brackets follow a title.
_AFTER_NAME = r"(?m) ?\[[^\]]*\]|(?:,? (?:Ph\.?D\.?|MSc|M\.?D\.?, Ph\.?D\.?|[0-9*+,]+))+(?:, [A-Z]{2,})*(;|$)"
_AFTER_TITLE = r"([.?!\]])(?: *\[(?:[A-Z][a-z]+(?: [A-Z]?[a-z]+)?|[0-9]+ refs|Erratum [^\]]*)\])+\.?$"
_LEADING_NAME = r"^([^,.:]+, [^,.:]+(?:\. ?\p{Lu})*)(?:\.?:|\.?, *\S+@\S+$|\.(?: |$))"
_TAGGING = Tagging(
    r"(?:[A-Z][A-Z0-9] {1,2}[-–—](?: |$)|<[0-9]+\.? ?>)", "VN  -", itemised=("in", "mh", "sh"), single=("ti",)
)
_LABELLING = Tagging(
    r"\S.*", "<", itemised=("institution", "mesh subject headings", "subject headings"), single=("title",)
)


def _draft(rows: pl.DataFrame, format: str = "Ovid") -> Draft:
    source = pl.col("source").str.extract
    own_pmid = pl.when(pl.col("database").str.contains("MEDLINE")).then("accession")
    # Other databases use PsycInfo's tags for other things.
    psycinfo = pl.when(pl.col("database").str.contains("(?i)psyc"))
    records = rows.with_columns(
        keywords=pl.coalesce("keywords", psycinfo.then("concepts")),
        type=fields.lines(psycinfo.then("genre"), "type"),
        year=pl.coalesce("year", source(" ([0-9]{4});[0-9]"), source(_YEAR)),
        authors=names.separated(rows["authors"].str.replace_all(_AFTER_NAME, "$1")),
        title=pl.col("title").str.replace(_AFTER_TITLE, "$1"),
        # In MEDLINE, PM is a link to PubMed Central.
        pmid=pl.coalesce(own_pmid, pl.col("pmid").str.extract("^[0-9]+", 0)),
        venue=pl.coalesce("venue", source(_VENUE)),
        volume=source(_VOLUME),
        page=source(_PAGE),
        index_terms=pl.col("index_terms").str.replace_all(r"/[^;\n]*", ""),
    )
    said = stacked(addresses(records), embase.correspondence_of(records), orcids(records))
    return replace(plain.export(format, records), bylines=said)


def addresses(rows: pl.DataFrame) -> pl.LazyFrame:
    """One on each line, perhaps after "Alpha, Ann: ", "Alpha, Ann. " or "(Alpha, Beta) "."""
    text = pl.col("text").str.strip_chars()
    lines = items(rows, pl.col("addresses").str.split("\n"))
    surnames = text.str.extract(r"^\(([^()]+)\) ").str.replace_all(",", ";")
    lines = lines.with_columns(
        text=pl.coalesce("[" + surnames + "]" + text.str.splitn(")", 2).struct[1], text)
    )
    return with_leading_names(rows, lines, _LEADING_NAME)


def orcids(rows: pl.DataFrame) -> pl.LazyFrame:
    """Each is "Alpha, Ann; ORCID: http://orcid.org/ID"."""
    found = items(rows, pl.col("author_ids").str.extract_all(rf"[^;/:\n]+; ORCID: \S*?{ORCID}"))
    return found.select(
        "record", name=pl.col("text").str.extract("^[^;]+", 0), author_id=orcid(pl.col("text"))
    )


TABLE = Layout(
    lambda header: "ti" in header and "py" not in header and bool(header & {"orn", "vn", "ui", "yr"}),
    _COLUMNS,
    _draft,
)


def read_tagged_text(document: Document) -> Iterator[Draft] | None:
    found = re.search(r"(?m)^<\d+\.? ?>\s+^(?:(VN  - Ovid)|[A-Z][\w ]+\n  \S)", document.opening[:20_000])
    if not found:
        return None
    tagging = _TAGGING if found[1] else _LABELLING
    return (_draft(rows, "Ovid tagged text") for rows in read_tagged(document, tagging, _COLUMNS))
