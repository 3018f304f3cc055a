"""PubMed: MEDLINE text and XML."""

import re
from collections.abc import Iterator

import polars as pl

from themeline.ingest.sources.cleaning import fields
from themeline.ingest.sources.document import Document
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.syntax.layout import pick
from themeline.ingest.sources.syntax.tagged import Tagging, read_tagged
from themeline.ingest.sources.syntax.xml_records import Element, Fields, read_xml, text_at, text_of

_ADVICE = (
    "Only PubMed's XML, from E-utilities' efetch, has references, and only for some papers. "
    "Add an export of the same search from Web of Science, Scopus or OpenAlex."
)
# A link to another record says what this one is, often before it is indexed: by MEDLINE tag and XML name.
_LINKS = {
    ("rof", "RetractionOf"): "Retraction of Publication",
    ("rin", "RetractionIn"): "Retracted Publication",
    ("efr", "ErratumFor"): "Published Erratum",
    ("ecf", "ExpressionOfConcernFor"): "Expression of Concern",
}
_COLUMNS = {
    **{tag: (tag,) for tag, _ in _LINKS},
    "pmid": ("pmid",),
    "locations": ("lid",),
    "ids": ("aid",),
    "year": ("dp",),
    "early_year": ("dep",),
    "title": ("ti", "bti"),
    "abstract": ("ab", "oab"),
    "authors": ("fau", "au", "cn"),
    "keywords": ("ot",),
    "venue": ("jt", "bti"),
    "venue_short": ("ta",),
    "type": ("pt",),
    "volume": ("vi",),
    "page": ("pg",),
    "source": ("so",),
}
_TAGGING = Tagging(r"(?:[A-Z]{4}|[A-Z]{3} |[A-Z]{2}  )[-–—](?: |$)", "PMID-", None, (), ("ti", "dp"))


def read_medline(document: Document) -> Iterator[Draft] | None:
    if not re.search(r"(?m)^PMID- *\d+\s+[A-Z ]{4}- ", document.opening[:20_000]):
        return None
    return _medline(document)


def _medline(document: Document) -> Iterator[Draft]:
    tags = sorted({tag for tags in _COLUMNS.values() for tag in tags})
    sourced, last = 0, None
    for batch in read_tagged(document, _TAGGING, tags):
        rows = pick(batch, _COLUMNS)
        sourced, last = sourced + rows["source"].count(), batch.row(-1, named=True)
        ids = pl.concat_str("locations", "ids", separator="\n", ignore_nulls=True)
        records = rows.with_columns(
            doi=ids.str.extract(r"(\S+) \[doi\]"),
            type=fields.lines(
                "type",
                *(pl.when(pl.col(tag).is_not_null()).then(pl.lit(kind)) for (tag, _), kind in _LINKS.items()),
            ),
            authors=fields.listed(rows["authors"], "\n"),
            keywords=rows["keywords"].str.replace_all(r"(?m)^\*", "").str.split("\n"),
        )
        yield Draft("PubMed MEDLINE", records, advice=_ADVICE)
    # No tag closes a record, but an article's last is SO.
    if last and sourced and not (last["so"] or last["bti"]):
        raise document.cut_short(last["line"])


def read_articles(document: Document) -> Iterator[Draft] | None:
    start = document.opening[:20_000]
    if not (
        re.match(r"\s*(?:```\w*\s*)?<", start) and re.search(r"<Pubmed(?:Book)?Article(?:Set)?[\s>]", start)
    ):
        return None
    return read_xml(document, ("PubmedArticle", "PubmedBookArticle"), _article, "PubMed XML", _ADVICE)


def _article(record: Element) -> Fields:
    article = next(record.iter("Article", "BookDocument"), record)
    parts = article.iterfind("Abstract/AbstractText")
    links = record.xpath("*/CommentsCorrectionsList/CommentsCorrections/@RefType")
    linked = [kind for (_, name), kind in _LINKS.items() if name in links]
    return {
        "pmid": text_at(record, "*/PMID"),
        # A search of all descendants would find the ids of the references too.
        "doi": text_at(
            record, "*/ArticleIdList/ArticleId[@IdType='doi']", "*/Article/ELocationID[@EIdType='doi']"
        ),
        "year": text_at(article, ".//PubDate/Year", ".//PubDate/MedlineDate"),
        "early_year": text_at(article, "ArticleDate/Year"),
        "title": text_at(article, "ArticleTitle", "VernacularTitle", "Book/BookTitle"),
        "abstract": " ".join(map(text_of, parts)),
        "authors": [_name(author) for author in article.iterfind("AuthorList/Author")],
        "keywords": [text_of(keyword) for keyword in record.iterfind("*/KeywordList/Keyword")],
        "venue": text_at(article, "Journal/Title", "Book/BookTitle"),
        "venue_short": text_at(article, "Journal/ISOAbbreviation"),
        "type": "\n".join([*map(text_of, article.iter("PublicationType")), *linked]),
        "volume": text_at(article, "Journal/JournalIssue/Volume"),
        "page": text_at(article, "Pagination/StartPage", "Pagination/MedlinePgn"),
        "references": [_reference(reference) for reference in record.iter("Reference")],
    }


def _name(author: Element) -> str:
    parts = text_at(author, "LastName", "CollectiveName"), text_at(author, "ForeName", "Initials")
    return ", ".join(filter(None, parts))


def _reference(reference: Element) -> Fields:
    ids = {found.get("IdType"): found.text for found in reference.iter("ArticleId")}
    return {"text": text_at(reference, "Citation"), "doi": ids.get("doi"), "pmid": ids.get("pubmed")}
