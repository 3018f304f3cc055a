"""The formats, in the order in which they are tried. A new one is registered here."""

from collections.abc import Callable, Iterator

from themeline.ingest.sources.document import Document
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.formats import (
    bibliometrix,
    bibtex,
    completion,
    crossref,
    dimensions,
    embase,
    endnote_xml,
    jats,
    lens,
    openalex,
    ovid,
    plain,
    plain_exports,
    pubmed,
    pubmed_text,
    ris,
    scopus,
    semantic_scholar,
    tagged_exports,
    wos,
)

# Formats with a notation of their own. Each looks at a document's opening, and gives None if it is another's.
READERS: tuple[Callable[[Document], Iterator[Draft] | None], ...] = (
    pubmed.read_articles,
    jats.read,
    endnote_xml.read,
    wos.read_plain_text,
    pubmed.read_medline,
    ris.read,
    bibtex.read,
    scopus.read_plain_text,
    tagged_exports.read,
    ovid.read_tagged_text,
    embase.read_rows,
    embase.read_plain_text,
    pubmed_text.read,
)
# Formats that are tables, in whatever notation. The first that recognises the header reads it.
LAYOUTS = (
    completion.TABLE,
    bibliometrix.TABLE,
    ovid.TABLE,
    wos.TABLE,
    scopus.SCIVAL,
    scopus.TABLE,
    dimensions.TABLE,
    lens.TABLE,
    openalex.TABLE,
    crossref.TABLE,
    semantic_scholar.TABLE,
    embase.TABLE,
    *plain_exports.TABLES,
    plain.CITATIONS,
    plain.PAPERS,
)
