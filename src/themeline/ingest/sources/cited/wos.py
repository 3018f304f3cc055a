"""Web of Science references: `Author, year, SOURCE, Vn, Pn, DOI x`, of which any part may be missing."""

import polars as pl

from themeline.ingest.doi import DOI
from themeline.ingest.sources.cited.entries import YEAR, as_references, trimmed

_VOLUME = r"[0-9][^,]{0,15}|[A-Za-z]{1,4}[ -]?[0-9][^,]{0,10}|[IVXLCivxlc]{1,7}|\[[^\]]*\]"
_PAGE = r"[A-Za-z]{0,4}[ .-]?[0-9][^, ]{0,24}|[IVXLCivxlc]{1,7}|\[[^\]]*\]"
_SOUND_DOI = r"^10\.[0-9]{4,9}/(?:[0-9a-z./()<>\[\];_#+-]|[0-9]:)*[0-9a-z]$"
_AUTHOR_AND_YEAR = rf"^(?:[^,]*(?:, [^,]*)??,+ )??{YEAR}(?:, |$)"
# Without a year, only initials tell the 2026 `Surname, AB` from an author and a source.
_AUTHOR_ALONE = r"^[^,]*(?:, [A-Z]{1,3})?, "


def wos_references(frame: pl.DataFrame, joined: bool = False) -> pl.DataFrame:
    """Takes apart each `text` of the citing `record`: one entry, or if `joined` a cell of them.

    The source goes to `venue` even where it is a book's title, since nothing tells the two apart.

    >>> cell = "Alpha AB, 1999, J TEST, V12, P34, DOI 10.1000/X; Beta, C, 2001, BOOK TESTS"
    >>> found = wos_references(pl.DataFrame({"record": [0], "text": [cell]}), joined=True)
    >>> found.select("author", "year", "venue", "volume", "page", "doi").rows()
    [('Alpha AB', 1999, 'J TEST', '12', '34', '10.1000/x'), ('Beta, C', 2001, 'BOOK TESTS', None, None, None)]
    """
    text, rest, lead = pl.col("text"), pl.col("rest"), pl.col("lead")
    frame = trimmed(frame)
    if joined:
        cells = spaced(text).str.split("; ")
        frame = trimmed(frame.with_columns(cells).explode("text"))
    halves = (", " + text).str.splitn(", DOI ", 2).struct.rename_fields(["rest", "dois"])
    frame = (
        frame.with_columns(halves.alias("halves"))
        .unnest("halves")
        .with_columns(rest.str.strip_prefix(", "))
        .with_columns(lead=rest.str.extract(_AUTHOR_AND_YEAR, 0).str.strip_suffix(", "))
        .with_columns(year=lead.str.tail(4), author=lead.str.head(-4).str.strip_chars_end(", "))
    )
    undated = pl.when(lead.is_null()).then(rest).str.extract(_AUTHOR_ALONE, 0).str.strip_suffix(", ")
    frame = frame.with_columns(pl.coalesce("author", undated), pl.coalesce(lead, undated)).with_columns(
        rest.str.strip_prefix(lead.fill_null(""))
    )
    frame = _cut_last(frame, "page", rf", (?:[Pp](?:{_PAGE})|ARTN [^, ]+)$", r"^, (?:ARTN |[Pp]p?p? ?)\[?")
    frame = _cut_last(frame, "volume", rf", [Vv](?:{_VOLUME})$", r"^, [Vv]\[?")
    # Nearly all are one sound DOI.
    dois = frame["dois"].str.to_lowercase()
    odd = (~dois.str.contains(_SOUND_DOI)).arg_true()
    first, other = _first_and_other(dois.gather(odd))
    return as_references(
        frame.with_columns(
            doi=dois.scatter(odd, first),
            other_doi=dois.clear(dois.len()).scatter(odd, other),
            venue=rest.str.strip_chars(", "),
        )
    )


def _first_and_other(written: pl.Series) -> list[pl.Series]:
    """Spaces in a DOI are debris. A bracket holds alternatives, which may belong to different works."""
    dois = pl.col("dois").str.replace_all(" ", "", literal=True)
    dois = pl.when(dois.str.starts_with("[")).then(dois.str.strip_suffix("]")).otherwise(dois)
    dois = dois.str.replace_all("arxiv:", "10.48550/arxiv.", literal=True)
    dois = dois.str.replace_all(r",(?:doi)?(10\.)|,doi|,?https?:", " $1").str.extract_all(DOI)
    found = written.to_frame("dois").select(dois.list.eval(pl.element().str.strip_chars_end(".,")))
    first, second, last = (pl.col("dois").list.get(place, null_on_oob=True) for place in (0, 1, -1))
    other = pl.when(last != first).then(last).when(second != first).then(second)
    return found.select(first=first, other=other).get_columns()


def spaced(cells: pl.Expr) -> pl.Expr:
    """Lists with "; " between their entries, where bibliometrix leaves a bare semicolon.

    >>> pl.select(spaced(pl.lit("A, 2001, J, DOI 10.1000/3.0.CO; 2-X;B, 2002, J"))).item()
    'A, 2001, J, DOI 10.1000/3.0.CO;2-X; B, 2002, J'
    """
    # Old DOIs and escaped characters have semicolons of their own.
    cells = cells.str.replace_all(r"(?i)(\.CO); ?([0-9])|(&[a-z]{2,4}|, DOI);(\S)", "$1$3\x1e$2$4")
    is_bare = cells.str.count_matches(r";[^ ]") > cells.str.count_matches("; ", literal=True)
    cells = pl.when(is_bare).then(cells.str.replace_all("; ?", "; ")).otherwise(cells)
    return cells.str.replace_all("\x1e", ";", literal=True)


def _cut_last(frame: pl.DataFrame, name: str, part: str, marker: str) -> pl.DataFrame:
    """Moves the `part` that ends `rest` into a column of its own, without its marker."""
    found = pl.col(name)
    return frame.with_columns(pl.col("rest").str.extract(part, 0).alias(name)).with_columns(
        pl.col("rest").str.strip_suffix(found.fill_null("")),
        found.str.replace(marker, "").str.replace(r"[,\]].*", ""),
    )
