"""Scopus references, in the four styles that its exports have had.

before 2023   Alpha, A.B., Beta, C., Title (1999) Source, 12 (3), pp. 1-9
from 2023     Alpha A.B., Beta C., Title, Source, 12, 3, pp. 1-9, (1999)
late 2025     Alpha, Given B., Title, Source, 12, 3, pp. 1-9, (1999)
from 2026     Alpha A.B.; Beta C., Title, Source, 12, pp. 1-9, (1999)
"""

import polars as pl

from themeline.ingest.doi import DOI
from themeline.ingest.sources.cited.entries import YEAR, as_references, trimmed

_INITIALS = r"(?:-?\p{Lu}\p{Ll}?\.[ -]?|\p{Lu}-){0,5}-?\p{Lu}\p{Ll}?\."
_SURNAME = r"[^\s,;:()0-9]+(?: [^\s,;:()0-9]+){0,3}?"
_JUNIOR = r"(?:,? (?:Jr\.?|Sr\.?|II|III|IV))?"
_BARE_NAME = rf"{_SURNAME} (?:{_INITIALS}|\p{{Lu}}(?:-?\p{{Lu}}){{0,2}}\.?){_JUNIOR}"
_NAME = rf"(?:{_BARE_NAME}|{_SURNAME}, {_INITIALS}{_JUNIOR})"
_NAMES = rf"^(?:{_NAME}(?:[,;] |$))+(?:[Ee]t al\.?, )?"
_GIVEN = r"\p{Lu}[^\s,:0-9]*"
_FULL_NAME = rf"^{_SURNAME}, {_GIVEN}(?: (?:{_GIVEN}|d[aeo]s?|del|v[ao]n|der)){{0,4}}, "
_DATED = rf"\({YEAR}\)"
_NUMBER = r"[A-Za-z]{0,3} ?[0-9][^, ]{0,11}(?: [^, ]{1,5})?|[IVXLC]{1,7}"
# After a short plain volume anything may stand for the issue, such as a month.
_VOLUME = (
    rf"(?:, (?:Band |Vol\. )?(?<volume>[0-9]{{1,3}})(?:, [^,(][^,]{{0,29}})??"
    rf"|, (?<odd_volume>{_NUMBER})(?:, (?:{_NUMBER}|(?i:suppl|part|pt|spec)[^,]{{0,14}}))?)?"
)
_YEAR_LAST = rf"^(?<names>.*?){_VOLUME}(?:, pp?\. (?<page>[^,-]+)[^,]*)?(?:(?:^|, )\((?<year>{YEAR})\))?$"
_YEAR_WITHIN = rf"^(?<title>.*?) ?\((?<year>{YEAR})\)(?<after>.*)$"
_SOURCE = (
    r"^ ?(?<venue>.*?)"
    r"(?:, (?<volume>[A-Z]{0,3}[0-9][^\s,.]{0,9})(?: \([^)]*\))?(?:[,.] |$)|, pp?\. |, , |, \(|$)"
)


def scopus_references(frame: pl.DataFrame, joined: bool = True) -> pl.DataFrame:
    """Takes apart each `text` of the citing `record`: a cell of entries, or one if not `joined`.

    >>> cell = "Alpha A.; Beta B., On tests, J Test, 12, pp. 3-9, (1999); Gamma C., A book, (2001)"
    >>> found = scopus_references(pl.DataFrame({"record": [0], "text": [cell]}))
    >>> found.select("author", "year", "title", "venue", "volume", "page").rows()
    [('Alpha A.', 1999, 'On tests', 'J Test', '12', '3'), ('Gamma C.', 2001, 'A book', None, None, None)]
    """
    frame = _entries(trimmed(frame)) if joined else trimmed(frame)
    text, authors = pl.col("text"), pl.col("authors")
    year_last = text.str.contains(rf"(?:^|, ){_DATED}$")
    # A style holds for a whole list. `Surname, Given` could otherwise be a title and a publisher.
    frame = frame.with_columns(
        authors=text.str.extract(_NAMES, 0),
        old=(text.str.contains(_DATED) & ~year_last).sum().over("record") > year_last.sum().over("record"),
    )
    full_name = text.str.extract(_FULL_NAME, 0)
    full_names = ~pl.col("old") & (
        full_name.count().over("record") > text.str.count_matches(rf"^{_BARE_NAME}[,;]").sum().over("record")
    )
    frame = frame.with_columns(authors=pl.when(full_names).then(full_name).otherwise(authors)).with_columns(
        author=pl.coalesce(authors.str.extract(rf"^({_NAME})(?:[,;] |$)"), authors.str.strip_suffix(", ")),
        rest=text.str.strip_prefix(authors.fill_null("")),
        doi=text.str.extract(DOI, 0).str.to_lowercase().str.strip_chars_end(".,"),
        position=pl.int_range(pl.len()),
    )
    styles = [_year_within(frame.filter("old")), _year_last(frame.filter(~pl.col("old")))]
    frame = pl.concat(styles, how="diagonal").sort("position")
    # A single name is a journal's if it has a volume, and otherwise the work's own.
    book = (pl.col("title").fill_null("") == "") & pl.col("volume").is_null()
    return as_references(
        frame.with_columns(
            title=pl.when(book).then("venue").otherwise("title"), venue=pl.when(~book).then("venue")
        )
    )


def _entries(cells: pl.DataFrame) -> pl.DataFrame:
    """Splits at `; ` and rejoins where that separated two authors or fell within an entry."""
    text = pl.col("text")
    pieces = trimmed(cells.with_columns(text.str.split("; ")).explode("text")).with_columns(
        named=text.str.contains(_NAMES) | text.str.contains(_FULL_NAME), dated=text.str.contains(_DATED)
    )
    named, dated = pl.col("named"), pl.col("dated")
    after_author = text.str.contains(rf"^{_BARE_NAME}$").shift()
    rest_of_title = (named & ~dated).shift() & dated & ~named
    remark = ~named & ~dated & text.str.contains(r"^[\p{Ll}0-9]") & ~text.str.contains("^(?:http|www)")
    continues = (after_author | rest_of_title | remark) & (pl.col("record") == pl.col("record").shift())
    return (
        pieces.group_by((~continues.fill_null(False)).cum_sum().alias("entry"), maintain_order=True)
        .agg(pl.col("record").first(), text.str.join("; "))
        .drop("entry")
    )


def _year_last(frame: pl.DataFrame) -> pl.DataFrame:
    names, volume = pl.col("names"), pl.coalesce("volume", "odd_volume")
    frame = frame.with_columns(pl.col("rest").str.extract_groups(_YEAR_LAST)).unnest("rest")
    # The source is what follows the last comma, unless that reads like the rest of a title.
    runs_on = volume.is_null() & names.str.contains(r", \p{Ll}+ [^,]*$")
    source = pl.when(~runs_on).then(names).str.extract(r"(?:^|, )(?:[^,]|,[^ ])*$", 0)
    return frame.with_columns(source=source).with_columns(
        volume,
        title=names.str.strip_suffix(pl.col("source").fill_null("")),
        venue=pl.col("source").str.strip_prefix(", "),
    )


def _year_within(frame: pl.DataFrame) -> pl.DataFrame:
    rest, after = pl.col("rest"), pl.col("after")
    frame = frame.with_columns(parts=rest.str.extract_groups(_YEAR_WITHIN)).unnest("parts")
    return frame.with_columns(
        title=pl.coalesce("title", rest.str.replace(", , .*", "")),
        source=after.str.extract_groups(_SOURCE),
        page=after.str.extract(r", (?:pp?\.|art\. no\.) ([^\s,.-]+)"),
    ).unnest("source")
