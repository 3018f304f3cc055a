"""PubMed's "Abstract (text)": paragraphs of citation, title, authors, remarks, abstract and ids."""

import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from themeline.ingest.sources.document import Document
from themeline.ingest.sources.draft import Draft, in_frames
from themeline.ingest.sources.formats import plain, pubmed

_FIELDS = ("pmid", "doi", "year", "title", "abstract", "authors", "venue", "type", "volume", "page")
_NUMBER = r"\d+[.:] "
_PMID = r"(?:^| )PMID: (\d+)(?: +\[[^\]]*\])?$"
_CITATION = re.compile(
    r"(?P<venue>.{1,200}?)\.? (?P<year>(?:1[789]|20)\d\d)(?=[;:.(]| [A-Z0-9][^ ]{0,12}(?:[;:.]| \d))[^;:.]*"
    r"(?:;(?P<volume>\w+)?[^:.]*)?(?::(?P<page>\w+))?"
)
_LINKS = "|".join(map(re.escape, pubmed.LINKS_IN_TEXT))
_REMARK = re.compile(
    rf"{_LINKS}|Author information:|Collaborators?[:( ].*;|Collaborators:|\[Article in |Publisher: |In: "
    r"|(?:Comment|Erratum|Update|Republished|Corrected and republished|Expression of concern|Dataset|Reprint"
    r"|Summary for patients|Retracted and republished)[a-z ]{0,12} (?:in|on|of|for|from) .*\d{4}[ ;.]"
    r"|Conflict of interest statement|Plain Language Summary:|©|Copyright |\(c\) |Published by "
)


def read(document: Document) -> Iterator[Draft] | None:
    start = document.opening[:200_000]
    if not (re.match(rf"\s*(?:```\w*\s*)?{_NUMBER}", start) and re.search(r"(?m)^PMID: \d+", start)):
        return None
    frames = in_frames(_records(document), dict.fromkeys(_FIELDS, pl.String()))
    return (plain.export("PubMed abstract text", rows) for rows in frames)


def _records(document: Document) -> Iterator[dict[str, Any]]:
    """A record runs from a numbered paragraph to its PMID. A statement of interests may follow."""
    paragraphs: list[str] = []
    first = 0
    for line, lines in document.paragraphs():
        text = " ".join(lines)
        if paragraphs:
            paragraphs.append(text)
        elif number := re.match(_NUMBER, text):
            paragraphs, first = [text[number.end() :]], line
        if paragraphs and (pmid := re.search(_PMID, lines[-1])):
            yield {"line": first, "pmid": pmid[1], **_record(paragraphs)}
            paragraphs = []
    if paragraphs:
        raise document.cut_short(first)


def _record(paragraphs: list[str]) -> dict[str, Any]:
    *parts, ids = paragraphs
    types = [kind for words, kind in pubmed.LINKS_IN_TEXT.items() for part in parts if part.startswith(words)]
    parts = [part.removeprefix("RETRACTED ARTICLE").strip() for part in parts if part != "RETRACTED ARTICLE"]
    if any(re.match(_NUMBER, part) and _CITATION.match(part) and "doi: " in part for part in parts[1:]):
        return {"fault": "two records run into each other"}
    citation = _CITATION.match(parts[0]) if parts else None
    fields: dict[str, Any]
    if citation:
        fields, parts = citation.groupdict(), parts[1:]
        types += ["preprint"] if "[Preprint]" in citation["venue"] else []
    elif book := next((part for part in parts[1:4] if re.search(r": .*; \d{4}", part)), None):
        # A book's citation follows its authors, and ends with the chapter's own date.
        venue = re.match(r"In: (?:.*?editors?\. )?(.+?)(?: \[Internet\])?\. ", book)
        fields = {"year": re.findall(r"[;.] (\d{4})", book)[-1], "venue": venue[1] if venue else None}
        parts.remove(book)
    else:
        return {"fault": "no citation with a journal and a year"}
    title, authors, *abstract = [*parts[:1], *(part for part in parts[1:] if not _REMARK.match(part)), "", ""]
    return fields | {
        "doi": ids,
        "type": "\n".join(types),
        "title": title,
        "authors": re.sub(r"\([\d#]+\)|\[No authors listed\]|\.$", "", authors).replace(", ", ";"),
        "abstract": " ".join(abstract),
    }
