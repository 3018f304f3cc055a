"""The plain form: the user's own table of papers, and a table of citations."""

import polars as pl

from themeline.ingest.doi import ONLY_DOI
from themeline.ingest.sources.batch import RETRACTED
from themeline.ingest.sources.cleaning import fields
from themeline.ingest.sources.cleaning.steps import only_where, rewritten
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.syntax.layout import Layout

# The other names are those of Zotero, PubMed, IEEE Xplore, Springer and Semantic Scholar.
_COLUMNS = {
    "id": ("id", "paper id", "paperid"),
    "year": ("year", "publication year", "pubyear", "pub year", "date", "publication date", "published"),
    "title": ("title", "article title", "document title", "item title"),
    "abstract": ("abstract", "abstract note"),
    "text": ("text", "full text"),
    "file": ("file",),
    "authors": ("authors.name", "authors", "author"),
    "keywords": ("keywords", "author keywords", "manual tags"),
    "doi": ("doi", "item doi"),
    "pmid": ("pmid",),
    "venue": ("venue", "journal", "source title", "publication title", "journal/book"),
    "type": ("type", "document type", "publication type", "item type", "content type"),
    "retracted": ("is retracted", "retracted"),
    "volume": ("volume",),
    "page": ("page", "pages", "start page"),
    "references": ("references.id", "references"),
}
_KNOWN = {name for names in _COLUMNS.values() for name in names}
# In order of preference. A semicolon can also end an old DOI, as in 2.0.CO;2.
_SEPARATORS = (r"[;|\n]", ",", " ")
_DOI_END = r"(?i)(\.CO);(2(?:-[0-9X#])?)"
_INITIALS = r"(?:\p{Lu}\.[ -]?){1,4}|\p{Lu}{1,3}|[JS]r\.?|I{2,3}"
_AUTHOR_RULES = [
    (r"\((?:[^()]|\([^()]*\))*\)", ""),
    (r",?\s+(?:and|&)\s+", ";;"),
    # A comma after a lone surname or before lone initials is within a name. Any other parts two names.
    (r"(^|;)(\s*(?:(?:\p{Ll}+|Van|De|Le|La|Di) )*[^\s,;.]+),([^,;]+)(;|$)", "$1$2\x1e$3$4"),
    (rf",\s*({_INITIALS})\s*(,|;|$)", "\x1e $1$2"),
    (",", ";"),
    ("\x1e", ","),
]


def _has_year(names: set[str]) -> bool:
    return not names.isdisjoint(_COLUMNS["year"])


def _has_title(names: set[str]) -> bool:
    return not names.isdisjoint(_COLUMNS["title"])


def _recognises(names: set[str]) -> bool:
    # Without titles, only familiar columns tell papers from any other figures by year.
    others = bool(names & {"abstract", "text", "references"}) or (
        bool(names & {"id", "file"}) and names <= _KNOWN
    )
    return _has_year(names) and (_has_title(names) or others)


def _draft(rows: pl.DataFrame) -> Draft:
    keywords = rows["keywords"]
    if keywords.dtype == pl.String:
        commas = ~keywords.str.contains(r"[;|\n]|^\s*\[")
        keywords = only_where(keywords, commas, lambda some: some.str.replace_all(",", ";"))
    records = rows.with_columns(
        authors=_authors(rows["authors"]),
        type=fields.lines(pl.lit(fields.joined(rows["type"])), fields.flag("retracted", RETRACTED)),
        keywords=fields.listed(keywords),
        doi=pl.coalesce("doi", pl.when(pl.col("id").str.contains(ONLY_DOI)).then("id")),
    )
    return Draft("plain", records, _references(rows["references"], rows["id"]), plain=True)


def _authors(cells: pl.Series) -> pl.Series:
    if cells.dtype == pl.String:
        in_prose = ~cells.str.contains(r"[;|\n]") & ~fields.is_bracketed(cells)
        cells = only_where(cells, in_prose, lambda some: rewritten(some, _AUTHOR_RULES))
    return fields.listed(cells)


def _references(cells: pl.Series, ids: pl.Series) -> pl.DataFrame:
    if cells.dtype == pl.String:
        cells = cells.str.replace_all(_DOI_END, "$1\x1e$2")
        bare = cells.filter(~fields.is_bracketed(cells)).str.strip_chars()
        ids = ids.str.strip_chars().str.replace_all(_DOI_END, "")
        usable = (
            mark for mark in _SEPARATORS if bare.str.contains(mark).any() and not ids.str.contains(mark).any()
        )
        cells = fields.listed(cells, next(usable, r"[;\n]"))
    entries = cells.to_frame("id").with_row_index("record").explode("id")
    keys = entries["id"]
    keys = fields.key(
        only_where(keys, keys.str.contains("\x1e"), lambda some: some.str.replace_all("\x1e", ";"))
    )
    entries = entries.with_columns(id=keys).filter(~pl.col("id").is_in(["NA", "nan", "None", "null"]))
    is_doi = entries["id"].str.contains(ONLY_DOI)
    return entries.with_columns(doi=fields.doi(entries["id"].set(~is_doi, None))) if is_doi.any() else entries


PAPERS = Layout(_recognises, _COLUMNS, _draft)
CITATIONS = Layout(
    lambda names: {"citing", "cited"} <= names and not _has_title(names),
    {"citing": ("citing",), "cited": ("cited",)},
    lambda rows: Draft("citations", rows, plain=True),
)
YEARLESS = Layout(_has_title, {"title": _COLUMNS["title"]}, _draft)
