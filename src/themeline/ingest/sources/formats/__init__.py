"""One module a format. A new one is registered here."""

from collections.abc import Callable, Iterator

from themeline.ingest.sources.document import Document
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.formats import (
    bibtex,
    crossref,
    dimensions,
    jats,
    lens,
    openalex,
    plain,
    pubmed,
    ris,
    scopus,
    wos,
)

# Formats with a notation of their own. Each looks at a document's opening, and gives None if it is another's.
READERS: tuple[Callable[[Document], Iterator[Draft] | None], ...] = (
    pubmed.read_articles,
    jats.read,
    wos.read_plain_text,
    pubmed.read_medline,
    ris.read,
    bibtex.read,
    scopus.read_plain_text,
)
# Formats that are tables, in whatever notation. The first that recognises the header reads it.
LAYOUTS = (
    wos.TABLE,
    scopus.TABLE,
    dimensions.TABLE,
    lens.TABLE,
    openalex.TABLE,
    crossref.TABLE,
    plain.CITATIONS,
    plain.PAPERS,
)
